package org.jvmtck.generators.text;

import static org.jvmtck.generators.dsl.RawClass.CLASS;
import static org.jvmtck.generators.dsl.RawClass.UTF8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints the contents of one Code attribute (4.7.3). */
final class CodeDisassembler {
  private final ConstantPoolPrinter pool;
  private final ByteBuffer in;
  private final TextOutput out;

  /** The start of each instruction, and the end of the code. */
  private final BitSet boundaries = new BitSet();

  private final BitSet labelledOffsets = new BitSet();
  private final Map<Integer, List<Integer>> lineNumbers = new HashMap<>();
  private @Nullable Map<Integer, String> frames;

  CodeDisassembler(ConstantPoolPrinter pool, ByteBuffer in, TextOutput out) {
    this.pool = pool;
    this.in = in;
    this.out = out;
  }

  void printCode(int majorVersion) {
    out.addWord("stack").addNumber(in.getChar()).addWord("locals").addNumber(in.getChar());
    ByteBuffer code = AttributeInfo.readSlice(in, in.getInt());
    MalformedStructureException.throwUnless(code.limit() <= CodeAssembler.MAX_CODE_LENGTH);
    BitSet starts = InstructionDecoder.findStarts(code);
    boundaries.or(starts);
    boundaries.set(code.limit());

    // All uses of labels are formatted before the instructions, which define only those labels.
    int indent = out.getIndent();
    TextOutput tables = new TextOutput().setIndent(indent + 1);
    boolean needsFrames = printHandlers(tables);
    printAttributes(AttributeInfo.readTable(in), tables);
    InstructionDisassembler scanner =
        new InstructionDisassembler(pool, code, this::formatLabel, new TextOutput());
    for (int pc = starts.nextSetBit(0); pc >= 0; pc = starts.nextSetBit(pc + 1)) {
      if (scanner.hasTargets(pc)) {
        scanner.printInstruction(pc);
        needsFrames = true;
      }
    }

    out.setIndent(indent + 1);
    if (needsFrames && frames == null && majorVersion >= ClassAssembler.FIRST_VERSION_WITH_FRAMES) {
      out.beginLine(".stack none");
    }
    printInstructions(code);
    out.addLines(tables);
    out.setIndent(indent).beginLine(".end code");
  }

  /** An offset that is no instruction boundary has no label, and is printed as a number. */
  private String formatLabel(long offset) {
    if (offset < 0 || offset >= boundaries.length() || !boundaries.get((int) offset)) {
      return Long.toString(offset);
    }
    labelledOffsets.set((int) offset);
    return "L" + offset;
  }

  /** Returns whether there are any. */
  private boolean printHandlers(TextOutput tables) {
    int count = in.getChar();
    for (int i = 0; i < count; i++) {
      String range =
          "from "
              + formatLabel(in.getChar())
              + " to "
              + formatLabel(in.getChar())
              + " using "
              + formatLabel(in.getChar());
      int catchType = in.getChar();
      tables
          .beginLine(".catch")
          .addWord(catchType == 0 ? "all" : pool.formatOperand(catchType, CLASS))
          .addWord(range);
    }
    return count > 0;
  }

  private void printAttributes(List<AttributeInfo> attributes, TextOutput tables) {
    AttributeDisassembler printer = new AttributeDisassembler(pool, tables, this::formatLabel);
    for (int i = 0; i < attributes.size(); i++) {
      AttributeInfo attribute = attributes.get(i);
      String name = pool.findUtf8(attribute.nameIndex());
      boolean hasSymbolicName = pool.isSymbolic(attribute.nameIndex(), UTF8);
      if (name.equals("StackMapTable") && frames == null) {
        int length = tables.getLength();
        printer.printOrFallBack(
            attribute,
            ".stackmaptable",
            contents ->
                frames =
                    new StackMapDisassembler(pool, this::formatLabel, contents)
                        .formatFrames(boundaries));
        if (frames != null && !frames.isEmpty() && hasSymbolicName && i == attributes.size() - 1) {
          tables.rollBackTo(length); // The .stack directives imply this position.
        }
      } else if (i == 0
          && name.equals("LineNumberTable")
          && hasSymbolicName
          && readLineNumbers(attribute.openContents())) {
        pool.markReferenced(attribute.nameIndex());
      } else {
        printer.printAttribute(attribute);
      }
    }
  }

  /** Returns whether {@code .line} directives can express the table, and keeps it if so. */
  private boolean readLineNumbers(ByteBuffer table) {
    if (table.remaining() <= 2 || 4 * table.getChar() != table.remaining()) {
      return false;
    }
    for (int previous = 0; table.hasRemaining(); ) {
      int pc = table.getChar();
      if (pc < previous || !boundaries.get(pc)) {
        lineNumbers.clear();
        return false;
      }
      lineNumbers.computeIfAbsent(pc, _ -> new ArrayList<>(1)).add((int) table.getChar());
      previous = pc;
    }
    return true;
  }

  private void printInstructions(ByteBuffer code) {
    InstructionDisassembler printer =
        new InstructionDisassembler(pool, code, this::formatLabel, out);
    int indent = out.getIndent();
    for (int pc = 0; pc >= 0; pc = boundaries.nextSetBit(pc + 1)) {
      if (labelledOffsets.get(pc)) {
        out.setIndent(indent - 1).beginLine("L" + pc + ":").setIndent(indent);
      }
      for (int line : lineNumbers.getOrDefault(pc, List.of())) {
        out.beginLine(".line").addNumber(line);
      }
      String frame = frames == null ? null : frames.get(pc);
      if (frame != null) {
        out.beginLine(frame);
      }
      if (pc < code.limit()) {
        printer.printInstruction(pc);
      }
    }
  }
}
