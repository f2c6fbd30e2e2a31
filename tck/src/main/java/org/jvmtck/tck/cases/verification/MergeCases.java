package org.jvmtck.tck.cases.verification;

import static org.jvmtck.spec.clauses.InstructionTypeClauses.*;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;
import static org.jvmtck.spec.clauses.TypeInferenceClauses.*;

import java.util.List;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cases.support.CaseProvider;

/** What inference makes of the types where paths meet (4.10.2.2, 4.10.2.3). */
final class MergeCases extends CaseProvider {
  private static final String OBJECT = "Ljava/lang/Object;";

  /** Two types, what they merge to, and a type that the merge is not assignable to. */
  private record Merge(String one, String other, String merged, String tooNarrow) {}

  private static final List<Merge> MERGES =
      List.of(
          new Merge("LLeaf;", "LDerived;", "LDerived;", "LLeaf;"),
          new Merge("LLeaf;", "LSibling;", "LBase;", "LDerived;"),
          new Merge("LLeaf;", "LOther;", OBJECT, "LBase;"),
          new Merge("LLeaf;", OBJECT, OBJECT, "LBase;"),
          new Merge("LOther;", "LSubFace;", "LFace;", "LOther;"),
          new Merge("LBase;", "[LBase;", OBJECT, "LBase;"),
          new Merge("[LLeaf;", "[LSibling;", "[LBase;", "[LDerived;"),
          new Merge("[[LLeaf;", "[[LDerived;", "[[LDerived;", "[[LLeaf;"),
          new Merge("[LLeaf;", "[" + OBJECT, "[" + OBJECT, "[LBase;"),
          new Merge("[LBase;", "[[LBase;", "[" + OBJECT, "[LBase;"),
          new Merge("[[LBase;", "[[[I", "[[" + OBJECT, "[[LBase;"),
          new Merge("[I", "[F", OBJECT, "[I"),
          new Merge("[B", "[Z", OBJECT, "[B"),
          new Merge("[I", "[" + OBJECT, OBJECT, "[" + OBJECT),
          new Merge("[I", "[[I", OBJECT, "[" + OBJECT),
          new Merge("[[I", "[[F", "[" + OBJECT, "[[I"),
          new Merge("[[I", "[LBase;", "[" + OBJECT, "[LBase;"),
          new Merge("[I", "Ljava/lang/Cloneable;", "Ljava/lang/Cloneable;", "[I"),
          new Merge("[[I", "[Ljava/io/Serializable;", "[Ljava/io/Serializable;", "[[I"));

  @Override
  protected void addCases() {
    MethodCaseBuilder any = new MethodCaseBuilder(this);
    MethodCaseBuilder method = any.withTypeInference();
    for (Merge merge : MERGES) {
      addReferenceCases(method, merge, Value.of(merge.one()), Value.of(merge.other()));
      addReferenceCases(method, merge, Value.of(merge.other()), Value.of(merge.one()));
    }
    for (String type : List.of("LBase;", "[I")) {
      Merge merge = new Merge(type, type, type, "LDerived;");
      addReferenceCases(method, merge, Value.NULL, Value.of(type));
      addReferenceCases(method, merge, Value.of(type), Value.NULL);
    }
    for (Value one : Value.KINDS) {
      one.listOtherKinds().forEach(other -> addKindCases(method, one, other));
    }
    addDepthCases(method);
    addPairCases(method);
    addLoopCases(method);
    addManySlotCases(method);
  }

  private static String formatMergeCode(String one, String other, String then) {
    return "iconst_0, ifeq other, %s, goto join, other: %s, join: %s".formatted(one, other, then);
  }

