package org.jvmtck.generators.invalid;

import static org.jvmtck.generators.invalid.Defect.ofCode;
import static org.jvmtck.generators.invalid.Defect.ofMethod;
import static org.jvmtck.generators.invalid.InjectionContext.INJECTED_METHOD;
import static org.jvmtck.generators.valid.ValidProgram.TEST_CLASS;
import static org.jvmtck.spec.Opcode.ACONST_NULL;
import static org.jvmtck.spec.Opcode.ALOAD_0;
import static org.jvmtck.spec.Opcode.ASTORE_0;
import static org.jvmtck.spec.Opcode.ASTORE_1;
import static org.jvmtck.spec.Opcode.ATHROW;
import static org.jvmtck.spec.Opcode.DUP;
import static org.jvmtck.spec.Opcode.FCONST_0;
import static org.jvmtck.spec.Opcode.GOTO;
import static org.jvmtck.spec.Opcode.ICONST_0;
import static org.jvmtck.spec.Opcode.ICONST_1;
import static org.jvmtck.spec.Opcode.IFEQ;
import static org.jvmtck.spec.Opcode.INEG;
import static org.jvmtck.spec.Opcode.ISTORE;
import static org.jvmtck.spec.Opcode.ISTORE_0;
import static org.jvmtck.spec.Opcode.JSR;
import static org.jvmtck.spec.Opcode.LCONST_0;
import static org.jvmtck.spec.Opcode.LLOAD;
import static org.jvmtck.spec.Opcode.LSTORE;
import static org.jvmtck.spec.Opcode.NEW;
import static org.jvmtck.spec.Opcode.NOP;
import static org.jvmtck.spec.Opcode.POP;
import static org.jvmtck.spec.Opcode.POP2;
import static org.jvmtck.spec.Opcode.RET;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.jvmtck.spec.Opcode.SIPUSH;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.FALLS_OFF_END;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.RETURN_ADDRESS_NOT_LOADED;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.SUBROUTINE_NOT_RECURSIVE;
import static org.jvmtck.spec.clauses.CodeOffsetClauses.HANDLER_END_AT_INSTRUCTION;
import static org.jvmtck.spec.clauses.CodeOffsetClauses.HANDLER_START_AT_INSTRUCTION;
import static org.jvmtck.spec.clauses.CodeOffsetClauses.STACK_MAP_CHOP;
import static org.jvmtck.spec.clauses.CodeOffsetClauses.STACK_MAP_LENGTH;
import static org.jvmtck.spec.clauses.CodeOffsetClauses.STACK_MAP_OBJECT_CLASS;
import static org.jvmtck.spec.clauses.CodeOffsetClauses.STACK_MAP_RESERVED_FRAME_TYPE;
import static org.jvmtck.spec.clauses.CodeOffsetClauses.STACK_MAP_TYPE_TAG;
import static org.jvmtck.spec.clauses.CodeOffsetClauses.STACK_MAP_UNINITIALIZED_AT_NEW;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.FRAME_AFTER_TRANSFER;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.FRAME_AT_INSTRUCTION;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.FRAME_FITS_MAX_LOCALS;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.FRAME_FITS_MAX_STACK;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.FRAME_THIS_FLAG_MATCH;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.HANDLER_CATCHES_THROWABLE;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.HANDLER_HAS_FRAME;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.HANDLER_LOCALS_MATCH;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.HANDLER_STACK_MATCH;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.OPERAND_STACK_UNDERFLOW;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.UNUSABLE_LOCAL;
import static org.jvmtck.spec.clauses.TypeInferenceClauses.MERGE_STACK_DEPTH;
import static org.jvmtck.spec.clauses.TypeInferenceClauses.MERGE_STACK_TYPES;
import static org.jvmtck.spec.clauses.TypeInferenceClauses.RET_NEEDS_RETURN_ADDRESS;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;

/** Defects in the flow of control, in frames, and where paths meet (4.7.4, 4.9.2, 4.10). */
final class FlowDefects {
  private static final String THROWABLE = "java/lang/Throwable";

  private FlowDefects() {}

  static List<Defect> listDefects() {
    return Stream.of(
            listVersionIndependentDefects(),
            listFrameDefects(),
            listStackMapDefects(),
            listInferenceDefects())
        .flatMap(List::stream)
        .toList();
  }

