package org.jvmtck.tck.cases.verification;

import static org.jvmtck.spec.clauses.CodeConstraintClauses.*;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.*;
import static org.jvmtck.spec.clauses.OperandClauses.*;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;
import org.objectweb.asm.Type;

/** The constants and other operands that instructions may have (4.9.1). */
final class ConstantOperandCases extends CaseProvider {
  /** An instruction, with a place for its constant and the kind that is right there. */
  private record Use(Clause clause, String mnemonic, String code, String right) {
    Use(Clause clause, String before, String mnemonic, String right, String after) {
      this(clause, mnemonic, before + ", " + mnemonic + " #%s " + after + ", return", right);
    }
  }

  private static final List<String> NO_CONSTANT = List.of("zero", "beyond", "unusable", "Utf8");
  private static final List<String> LIKE_A_MEMBER =
      List.of(
          "Class", "NameAndType", "Fieldref", "Methodref", "InterfaceMethodref", "InvokeDynamic");
  private static final List<String> LIKE_A_CLASS = List.of("String", "Methodref", "MethodType");
  private static final List<String> ONE_SLOT =
      List.of("Integer", "Float", "String", "Class", "MethodType", "MethodHandle", "Dynamic");
  private static final Map<String, Integer> FIRST_VERSIONS =
      Map.of("MethodType", 51, "MethodHandle", 51, "InvokeDynamic", 51, "Dynamic", 55);

  private static final String NULL = "aconst_null";
  private static final String INT = "iconst_0";
  private static final String INIT = ".<init>()V";

  @Override
  protected void addCases() {
    MethodCaseBuilder method = new MethodCaseBuilder(this);
    addConstantKindCases(method);
    addVersionCases(method);
    addInvokeinterfaceCases(method);
    addSpecialNameCases(method);
    addArrayCases(method);
  }

  private static void addConstantKindCases(MethodCaseBuilder method) {
    List<String> notLoadable = LIKE_A_MEMBER.subList(1, LIKE_A_MEMBER.size());
    for (String ldc : List.of("ldc", "ldc_w")) {
      Use use = new Use(LDC_CONSTANT_KIND, "", ldc, "Integer", "");
      addKindCases(method, use, NO_CONSTANT, notLoadable, List.of("Long", "Double"));
    }
    addKindCases(
        method, new Use(LDC2_W_CONSTANT_KIND, "", "ldc2_w", "Long", ""), NO_CONSTANT, ONE_SLOT);
    Clause field = FIELD_INSTRUCTION_CONSTANT;
    for (Use use :
        List.of(
            new Use(field, "", "getstatic", "Fieldref", ""),
            new Use(field, INT, "putstatic", "Fieldref", ""),
            new Use(field, NULL, "getfield", "Fieldref", ""),
            new Use(field, NULL + ", " + INT, "putfield", "Fieldref", ""),
            new Use(INVOKEVIRTUAL_CONSTANT, NULL, "invokevirtual", "Methodref", ""),
            new Use(
                INVOKEINTERFACE_CONSTANT, NULL, "invokeinterface", "InterfaceMethodref", "1 0"))) {
      addKindCases(method, use, NO_CONSTANT, LIKE_A_MEMBER);
    }
    for (Use use :
        List.of(
            new Use(INVOKESTATIC_CONSTANT, "", "invokestatic", "Methodref", ""),
            new Use(INVOKESPECIAL_CONSTANT, NULL, "invokespecial", "Methodref", ""))) {
      addKindCases(
          method, use, NO_CONSTANT, List.of("Class", "NameAndType", "Fieldref", "InvokeDynamic"));
    }
    addKindCases(
        method.withTypeChecking().withMethodHandles(),
        new Use(INVOKEDYNAMIC_CONSTANT, "", "invokedynamic", "InvokeDynamic", "0 0"),
        NO_CONSTANT,
        LIKE_A_MEMBER,
        List.of("MethodHandle", "Dynamic"));
    for (Use use :
        List.of(
            new Use(NEW_CONSTANT, "", "new", "Class", ""),
            new Use(ANEWARRAY_CONSTANT, INT, "anewarray", "Class", ""),
            new Use(MULTIANEWARRAY_CONSTANT, INT, "multianewarray", "ArrayClass", "1"),
            new Use(CHECKCAST_CONSTANT, NULL, "checkcast", "Class", ""),
            new Use(INSTANCEOF_CONSTANT, NULL, "instanceof", "Class", ""))) {
      addKindCases(method, use, NO_CONSTANT, LIKE_A_CLASS);
    }
  }

