package org.jvmtck.tck.cases.verification;

import static org.jvmtck.spec.clauses.CodeConstraintClauses.*;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.*;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;
import static org.jvmtck.spec.clauses.TypeInferenceClauses.*;

import java.util.List;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Objects between their new and their {@code <init>} (4.9.2, 4.10.1.9, 4.10.2.4). */
final class NewObjectCases extends CaseProvider {
  static final String INIT = "invokespecial Base.<init>()V";

  /** What can be done with an initialized Base that is on the stack, and only then. */
  private static final List<String> USES =
      List.of(
          "getfield Base.f:I",
          "aconst_null, swap, putfield Base.g:Ljava/lang/Object;",
          "putstatic Base.s:Ljava/lang/Object;",
          "invokevirtual Base.m()V",
          "invokevirtual java/lang/Object.hashCode()I",
          "invokeinterface Face.m()V",
          "invokestatic Base.take(Ljava/lang/Object;)V",
          "invokestatic Base.take(LFace;)V",
          "aconst_null, swap, invokevirtual Base.m(LBase;)V",
          "aconst_null, swap, iconst_0, swap, aastore",
          "checkcast Base",
          "instanceof Base");

  /** What takes any reference. Inference leaves open whether these use the object. */
  private static final List<String> REFERENCE_USES =
      List.of(
          "ifnull next",
          "ifnonnull next",
          "dup, if_acmpeq next",
          "dup, if_acmpne next",
          "monitorenter",
          "monitorexit");

  private static final String TAKE = "invokestatic Base.take(LBase;)V, return";

  @Override
  protected void addCases() {
    MethodCaseBuilder method = new MethodCaseBuilder(this);
    addUseCases(method, "a new object", "new Base", "");
    addUseCases(
        method.asConstructor().extending("Base"),
        "uninitialized this",
        "aload_0",
        "uninitializedThis");
    method
        .withDescriptor("()Ljava/lang/Object;")
        .addRejected(
            UNINITIALIZED_USE,
            "areturn of a new object",
            "new Base, {|dup, " + INIT + "}, areturn");
    method.addRejected(
        UNINITIALIZED_USE,
        "athrow of a new object",
        "new Fault, {|dup, invokespecial Fault.<init>()V}, athrow");
    method.addRejected(
        UNINITIALIZED_USE,
        "putfield in a new object",
        "new Base, {|dup, " + INIT + "}, iconst_0, putfield Base.f:I, return");
    addReceiverCases(method);
    addCopyCases(method);
    addBranchCases(method);
    addHandlerCases(method);
  }

  private static void addUseCases(
      MethodCaseBuilder method, String what, String push, String locals) {
    for (String use : USES) {
      boolean onlyTestsTheType = use.startsWith("checkcast") || use.startsWith("instanceof");
      (onlyTestsTheType ? method.withTypeChecking() : method)
          .addRejected(
              UNINITIALIZED_USE,
              use.substring(use.lastIndexOf(", ") + 1) + " with " + what,
              push + ", {|dup, " + INIT + "}, " + use + ", aconst_null, athrow");
    }
    for (String use : REFERENCE_USES) {
      String code = push + ", " + use + ", next: .stack full " + locals + " /, aconst_null, athrow";
      method
          .withTypeChecking()
          .addAccepted(UNINITIALIZED_IS_REFERENCE, use + " with " + what, code);
      method
          .withTypeInference()
          .addOptionallyRejected(UNINITIALIZED_USE, use + " with " + what, code);
    }
    method.addAccepted(
        INIT_UPDATES_COPIES,
        what + " is stored and shuffled before its init",
        push + ", astore_3, iconst_0, aload_3, dup_x1, swap, pop, " + INIT + ", " + TAKE);
    method.addRejected(
        INIT_RECEIVER_UNINITIALIZED,
        "a second init of " + what,
        push + ", dup, " + INIT + ", {" + INIT + "|pop}, return");
    method.addRejected(
        INIT_RECEIVER_UNINITIALIZED,
        "a second init of " + what + " from a local",
        push + ", dup, astore_3, " + INIT + ", aload_3, {" + INIT + "|pop}, return");
  }

