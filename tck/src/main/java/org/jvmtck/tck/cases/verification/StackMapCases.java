package org.jvmtck.tck.cases.verification;

import static org.jvmtck.spec.clauses.CodeOffsetClauses.*;
import static org.jvmtck.spec.clauses.OperandClauses.*;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;

import java.util.List;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Each kind of StackMapTable entry, and each way to break one (4.7.4, 4.10.1.5). */
final class StackMapCases extends CaseProvider {
  private static final String TABLE = ", .attribute StackMapTable ";

  /** Code with room for one frame, of any contents, at offset 5. */
  static final String ONE_DEAD_FRAME = "return, return" + TABLE;

  @Override
  protected void addCases() {
    MethodCaseBuilder any = new MethodCaseBuilder(this);
    MethodCaseBuilder method = any.withTypeChecking();
    addSameFrameCases(method);
    for (int count = 1; count <= 3; count++) {
      addChopAndAppendCases(method, count);
    }
    addCompressedLocalCases(method);
    addOffsetCases(method.orFormatError());
    addMalformedCases(method.orFormatError());
  }

  private static void addSameFrameCases(MethodCaseBuilder method) {
    MethodCaseBuilder taking = method.withDescriptor("(I)V");
    // An offset_delta of 63 is the last that fits in the frame type.
    for (int offset : List.of(5, 63, 64, 300)) {
      String lead = ".nops " + (offset - 5) + ", ";
      taking.addAccepted(
          FRAME_REPLACES_STATE,
          "a same frame at " + offset + " keeps the locals",
          lead + "return, .stack same, iload_0, return");
      taking.addRejected(
          OPERAND_STACK_UNDERFLOW,
          "a same frame at " + offset + " has no stack",
          lead + "return, {.stack same|.stack stack_1 int}, pop, iload_0, return");
      taking.addRejected(
          LNEG_OPERANDS,
          "a frame of one stack item at " + offset + " has that item",
          lead + "return, .stack stack_1 {double|long}, lneg, iload_0, return");
    }
    method.addRejected(
        UNUSABLE_LOCAL,
        "a same frame repeats the last frame and not the current state",
        "iconst_0, istore_0, {.stack same|.stack append int}, iload_0, return");
    method.addRejected(
        OPERAND_STACK_UNDERFLOW,
        "a same frame does not repeat the stack of the last",
        "return, .stack stack_1 int, return, {.stack same|.stack stack_1 int}, pop, return");
    method.addAccepted(
        FRAME_AT_INSTRUCTION,
        "an extended frame with a small offset",
        ONE_DEAD_FRAME + "0 1 251 0 5");
    method.addAccepted(FRAME_AT_INSTRUCTION, "a table of no frames", "return" + TABLE + "0 0");
  }

  private static void addChopAndAppendCases(MethodCaseBuilder method, int count) {
    int kept = 4 - count;
    method
        .withDescriptor("(IIII)V")
        .addRejected(
            UNUSABLE_LOCAL,
            "chop " + count + " drops that many locals",
            ".stack chop " + count + ", iload {" + kept + "|" + (kept - 1) + "}, return");
    method
        .withDescriptor("(IJDJ)V")
        .addRejected(
            UNUSABLE_LOCAL,
            "chop " + count + " drops that many pairs",
            ".limit stack 2 locals 7, .stack chop %d, {%s|%s}, return"
                .formatted(
                    count,
                    List.of("lload 5", "dload 3", "lload 1").get(count - 1),
                    List.of("dload 3", "lload 1", "iload 0").get(count - 1)));
    method
        .withDescriptor("(" + "J".repeat(count - 1) + "{|J})V")
        .orFormatError()
        .addRejected(
            STACK_MAP_CHOP,
            "chop " + count + " of one local fewer",
            ".stack chop " + count + ", return");
    String append = "return, .stack append " + "float ".repeat(count);
    method
        .withDescriptor("(I)V")
        .addRejected(
            UNUSABLE_LOCAL,
            "append " + count + " adds that many locals",
            append + ", iload_0, fload {" + (count + 1) + "|" + count + "}, return");
    method
        .withDescriptor("(I)V")
        .orFormatError()
        .addRejected(
            FRAME_FITS_MAX_LOCALS,
            "append " + count + " beyond max_locals",
            ".limit stack 0 locals {"
                + count
                + "|"
                + (count + 1)
                + "}, .stack append"
                + " top".repeat(count)
                + ", return");
  }

