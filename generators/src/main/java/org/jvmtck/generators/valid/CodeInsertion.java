package org.jvmtck.generators.valid;

import org.jvmtck.generators.dsl.Code;

/** Branch-free code that is inserted into a generated method. Its net stack effect is zero. */
@FunctionalInterface
public interface CodeInsertion {
  /** The slots of stack that it may use. */
  int MAX_STACK = 10;

  /** The local variables that it may use. */
  int MAX_LOCALS = 4;

  /** Writes the code. {@code local} is the first local variable index that it may use. */
  void write(Code code, int local);
}
