package org.jvmtck.tck.cases.verification;

import static org.jvmtck.spec.clauses.InstructionTypeClauses.*;
import static org.jvmtck.spec.clauses.OperandClauses.*;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;
import static org.jvmtck.spec.clauses.TypeInferenceClauses.*;
import static org.jvmtck.tck.cases.verification.MethodCaseBuilder.describeCode;

import java.util.List;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Which type states fit a stack map frame, and where frames must stand (4.10.1.4, 4.10.1.6). */
final class FrameCases extends CaseProvider {
  private static final Value NEW_OBJECT =
      new Value("a new object", "new@made", "Ljava/lang/Object;", 'a', "dup");
  private static final List<Value> TYPES =
      List.of(
          Value.INT,
          Value.FLOAT,
          Value.LONG,
          Value.DOUBLE,
          Value.NULL,
          Value.OBJECT,
          Value.STRING,
          Value.of("[I"),
          NEW_OBJECT);

  @Override
  protected void addCases() {
    MethodCaseBuilder any = new MethodCaseBuilder(this);
    MethodCaseBuilder method = any.withTypeChecking();
    for (Value declared : TYPES) {
      TYPES.forEach(actual -> addAssignabilityCases(method, actual, declared));
      method.addRejected(
          FRAME_LOCALS_MATCH,
          "an unset local for " + declared.title(),
          formatLocalCode("{|" + declared.formatStore(0) + "}", declared.frameType()));
      method.addAccepted(
          ASSIGNABLE_TO_TOP,
          declared.title() + " in a local for top",
          formatLocalCode(declared.formatStore(0), "top"));
      method.addAccepted(
          ASSIGNABLE_TO_TOP,
          declared.title() + " on the stack for top",
          formatStackCode(declared.push(), "top ".repeat(declared.getSize())));
    }
    addLocationCases(method);
    addTwoSlotCases(method);
    addAfterTransferCases(any);
    addReplacedStateCases(any);
  }

  private static String formatLocalCode(String store, String type) {
    return "made: new Test, "
        + store
        + ", goto there, there: .stack full "
        + type
        + " / new@made, return";
  }

  private static String formatStackCode(String push, String type) {
    return "made: new Test, "
        + push
        + ", goto there, there: .stack full / new@made "
        + type
        + ", return";
  }

  private static void addAssignabilityCases(
      MethodCaseBuilder method, Value actual, Value declared) {
    boolean fits =
        actual.equals(declared)
            || (actual.isReference()
                && declared.isReference()
                && !actual.equals(NEW_OBJECT)
                && !declared.equals(NEW_OBJECT)
                && (actual.equals(Value.NULL) || declared.equals(Value.OBJECT)));
    String local = actual.title() + " in a local for " + declared.title();
    String stack = actual.title() + " on the stack for " + declared.title();
    if (fits) {
      method.addAccepted(
          FRAME_LOCALS_MATCH, local, formatLocalCode(actual.formatStore(0), declared.frameType()));
      method.addAccepted(
          FRAME_STACK_TYPES_MATCH, stack, formatStackCode(actual.push(), declared.frameType()));
      return;
    }
    String type = "{" + declared.frameType() + "|" + actual.frameType() + "}";
    method.addRejected(FRAME_LOCALS_MATCH, local, formatLocalCode(actual.formatStore(0), type));
    if (actual.hasSameKind(declared)) {
      method.addRejected(FRAME_STACK_TYPES_MATCH, stack, formatStackCode(actual.push(), type));
    }
  }

