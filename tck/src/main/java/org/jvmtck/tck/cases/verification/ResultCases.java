package org.jvmtck.tck.cases.verification;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.*;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.OPERAND_STACK_OVERFLOW;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.OPERAND_STACK_UNDERFLOW;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** The type that each instruction pushes, and the room that it needs (4.10.1.4, 4.10.1.9). */
final class ResultCases extends CaseProvider {
  private static final int FIRST_ARRAY_TYPE = 4;
  private static final String ARRAY_TYPES = "ZCFDBSIJ";

  @Override
  protected void addCases() {
    MethodCaseBuilder method = new MethodCaseBuilder(this);
    for (Transition instruction : Transition.listAll()) {
      Value result = instruction.result();
      if (result != null) {
        addPushedTypeCases(method, getResultClause(instruction), instruction);
      }
    }
    addConstantCases(method);
    addMemberCases(method);
    addReferenceCases(method);
  }

  private static Clause getResultClause(Transition instruction) {
    String mnemonic = instruction.getMnemonic();
    if (mnemonic.charAt(1) == '2') {
      return CONVERSION_RESULT_TYPE;
    } else if (mnemonic.endsWith("aload")) {
      return mnemonic.equals("aaload") ? AALOAD_RESULT_TYPE : ARRAY_LOAD_RESULT_TYPE;
    } else if (mnemonic.endsWith("newarray")) {
      return ARRAY_CREATION_RESULT_TYPE;
    } else if (mnemonic.equals("checkcast")) {
      return CHECKCAST_RESULT_TYPE;
    }
    return mnemonic.contains("cmp") || instruction.operands().get(0).isReference()
        ? COMPARISON_RESULT_TYPE
        : ARITHMETIC_RESULT_TYPE;
  }

  /** The float below shows that all operands, and nothing else, have gone. */
  private static void addPushedTypeCases(
      MethodCaseBuilder method, Clause clause, Transition instruction, String title) {
    Value result = requireNonNull(instruction.result());
    String code =
        "fconst_0, " + Value.formatPushes(instruction.operands()) + instruction.text() + ", ";
    int before = Value.countSlots(instruction.operands());
    method.addAccepted(
        clause,
        title + " pushes " + result.title(),
        formatLimits(1 + Math.max(before, result.getSize()))
            + code
            + Value.formatConsumer(List.of(Value.FLOAT, result))
            + ", return");
    if (result.getSize() > before) {
      method.addRejected(
          OPERAND_STACK_OVERFLOW,
          title + " lacks one slot",
          "{"
              + formatLimits(result.getSize())
              + "|"
              + formatLimits(result.getSize() + 1)
              + "}"
              + code
              + "return");
    }
  }

  private static void addPushedTypeCases(
      MethodCaseBuilder method, Clause clause, Transition instruction) {
    addPushedTypeCases(method, clause, instruction, instruction.text());
  }

  private static void addPushedTypeCases(
      MethodCaseBuilder method, Clause clause, String type, String... instructions) {
    for (String instruction : instructions) {
      addPushedTypeCases(method, clause, new Transition(instruction, List.of(), Value.of(type)));
    }
  }

  private static String formatLimits(int maxStack) {
    return ".limit stack " + maxStack + " locals 2, ";
  }

  private static void addConstantCases(MethodCaseBuilder method) {
    Clause constant = CONSTANT_RESULT_TYPE;
    addPushedTypeCases(method, constant, "[I", "aconst_null");
    addPushedTypeCases(
        method, constant, "I", "iconst_m1", "iconst_0", "iconst_5", "bipush 1", "sipush 1");
    addPushedTypeCases(method, constant, "J", "lconst_0", "lconst_1");
    addPushedTypeCases(method, constant, "F", "fconst_0", "fconst_1", "fconst_2");
    addPushedTypeCases(method, constant, "D", "dconst_0", "dconst_1");
    addPushedTypeCases(method, LDC_RESULT_TYPE, "J", "ldc2_w #Long");
    addPushedTypeCases(method, LDC_RESULT_TYPE, "D", "ldc2_w #Double");
    MethodCaseBuilder handles = method.atVersions(51).withMethodHandles();
    addPushedTypeCases(handles.atVersions(55), LDC_RESULT_TYPE, "J", "ldc2_w #dynamic:J");
    addPushedTypeCases(handles.atVersions(55), LDC_RESULT_TYPE, "D", "ldc2_w #dynamic:D");
    for (String ldc : List.of("ldc ", "ldc_w ")) {
      addPushedTypeCases(method, LDC_RESULT_TYPE, "I", ldc + "#Integer");
      addPushedTypeCases(method, LDC_RESULT_TYPE, "F", ldc + "#Float");
      addPushedTypeCases(method, LDC_RESULT_TYPE, "Ljava/lang/String;", ldc + "#String");
      addPushedTypeCases(
          method, LDC_RESULT_TYPE, "Ljava/lang/Class;", ldc + "#Class", ldc + "#ArrayClass");
      addPushedTypeCases(
          handles, LDC_RESULT_TYPE, "Ljava/lang/invoke/MethodType;", ldc + "#MethodType");
      addPushedTypeCases(
          handles, LDC_RESULT_TYPE, "Ljava/lang/invoke/MethodHandle;", ldc + "#MethodHandle");
      for (String type : List.of("Z", "F", "[I", "LBase;")) {
        addPushedTypeCases(handles.atVersions(55), LDC_RESULT_TYPE, type, ldc + "#dynamic:" + type);
      }
    }
    method.addRejected(
        OPERAND_STACK_OVERFLOW,
        "new lacks one slot",
        ".limit stack {0|1} locals 0, new Test, return");
    for (Value kind : Value.KINDS) {
      method
          .withDescriptor("(" + kind.descriptor() + ")V")
          .addRejected(
              OPERAND_STACK_OVERFLOW,
              kind.letter() + "load lacks one slot",
              ("{" + formatLimits(kind.getSize() - 1) + "|" + formatLimits(kind.getSize()) + "}")
                  + (kind.letter() + "load_0, return"));
    }
  }

