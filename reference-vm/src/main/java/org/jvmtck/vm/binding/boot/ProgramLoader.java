package org.jvmtck.vm.binding.boot;

import org.jspecify.annotations.Nullable;

/**
 * Runs inside the guest, never on the host: the class loader of one program in a session. It
 * defines the program's classes from memory, and delegates all other names to its parent.
 */
final class ProgramLoader extends ClassLoader {
  ProgramLoader() {}

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Class<?> type = find(name);
    return type != null ? type : super.loadClass(name, resolve);
  }

  /** See {@link ProgramNatives#findProgramClass}. */
  private native @Nullable Class<?> find(String name);
}