  /** A wrong type is found in any slot, and however control gets to the frame. */
  private static void addLocationCases(MethodCaseBuilder method) {
    String stores = "iconst_0, istore_0, iconst_0, istore_1, iconst_0, istore_2, ";
    String pushes = "iconst_0, iconst_0, iconst_0, ";
    for (int slot = 0; slot < 3; slot++) {
      String types = "int ".repeat(slot) + "{float|int}" + " int".repeat(2 - slot);
      method.addRejected(
          FRAME_LOCALS_MATCH,
          "falling into a frame with a wrong local " + slot,
          stores + ".stack full " + types + " /, return");
      method.addRejected(
          FRAME_STACK_TYPES_MATCH,
          "falling into a frame with a wrong stack slot " + slot,
          pushes + ".stack full / " + types + ", return");
      method.addRejected(
          FRAME_LOCALS_MATCH,
          "a loop changes local " + slot,
          stores
              + "loop: .stack full int int int /, {fconst_0, fstore|iconst_0, istore} "
              + slot
              + ", goto loop");
      method.addRejected(
          FRAME_LOCALS_MATCH,
          "local " + slot + " changes between two frames that are the same",
          stores
              + ".stack append int int int, {fconst_0, fstore|iconst_0, istore} "
              + slot
              + ", .stack same, return");
    }
    method.addRejected(
        FRAME_LOCALS_MATCH,
        "a local changes between two branches to one frame",
        """
        iconst_0, istore_0, iconst_0, ifeq there, {fconst_0, fstore_0|nop}, goto there
        there: .stack full int /, return
        """);
    method.addRejected(
        FRAME_LOCALS_MATCH,
        "a frame drops a local between two branches to one frame",
        """
        iconst_0, istore_0, iconst_0, ifeq there, .stack full {|int} /, goto there
        there: .stack full int /, return
        """);
    method.addRejected(
        FRAME_LOCALS_MATCH,
        "a loop jumps back after a chop",
        "iconst_0, istore_0, loop: .stack append int, nop, {.stack chop 1|.stack same}, goto loop");
    method.addRejected(
        FRAME_LOCALS_MATCH,
        "a wrong local 299",
        ".limit stack 1 locals 300, iconst_0, wide istore 299, .stack full "
            + "top ".repeat(299)
            + "{float|int} /, return");
    method.addRejected(
        FRAME_STACK_DEPTH_MATCH,
        "falling into a shallower frame",
        "iconst_0, .stack full / {|int}, return");
    method.addRejected(
        FRAME_STACK_DEPTH_MATCH,
        "falling into a deeper frame",
        "{nop|iconst_0}, .stack full / top, return");
    method.addRejected(
        FRAME_STACK_DEPTH_MATCH,
        "a loop grows the stack",
        "loop: .stack full /, {iconst_0|nop}, goto loop");
    method.addRejected(
        FRAME_LOCALS_MATCH,
        "a frame narrows a class",
        "aconst_null, checkcast Derived, astore_0, .stack full {Leaf|Base} /, return");
    method.addAccepted(
        FRAME_LOCALS_MATCH,
        "a frame gives a class an interface that it lacks",
        "aconst_null, checkcast Base, astore_0, .stack full Face /, return");
    method
        .withoutGuard()
        .withDescriptor("(I)V")
        .addRejected(
            FRAME_LOCALS_MATCH,
            "a frame at offset 0 disagrees with a parameter",
            ".stack full {float|int} /, return");
  }

  private static void addTwoSlotCases(MethodCaseBuilder method) {
    for (Value wide : List.of(Value.LONG, Value.DOUBLE)) {
      String type = wide.frameType();
      method.addAccepted(
          FRAME_TWO_SLOT_TYPES,
          "the local after a " + type + " has index 2",
          wide.formatStore(0)
              + ", iconst_0, istore_2, .stack full "
              + type
              + " int /, iload_2, return");
      method.addRejected(
          FRAME_LOCALS_MATCH,
          "a frame spells out the second half of a " + type,
          wide.formatStore(0)
              + ", iconst_0, istore_2, .stack full "
              + type
              + " {top|} int /, return");
      method.addRejected(
          FRAME_LOCALS_MATCH,
          "a frame claims a " + type + " whose second half is overwritten",
          wide.formatStore(0) + ", iconst_0, istore {1|2}, .stack full " + type + " /, return");
      method.addRejected(
          FRAME_STACK_TYPES_MATCH,
          "two ints on the stack for a " + type,
          "{iconst_0, iconst_0|" + wide.push() + "}, .stack full / " + type + ", return");
      method.addRejected(
          FRAME_STACK_DEPTH_MATCH,
          "a " + type + " on the stack for one top",
          wide.push() + ", .stack full / top {|top}, return");
      method
          .since(Edition.SE_11)
          .addRejected(
              POP2_OPERANDS,
              "pop2 of a " + type + " that a frame made top",
              wide.push() + ", .stack full / {top top|" + type + "}, pop2, return");
      method
          .orFormatError()
          .addRejected(
              FRAME_FITS_MAX_LOCALS,
              "the second half of a " + type + " in a frame is beyond max_locals",
              ".limit stack 0 locals {2|3}, return, .stack full int " + type + " /, return");
      method
          .orFormatError()
          .addRejected(
              FRAME_FITS_MAX_STACK,
              "the second half of a " + type + " in a frame is beyond max_stack",
              ".limit stack {1|2} locals 0, return, .stack full / " + type + ", return");
    }
  }

