package org.jvmtck.tck.cases.verification;

import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.*;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.*;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;
import static org.jvmtck.spec.clauses.TypeInferenceClauses.*;
import static org.jvmtck.tck.cases.verification.MethodCaseBuilder.describeCode;

import java.util.List;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cases.support.CaseProvider;

/** What a constructor may do before it initializes this, and that it must (4.9.2, 4.10.1.9). */
final class ConstructorCases extends CaseProvider {
  private static final String SUPER = "invokespecial Derived.<init>()V";
  private static final String THROW = "aconst_null, athrow";
  private static final String BEFORE = ".stack full uninitializedThis /";
  private static final String CAUGHT = "/ java/lang/Throwable";

  @Override
  protected void addCases() {
    MethodCaseBuilder method = new MethodCaseBuilder(this);
    MethodCaseBuilder constructor = method.asConstructor().extending("Derived");
    addCallCases(constructor);
    addReturnCases(constructor);
    addFieldCases(constructor);
    addThisUninitFlagCases(constructor.withTypeChecking());
    addHandlerCases(constructor);
    MethodCaseBuilder checked = method.withTypeChecking();
    checked.addRejected(
        FRAME_LOCALS_MATCH,
        "a frame calls this uninitialized outside a constructor",
        "new Test, astore_0, .stack full {uninitializedThis|top} /, " + THROW);
    // The prose of return looks only at constructors, and its Prolog only at the flag.
    checked.addOptionallyRejected(
        RETURN_AFTER_INIT,
        "dead code outside a constructor returns with uninitializedThis",
        "return, " + BEFORE + ", return");
    checked
        .withClassEdit(test -> test.field(0, "own", "I"))
        .addRejected(
            PUTFIELD_BEFORE_INIT,
            "dead code outside a constructor assigns to uninitializedThis",
            "return, .stack full / {uninitializedThis|Test}, iconst_0, putfield Test.own:I, return");
  }

  private static void addCallCases(MethodCaseBuilder constructor) {
    for (String named : List.of("Test", "Derived")) {
      constructor
          .withoutGuard()
          .addAccepted(
              INITIAL_THIS_UNINITIALIZED,
              "a constructor calls the init of " + named,
              "aload_0, invokespecial " + named + ".<init>()V, return");
    }
    MethodCaseBuilder parent =
        constructor.implementing("Face").withClasses(classFile("Below").extending("Test"));
    for (String named : List.of("Base", "java/lang/Object", "Leaf", "Sibling", "Below", "Face")) {
      parent.addRejected(
          INIT_OF_THIS_CLASS,
          "a constructor calls the init of " + named,
          "aload_0, invokespecial {" + named + "|Derived}.<init>()V, return");
    }
    constructor.addAccepted(
        INIT_UPDATES_COPIES,
        "after the init of the superclass this has the current class",
        "aload_0, dup, " + SUPER + ", aload_0, invokestatic Base.take(LTest;LTest;)V, return");
    constructor.addRejected(
        UNINITIALIZED_USE,
        "invokespecial of a method with uninitialized this",
        "aload_0, {|dup, " + SUPER + "}, invokespecial Derived.hashCode()I, " + THROW);
    constructor.addRejected(
        UNINITIALIZED_USE,
        "the init of a new object leaves this as it is",
        "{|aload_0, "
            + SUPER
            + "}, new Test, invokespecial Test.<init>()V, aload_0, getfield Base.f:I, "
            + THROW);
  }