  private static void addReceiverCases(MethodCaseBuilder method) {
    for (Value invalid : List.of(Value.NULL, Value.INT, Value.of("LBase;"))) {
      method.addRejected(
          INIT_RECEIVER_UNINITIALIZED,
          "init of " + invalid.title(),
          "{" + invalid.push() + "|new Base}, " + INIT + ", return");
    }
    method
        .asInstanceMethod()
        .extending("Base")
        .addRejected(
            INIT_RECEIVER_UNINITIALIZED,
            "init of this outside a constructor",
            "{aload_0|new Base}, " + INIT + ", return");
    for (String named : List.of("Base", "java/lang/Object", "Leaf", "Sibling", "Test")) {
      method.addRejected(
          INIT_OF_NEW_CLASS,
          "the init of " + named + " on a new Derived",
          "new Derived, invokespecial {" + named + "|Derived}.<init>()V, return");
    }
    method
        .asConstructor()
        .extending("Base")
        .addRejected(
            INIT_OF_NEW_CLASS,
            "the init of the superclass on a new object of the current class",
            "new Test, invokespecial {Base|Test}.<init>()V, aconst_null, athrow");
    method.addRejected(
        UNINITIALIZED_USE,
        "a new object as an argument of its own init",
        "new java/lang/String, {dup|ldc #String}, invokespecial java/lang/String.<init>(Ljava/lang/String;)V, return");
  }

  private static void addCopyCases(MethodCaseBuilder method) {
    method.addAccepted(
        INIT_UPDATES_COPIES,
        "init reaches every copy",
        "new Base, dup, astore_0, dup, astore 5, dup, dup, "
            + (INIT
                + ", aload_0, aload 5, invokestatic Base.take(LBase;LBase;LBase;LBase;)V, return"));
    method.addRejected(
        INVOKESTATIC_ARGUMENT_TYPES,
        "an initialized object has no narrower type than its class",
        "new Base, dup, " + INIT + ", invokestatic Base.take({LDerived;|LBase;})V, return");
    method.addRejected(
        UNINITIALIZED_USE,
        "init leaves another new object on the stack as it is",
        "new Base, new Base, dup, " + INIT + ", {pop|nop}, " + TAKE);
    method.addRejected(
        UNINITIALIZED_USE,
        "init leaves another new object in a local as it is",
        "new Base, astore_0, new Base, dup, astore_1, " + INIT + ", aload {0|1}, " + TAKE);
    method
        .withTypeInference()
        .addExecuted(
            INFERENCE_NEW_OBJECTS_DISTINCT,
            "two new objects are initialized in the order that they were made",
            7,
            "new Base, new Base, swap, " + INIT + ", " + INIT + ", bipush 7, ireturn");
    // Their offsets differ only above the low byte, or are negative in a signed short.
    for (int distance : List.of(256, 32_768)) {
      String apart = "first: new Base, .nops " + (distance - 3) + ", made: new Base, dup, ";
      method.addRejected(
          UNINITIALIZED_USE,
          "init leaves as it is an object made " + distance + " bytes before",
          apart + ".stack full / new@first new@made new@made, " + INIT + ", {pop|nop}, " + TAKE);
    }
    // Only dead code can hold an object from a new that is yet to run.
    method
        .withTypeChecking()
        .addRejected(
            NEW_NOT_ON_STACK,
            "new while its last object is on the stack",
            "other: new Base, return, made: .stack full / {new@made|new@other} int, new Base, return");
    method
        .withTypeChecking()
        .addRejected(
            UNUSABLE_LOCAL,
            "new makes its last object in a local unusable",
            "other: new Base, return, made: .stack full {new@made|new@other} /, new Base, aload_0, return");
  }

