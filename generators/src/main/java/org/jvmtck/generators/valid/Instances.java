package org.jvmtck.generators.valid;

import static org.jvmtck.spec.Opcode.ACONST_NULL;
import static org.jvmtck.spec.Opcode.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Type.VOID_TYPE;

import org.jvmtck.generators.repertoire.Feature;

/** Object creation, and the constructors that it requires (2.9.1). */
final class Instances {
  private Instances() {}

  static void emitNewObject(MethodGenerator body) {
    body.emitNewInstance(
        Types.OBJECT, () -> body.emitInvoke(INVOKESPECIAL, "java/lang/Object", "<init>", "()V"));
  }

  static void emitNewInstance(MethodGenerator body, ClassModel type) {
    body.program.requireFeature(Feature.OBJECTS);
    MethodDeclaration constructor = getOrCreateConstructor(body.program, type);
    body.emitNewInstance(type.type, () -> body.emitInvoke(constructor));
  }

  /** Pushes an object to call or access; or null, if the code is meant to throw. */
  static void emitReceiver(MethodGenerator body, ClassModel type) {
    if (body.chooseToThrow()) {
      body.emitOpcode(ACONST_NULL, 0, type.type);
    } else {
      emitNewInstance(body, type);
    }
  }

  static MethodDeclaration getOrCreateConstructor(ProgramState program, ClassModel type) {
    MethodDeclaration constructor =
        MethodDeclaration.of(type, ACC_PUBLIC, "<init>", VOID_TYPE).withCost(12);
    type.declareOnce(
        "<init>",
        () ->
            MethodGenerator.defineMethod(
                program,
                constructor,
                GenerationContext.LEAF,
                body -> {
                  body.emitLoad(body.getLocal(0));
                  emitSuperCall(body);
                  body.emitReturn();
                }));
    return constructor;
  }

  /** Calls the superclass's constructor on the uninitialized {@code this} that is on the stack. */
  static void emitSuperCall(MethodGenerator body) {
    ClassModel superclass = body.method.owner().superclass;
    if (superclass == null) {
      body.emitInvoke(INVOKESPECIAL, "java/lang/Object", "<init>", "()V");
    } else {
      body.emitInvoke(getOrCreateConstructor(body.program, superclass));
    }
  }
}