  private static void addReturnCases(MethodCaseBuilder constructor) {
    Clause clause = RETURN_AFTER_INIT;
    String init = "{|aload_0, " + SUPER + "}, ";
    constructor.addRejected(clause, "a constructor only returns", init + "return");
    constructor
        .extending("java/lang/Object")
        .addRejected(
            clause,
            "a constructor of a direct subclass of Object only returns",
            "{|aload_0, invokespecial java/lang/Object.<init>()V}, return");
    constructor.addRejected(
        clause,
        "a constructor overwrites this and returns",
        init + "aconst_null, astore_0, return");
    constructor.addRejected(
        clause,
        "a constructor initializes only a new object of its superclass",
        "{new Derived|aload_0}, " + SUPER + ", return");
    constructor.addRejected(
        clause,
        "a constructor returns early on one path",
        "iload_1, ifeq early, aload_0, "
            + SUPER
            + ", return, early: "
            + BEFORE
            + ", "
            + init
            + "return");
    for (String paths :
        List.of(
            "iload_1, ifeq join, aload_0, " + SUPER + ", join: {return|" + THROW + "}",
            ("iload_1, ifeq late, aload_0, "
                    + SUPER
                    + ", aconst_null, astore_0, iconst_0, istore_0")
                + (", join: return, late: " + init + "iconst_0, istore_0, goto join"))) {
      constructor
          .withTypeInference()
          .addRejected(
              clause,
              "a path without init joins " + (paths.contains("late") ? "late" : "early"),
              paths);
    }
    Clause valid = INITIAL_THIS_UNINITIALIZED;
    constructor.addAccepted(valid, "a constructor only throws", THROW);
    constructor.addAccepted(valid, "a constructor only loops", "loop: " + BEFORE + ", goto loop");
    MethodCaseBuilder running = constructor.withoutGuard();
    running.addAccepted(
        valid,
        "this is initialized after its local is overwritten",
        "aload_0, iconst_0, istore_0, " + SUPER + ", return");
    String branching =
        "iload_1, ifeq other, aload_0, invokespecial Test.<init>()V, goto join"
            + (", other: " + BEFORE + ", aload_0, " + SUPER + ", join: .stack full Test /, return");
    running.withTypeChecking().addAccepted(valid, "each path has its own init of this", branching);
    running
        .withTypeInference()
        .addAccepted(INFERENCE_CONSTRUCTOR_PATHS, "each path has its own init of this", branching);
    running.addAccepted(
        valid,
        "a loop runs before this is initialized",
        "loop: .stack full uninitializedThis int /, iload_1, ifne loop, aload_0, "
            + SUPER
            + ", return");
  }

  private static void addFieldCases(MethodCaseBuilder plain) {
    MethodCaseBuilder constructor =
        plain
            .extending("Base")
            .withClassEdit(
                test -> test.field(0, "own", "I").field(0, "wide", "J").field(0, "self", "LTest;"));
    String init = NewObjectCases.INIT;
    String end = ", aload_0, " + init + ", return";
    Clause clause = PUTFIELD_BEFORE_INIT;
    constructor
        .withoutGuard()
        .addAccepted(
            clause,
            "a constructor assigns to its own fields before init",
            "aload_0, iconst_0, putfield Test.own:I, aload_0, lconst_0, putfield Test.wide:J"
                + end);
    String put = "aload_0, iconst_0, putfield ";
    constructor.addRejected(
        clause, "an early putfield names the superclass", put + "{Base.own|Test.own}:I" + end);
    // The Prolog before SE 25 does not ask who declares the field.
    for (MethodCaseBuilder strict :
        List.of(
            constructor.withTypeInference(), constructor.withTypeChecking().since(Edition.SE_25))) {
      strict.addRejected(
          clause,
          "an early putfield names an inherited field through the current class",
          "aconst_null, getfield Base.f:I, pop, " + put + "Test.{f|own}:I" + end);
      strict.addRejected(
          clause,
          "an early putfield names a field of its own with another descriptor",
          put + "Test.own:{S|I}" + end);
    }
    constructor.addRejected(
        PUTFIELD_VALUE_TYPE,
        "an early putfield of a float for an int",
        "aload_0, {fconst_0|iconst_0}, putfield Test.own:I" + end);
    constructor.addRejected(
        UNINITIALIZED_USE,
        "an early putfield stores this",
        "aload_0, {aload_0|aconst_null}, putfield Test.self:LTest;" + end);
    constructor.addRejected(
        UNINITIALIZED_USE,
        "an early putfield on a new object of the current class",
        "{new Test|aload_0}, iconst_0, putfield Test.own:I" + end);
    constructor.addRejected(
        UNINITIALIZED_USE,
        "an early getfield of a field of its own",
        "{aload_0|aconst_null}, getfield Test.own:I" + end);
  }