  private static void addReferenceCases(
      MethodCaseBuilder method, Merge merge, Value one, Value other) {
    String title = one.title() + " and " + other.title();
    String take = "invokestatic Base.take(%s)V, return";
    method.addAccepted(
        MERGE_REFERENCES,
        title + " merge in a local",
        formatMergeCode(
            one.formatStore(0),
            other.formatStore(0),
            "aload_0, " + take.formatted(merge.merged())));
    // Before SE 25, 4.10.2.2 merges int[] and any other array to Object[], though that breaks
    // 4.9.2.
    boolean onceMerged = merge.one().equals("[I") && merge.tooNarrow().equals("[" + OBJECT);
    (onceMerged ? method.since(Edition.SE_25) : method)
        .addRejected(
            INVOKESTATIC_ARGUMENT_TYPES,
            title + " merge to no " + Value.formatTitle(merge.tooNarrow()),
            formatMergeCode(
                one.push(),
                other.push(),
                take.formatted("{" + merge.tooNarrow() + "|" + merge.merged() + "}")));
  }

  private static void addKindCases(MethodCaseBuilder method, Value one, Value other) {
    String title = one.title() + " and " + other.title();
    if (one.hasSameKind(other)) {
      method.addRejected(
          MERGE_STACK_TYPES,
          title + " meet on the stack",
          formatMergeCode(one.push(), "{" + other.push() + "|" + one.push() + "}", "return"));
    }
    String load = one.letter() + "load 0, return";
    String store = "{" + other.formatStore(0) + "|" + one.formatStore(0) + "}";
    method.addRejected(
        UNUSABLE_LOCAL,
        title + " meet in a local",
        formatMergeCode(one.formatStore(0), store, load));
    method.addRejected(
        UNUSABLE_LOCAL,
        title + " meet in a local the other way",
        formatMergeCode(store, one.formatStore(0), load));
    method.addAccepted(
        MERGE_LOCALS,
        title + " meet in a local that is set again",
        formatMergeCode(
            one.formatStore(0), other.formatStore(0), one.formatStore(0) + ", " + load));
  }

  private static void addDepthCases(MethodCaseBuilder method) {
    method.addRejected(
        MERGE_STACK_DEPTH,
        "the first path has a deeper stack",
        formatMergeCode("iconst_0", "{nop|iconst_0}", "return"));
    method.addRejected(
        MERGE_STACK_DEPTH,
        "the second path has a deeper stack",
        formatMergeCode("{nop|iconst_0}", "iconst_0", "return"));
    method.addRejected(
        MERGE_STACK_DEPTH,
        "an int and a long meet on the stack",
        formatMergeCode("{iconst_0|lconst_0}", "lconst_0", "return"));
    method.addRejected(
        MERGE_STACK_DEPTH, "a loop grows the stack", "loop: {iconst_0|nop}, goto loop");
    method.addRejected(
        MERGE_STACK_TYPES,
        "types differ below the top of the stack",
        formatMergeCode("{fconst_0|iconst_0}, iconst_0", "iconst_0, iconst_0", "return"));
    method.addRejected(
        MERGE_STACK_TYPES,
        "null and a new object meet",
        formatMergeCode(
            "aconst_null", "{new Test|aconst_null}", "invokevirtual Test.hashCode()I, return"));
    method.addRejected(
        UNUSABLE_LOCAL,
        "only the first path sets a local",
        formatMergeCode("iconst_0, istore_3", "{nop|iconst_0, istore_3}", "iload_3, return"));
    method.addRejected(
        UNUSABLE_LOCAL,
        "only the second path sets a local",
        formatMergeCode("{nop|iconst_0, istore_3}", "iconst_0, istore_3", "iload_3, return"));
    method
        .withoutGuard()
        .addRejected(
            MERGE_STACK_DEPTH,
            "a branch brings a value to offset 0",
            "start: {iconst_0|nop}, iconst_0, ifne start, return");
  }

