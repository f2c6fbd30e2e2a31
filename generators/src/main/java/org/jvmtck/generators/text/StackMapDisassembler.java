package org.jvmtck.generators.text;

import static org.jvmtck.generators.dsl.RawClass.CLASS;
import static org.jvmtck.generators.text.StackMapAssembler.*;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;

/** Formats the frames of a StackMapTable (4.7.4) as {@code .stack} directives. */
final class StackMapDisassembler {
  private final ConstantPoolPrinter pool;
  private final LongFunction<String> labels;
  private final ByteBuffer in;

  StackMapDisassembler(ConstantPoolPrinter pool, LongFunction<String> labels, ByteBuffer in) {
    this.pool = pool;
    this.labels = labels;
    this.in = in;
  }

  /** Returns each directive by its offset, which must be one of {@code boundaries}. */
  Map<Integer, String> formatFrames(BitSet boundaries) {
    Map<Integer, String> frames = new HashMap<>();
    int offset = -1;
    for (int remaining = in.getChar(); remaining > 0; remaining--) {
      int type = Byte.toUnsignedInt(in.get());
      MalformedStructureException.throwUnless(
          type < 2 * ONE_STACK_ITEM || type >= ONE_STACK_ITEM_EXTENDED);
      int delta = type < 2 * ONE_STACK_ITEM ? type % ONE_STACK_ITEM : in.getChar();
      offset += delta + 1;
      MalformedStructureException.throwUnless(boundaries.get(offset));
      frames.put(offset, ".stack " + formatFrame(type, delta));
    }
    MalformedStructureException.throwUnless(!in.hasRemaining());
    return frames;
  }

  private String formatFrame(int type, int delta) {
    String suffix = type >= ONE_STACK_ITEM_EXTENDED && delta <= MAX_SHORT_DELTA ? "_extended" : "";
    if (type < ONE_STACK_ITEM || type == SAME_EXTENDED) {
      return "same" + suffix;
    }
    if (type <= ONE_STACK_ITEM_EXTENDED) {
      return "stack_1" + suffix + formatTypes(1);
    }
    if (type == FULL) {
      return "full" + formatTypes(in.getChar()) + " /" + formatTypes(in.getChar());
    }
    return type < SAME_EXTENDED
        ? "chop " + (SAME_EXTENDED - type)
        : "append" + formatTypes(type - SAME_EXTENDED);
  }

  private String formatTypes(int count) {
    StringBuilder types = new StringBuilder();
    for (int i = 0; i < count; i++) {
      int tag = Byte.toUnsignedInt(in.get());
      MalformedStructureException.throwUnless(tag <= UNINITIALIZED_TAG);
      types
          .append(' ')
          .append(
              switch (tag) {
                case OBJECT_TAG -> pool.formatOperand(in.getChar(), CLASS);
                case UNINITIALIZED_TAG -> UNINITIALIZED_PREFIX + labels.apply(in.getChar());
                default -> TYPE_KEYWORDS.get(tag);
              });
    }
    return types.toString();
  }
}