  private static void addAfterTransferCases(MethodCaseBuilder method) {
    for (String transfer :
        List.of(
            "goto start",
            "goto_w start",
            "iconst_0, tableswitch 0, start, default: start",
            "iconst_0, lookupswitch, 0: start, default: start",
            "aconst_null, athrow",
            "return")) {
      addAfterTransferCases(method, "start: .stack full /, " + transfer, describeCode(transfer));
    }
    for (Value kind : Value.KINDS) {
      String xreturn = kind.letter() + "return";
      addAfterTransferCases(
          method.withDescriptor("()" + kind.descriptor()), kind.push() + ", " + xreturn, xreturn);
    }
  }

  private static void addAfterTransferCases(MethodCaseBuilder method, String code, String name) {
    method
        .withTypeChecking()
        .addRejected(
            FRAME_AFTER_TRANSFER,
            "no frame after " + name,
            code + ", {|.stack full /}, aconst_null, athrow");
    method
        .withTypeChecking()
        .addAccepted(
            FRAME_REPLACES_STATE,
            "nothing falls into the frame after " + name,
            code + ", .stack full float / long, fload_0, aconst_null, athrow");
    method
        .withTypeInference()
        .addAccepted(
            INFERENCE_ALL_PATHS,
            "no path leads on from " + name,
            "lconst_0, iconst_0, ifeq on, pop2, " + code + ", on: lneg, aconst_null, athrow");
  }

  private static void addReplacedStateCases(MethodCaseBuilder any) {
    MethodCaseBuilder method = any.withTypeChecking();
    String narrow = "aconst_null, checkcast Derived, ";
    String use = "invokestatic Base.take(LDerived;)V, return";
    method.addRejected(
        INVOKESTATIC_ARGUMENT_TYPES,
        "a frame widens a local for good",
        narrow + "astore_0, .stack full {Base|Derived} /, aload_0, " + use);
    method.addRejected(
        INVOKESTATIC_ARGUMENT_TYPES,
        "a frame widens a stack entry for good",
        narrow + ".stack full / {Base|Derived}, " + use);
    method.addRejected(
        UNUSABLE_LOCAL,
        "a frame makes a local top",
        "iconst_0, istore_0, .stack full {top|int} /, iload_0, return");
    method.addRejected(
        UNUSABLE_LOCAL,
        "a frame leaves out a local",
        "iconst_0, istore_0, .stack full {|int} /, iload_0, return");
    method.addRejected(
        OPERAND_STACK_OVERFLOW,
        "the stack of a frame counts toward max_stack",
        ".limit stack {2|3} locals 0, return, .stack full / long, iconst_0, return");
    method.addAccepted(
        FRAME_REPLACES_STATE,
        "a frame at every instruction",
        ".stack full /, iconst_0, .stack full / int, istore_0, .stack full int /, nop, .stack full /, return");
    String dead = "dead code adds a float to an int";
    method.addRejected(IADD_OPERANDS, dead, "return, .stack full / {float|int} int, iadd, return");
    any.withTypeInference()
        .addOptionallyRejected(
            INFERENCE_ALL_PATHS, dead, "return, fconst_0, iconst_0, iadd, return");
    method.addRejected(
        FRAME_LOCALS_MATCH,
        "one frame falls into another that retypes a local",
        "return, .stack full int int /, nop, .stack full {float|int} int /, return");
    method.addRejected(
        ILOAD_OPERANDS,
        "one dead frame follows another and retypes a local",
        "return, .stack full int int /, return, .stack full {float|int} int /, iload_0, return");
  }
}
