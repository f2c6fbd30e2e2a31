package org.jvmtck.generators.text;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.generators.dsl.RawClass.UTF8;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.text.Token.Kind;

/** Assembles attributes: the standard ones by their {@link Layout}, and any other from bytes. */
final class AttributeAssembler {
  private final TokenStream in;
  private final ConstantParser constants;
  private final ToIntFunction<Constant> pool;
  private final Labels labels;

  AttributeAssembler(
      TokenStream in, ConstantParser constants, ToIntFunction<Constant> pool, Labels labels) {
    this.in = in;
    this.constants = constants;
    this.pool = pool;
    this.labels = labels;
  }

  static boolean isAttributeDirective(String keyword) {
    return keyword.equals(".attribute") || StandardAttributes.NAMES.containsKey(keyword);
  }

  /** The error for a statement that is no attribute and none of {@code otherKeywords}. */
  SyntaxException createUnknownError(Collection<String> otherKeywords) {
    List<String> keywords = new ArrayList<>(otherKeywords);
    keywords.add(".attribute");
    keywords.addAll(StandardAttributes.NAMES.keySet());
    Token token = in.peek();
    return in.createUnknownError(
        token, token.startsWith('.') ? "directive" : "instruction", keywords);
  }

  /** Consumes {@code .attribute NAME} if a directive follows it, and returns that name. */
  @Nullable Constant parseNameOverride() {
    if (!in.peek().toKeyword().equals(".attribute")
        || in.peek(1).isEnd()
        || !in.peek(2).startsWith('.')) {
      return null;
    }
    in.next();
    return constants.parseOperand(UTF8);
  }

  /** Parses one attribute, up to the end of its last statement. */
  PendingAttribute parseAttribute(@Nullable Constant nameOverride) {
    String keyword = in.peek().toKeyword();
    if (!isAttributeDirective(keyword)) {
      throw createUnknownError(List.of());
    }
    in.next();
    String name = StandardAttributes.NAMES.get(keyword);
    if (name == null) {
      Constant rawName = constants.parseOperand(UTF8);
      Integer length = in.accept("length") ? in.nextUnsigned(4) : null;
      return new PendingAttribute(rawName, parseBytes(), length);
    }
    return parseContents(
        nameOverride == null ? Constant.ofUtf8(name) : nameOverride,
        requireNonNull(StandardAttributes.LAYOUTS.get(name)));
  }

  PendingAttribute parseContents(Constant name, Layout layout) {
    ByteSink out = new ByteSink();
    parseLayout(layout, out);
    return new PendingAttribute(name, () -> out);
  }

  /** Parses bytes, strings and two-byte {@code #constants}. Hex strings continue on later lines. */
  Supplier<ByteSink> parseBytes() {
    ByteSink out = new ByteSink();
    Map<Integer, Constant> references = new LinkedHashMap<>();
    while (in.hasOperand() || in.peek(1).kind() == Kind.HEX) {
      Token token = in.peek();
      if (token.isEnd()) {
        in.next();
      } else if (token.startsWith('#')) {
        references.put(out.reserve(2), constants.parseAny(""));
      } else if (token.isWord()) {
        out.put(1, in.nextUnsigned(1));
      } else {
        out.putBytes(constants.toBytes(in.next()));
      }
    }
    return () -> {
      references.forEach((position, constant) -> out.patch(position, 2, pool.applyAsInt(constant)));
      return out;
    };
  }

  private void parseLayout(Layout layout, ByteSink out) {
    switch (layout) {
      case Layout.Unsigned(int byteCount) -> out.put(byteCount, in.nextUnsigned(byteCount));
      case Layout.Flags _ -> out.put(2, AccessFlags.parse(in));
      case Layout.Reference(int tag) -> out.put(2, pool.applyAsInt(constants.parseOperand(tag)));
      case Layout.Offset() -> labels.putOffset(out, labels.parseLabel(), null);
      case Layout.Range() -> {
        Token start = labels.parseLabel();
        labels.putOffset(out, start, null);
        labels.putOffset(out, labels.parseLabel(), start);
      }
      case Layout.Sequence(List<Layout> items) -> {
        for (Layout item : items) {
          parseLayout(item, out);
        }
      }
      case Layout.Rows(int countSize, String keyword, Layout row) -> {
        int position = out.reserve(countSize);
        for (int count = 1; !in.hasOperand() && in.peek(1).toKeyword().equals(keyword); count++) {
          in.setIndex(in.getIndex() + 2);
          out.patch(position, countSize, checkCount(in, count, countSize));
          parseLayout(row, out);
        }
      }
      case Layout.Elements elements -> parseElements(elements, out);
      case Layout.Union(List<Layout.Variant> variants) -> parseVariant(variants, out);
      case Layout.ElementValue() -> {
        in.enterNesting();
        parseLayout(StandardAttributes.ELEMENT_VALUE, out);
        in.exitNesting();
      }
      case Layout.ComponentAttributes() -> parseComponentAttributes(out);
      case Layout.Text() -> out.putBytes(constants.toBytes(in.next()));
    }
  }

  private void parseElements(Layout.Elements elements, ByteSink out) {
    if (elements.hasParentheses()) {
      in.expect("(");
    }
    int position = out.reserve(elements.countSize());
    for (int count = 1; in.hasOperand() && !in.peek().is(")"); count++) {
      out.patch(position, elements.countSize(), checkCount(in, count, elements.countSize()));
      parseLayout(elements.element(), out);
    }
    if (elements.hasParentheses()) {
      in.expect(")");
    }
  }

  private void parseVariant(List<Layout.Variant> variants, ByteSink out) {
    Token token = in.next();
    for (Layout.Variant variant : variants) {
      if (token.is(variant.keyword())) {
        parseLayout(variant.contents(), out.put(1, variant.tag()));
        return;
      }
    }
    throw in.createUnknownError(
        token, "keyword", variants.stream().map(Layout.Variant::keyword).toList());
  }

  private void parseComponentAttributes(ByteSink out) {
    in.enterNesting();
    in.endStatement();
    List<PendingAttribute> attributes = new ArrayList<>();
    while (isAttributeDirective(in.peek().toKeyword())) {
      attributes.add(parseAttribute(parseNameOverride()));
      in.endStatement();
    }
    in.expectEndOf("component");
    in.exitNesting();
    // The contents are copied here, so no label in them may be patched later.
    labels.applyPatches();
    writeTable(attributes, out);
  }

  void writeTable(List<PendingAttribute> attributes, ByteSink out) {
    out.put(2, checkCount(in, attributes.size(), 2));
    attributes.forEach(attribute -> attribute.writeTo(out, pool));
  }

  static int checkCount(TokenStream in, int count, int countSize) {
    int max = (1 << (Byte.SIZE * countSize)) - 1;
    if (count > max) {
      throw in.createError(in.peek(), "the table has more than " + max + " entries");
    }
    return count;
  }
}
