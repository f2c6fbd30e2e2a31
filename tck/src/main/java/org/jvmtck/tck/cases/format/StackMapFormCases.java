package org.jvmtck.tck.cases.format;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.returns;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AttributeClauses.*;
import static org.jvmtck.tck.cases.format.Structures.encodeU2;

import java.util.function.Function;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * Each form of stack map frame, byte for byte (4.7.4). The code verifies only if the frame is
 * decoded to the right offset and the right types.
 */
final class StackMapFormCases extends CaseProvider {
  private static final int TOP = 0;
  private static final int INTEGER = 1;
  private static final int FLOAT = 2;
  private static final int DOUBLE = 3;
  private static final int LONG = 4;
  private static final int NULL = 5;
  private static final int OBJECT = 7;
  private static final int UNINITIALIZED = 8;

  @Override
  protected void addCases() {
    addOffsetCases();
    addLocalCases();
    addItemCases();
  }

  private void addOffsetCases() {
    addTableCase(
        STACK_MAP_IMPLICIT,
        "table without frames",
        encodeCode(ICONST_1, IRETURN),
        raw -> encodeU2(0));
    for (int delta : new int[] {3, 63}) {
      addTableCase(
          STACK_MAP_SAME_FRAME,
          "same frame at " + delta,
          encodeJumpTo(delta - 3).u1(ICONST_1, IRETURN),
          raw -> encodeU2(1).u1(delta));
    }
    for (int delta : new int[] {3, 64, 256, 40000}) {
      addTableCase(
          STACK_MAP_SAME_EXTENDED,
          "extended same frame at " + delta,
          encodeJumpTo(delta - 3).u1(ICONST_1, IRETURN),
          raw -> encodeU2(1).u1(251).u2(delta));
    }
    for (int delta : new int[] {4, 63}) {
      addTableCase(
          STACK_MAP_ONE_ITEM_FRAME,
          "one item frame at " + delta,
          encodeJumpTo(delta - 3, ICONST_1).u1(IRETURN),
          raw -> encodeU2(1).u1(64 + delta, INTEGER));
    }
    for (int delta : new int[] {4, 64, 40000}) {
      addTableCase(
          STACK_MAP_ONE_ITEM_EXTENDED,
          "extended one item frame at " + delta,
          encodeJumpTo(delta - 3, ICONST_1).u1(IRETURN),
          raw -> encodeU2(1).u1(247).u2(delta).u1(INTEGER));
    }
    addTableCase(
        STACK_MAP_OFFSET_DELTA,
        "frame at offset zero",
        encodeCode(ICONST_0, IFNE, 0xff, 0xff, ICONST_1, IRETURN),
        raw -> encodeU2(1).u1(0));
    addTableCase(
        STACK_MAP_OFFSET_DELTA,
        "frames at zero and one",
        encodeCode(ICONST_1, IRETURN),
        raw -> encodeU2(2).u1(0, 64, INTEGER));
    addTableCase(
        STACK_MAP_OFFSET_DELTA,
        "three frames in a row",
        encodeCode(GOTO, 0, 3, GOTO, 0, 3, GOTO, 0, 3, ICONST_1, IRETURN),
        raw -> encodeU2(3).u1(3, 2, 2));
  }