  private static void addCompressedLocalCases(MethodCaseBuilder method) {
    Clause clause = FRAME_REPLACES_STATE;
    method
        .withDescriptor("(J)V")
        .addAccepted(
            clause, "append after a long parameter", "return, .stack append int, iload_2, return");
    method.addAccepted(
        clause,
        "append a double and an int",
        "return, .stack append double int, dload_0, iload_2, return");
    method.addAccepted(
        clause,
        "append after a top that a full frame lists",
        "return, .stack full int top /, return, .stack append float, fload_2, return");
    method.addAccepted(
        clause,
        "chop counts a top as a local",
        "return, .stack full int top top /, return, .stack chop 2, iload_0, return");
    method.addAccepted(
        clause,
        "chop of a top after a long keeps the long",
        "return, .stack full long top /, return, .stack chop 1, lload_0, return");
    method
        .withDescriptor("(IJ)V")
        .addAccepted(
            clause,
            "append where a long was chopped",
            ".stack chop 1, return, .stack append float, fload_1, return");
    method
        .asInstanceMethod()
        .addRejected(
            UNUSABLE_LOCAL, "chop drops this", "{.stack chop 1|.stack same}, aload_0, return");
    method
        .withDescriptor("(II)V")
        .addRejected(
            UNUSABLE_LOCAL,
            "a full frame keeps nothing of the last",
            ".stack full int {|int} /, iload_1, return");
    MethodCaseBuilder either = method.orFormatError();
    either.addRejected(
        FRAME_FITS_MAX_LOCALS,
        "a full frame lists top beyond max_locals",
        ".limit stack 0 locals {1|2}, .stack full top top /, return");
    // To the letter, 4.7.4 allows a frame one slot too many. The type rules find that slot only if
    // control reaches the frame or an instruction pushes a result.
    either.addRejected(
        FRAME_FITS_MAX_LOCALS,
        "a dead frame has two locals too many",
        ".limit stack 0 locals {1|3}, return, .stack full int int int /, return");
    either.addRejected(
        FRAME_FITS_MAX_STACK,
        "a dead frame is two slots deeper than max_stack",
        ".limit stack {1|3} locals 0, return, .stack full / int int int, return");
    either.addRejected(
        FRAME_FITS_MAX_STACK,
        "a full frame is deeper than max_stack",
        ".limit stack {2|3} locals 0, return, .stack full / int int int, ineg, return");
    either.addRejected(
        FRAME_FITS_MAX_STACK,
        "a frame of one stack item where max_stack is 0",
        ".limit stack {0|1} locals 0, return, .stack stack_1 int, ineg, return");
  }

  private static void addOffsetCases(MethodCaseBuilder method) {
    Clause clause = FRAME_AT_INSTRUCTION;
    method.addRejected(
        clause, "a frame inside an instruction", "sipush 0, return" + TABLE + "0 1 {5|4}");
    method.addRejected(
        clause,
        "a frame at the opcode after wide",
        "iconst_0, wide istore 0, return" + TABLE + "0 1 {70|69} 1");
    method.addRejected(clause, "a frame at the end of the code", "return" + TABLE + "0 1 {5|4}");
    method.addRejected(
        clause, "a second frame at the end of the code", "return" + TABLE + "0 2 {4|3} 0");
    method.addRejected(
        clause, "a frame far beyond the code", "return" + TABLE + "0 1 251 {128|0} 4");
    method.addRejected(
        clause,
        "an offset_delta that wraps round to the same offset",
        "return" + TABLE + "0 2 3 251 {255 255|0 0}");
    method
        .withoutGuard()
        .addAccepted(clause, "frames at offsets 0 and 1", "nop, return" + TABLE + "0 2 0 0");
  }