  /** A frame says that this is uninitialized only by having it in a local. */
  private static void addThisUninitFlagCases(MethodCaseBuilder constructor) {
    String hidden = "aload_0, {iconst_0, istore_0|nop}, ";
    String frame =
        "there: .stack full {int|uninitializedThis} / uninitializedThis, " + SUPER + ", return";
    for (String transfer :
        List.of(
            "goto there",
            "goto_w there",
            "iconst_0, ifeq there, " + THROW,
            "iconst_0, tableswitch 0, there, default: there",
            "iconst_0, lookupswitch, 0: there, default: there",
            "nop")) {
      constructor.addRejected(
          FRAME_THIS_FLAG_MATCH,
          "this is only on the stack at " + describeCode(transfer.replace(", " + THROW, "")),
          hidden + transfer + ", " + frame);
    }
    for (String droppingFrame :
        List.of(".stack full top int /", ".stack full /", ".stack chop 2")) {
      constructor.addRejected(
          FRAME_THIS_FLAG_MATCH,
          "this is forgotten by " + describeCode(droppingFrame),
          "{|aload_0, " + SUPER + "}, " + droppingFrame + ", return");
    }
    constructor.addRejected(
        FRAME_LOCALS_MATCH,
        "a frame calls this initialized too early",
        "{|aload_0, " + SUPER + "}, .stack full Test /, return");
    constructor.addRejected(
        FRAME_LOCALS_MATCH,
        "a frame calls this uninitialized after init",
        "aload_0, " + SUPER + ", .stack full {uninitializedThis|Test} /, " + THROW);
    for (String keeping : List.of(".stack same", ".stack chop 1", ".stack append top")) {
      constructor.addRejected(
          RETURN_AFTER_INIT,
          "this stays uninitialized through " + describeCode(keeping),
          keeping + ", {|aload_0, " + SUPER + "}, return");
    }
    constructor.addAccepted(
        FRAME_THIS_FLAG_MATCH,
        "any local can hold uninitialized this",
        "aload_0, astore_1, .stack full top uninitializedThis top /, aload_1, "
            + SUPER
            + ", return");
    constructor.addAccepted(
        FRAME_THIS_FLAG_MATCH,
        "a dead frame without this ends the need for init",
        THROW + ", .stack full /, return");
  }

  private static void addHandlerCases(MethodCaseBuilder constructor) {
    String covered =
        ".catch all from try to end using handler, try: aload_0, "
            + SUPER
            + ", end: return, handler: ";
    String after =
        ".catch all from try to end using handler, aload_0, {try: "
            + SUPER
            + "|"
            + SUPER
            + ", try: nop}, end: return, handler: ";
    String before =
        ".catch all from try to end using handler, try: aload_0, {"
            + SUPER
            + ", end:|end: "
            + SUPER
            + "}, return, handler: ";
    MethodCaseBuilder checked = constructor.withTypeChecking();
    for (String exit : List.of("return", "athrow")) {
      checked.addRejected(
          FRAME_THIS_FLAG_MATCH,
          "a handler of the init of this forgets it and ends with " + exit,
          after + ".stack full " + CAUGHT + ", " + exit);
    }
    checked.addRejected(
        HANDLER_LOCALS_MATCH,
        "a handler of the init of this calls it initialized",
        after + ".stack full Test " + CAUGHT + ", athrow");
    String rethrow = ".stack full uninitializedThis " + CAUGHT + ", athrow";
    // Before SE 25, the rule for invokespecial gives such a handler the locals as they were.
    checked
        .since(Edition.SE_25)
        .addRejected(
            HANDLER_LOCALS_MATCH, "a handler of the init of this rethrows", before + rethrow);
    constructor.addAccepted(
        INITIAL_THIS_UNINITIALIZED, "a handler before the init of this rethrows", before + rethrow);
    String recover =
        before + ".stack full uninitializedThis " + CAUGHT + ", aload_0, " + SUPER + ", return";
    String title = "a handler before the init of this goes on to it";
    constructor.since(Edition.SE_25).addAccepted(INITIAL_THIS_UNINITIALIZED, title, recover);
    constructor.addOptionallyRejected(UNINITIALIZED_IN_HANDLER, title, recover);
    constructor.addRejected(
        RETURN_AFTER_INIT,
        "a handler before the init of this returns",
        ".catch all from try to end using handler, try: aload_0, end: "
            + SUPER
            + (", return, handler: .stack full uninitializedThis " + CAUGHT + ", {return|athrow}"));
    constructor
        .withoutGuard()
        .atVersions(45, 46, 49)
        .addAccepted(
            INFERENCE_CONSTRUCTOR_PATHS,
            "a handler of the init of this rethrows",
            covered + "athrow");
    MethodCaseBuilder inferred = constructor.withTypeInference();
    inferred.addRejected(
        RETURN_AFTER_INIT, "a handler of the init of this returns", covered + "{return|athrow}");
    inferred.addRejected(
        UNUSABLE_LOCAL,
        "a handler of the init of this retries it",
        covered + "{aload_0, " + SUPER + ", return|athrow}");
  }
}
