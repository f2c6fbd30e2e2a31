package org.jvmtck.tck.cases.verification;

import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.ACONST_NULL;
import static org.jvmtck.spec.Opcode.ATHROW;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.*;
import static org.jvmtck.spec.clauses.OperandClauses.ARETURN_OPERANDS;
import static org.jvmtck.spec.clauses.OperandClauses.operandsOf;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;

import java.util.List;
import java.util.Set;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.text.Assembler;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Every pair of some telling reference types, and each place that asks for one (4.10.1.2). */
final class AssignabilityCases extends CaseProvider {
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final String CLONEABLE = "Ljava/lang/Cloneable;";
  private static final String SERIALIZABLE = "Ljava/io/Serializable;";

  private static final List<String> TYPES =
      List.of(
          OBJECT,
          "LBase;",
          "LLeaf;",
          "LOther;",
          "LFace;",
          CLONEABLE,
          SERIALIZABLE,
          "[I",
          "[[I",
          "[" + OBJECT,
          "[[" + OBJECT,
          "[LBase;",
          "[LLeaf;",
          "[LFace;",
          "[" + CLONEABLE);
  private static final Set<String> INTERFACES = Set.of("LFace;", CLONEABLE, SERIALIZABLE);

  /** The expected type, a type that is not assignable to it, and another type that is. */
  private record Slot(String expectedType, String wrong, String right) {}

  private static final List<Slot> SLOTS =
      List.of(
          new Slot("LDerived;", "LBase;", "LLeaf;"),
          new Slot("[LDerived;", "[LSibling;", "[LLeaf;"),
          new Slot(OBJECT, "I", "[I"),
          new Slot("[B", "[Z", "[B"),
          new Slot("I", "F", "I"),
          new Slot("Z", OBJECT, "I"),
          new Slot("F", "I", "F"),
          new Slot("J", "D", "J"),
          new Slot("D", "J", "D"),
          new Slot("J", "I", "J"),
          new Slot("I", "J", "I"));

  @Override
  protected void addCases() {
    MethodCaseBuilder method = new MethodCaseBuilder(this);
    for (String to : TYPES) {
      method.addAccepted(
          NULL_ASSIGNABLE, "null to " + Value.formatTitle(to), formatTransfer("aconst_null", to));
      TYPES.stream()
          .filter(from -> !from.equals(to))
          .forEach(from -> addPairCases(method, from, to));
    }
    addSmallTypeCases(method);
    addPrimitiveArrayCases(method);
    SLOTS.forEach(slot -> addLocationCases(method, slot));
    for (String type : List.of("LBase;", "[LFace;")) {
      String title = Value.formatTitle(type) + " to itself";
      method.addAccepted(ASSIGNABLE_TO_ITSELF, title, formatTransfer(Value.of(type).push(), type));
    }
    // No rule needs the class, but a verifier may load what it likes.
    Outcome mayLoad = MethodCaseBuilder.ACCEPTED.or(fails(NoClassDefFoundError.class));
    method
        .withDescriptor("(LAbsent;)LAbsent;")
        .addWithOutcome(
            ASSIGNABLE_TO_ITSELF, "a missing class to itself", "aload_0, areturn", mayLoad);
    method
        .withDescriptor("()LAbsent;")
        .addWithOutcome(
            NULL_ASSIGNABLE, "null to a missing class", "aconst_null, areturn", mayLoad);
    // The rule loads both classes, but real programs rely on a JVM that does not.
    method
        .withDescriptor("(LAbsent;)" + OBJECT)
        .addWithOutcome(
            ASSIGNABLE_TO_SUPERCLASS,
            "a missing class to Object",
            "aload_0, areturn",
            mayLoad.or(fails(VerifyError.class)));
    for (String from : List.of("[I", "[LBase;", "[[I")) {
      String to = from.equals("[[I") ? "[LFace;" : "LFace;";
      method
          .withTypeInference()
          .addRejected(
              INVOKESTATIC_ARGUMENT_TYPES,
              Value.formatTitle(from) + " to " + Value.formatTitle(to),
              formatTransfer("{" + Value.of(from).push() + "|aconst_null}", to));
    }
    addDeepArrayCases(method);
    method
        .withClasses(classFile("p/Twin"), classFile("q/Twin"))
        .withDescriptor("(L{p|q}/Twin;)Lq/Twin;")
        .addRejected(
            ARETURN_OPERANDS, "a class to its namesake in another package", "aload_0, areturn");
  }

  /** A count of dimensions does not fit in a signed byte. */
  private static void addDeepArrayCases(MethodCaseBuilder method) {
    for (int dimensions : List.of(32, 128, 255)) {
      String brackets = "[".repeat(dimensions - 1);
      String title = "an array of " + dimensions + " dimensions ";
      MethodCaseBuilder taking =
          method.withDescriptor("([" + brackets + "LLeaf;)" + brackets + "{[|}LBase;");
      taking.addRejected(
          ARETURN_OPERANDS, title + "loses one to aaload", "aload_0, iconst_0, aaload, areturn");
      method
          .withDescriptor("([" + brackets + "I)" + brackets + "{[|}" + OBJECT)
          .addRejected(
              ARETURN_OPERANDS,
              title + "of int to one of Object",
              "aload_0, astore_1, aload_1, areturn");
    }
  }

  private static String formatTransfer(String push, String to) {
    return push + ", invokestatic Base.take(" + to + ")V, return";
  }

