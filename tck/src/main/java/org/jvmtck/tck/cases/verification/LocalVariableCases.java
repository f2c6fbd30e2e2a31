package org.jvmtck.tck.cases.verification;

import static org.jvmtck.spec.clauses.CodeConstraintClauses.LOCAL_INDEX;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.LOCAL_PAIR_INDEX;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.WIDE_LOCAL_INDEX;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.WIDE_LOCAL_PAIR_INDEX;
import static org.jvmtck.spec.clauses.OperandClauses.IINC_OPERANDS;
import static org.jvmtck.spec.clauses.OperandClauses.ILOAD_OPERANDS;
import static org.jvmtck.spec.clauses.OperandClauses.operandsOf;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;

import java.util.List;
import org.jvmtck.generators.text.Assembler;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Loads, stores and iinc in every form: types, indices and pairs (4.9.1, 4.10.1.7). */
final class LocalVariableCases extends CaseProvider {
  /** How an instruction names its local. */
  private record Form(String prefix, String separator, int index) {
    String formatInstruction(String mnemonic) {
      return prefix + mnemonic + separator + index;
    }

    boolean isWide() {
      return !prefix.isEmpty();
    }
  }

  private static final Form PLAIN = new Form("", " ", 4);
  private static final Form WIDENED = new Form("wide ", " ", 256);
  private static final List<Form> FORMS =
      List.of(
          PLAIN,
          WIDENED,
          new Form("", "_", 0),
          new Form("", "_", 1),
          new Form("", "_", 2),
          new Form("", "_", 3));
  private static final String ROOM = ".limit stack 4 locals 260, ";

  @Override
  protected void addCases() {
    MethodCaseBuilder method = new MethodCaseBuilder(this);
    for (Value kind : Value.KINDS) {
      for (Form form : FORMS) {
        addTypeCases(method, kind, form);
        addIndexCases(method, kind, form);
      }
      addIndexCases(method, kind, new Form("", " ", 255));
      addIndexCases(method, kind, new Form("wide ", " ", 32_768));
      addOverlapCases(method, kind);
    }
    addIincCases(method, PLAIN);
    addIincCases(method, WIDENED);
    addLimitCases(method);
    addParameterCases(method);
  }

  private static String formatStore(Value value, int index) {
    return value.push() + (index > 255 ? ", wide " : ", ") + value.letter() + "store " + index;
  }

  private static void addTypeCases(MethodCaseBuilder method, Value kind, Form form) {
    String load = form.formatInstruction(kind.letter() + "load");
    String store = form.formatInstruction(kind.letter() + "store");
    String right = formatStore(kind, form.index());
    for (Value invalid : kind.listOtherKinds()) {
      if (!invalid.hasSameKind(kind) && !form.equals(PLAIN)) {
        continue;
      }
      method.addRejected(
          operandsOf(Assembler.getOpcode(kind.letter() + "load")),
          load + " of " + invalid.title(),
          ROOM
              + "{"
              + formatStore(invalid, form.index())
              + "|"
              + right
              + "}, "
              + load
              + ", return");
      method.addRejected(
          operandsOf(Assembler.getOpcode(kind.letter() + "store")),
          store + " of " + invalid.title(),
          ROOM + "iconst_0, {" + invalid.push() + "|" + kind.push() + "}, " + store + ", return");
    }
    method.addRejected(
        UNUSABLE_LOCAL,
        load + " before any store",
        ROOM + "{|" + right + "}, " + load + ", return");
    method.addAccepted(
        LOAD_KEEPS_TYPE,
        load + " after " + store,
        (ROOM + kind.push() + ", " + store + ", " + load + ", ")
            + (Value.formatConsumer(List.of(kind)) + ", return"));
    if (form.equals(PLAIN) || form.index() == 0) {
      method.addRejected(
          OPERAND_STACK_UNDERFLOW,
          store + " of nothing",
          "{|" + kind.push() + "}, " + store + ", return");
    }
  }

  /** A load beyond max_locals could only find top, so only a store shows the check by itself. */
  private static void addIndexCases(MethodCaseBuilder method, Value kind, Form form) {
    int needed = form.index() + kind.getSize();
    String limits = ".limit stack 2 locals {" + (needed - 1) + "|" + needed + "}, ";
    String store = form.formatInstruction(kind.letter() + "store");
    String load = form.formatInstruction(kind.letter() + "load");
    Clause clause =
        kind.getSize() == 1
            ? (form.isWide() ? WIDE_LOCAL_INDEX : LOCAL_INDEX)
            : (form.isWide() ? WIDE_LOCAL_PAIR_INDEX : LOCAL_PAIR_INDEX);
    method.addRejected(
        clause, store + " beyond max_locals", limits + kind.push() + ", " + store + ", return");
    // In dead code, inference checks no types but still checks indices.
    method
        .withTypeInference()
        .addRejected(
            clause, "dead " + load + " beyond max_locals", limits + "return, " + load + ", return");
  }

