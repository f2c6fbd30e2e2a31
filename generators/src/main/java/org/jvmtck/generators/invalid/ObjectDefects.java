package org.jvmtck.generators.invalid;

import static org.jvmtck.generators.invalid.Defect.ofCode;
import static org.jvmtck.generators.invalid.InjectionContext.INJECTED_METHOD;
import static org.jvmtck.generators.invalid.InjectionContext.SUBJECT_CLASS;
import static org.jvmtck.generators.valid.ValidProgram.TEST_CLASS;
import static org.jvmtck.spec.Opcode.ACONST_NULL;
import static org.jvmtck.spec.Opcode.ALOAD_0;
import static org.jvmtck.spec.Opcode.DUP;
import static org.jvmtck.spec.Opcode.GETFIELD;
import static org.jvmtck.spec.Opcode.ICONST_0;
import static org.jvmtck.spec.Opcode.INVOKEINTERFACE;
import static org.jvmtck.spec.Opcode.INVOKESPECIAL;
import static org.jvmtck.spec.Opcode.INVOKESTATIC;
import static org.jvmtck.spec.Opcode.INVOKEVIRTUAL;
import static org.jvmtck.spec.Opcode.NEW;
import static org.jvmtck.spec.Opcode.POP;
import static org.jvmtck.spec.Opcode.PUTFIELD;
import static org.jvmtck.spec.Opcode.PUTSTATIC;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.UNINITIALIZED_USE;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.GETFIELD_RECEIVER_TYPE;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.INIT_OF_NEW_CLASS;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.INIT_OF_THIS_CLASS;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.INIT_RECEIVER_UNINITIALIZED;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.INVOKEDYNAMIC_ARGUMENT_TYPES;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.INVOKEINTERFACE_ARGUMENT_TYPES;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.INVOKEINTERFACE_RECEIVER_TYPE;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.INVOKESPECIAL_ARGUMENT_TYPES;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.INVOKESPECIAL_NAMED_CLASS;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.INVOKESPECIAL_RECEIVER_TYPE;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.INVOKESTATIC_ARGUMENT_TYPES;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.INVOKEVIRTUAL_ARGUMENT_TYPES;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.INVOKEVIRTUAL_RECEIVER_TYPE;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.PUTFIELD_BEFORE_INIT;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.PUTFIELD_RECEIVER_TYPE;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.PUTFIELD_VALUE_TYPE;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.PUTSTATIC_VALUE_TYPE;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.RETURN_AFTER_INIT;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.PROTECTED_GETFIELD;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.PROTECTED_INIT;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.PROTECTED_INVOKEVIRTUAL;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.PROTECTED_PUTFIELD;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Type.DOUBLE_TYPE;
import static org.objectweb.asm.Type.FLOAT_TYPE;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.LONG_TYPE;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;

/** Defects in the types around fields, calls and constructors (4.10.1.8, 4.10.1.9). */
final class ObjectDefects {
  private static final String OBJECT = "java/lang/Object";
  private static final String BASE = "p/Base";
  private static final List<Type> VALUES =
      List.of(INT_TYPE, LONG_TYPE, FLOAT_TYPE, DOUBLE_TYPE, Operands.STRING_TYPE);

  private ObjectDefects() {}

  static List<Defect> listDefects() {
    return Stream.of(listMemberDefects(), listConstructorDefects(), listProtectedMemberDefects())
        .flatMap(List::stream)
        .toList();
  }

  private static List<Defect> listMemberDefects() {
    return List.of(
        createReceiverDefect(
            GETFIELD_RECEIVER_TYPE, code -> code.field(GETFIELD, TEST_CLASS, "f", "I")),
        createReceiverDefect(
            PUTFIELD_RECEIVER_TYPE,
            code -> code.op(ICONST_0).field(PUTFIELD, TEST_CLASS, "f", "I")),
        createReceiverDefect(
            INVOKEVIRTUAL_RECEIVER_TYPE,
            code -> code.invoke(INVOKEVIRTUAL, TEST_CLASS, "m", "()V")),
        createReceiverDefect(
            INVOKESPECIAL_RECEIVER_TYPE,
            code -> code.invoke(INVOKESPECIAL, TEST_CLASS, "m", "()V")),
        Defect.ofMethod(
            INVOKEINTERFACE_RECEIVER_TYPE,
            (context, code) ->
                code.op(context.selectVariant(ACONST_NULL, ICONST_0))
                    .invoke(INVOKEINTERFACE, "java/lang/Runnable", "run", "()V")
                    .op(RETURN)),
        Defect.ofMethod(
            INVOKESPECIAL_NAMED_CLASS,
            (context, code) ->
                code.op(ACONST_NULL)
                    .invoke(
                        INVOKESPECIAL,
                        context.selectVariant(OBJECT, "java/lang/String"),
                        "hashCode",
                        "()I")
                    .op(RETURN)),
        createValueDefect(
            PUTFIELD_VALUE_TYPE,
            (code, type) -> code.field(PUTFIELD, TEST_CLASS, "f", type.getDescriptor())),
        createValueDefect(
            PUTSTATIC_VALUE_TYPE,
            (code, type) -> code.field(PUTSTATIC, TEST_CLASS, "f", type.getDescriptor())),
        createArgumentDefect(INVOKEVIRTUAL_ARGUMENT_TYPES, INVOKEVIRTUAL, TEST_CLASS),
        createArgumentDefect(INVOKESPECIAL_ARGUMENT_TYPES, INVOKESPECIAL, TEST_CLASS),
        createArgumentDefect(INVOKESTATIC_ARGUMENT_TYPES, INVOKESTATIC, TEST_CLASS),
        createArgumentDefect(INVOKEINTERFACE_ARGUMENT_TYPES, INVOKEINTERFACE, "java/lang/Runnable"),
        createValueDefect(
            INVOKEDYNAMIC_ARGUMENT_TYPES,
            (code, type) ->
                code.invokedynamic(
                    "m",
                    "(" + type + ")V",
                    new Handle(H_INVOKESTATIC, TEST_CLASS, "link", "()V", false))));
  }