  /** Inference is told only in prose, so it is tried where the language and 4.10.1.2 agree. */
  private static void addPairCases(MethodCaseBuilder method, String from, String to) {
    String title = Value.formatTitle(from) + " to " + Value.formatTitle(to);
    MethodCaseBuilder checked = method.withTypeChecking();
    if (isWidening(from, to, true)) {
      (isWidening(from, to, false) ? method : checked)
          .addAccepted(getClause(from, to), title, formatTransfer(Value.of(from).push(), to));
    } else {
      (INTERFACES.contains(to.replace("[", "")) ? checked : method)
          .addRejected(
              INVOKESTATIC_ARGUMENT_TYPES,
              title,
              formatTransfer("{" + Value.of(from).push() + "|" + Value.of(to).push() + "}", to));
    }
  }

  private static boolean isWidening(String from, String to, boolean toAnyInterface) {
    if (from.equals(to)) {
      return true;
    } else if (from.length() == 1 || to.length() == 1) {
      return false;
    } else if (from.startsWith("[")) {
      return to.startsWith("[")
          ? isWidening(from.substring(1), to.substring(1), toAnyInterface)
          : Set.of(OBJECT, CLONEABLE, SERIALIZABLE).contains(to);
    }
    return (toAnyInterface && INTERFACES.contains(to))
        || to.equals(OBJECT)
        || Set.of("LLeaf;LBase;", "LOther;LFace;").contains(from + to);
  }

  private static Clause getClause(String from, String to) {
    if (from.startsWith("[")) {
      return to.startsWith("[") ? ARRAY_COVARIANCE : ARRAY_SUPERTYPES;
    }
    return INTERFACES.contains(to) ? ASSIGNABLE_TO_INTERFACE : ASSIGNABLE_TO_SUPERCLASS;
  }

  private static void addSmallTypeCases(MethodCaseBuilder method) {
    List<String> small = List.of("Z", "B", "C", "S", "I");
    for (String from : small) {
      for (String to : small) {
        if (!from.equals(to)) {
          String title = Value.formatTitle(from) + " to " + Value.formatTitle(to);
          if (from.equals("I") || to.equals("I")) {
            method
                .withDescriptor("(" + from + ")" + to)
                .addAccepted(SMALL_TYPES_ARE_INT, title, "iload_0, ireturn");
          }
          method
              .withDescriptor("([{" + from + "|" + to + "})[" + to)
              .addRejected(ARETURN_OPERANDS, "array of " + title, "aload_0, areturn");
        }
      }
    }
  }

  /** Element types of one size stay apart, and so do those under further dimensions. */
  private static void addPrimitiveArrayCases(MethodCaseBuilder method) {
    for (String pair :
        List.of("[I [F", "[F [I", "[J [D", "[D [J", "[I [J", "[[B [[Z", "[[C [[I", "[[I [[F")) {
      String from = pair.substring(0, pair.indexOf(' '));
      String to = pair.substring(pair.indexOf(' ') + 1);
      method
          .withDescriptor("({" + from + "|" + to + "})" + to)
          .addRejected(
              ARETURN_OPERANDS,
              Value.formatTitle(from) + " to " + Value.formatTitle(to),
              "aload_0, areturn");
    }
  }

  private static void addLocationCases(MethodCaseBuilder method, Slot slot) {
    MethodCaseBuilder derived = method.extending("Base");
    String type = slot.expectedType();
    String value = "{" + Value.of(slot.wrong()).push() + "|" + Value.of(slot.right()).push() + "}";
    String title = " of " + Value.formatTitle(slot.wrong()) + " for " + Value.formatTitle(type);
    // The int below keeps too short a value from being a fault of depth.
    String alone = "iconst_0, " + value;
    String after = "aconst_null, " + value;
    method.addRejected(
        PUTSTATIC_VALUE_TYPE,
        "putstatic" + title,
        alone + ", putstatic Base.s:" + type + ", return");
    method.addRejected(
        PUTFIELD_VALUE_TYPE, "putfield" + title, after + ", putfield Base.f:" + type + ", return");
    String parameters = "(F" + type + "F)V, return";
    String arguments = "fconst_0, " + value + ", fconst_0, ";
    method.addRejected(
        INVOKESTATIC_ARGUMENT_TYPES,
        "invokestatic" + title,
        arguments + "invokestatic Base.take" + parameters);
    method.addRejected(
        INVOKEVIRTUAL_ARGUMENT_TYPES,
        "invokevirtual" + title,
        "aconst_null, " + arguments + "invokevirtual Base.m" + parameters);
    method.addRejected(
        INVOKEINTERFACE_ARGUMENT_TYPES,
        "invokeinterface" + title,
        "aconst_null, " + arguments + "invokeinterface Face.m" + parameters);
    derived.addRejected(
        INVOKESPECIAL_ARGUMENT_TYPES,
        "invokespecial" + title,
        "aconst_null, " + arguments + "invokespecial Base.m" + parameters);
    method
        .withClassEdit(test ->
            test.method(0, "<init>", "(F" + type + "F)V", code -> code.op(ACONST_NULL, ATHROW)))
        .addRejected(
            INVOKESPECIAL_ARGUMENT_TYPES,
            "a constructor call" + title,
            "new Test, " + arguments + "invokespecial Test.<init>" + parameters);
    method
        .withMethodHandles()
        .addRejected(
            INVOKEDYNAMIC_ARGUMENT_TYPES,
            "invokedynamic" + title,
            arguments + "invokedynamic #site:m" + parameters);
    String xreturn = Value.of(type).letter() + "return";
    method
        .withDescriptor("()" + type)
        .addRejected(
            operandsOf(Assembler.getOpcode(xreturn)), xreturn + title, alone + ", " + xreturn);
  }
}
