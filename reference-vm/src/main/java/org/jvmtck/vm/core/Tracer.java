package org.jvmtck.vm.core;

/** Receives the instructions, frames and loading steps of the user's classes. */
public interface Tracer {
  /** Receives one line of the trace. Names from class files are not escaped. */
  void line(String text);
}
