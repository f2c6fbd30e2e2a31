package org.jvmtck.verifier.classfile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One entry of the BootstrapMethods attribute (JVMS 4.7.23).
 *
 * @param methodHandleIndex the index of a MethodHandle constant
 * @param argumentIndices the indices of the static arguments, which are loadable constants
 */
public record BootstrapMethod(int methodHandleIndex, List<Integer> argumentIndices) {
  /** Reads the table; throws {@link ClassParseException} if it is truncated. */
  static List<BootstrapMethod> readAll(Cursor in) {
    List<BootstrapMethod> methods = new ArrayList<>();
    for (int remainingCount = in.readU2(); remainingCount > 0; remainingCount--) {
      methods.add(
          new BootstrapMethod(in.readU2(), Arrays.stream(in.readU2Table()).boxed().toList()));
    }
    return List.copyOf(methods);
  }
}