  private static List<Defect> listVersionIndependentDefects() {
    return List.of(
        ofMethod(
            OPERAND_STACK_UNDERFLOW,
            (context, code) ->
                code.op(
                    context.selectVariant(ICONST_0, NOP),
                    context.chooseOption(POP, DUP, INEG, ISTORE_0),
                    RETURN)),
        ofMethod(
            FALLS_OFF_END,
            (context, code) ->
                code.op(NOP, context.selectVariant(RETURN, context.chooseOption(NOP, ICONST_0)))),
        ofCode(
            UNUSABLE_LOCAL,
            context ->
                context.insertCode((code, local) ->
                    code.op(LCONST_0)
                        .local(LSTORE, local)
                        .op(ICONST_0)
                        .local(ISTORE, local + context.selectVariant(2, 1))
                        .local(LLOAD, local)
                        .op(POP2))),
        ofMethod(
            HANDLER_CATCHES_THROWABLE,
            (context, code) ->
                emitGuardedReturn(
                        code,
                        context.selectVariant(
                            "java/lang/Error",
                            context.chooseOption("java/lang/String", TEST_CLASS)))
                    .frame("", "java/lang/Object")
                    .op(RETURN)),
        createMidInstructionDefect(HANDLER_START_AT_INSTRUCTION, 0),
        createMidInstructionDefect(HANDLER_END_AT_INSTRUCTION, 1));
  }

  private static List<Defect> listFrameDefects() {
    return List.of(
        ofMethod(
            FRAME_AFTER_TRANSFER,
            (context, code) -> code.op(RETURN).then(emitFrameIfValid(context, "")).op(RETURN)),
        ofMethod(
            HANDLER_HAS_FRAME,
            (context, code) ->
                code.label("start")
                    .op(ACONST_NULL)
                    .label("end")
                    .then(emitFrameIfValid(context, THROWABLE))
                    .op(ATHROW)
                    .handler("start", "end", "end", null)),
        ofMethod(
                FRAME_FITS_MAX_LOCALS,
                (context, code) ->
                    code.op(RETURN)
                        .frame(context.selectVariant("long long", "long long int int"), "")
                        .op(RETURN))
            .withFormatOrVerifyError(),
        ofMethod(
                FRAME_FITS_MAX_STACK,
                (context, code) ->
                    code.op(RETURN)
                        .frame("", context.selectVariant("long long", "long long int int"))
                        .op(RETURN))
            .withFormatOrVerifyError(),
        ofMethod(
            HANDLER_LOCALS_MATCH,
            (context, code) ->
                emitGuardedReturn(code.op(ICONST_0, ISTORE_0), null)
                    .frame(context.selectVariant("int", "float"), THROWABLE)
                    .op(ATHROW)),
        ofMethod(
            HANDLER_STACK_MATCH,
            (context, code) ->
                emitGuardedReturn(code, "java/lang/Exception")
                    .frame(
                        "",
                        context.selectVariant(
                            THROWABLE, context.chooseOption("java/lang/Error", "int", "")))
                    .op(RETURN)),
        ofCode(
            FRAME_THIS_FLAG_MATCH,
            context ->
                context
                    .addSubjectClass()
                    .method(
                        0,
                        "<init>",
                        "()V",
                        code ->
                            emitTransferToNext(context, code.maxs(1, 1))
                                .frame(context.selectVariant("uninitializedThis", "top"), "")
                                .op(ACONST_NULL, ATHROW))));
  }

  /** Each table is for the return at offset 5, which follows another. */
  private static List<Defect> listStackMapDefects() {
    return List.of(
        createStackMapDefect(
            STACK_MAP_LENGTH, (context, raw) -> new Bytes().u2(context.selectVariant(1, 2)).u1(5)),
        createStackMapDefect(
            STACK_MAP_RESERVED_FRAME_TYPE,
            (context, raw) ->
                new Bytes()
                    .u2(1)
                    .u1(context.selectVariant(251, context.chooseOption(128, 246)))
                    .u2(5)),
        createStackMapDefect(
            STACK_MAP_TYPE_TAG,
            (context, raw) ->
                new Bytes()
                    .u2(1)
                    .u1(64 + 5, context.selectVariant(1, context.chooseOption(9, 255)))),
        createStackMapDefect(
            STACK_MAP_OBJECT_CLASS,
            (context, raw) ->
                new Bytes()
                    .u2(1)
                    .u1(64 + 5, 7)
                    .u2(
                        context.selectVariant(
                            raw.thisClass, Constants.chooseInvalidIndex(context, raw)))),
        createStackMapDefect(
            STACK_MAP_UNINITIALIZED_AT_NEW,
            (context, raw) ->
                new Bytes()
                    .u2(1)
                    .u1(64 + 5, 8)
                    .u2(context.selectVariant(0, context.chooseOption(3, 1, 100)))),
        createStackMapDefect(
            STACK_MAP_CHOP,
            (context, raw) ->
                new Bytes()
                    .u2(1)
                    .u1(context.selectVariant(250, context.chooseOption(249, 248)))
                    .u2(5)),
        createStackMapDefect(
            FRAME_AT_INSTRUCTION,
            (context, raw) ->
                context.selectVariant(new Bytes().u2(1).u1(5), new Bytes().u2(2).u1(1, 3))));
  }