  private static void addMemberCases(MethodCaseBuilder method) {
    List<Value> base = List.of(Value.of("LBase;"));
    MethodCaseBuilder dynamic = method.withTypeChecking().withMethodHandles();
    for (String type : List.of("Z", "J", "F", "D", "[C", "LDerived;")) {
      Value result = Value.of(type);
      String of = " of " + Value.formatTitle(type);
      Map<String, List<Value>> uses = new LinkedHashMap<>();
      uses.put("getstatic Base.s:", List.of());
      uses.put("getfield Base.f:", base);
      uses.put("invokestatic Base.give()", List.of());
      uses.put("invokevirtual Base.m()", base);
      uses.put("invokeinterface Face.m()", List.of(Value.of("LFace;")));
      uses.put("invokespecial Base.m()", List.of(Value.NULL));
      uses.put("invokedynamic #site:m()", List.of());
      uses.forEach((use, operands) -> {
        Transition instruction = new Transition(use + type, operands, result);
        addPushedTypeCases(
            use.startsWith("invokedynamic") ? dynamic : method.extending("Base"),
            use.startsWith("get") ? FIELD_RESULT_TYPE : INVOCATION_RESULT_TYPE,
            instruction,
            instruction.getMnemonic() + of);
      });
    }
    method.addRejected(
        OPERAND_STACK_UNDERFLOW,
        "a void method pushes nothing",
        "invokestatic Base.give(){V|I}, pop, return");
  }

  /** A result is as narrow as the rule says, and no narrower. */
  private static void addReferenceCases(MethodCaseBuilder method) {
    for (int i = 0; i < ARRAY_TYPES.length(); i++) {
      String type = "[" + ARRAY_TYPES.charAt(i);
      method.addAccepted(
          ARRAY_CREATION_RESULT_TYPE,
          "newarray makes a " + Value.formatTitle(type),
          "iconst_0, newarray " + (FIRST_ARRAY_TYPE + i) + ", " + formatConsumer(type));
    }
    addResultTypeCases(
        method, ARRAY_CREATION_RESULT_TYPE, "anewarray", "iconst_0, anewarray Base", "[LBase;");
    addResultTypeCases(
        method,
        ARRAY_CREATION_RESULT_TYPE,
        "anewarray of arrays",
        "iconst_0, anewarray [LBase;",
        "[[LBase;");
    addResultTypeCases(
        method,
        ARRAY_CREATION_RESULT_TYPE,
        "multianewarray of one dimension",
        "iconst_0, multianewarray [[LBase; 1",
        "[[LBase;");
    for (String component : List.of("LBase;", "[LBase;")) {
      addResultTypeCases(
          method,
          AALOAD_RESULT_TYPE,
          "aaload of " + Value.formatTitle(component),
          Value.of("[" + component).push() + ", iconst_0, aaload",
          component);
    }
    addResultTypeCases(
        method, CHECKCAST_RESULT_TYPE, "checkcast of null", Value.of("LBase;").push(), "LBase;");
    addResultTypeCases(
        method,
        CHECKCAST_RESULT_TYPE,
        "checkcast to a superclass",
        "aconst_null, checkcast Derived, checkcast Base",
        "LBase;");
    addResultTypeCases(
        method,
        CHECKCAST_RESULT_TYPE,
        "checkcast to an unrelated type",
        "ldc #String, checkcast [LBase;",
        "[LBase;");
    addResultTypeCases(method, FIELD_RESULT_TYPE, "getstatic", "getstatic Base.s:LBase;", "LBase;");
    addResultTypeCases(
        method, INVOCATION_RESULT_TYPE, "invokestatic", "invokestatic Base.m()LBase;", "LBase;");
    method.addAccepted(
        AALOAD_RESULT_TYPE,
        "aaload from null pushes null",
        "aconst_null, iconst_0, aaload, " + formatConsumer("[J"));
    method.addRejected(
        INVOKESTATIC_ARGUMENT_TYPES,
        "ldc of a class is no instance of that class",
        "ldc #ArrayClass, " + formatConsumer("{[I|Ljava/lang/Class;}"));
  }

  private static void addResultTypeCases(
      MethodCaseBuilder method, Clause clause, String what, String code, String type) {
    method.addAccepted(clause, what + " yields its own type", code + ", " + formatConsumer(type));
    method.addRejected(
        INVOKESTATIC_ARGUMENT_TYPES,
        what + " yields no subtype",
        code + ", " + formatConsumer("{" + type.replace("Base", "Derived") + "|" + type + "}"));
  }

  private static String formatConsumer(String descriptor) {
    return "invokestatic Base.take(" + descriptor + ")V, return";
  }
}