  private static void addBranchCases(MethodCaseBuilder method) {
    Clause clause = INIT_UPDATES_COPIES;
    method.addExecuted(
        clause,
        "a new object crosses a branch",
        7,
        """
        made: new Base, dup, astore_0, iconst_0, ifeq on, on: .stack full new@made / new@made
        invokespecial Base.<init>()V, aload_0, instanceof Base, bipush 6, iadd, ireturn
        """);
    method.addAccepted(
        clause,
        "each path has its own init of one object",
        "made: new Base, dup, iconst_0, ifeq other, "
            + INIT
            + ", goto join"
            + (", other: .stack full / new@made new@made, "
                + INIT
                + ", join: .stack full / Base, "
                + TAKE));
    method.addAccepted(
        clause,
        "a new object stays on the stack through a loop",
        "made: new Base, loop: .stack full / new@made, iconst_0, ifne loop, " + INIT + ", return");
    method.addAccepted(
        clause,
        "a new object stays in a local through a loop",
        "made: new Base, astore_0, loop: .stack full new@made /, iconst_0, ifne loop, aload_0, "
            + INIT
            + ", return");
    method.addAccepted(
        clause,
        "a loop makes objects and drops them",
        "loop: .stack full /, new Base, astore_0, goto loop");
    String twoNews =
        "iconst_0, ifeq other, made: new Base, goto join, other: .stack full /, new Base, {|return}"
            + (", join: .stack full / new@made, " + INIT + ", return");
    method
        .withTypeChecking()
        .addRejected(FRAME_STACK_TYPES_MATCH, "objects of two news meet", twoNews);
    // 4.10.2.2 does not say whether two such types count as references that can merge.
    method
        .withTypeInference()
        .addOptionallyRejected(
            MERGE_STACK_TYPES,
            "objects of two news meet",
            MethodCaseBuilder.selectInvalid(twoNews));
    String oneInit =
        "made: new Base, iconst_0, ifeq join, {dup, "
            + INIT
            + "|nop}, join: .stack full / new@made, "
            + INIT
            + ", return";
    method
        .withTypeChecking()
        .addRejected(FRAME_STACK_TYPES_MATCH, "only one path has run init", oneInit);
    method
        .withTypeInference()
        .addRejected(MERGE_STACK_TYPES, "only one path has run init", oneInit);
    method
        .withTypeInference()
        .addRejected(
            UNUSABLE_LOCAL,
            "only one path has run init on a local",
            "new Base, astore_0, iconst_0, ifeq join, {aload_0, "
                + INIT
                + "|nop}, join: aload_0, "
                + INIT
                + ", return");
    method
        .withTypeChecking()
        .addRejected(
            FRAME_LOCALS_MATCH,
            "a loop jumps back to run init again",
            "made: new Base, astore_0, loop: .stack full new@made /, aload_0, "
                + INIT
                + ", {goto loop|return}");
  }

  private static void addHandlerCases(MethodCaseBuilder method) {
    String made =
        ".catch all from try to end using handler, made: new Base, astore_0, try: aload_0, ";
    String handler = ", return, handler: .stack full %s / java/lang/Throwable, %s";
    // Before SE 25, 4.9.2 can be read to forbid the init of a local anywhere under a handler.
    method
        .since(Edition.SE_25)
        .addAccepted(
            INIT_UPDATES_COPIES,
            "a handler covers the init of a local that it does not use",
            made + INIT + ", end: aload_0" + handler.formatted("", "athrow"));
    String retry = handler.formatted("new@made", "aload_0, " + INIT + ", return");
    String code = made + "{" + INIT + ", end:|end: " + INIT + "}" + retry;
    // Before SE 25 the twin, which initializes the object in a handler, is invalid as well.
    MethodCaseBuilder latest = method.since(Edition.SE_25);
    latest
        .withTypeChecking()
        .addRejected(HANDLER_LOCALS_MATCH, "a handler retries a failed init", code);
    latest.withTypeInference().addRejected(UNUSABLE_LOCAL, "a handler retries a failed init", code);
    String use =
        made
            + "{"
            + INIT
            + ", end:|end: "
            + INIT
            + "}, nop"
            + handler.formatted("{Base|top}", "{aload_0|aconst_null}, " + TAKE);
    method
        .withTypeChecking()
        .addRejected(HANDLER_LOCALS_MATCH, "a handler uses an object whose init failed", use);
    method
        .withTypeInference()
        .addRejected(UNUSABLE_LOCAL, "a handler uses an object whose init failed", use);
  }
}
