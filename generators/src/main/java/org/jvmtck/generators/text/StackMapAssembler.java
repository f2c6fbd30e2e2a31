package org.jvmtck.generators.text;

import static org.jvmtck.generators.dsl.RawClass.CLASS;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** Builds a StackMapTable (4.7.4) from {@code .stack} directives, or from computed frames. */
final class StackMapAssembler {
  static final int SAME = 0;
  static final int ONE_STACK_ITEM = 64;
  static final int ONE_STACK_ITEM_EXTENDED = 247;

  /** A chop frame's type is less than this by its count, and an append frame's is greater. */
  static final int SAME_EXTENDED = 251;

  static final int FULL = 255;
  static final int MAX_SHORT_DELTA = 63;
  static final int OBJECT_TAG = 7;
  static final int UNINITIALIZED_TAG = 8;
  static final String UNINITIALIZED_PREFIX = "new@";

  /** The keyword of each verification type without an operand, by tag. */
  static final List<String> TYPE_KEYWORDS =
      List.of("top", "int", "float", "double", "long", "null", "uninitializedThis");

  private static final List<String> FRAME_KEYWORDS =
      List.of(
          "same", "same_extended", "stack_1", "stack_1_extended", "chop", "append", "full", "none");

  /** {@code items} is what follows {@code offset_delta}. */
  private record Frame(int offset, int type, ByteSink items) {}

  private final TokenStream in;
  private final ConstantParser constants;
  private final ToIntFunction<Constant> pool;
  private final Labels labels;
  private final List<Frame> frames = new ArrayList<>();

  StackMapAssembler(
      TokenStream in, ConstantParser constants, ToIntFunction<Constant> pool, Labels labels) {
    this.in = in;
    this.constants = constants;
    this.pool = pool;
    this.labels = labels;
  }

  boolean hasFrames() {
    return !frames.isEmpty();
  }

  /** Parses the operands of a {@code .stack} directive for the instruction at {@code offset}. */
  void parseFrame(int offset) {
    Token keyword = in.next();
    ByteSink items = new ByteSink();
    int type =
        switch (keyword.toKeyword()) {
          case "same" -> SAME;
          case "same_extended" -> SAME_EXTENDED;
          case "stack_1", "stack_1_extended" -> {
            parseType(items);
            yield keyword.toKeyword().equals("stack_1") ? ONE_STACK_ITEM : ONE_STACK_ITEM_EXTENDED;
          }
          case "chop" -> SAME_EXTENDED - in.nextInt(1, 3);
          case "append" -> {
            int count = parseTypes(items);
            if (count < 1 || count > 3) {
              throw in.createError(keyword, "an append frame has 1 to 3 types, not " + count);
            }
            yield SAME_EXTENDED + count;
          }
          case "full" -> {
            items.patch(items.reserve(2), 2, parseTypes(items));
            in.expect("/");
            items.patch(items.reserve(2), 2, parseTypes(items));
            yield FULL;
          }
          default -> throw in.createUnknownError(keyword, "kind of frame", FRAME_KEYWORDS);
        };
    int delta = offset - (frames.isEmpty() ? 0 : frames.getLast().offset() + 1);
    if (delta < 0 || delta > 0xffff) {
      throw in.createError(
          keyword,
          delta < 0 ? "the instruction has a frame already" : "offset_delta exceeds 65535");
    }
    addFrame(offset, type, items);
  }

  void addFrame(int offset, int type, ByteSink items) {
    frames.add(new Frame(offset, type, items));
  }

  private int parseTypes(ByteSink items) {
    int count = 0;
    for (; in.hasOperand() && !in.peek().is("/"); count++) {
      parseType(items);
    }
    return AttributeAssembler.checkCount(in, count, 2);
  }

  private void parseType(ByteSink items) {
    Token token = in.peek();
    if (token.isWord() && TYPE_KEYWORDS.contains(token.text())) {
      items.put(1, TYPE_KEYWORDS.indexOf(in.next().text()));
    } else if (token.isWord() && token.text().startsWith(UNINITIALIZED_PREFIX)) {
      Token label = in.next().slice(UNINITIALIZED_PREFIX.length(), token.text().length());
      labels.putOffset(items.put(1, UNINITIALIZED_TAG), label, null);
    } else {
      items.put(1, OBJECT_TAG).put(2, pool.applyAsInt(constants.parseOperand(CLASS)));
    }
  }

  ByteSink encodeTable() {
    ByteSink out = new ByteSink().put(2, AttributeAssembler.checkCount(in, frames.size(), 2));
    int previous = -1;
    for (Frame frame : frames) {
      int delta = frame.offset() - previous - 1;
      previous = frame.offset();
      if (frame.type() > ONE_STACK_ITEM) {
        out.put(1, frame.type()).put(2, delta);
      } else if (delta <= MAX_SHORT_DELTA) {
        out.put(1, frame.type() + delta);
      } else {
        out.put(1, frame.type() == SAME ? SAME_EXTENDED : ONE_STACK_ITEM_EXTENDED).put(2, delta);
      }
      out.putBytes(frame.items());
    }
    return out;
  }
}