  @SafeVarargs
  private static void addKindCases(
      MethodCaseBuilder method, Use use, List<String>... invalidKinds) {
    for (List<String> kinds : invalidKinds) {
      for (String kind : kinds) {
        Integer version = FIRST_VERSIONS.get(kind);
        if (!kind.equals(use.right())) {
          addKindMismatchCases(
              version == null ? method : method.atVersions(version).withMethodHandles(), use, kind);
        }
      }
    }
    if (!use.mnemonic().equals("ldc")) {
      MethodCaseBuilder edited =
          method.withClassEdit(test -> test.edit(ConstantOperandCases::replacePlaceholder));
      edited.addRejected(
          use.clause(),
          use.mnemonic() + " of the index constant_pool_count",
          use.code().formatted("{placeholder|" + use.right() + "}"));
    }
  }

  private static void addKindMismatchCases(MethodCaseBuilder method, Use use, String kind) {
    String operand = kind.equals("beyond") && use.mnemonic().equals("ldc") ? "255" : kind;
    method.addRejected(
        use.clause(),
        use.mnemonic() + " of " + kind,
        use.code().formatted("{" + operand + "|" + use.right() + "}"));
  }

  private static void replacePlaceholder(RawClass test) {
    test.editCode(
        "subject",
        attribute -> {
          ByteBuffer code = ByteBuffer.wrap(attribute.code);
          for (int offset = 0; offset + 1 < code.limit(); offset++) {
            if (code.getChar(offset) == Constants.PLACEHOLDER) {
              code.putChar(offset, (char) test.constantPool.size());
            }
          }
        });
  }

  private static void addVersionCases(MethodCaseBuilder method) {
    MethodCaseBuilder dynamic = method.atVersions(55).withMethodHandles();
    for (String ldc : List.of("ldc", "ldc_w")) {
      addKindMismatchCases(
          method.atVersions(45, 48), new Use(LDC_CONSTANT_KIND, "", ldc, "String", ""), "Class");
      for (String type : List.of("J", "D")) {
        dynamic.addRejected(
            LDC_CONSTANT_KIND,
            ldc + " of a dynamic " + Value.formatTitle(type),
            ldc + " #dynamic:{|[}" + type + ", return");
      }
    }
    for (String type : List.of("[J", "Ljava/lang/Long;")) {
      dynamic.addRejected(
          LDC2_W_CONSTANT_KIND,
          "ldc2_w of a dynamic " + Value.formatTitle(type),
          "ldc2_w #dynamic:{" + type + "|J}, return");
    }
    MethodCaseBuilder implementer = method.implementing("java/lang/Runnable");
    for (Use use :
        List.of(
            new Use(INVOKESTATIC_CONSTANT, "", "invokestatic", "Methodref", ""),
            new Use(INVOKESPECIAL_CONSTANT, NULL, "invokespecial", "Methodref", ""))) {
      addKindMismatchCases(implementer.atVersions(49, 50, 51), use, "InterfaceMethodref");
      implementer
          .withTypeChecking()
          .addAccepted(
              use.clause(),
              use.mnemonic() + " of InterfaceMethodref",
              use.code().formatted("InterfaceMethodref"));
    }
    method
        .atVersions(49, 50)
        .addRejected(
            INVOKEDYNAMIC_CONSTANT,
            "invokedynamic before its constant exists",
            "{invokedynamic #Methodref 0 0|invokestatic #Methodref}, return");
    for (String bytes : List.of("1 0", "0 1", "128 128")) {
      method
          .withMethodHandles()
          .addRejected(
              INVOKEDYNAMIC_ZERO_BYTES,
              "invokedynamic ends with " + bytes,
              "invokedynamic #InvokeDynamic {" + bytes + "|0 0}, return");
    }
    method.addRejected(
        FIELD_INSTRUCTION_CONSTANT,
        "a dead getstatic of Methodref",
        "return, .stack full /, getstatic #{Methodref|Fieldref}, return");
  }