  private void addLocalCases() {
    int[] stores = {ICONST_1, ISTORE_0, LCONST_0, LSTORE_1, FCONST_0, FSTORE_3};
    addTableCase(
        STACK_MAP_APPEND_FRAME,
        "append one",
        encodeJumpTo(6, stores).u1(ILOAD_0, IRETURN),
        raw -> encodeU2(1).u1(252).u2(9).u1(INTEGER));
    addTableCase(
        STACK_MAP_APPEND_FRAME,
        "append two",
        encodeJumpTo(6, stores).u1(LLOAD_1, POP2, ILOAD_0, IRETURN),
        raw -> encodeU2(1).u1(253).u2(9).u1(INTEGER, LONG));
    addTableCase(
        STACK_MAP_APPEND_FRAME,
        "append three across a long",
        encodeJumpTo(6, stores).u1(FLOAD_3, POP, ILOAD_0, IRETURN),
        raw -> encodeU2(1).u1(254).u2(9).u1(INTEGER, LONG, FLOAT));
    addTableCase(
        STACK_MAP_APPEND_FRAME,
        "append after a long",
        encodeJumpTo(6, stores).u1(FCONST_0, FSTORE_3, GOTO, 0, 3, FLOAD_3, POP, ILOAD_0, IRETURN),
        raw -> encodeU2(2).u1(253).u2(9).u1(INTEGER, LONG, 252).u2(4).u1(FLOAT));
    addTableCase(
        STACK_MAP_APPEND_FRAME,
        "append after a top",
        encodeJumpTo(6, stores).u1(LCONST_1, LSTORE_1, GOTO, 0, 3, LLOAD_1, L2I, IRETURN),
        raw -> encodeU2(2).u1(252).u2(9).u1(TOP, 252).u2(4).u1(LONG));
    // After the chop an int goes into the first free slot, which the last frame appends.
    int[] firstFree = {3, 1, 0};
    for (int chopped = 1; chopped <= 3; chopped++) {
      int type = 251 - chopped;
      int slot = firstFree[chopped - 1];
      addTableCase(
          STACK_MAP_CHOP_FRAME,
          "chop " + chopped + " of int long float",
          encodeJumpTo(6, stores)
              .u1(GOTO, 0, 3, ICONST_1, ISTORE, slot, GOTO, 0, 3, ILOAD, slot, IRETURN),
          raw ->
              encodeU2(3)
                  .u1(254)
                  .u2(9)
                  .u1(INTEGER, LONG, FLOAT, type)
                  .u2(2)
                  .u1(252)
                  .u2(5)
                  .u1(INTEGER));
    }
    addTableCase(
        STACK_MAP_SAME_FRAME,
        "same frame keeps appended locals",
        encodeJumpTo(6, stores).u1(GOTO, 0, 3, ILOAD_0, IRETURN),
        raw -> encodeU2(2).u1(252).u2(9).u1(INTEGER, 2));
    addTableCase(
        STACK_MAP_SAME_FRAME,
        "same frame empties the stack",
        encodeJumpTo(1, ICONST_0).u1(POP, GOTO, 0, 3, ICONST_1, IRETURN),
        raw -> encodeU2(2).u1(64 + 4, INTEGER, 3));
    addTableCase(
        STACK_MAP_FULL_FRAME,
        "full frame with nothing",
        encodeJumpTo(0).u1(ICONST_1, IRETURN),
        raw -> encodeU2(1).u1(255).u2(3, 0, 0));
    addTableCase(
        STACK_MAP_FULL_FRAME,
        "full frame with tops for a long",
        encodeJumpTo(6, stores).u1(FLOAD_3, POP, ILOAD_0, IRETURN),
        raw -> encodeU2(1).u1(255).u2(9, 4).u1(INTEGER, TOP, TOP, FLOAT).u2(0));
    addTableCase(
        STACK_MAP_FULL_FRAME,
        "full frame lists the stack from the bottom",
        encodeJumpTo(3, ICONST_1, DCONST_0, FCONST_0).u1(F2D, DADD, POP2, IRETURN),
        raw -> encodeU2(1).u1(255).u2(6, 0, 3).u1(INTEGER, DOUBLE, FLOAT));
  }

  private void addItemCases() {
    addVerificationTypeCases("float", FCONST_1, raw -> encodeCode(FLOAT), F2I);
    addVerificationTypeCases("double", DCONST_1, raw -> encodeCode(DOUBLE), D2I);
    addVerificationTypeCases("long", LCONST_1, raw -> encodeCode(LONG), L2I);
    addVerificationTypeCases("null", ACONST_NULL, raw -> encodeCode(NULL), POP, ICONST_1);
    addVerificationTypeCases(
        "class", ACONST_NULL, raw -> encodeCode(OBJECT).u2(raw.thisClass), POP, ICONST_1);
    addVerificationTypeCases(
        "array class",
        ACONST_NULL,
        raw -> encodeCode(OBJECT).u2(raw.classInfo("[[I")),
        POP,
        ICONST_1);
    ClassBuilder test =
        classFile("Test")
            .entryPoint(
                "()I",
                code ->
                    code.maxs(2, 0)
                        .op(NOP)
                        .type(NEW, "java/lang/Object")
                        .bytes(GOTO, 0, 3)
                        .invoke(INVOKESPECIAL, "java/lang/Object", "<init>", "()V")
                        .op(ICONST_1, IRETURN))
            .edit(raw ->
                raw.editCode(
                    "test",
                    code ->
                        code.attributes.add(
                            raw.attribute(
                                "StackMapTable", encodeU2(1).u1(64 + 7, UNINITIALIZED).u2(1)))));
    add(
        tckCase(STACK_MAP_ITEM_TAGS, "item for an uninitialized object")
            .valid(program(test), returns(1)));
  }

  private void addVerificationTypeCases(
      String name, int push, Function<RawClass, Bytes> item, int... toOne) {
    addTableCase(
        STACK_MAP_ITEM_TAGS,
        "item for " + name,
        encodeJumpTo(1, push).u1(toOne).u1(IRETURN),
        raw -> encodeU2(1).u1(64 + 4).raw(item.apply(raw).toArray()));
  }

  private static Bytes encodeCode(int... bytes) {
    return new Bytes().u1(bytes);
  }

  /** Some instructions, nops up to an offset, and there a goto to the next instruction. */
  private static Bytes encodeJumpTo(int offset, int... first) {
    return encodeCode(first).raw(new byte[offset - first.length]).u1(GOTO, 0, 3);
  }

  private void addTableCase(
      Clause clause, String name, Bytes instructions, Function<RawClass, Bytes> frames) {
    ClassBuilder test =
        classFile("Test")
            .entryPoint("()I", code -> code.maxs(5, 4).op(ICONST_0, IRETURN))
            .edit(raw ->
                raw.editCode(
                    "test",
                    code -> {
                      code.code = instructions.toArray();
                      code.attributes.add(raw.attribute("StackMapTable", frames.apply(raw)));
                    }));
    add(tckCase(clause, name).valid(program(test), returns(1)));
  }
}
