package org.jvmtck.generators.text;

import static org.jvmtck.generators.dsl.RawClass.CLASS;
import static org.jvmtck.generators.dsl.RawClass.UTF8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Prints any bytes as text that {@link Assembler} turns back into a class file. A part that is
 * malformed or unknown is printed in hex, and the rest symbolically.
 */
public final class Disassembler {
  /** How much of a class file the text preserves. */
  public enum Form {
    /** Assembles to the same bytes. The text ends with the constant pool, by index. */
    EXACT,
    /**
     * Assembles to a class with the same behaviour. The constant pool is omitted, unless it has
     * duplicate or malformed entries or the class has bytes that may hold an index.
     */
    READABLE
  }

  private static final int VERSION_END = 8;

  private final ByteBuffer in;
  private final TextOutput out = new TextOutput();
  private final ConstantPoolPrinter pool;
  private final AttributeDisassembler attributes;
  private int majorVersion;

  /** The section being read, and the position after its last entry that was printed. */
  private Section section = Section.MAGIC;

  private int parsedEnd;
  private @Nullable Integer sectionCount;

  private Disassembler(byte[] bytes) {
    this.in = ByteBuffer.wrap(bytes);
    this.pool =
        new ConstantPoolPrinter(in, bytes.length < VERSION_END + 2 ? 0 : in.getChar(VERSION_END));
    this.attributes = new AttributeDisassembler(pool, out, Long::toString);
  }

  /**
   * Returns the text of one class file. Texts can be concatenated.
   *
   * @param name the internal name that the file is stored under, such as {@code java/lang/Object}
   */
  public static String disassemble(String name, byte[] bytes, Form form) {
    return new Disassembler(bytes).printClass(name, form);
  }

  /** Whether {@code bytes} has all parts of a ClassFile structure, whatever they contain. */
  static boolean isComplete(byte[] bytes) {
    Disassembler disassembler = new Disassembler(bytes);
    disassembler.printClass("", Form.READABLE);
    return disassembler.section == Section.TRAILER;
  }

  private String printClass(String name, Form form) {
    TextOutput version = new TextOutput();
    String declaredName = null;
    try {
      printVersion(version);
      readConstants(version);
      beginSection(Section.HEADER);
      ByteBuffer header = AttributeInfo.readSlice(in, 6);
      AccessFlags.OF_CLASS.print(header.getChar(0), out.beginLine(".class"));
      out.addWord(pool.formatOperand(header.getChar(2), CLASS));
      declaredName = pool.findClassName(header.getChar(2));
      out.addLines(version);
      version.rollBackTo(0);
      out.beginLine(".super").addWord(pool.formatOperand(header.getChar(4), CLASS));
      printTable(
          Section.INTERFACES,
          () -> {
            int index = in.getChar();
            out.beginLine(".implements").addWord(pool.formatOperand(index, CLASS));
          });
      printTable(Section.FIELDS, this::printField);
      printTable(Section.METHODS, this::printMethod);
      printTable(Section.ATTRIBUTES, () -> attributes.printAttribute(AttributeInfo.read(in)));
      beginSection(Section.TRAILER);
      MalformedStructureException.throwUnless(!in.hasRemaining());
    } catch (MalformedStructureException | BufferUnderflowException _) {
      out.addLines(version);
      printRest();
    }
    if (!name.equals(declaredName)) {
      out.beginLine(".file").addWord(TextOutput.quoteIfNeeded(name));
    }
    pool.printDefinitions(form, out);
    return out.beginLine(".end class").toString();
  }

  private void beginSection(Section next) {
    section = next;
    parsedEnd = in.position();
    sectionCount = null;
  }

  private int readCount(Section next) {
    beginSection(next);
    int count = in.getChar();
    sectionCount = count;
    parsedEnd = in.position();
    return count;
  }

  private void printVersion(TextOutput version) {
    ByteBuffer start = AttributeInfo.readSlice(in, VERSION_END);
    if (start.getInt(0) != ClassAssembler.MAGIC) {
      version.beginLine(".magic").addWord("0x" + HexFormat.of().toHexDigits(start.getInt(0)));
    }
    majorVersion = start.getChar(6);
    version.beginLine(".version").addNumber(majorVersion).addNumber(start.getChar(4));
  }

  private void readConstants(TextOutput version) {
    int count = readCount(Section.CONSTANTS);
    for (; pool.getCount() < count; parsedEnd = in.position()) {
      MalformedStructureException.throwUnless(pool.readEntry());
    }
    if (pool.getCount() != count) {
      pool.requireIndices();
      version.beginLine(".count constants").addNumber(count);
    }
  }

  /** {@code entryPrinter} must read a whole entry before it prints any of it. */
  private void printTable(Section table, Runnable entryPrinter) {
    for (int remaining = readCount(table); remaining > 0; remaining--) {
      entryPrinter.run();
      parsedEnd = in.position();
    }
  }

  private void printField() {
    ByteBuffer header = AttributeInfo.readSlice(in, 6);
    List<AttributeInfo> table = AttributeInfo.readTable(in);
    AccessFlags.OF_FIELD.print(header.getChar(), out.beginLine(".field"));
    out.addWord(pool.formatOperand(header.getChar(), UTF8))
        .addWord(pool.formatOperand(header.getChar(), UTF8));
    if (!table.isEmpty() && isPlainConstantValue(table.getFirst())) {
      AttributeInfo value = table.removeFirst();
      int index = value.openContents().getChar();
      boolean holdsInt =
          List.of("I", "S", "C", "B", "Z").contains(pool.findUtf8(header.getChar(4)));
      pool.markReferenced(value.nameIndex());
      out.addWord("=")
          .addWord(
              holdsInt
                  ? pool.formatOperand(index, Constant.INDEX)
                  : pool.formatWithKeywordIfInt(index));
    }
    if (!table.isEmpty()) {
      out.setIndent(1);
      table.forEach(attributes::printAttribute);
      out.setIndent(0).beginLine(".end field");
    }
  }

  private boolean isPlainConstantValue(AttributeInfo attribute) {
    return pool.findUtf8(attribute.nameIndex()).equals("ConstantValue")
        && pool.isSymbolic(attribute.nameIndex(), UTF8)
        && attribute.bytes().remaining() == 2;
  }

  private void printMethod() {
    ByteBuffer header = AttributeInfo.readSlice(in, 6);
    List<AttributeInfo> table = AttributeInfo.readTable(in);
    AccessFlags.OF_METHOD.print(header.getChar(), out.addBlankLine().beginLine(".method"));
    String name = pool.formatOperand(header.getChar(), UTF8);
    String descriptor = pool.formatOperand(header.getChar(), UTF8);
    boolean isOneWord =
        TextOutput.isPlainName(name) && !name.contains("(") && descriptor.startsWith("(");
    out.addWord(name + (isOneWord ? "" : " ") + descriptor).setIndent(1);
    for (AttributeInfo attribute : table) {
      if (pool.findUtf8(attribute.nameIndex()).equals("Code")) {
        attributes.printOrFallBack(
            attribute,
            ".code",
            contents -> new CodeDisassembler(pool, contents, out).printCode(majorVersion));
      } else {
        attributes.printAttribute(attribute);
      }
    }
    out.setIndent(0).beginLine(".end method");
  }

  private void printRest() {
    pool.requireIndices();
    if (sectionCount != null) {
      out.beginLine(".count").addWord(section.toKeyword()).addNumber(sectionCount);
    }
    out.beginLine(".rest").addWord(section.toKeyword()).addHex(in.position(parsedEnd));
  }
}