  private static void addMalformedCases(MethodCaseBuilder method) {
    for (int type : List.of(128, 192, 246)) {
      method.addRejected(
          STACK_MAP_RESERVED_FRAME_TYPE,
          "frame type " + type,
          ONE_DEAD_FRAME + "0 1 {" + type + "|247} 0 5 1");
    }
    for (int tag : List.of(9, 129, 255)) {
      String item = "{" + tag + "|1}";
      method.addRejected(
          STACK_MAP_TYPE_TAG, "stack item " + tag, ONE_DEAD_FRAME + "0 1 69 " + item);
      method.addRejected(
          STACK_MAP_TYPE_TAG, "local item " + tag, ONE_DEAD_FRAME + "0 1 252 0 5 " + item);
    }
    for (String kind : List.of("zero", "beyond", "unusable", "Utf8", "String", "Methodref")) {
      method.addRejected(
          STACK_MAP_OBJECT_CLASS,
          "an Object item of " + kind,
          ONE_DEAD_FRAME + "0 1 69 7 #{" + kind + "|Class}");
    }
    // A new stands at 4, an operand that looks like one at 8, an anewarray at 9, and the end at 14.
    String code = "new Test, .u1 bipush new, anewarray Test, return, return" + TABLE + "0 1 77 8 ";
    for (int offset : List.of(0, 5, 8, 9, 14, 0xffff)) {
      method.addRejected(
          STACK_MAP_UNINITIALIZED_AT_NEW,
          "an Uninitialized item of offset " + offset,
          code + "{" + (offset >> 8) + " " + (offset & 0xff) + "|0 4}");
    }
    method.addAccepted(
        STACK_MAP_UNINITIALIZED_AT_NEW,
        "an Uninitialized item of a later offset",
        """
        goto made, init: .stack full / new@made, invokespecial Base.<init>()V, return
        made: .stack full /, new Base, goto init
        """);
    for (String cut :
        List.of(
            "0 {2|1} 5",
            "{255 255|0 1} 5",
            "0 1 251 0 {|5}",
            "0 1 69 {|1}",
            "0 1 69 7 {0|#Class}",
            "0 1 253 0 5 1 {|1}",
            "0 1 255 0 5 0 0 {|0 0}",
            "0 1 255 0 5 0 0 0 2 1 {|1}")) {
      method.addRejected(
          STACK_MAP_LENGTH,
          "a table of the bytes " + cut.replaceAll("\\|[^}]*", ""),
          ONE_DEAD_FRAME + cut);
    }
    // 4.8 exempts the table from the check of lengths, and type checking has all that it needs.
    method.addOptionallyRejected(
        STACK_MAP_LENGTH, "a byte after the last frame", ONE_DEAD_FRAME + "0 1 5 0");
    method.addRejected(STACK_MAP_LENGTH, "a table of one byte", "return" + TABLE + "0 {|0}");
    method.addRejected(STACK_MAP_LENGTH, "a table of no bytes", "return" + TABLE + "{|0 0}");
    // These would pass if the reserved values went on from their neighbours.
    method.addRejected(
        STACK_MAP_RESERVED_FRAME_TYPE,
        "frame type 128 with two stack items",
        "return, " + ONE_DEAD_FRAME + "0 2 5 {128 1|64} 1");
    method
        .withDescriptor("(IIIII)V")
        .addRejected(
            STACK_MAP_RESERVED_FRAME_TYPE,
            "frame type 246 with five locals to chop",
            ONE_DEAD_FRAME + "0 1 {246|248} 0 5");
    method.addRejected(
        STACK_MAP_TYPE_TAG,
        "item 9 with the offset of a new",
        "new Test, " + ONE_DEAD_FRAME + "0 1 72 {9|8} 0 4");
  }
}