  private static void addOverlapCases(MethodCaseBuilder method, Value stored) {
    for (Value old : Value.KINDS) {
      String reload = ", " + old.letter() + "load 2, return";
      String what = stored.title() + " stored ";
      if (!old.equals(stored)) {
        method.addAccepted(
            STORE_RETYPES_LOCAL,
            what + "over " + old.title(),
            old.formatStore(2)
                + ", "
                + stored.formatStore(2)
                + ", "
                + stored.letter()
                + "load 2, return");
      }
      if (old.getSize() == 2) {
        method.addRejected(
            UNUSABLE_LOCAL,
            what + "in the second half of a " + old.title(),
            old.formatStore(2)
                + ", {"
                + stored.formatStore(3)
                + "|"
                + stored.formatStore(4)
                + "}"
                + reload);
        method.addRejected(
            UNUSABLE_LOCAL,
            stored.title() + " stays lost under the second half of a " + old.title(),
            (stored.formatStore(3) + ", {" + old.formatStore(2) + "|" + old.formatStore(0) + "}, ")
                + ("iconst_0, istore 2, " + stored.letter() + "load 3, return"));
      }
      if (stored.getSize() == 2) {
        method.addRejected(
            UNUSABLE_LOCAL,
            what + "one slot below " + old.title(),
            old.formatStore(2)
                + ", {"
                + stored.formatStore(1)
                + "|"
                + stored.formatStore(0)
                + "}"
                + reload);
      } else if (stored.equals(Value.INT)) {
        method.addAccepted(
            STORE_KEEPS_NEIGHBOURS,
            what + "on both sides of " + old.title(),
            (old.formatStore(2)
                    + ", "
                    + stored.formatStore(1)
                    + ", "
                    + stored.formatStore(2 + old.getSize()))
                + reload);
      }
    }
    if (stored.getSize() == 2) {
      String load = stored.letter() + "load";
      method.addRejected(
          UNUSABLE_LOCAL,
          load + " across two pairs",
          stored.formatStore(0) + ", " + stored.formatStore(2) + ", " + load + " {1|2}, return");
      method.addAccepted(
          STORE_KEEPS_NEIGHBOURS,
          "a store into the remains of a " + stored.title() + " keeps the first slot",
          stored.formatStore(0) + ", iconst_0, istore_0, fconst_0, fstore_1, iload_0, return");
    }
  }

  private static void addIincCases(MethodCaseBuilder method, Form form) {
    String iinc = form.formatInstruction("iinc");
    String right = formatStore(Value.INT, form.index());
    String rest = "}, " + iinc + " 1, return";
    for (Value invalid : Value.INT.listOtherKinds()) {
      method.addRejected(
          IINC_OPERANDS,
          iinc + " of " + invalid.title(),
          ROOM + "{" + formatStore(invalid, form.index()) + "|" + right + rest);
    }
    method.addRejected(UNUSABLE_LOCAL, iinc + " before any store", ROOM + "{|" + right + rest);
    method.addRejected(
        UNUSABLE_LOCAL,
        iinc + " of half a long",
        ROOM + "{" + formatStore(Value.LONG, form.index() - 1) + "|" + right + rest);
    method.addRejected(
        form.isWide() ? WIDE_LOCAL_INDEX : LOCAL_INDEX,
        iinc + " beyond max_locals",
        ".limit stack 1 locals 1, iconst_0, istore_0, " + form.prefix() + "iinc {1|0} 1, return");
  }

  private static void addLimitCases(MethodCaseBuilder method) {
    method.addRejected(
        WIDE_LOCAL_INDEX,
        "no method has a local 65535",
        ".limit stack 1 locals 65535, iconst_0, wide istore {65535|65534}, return");
    for (String index : List.of("65534", "65535")) {
      method.addRejected(
          WIDE_LOCAL_PAIR_INDEX,
          "no pair starts at local " + index,
          ".limit stack 2 locals 65535, lconst_0, wide lstore {" + index + "|65533}, return");
    }
    method.addRejected(
        UNUSABLE_LOCAL,
        "local 256 is not local 0",
        ROOM + "iconst_0, istore_0, wide iload {256|0}, return");
  }

  private static void addParameterCases(MethodCaseBuilder method) {
    String loads = "iload 1, lload 2, fload 4, aload 5, dload 6, iload 8";
    String call = "invokestatic Base.take(IJF[IDI)V, return";
    method
        .withDescriptor("(CZJF[IDB)V")
        .addAccepted(
            INITIAL_FRAME,
            "parameters of a static method",
            ".limit stack 8 locals 9, " + loads + "," + call);
    MethodCaseBuilder instance = method.asInstanceMethod();
    instance
        .withDescriptor("(ZJF[IDB)V")
        .addAccepted(
            INITIAL_FRAME,
            "parameters follow this",
            ".limit stack 8 locals 9, " + loads + "," + call);
    instance
        .extending("Base")
        .addAccepted(
            INITIAL_FRAME,
            "this has the current class",
            "aload_0, invokestatic Base.take(LTest;)V, return");
    instance.addAccepted(
        STORE_RETYPES_LOCAL, "this can be overwritten", "fconst_0, fstore_0, fload_0, return");
    instance.addRejected(ILOAD_OPERANDS, "this is no int", "{iload_0|aload_0}, return");
    for (Value kind : Value.KINDS) {
      MethodCaseBuilder taking = method.withDescriptor("(" + kind.descriptor() + ")V");
      String load = kind.letter() + "load";
      taking.addRejected(
          UNUSABLE_LOCAL,
          "the slot after a " + kind.title() + " parameter starts",
          load + " {1|0}, return");
    }
    method
        .withDescriptor("({|LTest;})V")
        .addRejected(UNUSABLE_LOCAL, "a static method has no this", "aload_0, return");
  }
}