  private static List<Defect> listConstructorDefects() {
    return List.of(
        Defect.ofMethod(
            UNINITIALIZED_USE,
            (context, code) ->
                code.then(
                        context.selectVariant(
                            nested -> nested.construct(OBJECT), nested -> nested.type(NEW, OBJECT)))
                    .invoke(INVOKEVIRTUAL, OBJECT, "hashCode", "()I")
                    .op(RETURN)),
        Defect.ofInlineCode(
            INIT_RECEIVER_UNINITIALIZED,
            (context, code) ->
                emitInitCall(
                    code.then(
                        context.selectVariant(
                            nested -> nested.type(NEW, OBJECT),
                            nested -> nested.construct(OBJECT))),
                    OBJECT)),
        Defect.ofInlineCode(
            INIT_OF_NEW_CLASS,
            (context, code) ->
                emitInitCall(code.type(NEW, context.selectVariant(OBJECT, TEST_CLASS)), OBJECT)),
        createConstructorDefect(
            INIT_OF_THIS_CLASS,
            (context, code) ->
                emitInitCall(code.op(ALOAD_0), context.selectVariant(OBJECT, "java/lang/String"))),
        createConstructorDefect(
            RETURN_AFTER_INIT,
            (context, code) ->
                code.op(ALOAD_0)
                    .then(
                        context.selectVariant(
                            nested -> emitInitCall(nested, OBJECT), nested -> nested.op(POP)))),
        createConstructorDefect(
            PUTFIELD_BEFORE_INIT,
            (context, code) ->
                emitInitCall(
                    code.op(ALOAD_0, DUP, ICONST_0)
                        .field(PUTFIELD, context.selectVariant(SUBJECT_CLASS, OBJECT), "f", "I"),
                    OBJECT)));
  }

  private static List<Defect> listProtectedMemberDefects() {
    return List.of(
        createProtectedAccessDefect(
            PROTECTED_GETFIELD, code -> code.op(ALOAD_0).field(GETFIELD, BASE, "f", "I")),
        createProtectedAccessDefect(
            PROTECTED_PUTFIELD, code -> code.op(ALOAD_0, ICONST_0).field(PUTFIELD, BASE, "f", "I")),
        createProtectedAccessDefect(
            PROTECTED_INVOKEVIRTUAL,
            code -> code.op(ALOAD_0).invoke(INVOKEVIRTUAL, BASE, "m", "()V")),
        createProtectedAccessDefect(PROTECTED_INIT, code -> code.construct(BASE)).fromVersion(51));
  }

  private static Code emitInitCall(Code code, String owner) {
    return code.invoke(INVOKESPECIAL, owner, "<init>", "()V");
  }

  private static Defect createReceiverDefect(Clause clause, Consumer<Code> use) {
    return ofCode(
        clause,
        context ->
            context.addMethod(
                "("
                    + context.selectVariant(
                        "LTest;",
                        context.chooseOption("Ljava/lang/Object;", "Ljava/lang/String;", "[LTest;"))
                    + ")V",
                code -> code.op(ALOAD_0).then(use).op(RETURN)));
  }

  private static Defect createArgumentDefect(Clause clause, int opcode, String owner) {
    return createValueDefect(
        clause, (code, type) -> code.invoke(opcode, owner, "m", "(" + type + ")V"));
  }

  /** A value of an invalid type, above a null that serves as the receiver if one is required. */
  private static Defect createValueDefect(Clause clause, BiConsumer<Code, Type> use) {
    return Defect.ofMethod(
        clause,
        (context, code) -> {
          Type type = context.chooseSecondOption(VALUES);
          use.accept(
              Operands.pushValue(code.op(ACONST_NULL), Operands.selectType(context, type)), type);
          code.op(RETURN);
        });
  }

  private static Defect createConstructorDefect(
      Clause clause, BiConsumer<InjectionContext, Code> body) {
    return ofCode(
        clause,
        context ->
            context
                .addSubjectClass()
                .field(0, "f", "I")
                .method(
                    0,
                    "<init>",
                    "()V",
                    code ->
                        code.maxs(3, 1).then(nested -> body.accept(context, nested)).op(RETURN)));
  }

  /**
   * A subclass uses a member of a superclass in another package on an instance of that superclass.
   */
  private static Defect createProtectedAccessDefect(Clause clause, Consumer<Code> use) {
    return ofCode(
        clause,
        context -> {
          int access = context.selectVariant(ACC_PUBLIC, ACC_PROTECTED);
          context
              .addClass(BASE)
              .field(access, "f", "I")
              .method(access, "m", "()V", code -> code.op(RETURN))
              .method(
                  access,
                  "<init>",
                  "()V",
                  code -> emitInitCall(code.op(ALOAD_0), OBJECT).op(RETURN));
          context
              .addSubjectClass()
              .extending(BASE)
              .method(
                  ACC_STATIC, INJECTED_METHOD, "(Lp/Base;)V", code -> code.then(use).op(RETURN));
        });
  }
}
