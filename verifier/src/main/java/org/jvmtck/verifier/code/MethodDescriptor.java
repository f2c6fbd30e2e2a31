package org.jvmtck.verifier.code;

/** The verification types of a method descriptor. */
final class MethodDescriptor {
  private final int[] parameterTypes;
  private final int parameterSlots;
  private final int returnType;

  MethodDescriptor(int[] parameterTypes, int returnType) {
    this.parameterTypes = parameterTypes;
    this.returnType = returnType;
    int slots = 0;
    for (int type : parameterTypes) {
      slots += VerificationType.getSize(type);
    }
    this.parameterSlots = slots;
  }

  int getParameterCount() {
    return parameterTypes.length;
  }

  int getParameterType(int index) {
    return parameterTypes[index];
  }

  int getParameterSlots() {
    return parameterSlots;
  }

  int getReturnType() {
    return returnType;
  }
}
