package org.jvmtck.generators.valid;

import static org.jvmtck.spec.Opcode.INVOKEINTERFACE;
import static org.jvmtck.spec.Opcode.INVOKESPECIAL;
import static org.jvmtck.spec.Opcode.INVOKESTATIC;
import static org.jvmtck.spec.Opcode.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;
import org.objectweb.asm.Type;

/**
 * A method of the program.
 *
 * @param cost a bound on the instructions that one call executes
 */
record MethodDeclaration(
    ClassModel owner,
    int flags,
    String name,
    String descriptor,
    List<Type> parameters,
    Type result,
    long cost) {

  static MethodDeclaration of(
      ClassModel owner, int flags, String name, Type result, Type... parameters) {
    return new MethodDeclaration(
        owner,
        flags,
        name,
        Type.getMethodDescriptor(result, parameters),
        List.of(parameters),
        result,
        0);
  }

  MethodDeclaration withCost(long instructions) {
    return new MethodDeclaration(owner, flags, name, descriptor, parameters, result, instructions);
  }

  /** The method of this name and descriptor in another class. */
  MethodDeclaration withOwner(ClassModel other, int otherFlags) {
    return new MethodDeclaration(other, otherFlags, name, descriptor, parameters, result, cost);
  }

  boolean isStatic() {
    return (flags & ACC_STATIC) != 0;
  }

  boolean isPrivate() {
    return (flags & ACC_PRIVATE) != 0;
  }

  boolean isConstructor() {
    return name.equals("<init>");
  }

  /** The instruction that a compiler would call it with. */
  int getInvokeOpcode() {
    if (isStatic()) {
      return INVOKESTATIC;
    }
    if (isConstructor()) {
      return INVOKESPECIAL;
    }
    return owner.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
  }
}
