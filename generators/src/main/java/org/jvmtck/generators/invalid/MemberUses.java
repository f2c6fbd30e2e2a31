package org.jvmtck.generators.invalid;

import static org.jvmtck.spec.Opcode.GETFIELD;
import static org.jvmtck.spec.Opcode.GETSTATIC;
import static org.jvmtck.spec.Opcode.ICONST_1;
import static org.jvmtck.spec.Opcode.INVOKEINTERFACE;
import static org.jvmtck.spec.Opcode.INVOKESTATIC;
import static org.jvmtck.spec.Opcode.INVOKEVIRTUAL;
import static org.jvmtck.spec.Opcode.NEW;
import static org.jvmtck.spec.Opcode.POP;
import static org.jvmtck.spec.Opcode.PUTFIELD;
import static org.jvmtck.spec.Opcode.PUTSTATIC;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import org.jvmtck.generators.dsl.ClassBuilder;

/** Classes with a member {@code m}, and the code at the start of a program that uses it. */
final class MemberUses {
  static final String OWNER = "Owner";
  static final String INTERFACE = "Face";
  static final int PUBLIC_STATIC = ACC_PUBLIC | ACC_STATIC;

  private MemberUses() {}

  /**
   * A class with a field and a method {@code m} that an instruction would suit but for the flags.
   */
  static ClassBuilder declareAndUseMember(
      InjectionContext context, String owner, int opcode, int flipped) {
    boolean isStatic = opcode == GETSTATIC || opcode == PUTSTATIC || opcode == INVOKESTATIC;
    int flags = (isStatic ? ACC_STATIC : 0) ^ flipped;
    ClassBuilder type = context.addClass(owner).constructor();
    useMember(
        context,
        opcode >= INVOKEVIRTUAL ? declareMethod(type, flags, "m") : type.field(flags, "m", "I"),
        opcode);
    return type;
  }

  static void useMember(InjectionContext context, ClassBuilder type, int opcode) {
    String owner = type.name();
    context.insertPrologue(
        switch (opcode) {
          case GETSTATIC -> code -> code.field(opcode, owner, "m", "I").op(POP);
          case PUTSTATIC -> code -> code.op(ICONST_1).field(opcode, owner, "m", "I");
          case GETFIELD -> code -> code.construct(owner).field(opcode, owner, "m", "I").op(POP);
          case PUTFIELD ->
              code -> code.construct(owner).op(ICONST_1).field(opcode, owner, "m", "I");
          case INVOKESTATIC -> code -> code.invoke(opcode, owner, "m", "()V");
          case INVOKEINTERFACE ->
              code -> code.construct(owner).invoke(opcode, INTERFACE, "m", "()V");
          default -> code -> code.construct(owner).invoke(opcode, owner, "m", "()V");
        });
  }

  static ClassBuilder declareMethod(ClassBuilder type, int flags, String name) {
    return (flags & (ACC_ABSTRACT | ACC_NATIVE)) == 0
        ? type.method(flags, name, "()V", code -> code.op(RETURN))
        : type.method(flags, name, "()V");
  }

  static ClassBuilder addInterfaceWithMethod(InjectionContext context) {
    return declareMethod(context.addInterface(INTERFACE), ACC_PUBLIC | ACC_ABSTRACT, "m");
  }

  static void callInterfaceMethod(
      InjectionContext context, ClassBuilder iface, int implementationFlags) {
    useMember(
        context,
        declareMethod(
            context.addClass(OWNER).constructor().implementing(iface.name()),
            implementationFlags,
            "m"),
        INVOKEINTERFACE);
  }

  /** Calls {@code m} on a class that has two interfaces and no method of its own. */
  static void callInheritedMethod(
      InjectionContext context, int opcode, int flags, String secondMethod) {
    declareMethod(context.addInterface(INTERFACE), ACC_PUBLIC | flags, "m");
    declareMethod(context.addInterface("Second"), ACC_PUBLIC, secondMethod);
    useMember(
        context, context.addClass(OWNER).constructor().implementing(INTERFACE, "Second"), opcode);
  }

  static void callStaticMethod(
      InjectionContext context, ClassBuilder type, boolean interfaceMethodref) {
    declareMethod(type, PUBLIC_STATIC, "m");
    context.insertPrologue(
        code -> code.invoke(INVOKESTATIC, type.name(), "m", "()V", interfaceMethodref));
  }

  static void instantiateClass(InjectionContext context, ClassBuilder type) {
    context.insertPrologue(code -> code.type(NEW, type.name()).op(POP));
  }
}