  private static List<Defect> listInferenceDefects() {
    return List.of(
        ofMethod(
            MERGE_STACK_DEPTH,
            (context, code) ->
                code.op(ICONST_0)
                    .jump(IFEQ, "end")
                    .op(context.selectVariant(NOP, ICONST_0))
                    .label("end")
                    .op(RETURN)),
        ofMethod(
            MERGE_STACK_TYPES,
            (context, code) ->
                code.op(ICONST_0, ICONST_0)
                    .jump(IFEQ, "end")
                    .op(
                        POP,
                        context.selectVariant(
                            ICONST_1, context.chooseOption(FCONST_0, ACONST_NULL)))
                    .label("end")
                    .op(INEG, RETURN)),
        ofMethod(
            RET_NEEDS_RETURN_ADDRESS,
            (context, code) ->
                emitSubroutineEntry(code)
                    .op(ACONST_NULL, ASTORE_1)
                    .local(RET, context.selectVariant(0, 1))),
        ofMethod(
            RETURN_ADDRESS_NOT_LOADED,
            (context, code) ->
                emitSubroutineEntry(code)
                    .op(context.selectVariant(ACONST_NULL, ALOAD_0), POP)
                    .local(RET, 0)),
        ofMethod(
            SUBROUTINE_NOT_RECURSIVE,
            (context, code) ->
                emitSubroutineEntry(code)
                    .op(ICONST_0)
                    .jump(IFEQ, "out")
                    .jump(JSR, context.selectVariant("inner", "outer"))
                    .label("out")
                    .local(RET, 0)
                    .label("inner")
                    .op(ASTORE_1)
                    .local(RET, 1)));
  }

  /** Gets to the next instruction by a branch, or by falling into it. */
  private static Code emitTransferToNext(InjectionContext context, Code code) {
    return (context.chooseSecondOption(List.of(true, false))
            ? code.jump(GOTO, "there")
            : code.op(NOP))
        .label("there");
  }

  private static Consumer<Code> emitFrameIfValid(InjectionContext context, String stack) {
    return context.selectVariant(code -> code.frame("", stack), code -> {});
  }

  /** A return under a handler that starts at the next instruction. */
  private static Code emitGuardedReturn(Code code, @Nullable String catchType) {
    return code.label("start")
        .immediate(SIPUSH, 0)
        .label("end")
        .op(RETURN)
        .label("caught")
        .handler("start", "end", "caught", catchType);
  }

  /** Calls a subroutine, and starts it by keeping its return address in local 0. */
  private static Code emitSubroutineEntry(Code code) {
    return code.jump(JSR, "outer").op(RETURN).label("outer").op(ASTORE_0);
  }

  private static Defect createMidInstructionDefect(Clause clause, int item) {
    return ofCode(
            clause,
            context -> {
              context.addMethod(
                  "()V", code -> emitGuardedReturn(code, null).frame("", THROWABLE).op(ATHROW));
              context.corruptHandler(item, raw -> context.chooseOption(1, 2));
            })
        .withFormatOrVerifyError();
  }

  private static Defect createStackMapDefect(
      Clause clause, BiFunction<InjectionContext, RawClass, Bytes> table) {
    return ofCode(
            clause,
            context -> {
              context.addMethod("(I)V", code -> code.type(NEW, TEST_CLASS).op(POP, RETURN, RETURN));
              context.editRawTestClass(raw ->
                  raw.editCode(
                      INJECTED_METHOD,
                      code ->
                          code.attributes.add(
                              raw.attribute("StackMapTable", table.apply(context, raw)))));
            })
        .withFormatOrVerifyError();
  }
}
