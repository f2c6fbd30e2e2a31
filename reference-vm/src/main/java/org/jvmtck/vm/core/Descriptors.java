package org.jvmtck.vm.core;

import java.util.ArrayList;
import java.util.List;

/** Parses descriptors (4.3) that have passed format checking. */
public final class Descriptors {
  private Descriptors() {}

  /** The field descriptors of a method descriptor's parameters. */
  public static List<String> getParameterTypes(String methodDescriptor) {
    List<String> parameters = new ArrayList<>();
    for (int offset = 1;
        methodDescriptor.charAt(offset) != ')';
        offset = findTypeEnd(methodDescriptor, offset)) {
      parameters.add(methodDescriptor.substring(offset, findTypeEnd(methodDescriptor, offset)));
    }
    return parameters;
  }

  public static String getReturnType(String methodDescriptor) {
    int offset = 1;
    // A class name may hold a parenthesis, so the first one need not close the list.
    while (methodDescriptor.charAt(offset) != ')') {
      offset = findTypeEnd(methodDescriptor, offset);
    }
    return methodDescriptor.substring(offset + 1);
  }

  /** The kind of each argument that an invocation passes, the receiver included. */
  static String getArgumentKinds(String methodDescriptor, boolean hasReceiver) {
    StringBuilder kinds = new StringBuilder(hasReceiver ? "L" : "");
    for (int offset = 1;
        methodDescriptor.charAt(offset) != ')';
        offset = findTypeEnd(methodDescriptor, offset)) {
      kinds.append(methodDescriptor.charAt(offset) == '[' ? 'L' : methodDescriptor.charAt(offset));
    }
    return kinds.toString();
  }

  /** The classes and interfaces that a field or method descriptor mentions, in order. */
  static List<String> getClassNames(String descriptor) {
    List<String> names = new ArrayList<>();
    for (int offset = descriptor.indexOf('L');
        offset >= 0;
        offset = descriptor.indexOf('L', offset)) {
      int end = descriptor.indexOf(';', offset);
      names.add(descriptor.substring(offset + 1, end));
      offset = end;
    }
    return names;
  }

  private static int findTypeEnd(String descriptor, int start) {
    int offset = start;
    while (descriptor.charAt(offset) == '[') {
      offset++;
    }
    return (descriptor.charAt(offset) == 'L' ? descriptor.indexOf(';', offset) : offset) + 1;
  }
}