  private static void addInvokeinterfaceCases(MethodCaseBuilder method) {
    for (String parameters : List.of("", "I", "J", "DF", "[J[[D", "Ljava/lang/Double;")) {
      List<Value> arguments =
          Stream.of(Type.getArgumentTypes("(" + parameters + ")V"))
              .map(type -> Value.of(type.getDescriptor()))
              .toList();
      int count = 1 + Value.countSlots(arguments);
      for (int invalid : List.of(count - 1, count + 1)) {
        method.addRejected(
            INVOKEINTERFACE_COUNT,
            "invokeinterface of (" + parameters + ") counts " + invalid,
            ("aconst_null, aconst_null, " + Value.formatPushes(arguments))
                + ("invokeinterface Face.m(" + parameters + ")J ")
                + ("{" + invalid + "|" + count + "} 0, return"));
      }
    }
    method.addAccepted(
        INVOKEINTERFACE_COUNT,
        "invokeinterface counts 255",
        (".limit stack 255 locals 0, aconst_null, " + "lconst_0, ".repeat(127))
            + ("invokeinterface Face.m(" + "J".repeat(127) + ")V, return"));
    for (String last : List.of("1", "128")) {
      method.addRejected(
          INVOKEINTERFACE_ZERO_BYTE,
          "invokeinterface ends with " + last,
          "aconst_null, invokeinterface Face.m()V 1 {" + last + "|0}, return");
    }
  }

  /** Only a Methodref may plainly hold such a name; in other constants it may be a format fault. */
  private static void addSpecialNameCases(MethodCaseBuilder method) {
    Clause init = INIT_ONLY_BY_INVOKESPECIAL;
    for (String invoke : List.of("invokevirtual", "invokestatic")) {
      method.addRejected(
          init,
          invoke + " of init for a new object",
          "new Base, {" + invoke + "|invokespecial} Base" + INIT + ", return");
      method.addRejected(
          init,
          invoke + " of init",
          "aconst_null, " + invoke + " Base{" + INIT + "|.m()V}, return");
    }
    MethodCaseBuilder either = method.orFormatError().implementing("Face");
    for (String special : List.of("init", "clinit")) {
      Clause clause = special.equals("init") ? init : NO_CALL_OF_CLINIT;
      String name = "{<" + special + ">|m}()V";
      either.addRejected(
          clause,
          "invokeinterface of " + special,
          "aconst_null, invokeinterface Face." + name + ", return");
      either
          .withTypeChecking()
          .addRejected(
              clause,
              "invokestatic of " + special + " in an interface",
              "invokestatic Face." + name + " interface, return");
      either
          .withTypeChecking()
          .withMethodHandles()
          .addRejected(
              clause, "invokedynamic of " + special, "invokedynamic #site:" + name + ", return");
    }
    either
        .withTypeChecking()
        .addRejected(
            NO_CALL_OF_CLINIT,
            "invokespecial of clinit in an interface",
            "aconst_null, invokespecial Face.{<clinit>|m}()V interface, return");
    either
        .withTypeChecking()
        .addRejected(
            INIT_CALL_RETURNS_VOID,
            "invokespecial of an init that returns int",
            "new Face, {invokespecial Face.<init>()I interface|pop}, return");
    either
        .withTypeChecking()
        .addRejected(
            NO_CALL_OF_CLINIT,
            "invokespecial of clinit on a new object",
            "new Face, {invokespecial Face.<clinit>()V interface|pop}, return");
  }

  private static void addArrayCases(MethodCaseBuilder method) {
    for (String type : List.of("[I", "[LBase;")) {
      method.addRejected(
          NEW_NOT_ARRAY, "new " + Value.formatTitle(type), "new {" + type + "|Base}, return");
    }
    for (int atype : List.of(0, 3, 12, 128 + 10, 255)) {
      method.addRejected(
          NEWARRAY_ATYPE, "newarray " + atype, "iconst_0, newarray {" + atype + "|10}, return");
    }
    for (String element : List.of("I", "LBase;")) {
      method.addRejected(
          ANEWARRAY_DIMENSION_LIMIT,
          "anewarray of 256 dimensions of " + Value.formatTitle(element),
          "iconst_0, anewarray {[|}" + "[".repeat(254) + element + ", return");
    }
    String counts = ".limit stack 255 locals 0, " + "iconst_0, ".repeat(255) + "multianewarray ";
    for (int dimensions : List.of(1, 2, 127, 254)) {
      method.addRejected(
          MULTIANEWARRAY_DIMENSIONS_FIT,
          "multianewarray creates one more than " + dimensions,
          counts + "{|[}" + "[".repeat(dimensions) + "I " + (dimensions + 1) + ", return");
    }
    method.addRejected(
        MULTIANEWARRAY_DIMENSIONS_FIT,
        "multianewarray of a class",
        "iconst_0, multianewarray {Base|[LBase;} 1, return");
    method.addRejected(
        MULTIANEWARRAY_DIMENSIONS_POSITIVE,
        "multianewarray creates nothing",
        "iconst_0, multianewarray [[I {0|1}, return");
  }
}