  private static void addPairCases(MethodCaseBuilder method) {
    method.addRejected(
        MERGE_STACK_TYPES,
        "two ints and a long meet on the stack",
        formatMergeCode("{iconst_0, iconst_0|lconst_0}", "lconst_0", "return"));
    method.addRejected(
        UNUSABLE_LOCAL,
        "one path overwrites the second half of a long",
        "lconst_0, lstore_0, "
            + formatMergeCode("nop", "iconst_0, istore {1|2}", "lload_0, return"));
    method.addRejected(
        UNUSABLE_LOCAL,
        "two longs meet one slot apart",
        formatMergeCode("lconst_0, lstore_1", "lconst_0, lstore {0|1}", "lload_1, return"));
    method.addExecuted(
        INFERENCE_TWO_SLOT_VALUES,
        "longs and doubles pass whole through a merge",
        3,
        formatMergeCode(
            "lconst_0, dconst_0, dstore_0",
            "lconst_1, dconst_1, dstore_0",
            "dup2, ladd, l2i, dload_0, d2i, iadd, ireturn"));
    method.addAccepted(
        MERGE_REFERENCES,
        "references merge above a long",
        "lconst_0, " + formatMergeCode("aconst_null", "ldc #String", "pop, lneg, return"));
  }

  private static void addLoopCases(MethodCaseBuilder method) {
    method.addRejected(
        UNUSABLE_LOCAL,
        "the second pass of a loop finds a float",
        "iconst_0, istore_0, loop: iload_0, {i2f, fstore_0|istore_0}, goto loop");
    // Each pass moves the wider type one local on.
    method.addRejected(
        INVOKESTATIC_ARGUMENT_TYPES,
        "the fifth pass of a loop finds a wider type",
        """
        aconst_null, checkcast Leaf, dup, astore_0, dup, astore_1, dup, astore_2, astore_3
        loop: aload_0, invokestatic Base.take({LLeaf;|LBase;})V
        aload_1, astore_0, aload_2, astore_1, aload_3, astore_2
        aconst_null, checkcast Sibling, astore_3, goto loop
        """);
    method.addRejected(
        INVOKESTATIC_ARGUMENT_TYPES,
        "a loop widens a type on the stack",
        "aconst_null, loop: invokestatic Base.take({LDerived;|LBase;})V, aconst_null, checkcast Base, goto loop");
    method.addExecuted(
        INFERENCE_FIXED_POINT,
        "blocks are laid out in reverse",
        3,
        """
        goto first
        third: iload_0, iadd, ireturn
        second: iconst_2, goto third
        first: iconst_1, istore_0, goto second
        """);
    method.addExecuted(
        INFERENCE_FIXED_POINT,
        "a loop has two entries",
        2,
        """
        iconst_0, istore_0, iconst_0, ifeq test
        step: iinc 0 1
        test: iload_0, iconst_2, if_icmplt step, iload_0, ireturn
        """);
  }

  /** Wider than any machine word or small table that a verifier might keep its types in. */
  private static void addManySlotCases(MethodCaseBuilder method) {
    for (int index : List.of(32, 64, 255, 256, 600)) {
      String slot = " " + index;
      method.addRejected(
          UNUSABLE_LOCAL,
          "an int and a float meet in local" + slot,
          ".limit stack 1 locals 700, iconst_0, wide istore 699, iconst_0, wide istore"
              + slot
              + ", "
              + formatMergeCode(
                  "nop",
                  "{fconst_0, wide fstore|iconst_0, wide istore}" + slot,
                  "wide iload 699, pop, wide iload" + slot + ", return"));
    }
    method.addRejected(
        MERGE_STACK_TYPES,
        "types differ above 300 equal ones",
        ".limit stack 301 locals 0, "
            + "iconst_0, ".repeat(300)
            + formatMergeCode("iconst_0", "{fconst_0|iconst_0}", "return"));
    for (int second : List.of(1, 300)) {
      method.addRejected(
          UNUSABLE_LOCAL,
          "locals 0 and " + second + " change in one merge",
          ".limit stack 1 locals 301, iconst_0, istore_0, iconst_0, wide istore "
              + second
              + ", "
              + formatMergeCode(
                  "nop",
                  "{fconst_0, fstore_0|nop}, fconst_0, wide fstore " + second,
                  "iload_0, return"));
    }
  }
}
