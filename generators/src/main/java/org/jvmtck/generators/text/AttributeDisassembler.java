package org.jvmtck.generators.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.jvmtck.generators.dsl.RawClass.UTF8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/**
 * Prints attributes: a standard one by its {@link Layout} if it has that, and any other as bytes.
 */
final class AttributeDisassembler {
  private final ConstantPoolPrinter pool;
  private final TextOutput out;
  private final LongFunction<String> labels;
  private int depth;

  /** {@code labels} formats a bytecode offset. */
  AttributeDisassembler(ConstantPoolPrinter pool, TextOutput out, LongFunction<String> labels) {
    this.pool = pool;
    this.out = out;
    this.labels = labels;
  }

  void printAttribute(AttributeInfo attribute) {
    String name = pool.findUtf8(attribute.nameIndex());
    Layout layout = StandardAttributes.LAYOUTS.get(name);
    if (layout == null) {
      printBytes(attribute);
    } else {
      printOrFallBack(
          attribute, StandardAttributes.toDirective(name), in -> printLayout(layout, in));
    }
  }

  /**
   * Prints {@code directive} and then the contents, or the bytes if {@code printer} rejects them.
   */
  void printOrFallBack(AttributeInfo attribute, String directive, Consumer<ByteBuffer> printer) {
    int length = out.getLength();
    int indent = out.getIndent();
    int enclosingDepth = depth;
    try {
      beginDirective(attribute, directive);
      ByteBuffer in = attribute.openContents();
      printer.accept(in);
      MalformedStructureException.throwUnless(!in.hasRemaining());
    } catch (MalformedStructureException | BufferUnderflowException _) {
      out.setIndent(indent).rollBackTo(length);
      depth = enclosingDepth;
      printBytes(attribute);
    }
  }

  void beginDirective(AttributeInfo attribute, String directive) {
    pool.markReferenced(attribute.nameIndex());
    if (pool.isSymbolic(attribute.nameIndex(), UTF8)) {
      out.beginLine(directive);
    } else {
      out.beginLine(".attribute")
          .addWord(pool.formatOperand(attribute.nameIndex(), UTF8))
          .addWord(directive);
    }
  }

  void printBytes(AttributeInfo attribute) {
    ByteBuffer contents = attribute.openContents();
    if (contents.hasRemaining()) {
      pool.requireIndices();
    }
    out.beginLine(".attribute")
        .addWord(pool.formatOperand(attribute.nameIndex(), UTF8))
        .addHex(contents);
  }

  private static int readUnsigned(ByteBuffer in, int byteCount) {
    return byteCount == 1 ? Byte.toUnsignedInt(in.get()) : in.getChar();
  }

  private void printLayout(Layout layout, ByteBuffer in) {
    switch (layout) {
      case Layout.Unsigned(int byteCount) -> out.addNumber(readUnsigned(in, byteCount));
      case Layout.Flags(AccessFlags kind) -> kind.print(in.getChar(), out);
      case Layout.Reference(int tag) -> out.addWord(pool.formatOperand(in.getChar(), tag));
      case Layout.Offset() -> out.addWord(labels.apply(in.getChar()));
      case Layout.Range() -> {
        long start = in.getChar();
        out.addWord(labels.apply(start)).addWord(labels.apply(start + in.getChar()));
      }
      case Layout.Sequence(List<Layout> items) -> {
        for (Layout item : items) {
          printLayout(item, in);
        }
      }
      case Layout.Rows(int countSize, String keyword, Layout row) -> {
        out.setIndent(out.getIndent() + 1);
        for (int remaining = readUnsigned(in, countSize); remaining > 0; remaining--) {
          out.beginLine(keyword);
          printLayout(row, in);
        }
        out.setIndent(out.getIndent() - 1);
      }
      case Layout.Elements elements -> printElements(elements, in);
      case Layout.Union(List<Layout.Variant> variants) -> {
        int tag = readUnsigned(in, 1);
        Layout.Variant variant =
            variants.stream()
                .filter(each -> each.tag() == tag)
                .findFirst()
                .orElseThrow(MalformedStructureException::new);
        out.addWord(variant.keyword());
        printLayout(variant.contents(), in);
      }
      case Layout.ElementValue() ->
          printNested(() -> printLayout(StandardAttributes.ELEMENT_VALUE, in));
      case Layout.ComponentAttributes() -> printNested(() -> printComponentAttributes(in));
      case Layout.Text() -> {
        byte[] bytes = new byte[in.remaining()];
        in.get(bytes);
        out.addWord(TextOutput.quoteBytes(new String(bytes, ISO_8859_1)));
      }
    }
  }

  private void printElements(Layout.Elements elements, ByteBuffer in) {
    if (elements.hasParentheses()) {
      out.addWord("(");
    }
    for (int remaining = readUnsigned(in, elements.countSize()); remaining > 0; remaining--) {
      printLayout(elements.element(), in);
    }
    if (elements.hasParentheses()) {
      out.addWord(")");
    }
  }

  /** Two levels are left for a constant at the innermost level, which may be a method handle. */
  private void printNested(Runnable printer) {
    MalformedStructureException.throwUnless(++depth <= TokenStream.MAX_DEPTH - 2);
    printer.run();
    depth--;
  }

  private void printComponentAttributes(ByteBuffer in) {
    out.setIndent(out.getIndent() + 1);
    AttributeInfo.readTable(in).forEach(this::printAttribute);
    out.setIndent(out.getIndent() - 1).beginLine(".end component");
  }
}
