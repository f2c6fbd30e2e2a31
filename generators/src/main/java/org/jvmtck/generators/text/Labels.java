package org.jvmtck.generators.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The labels of one Code attribute. Each use is patched when all of them are defined. */
final class Labels {
  private final TokenStream in;
  private final Map<String, Integer> offsets = new HashMap<>();
  private final List<Runnable> patches = new ArrayList<>();

  Labels(TokenStream in) {
    this.in = in;
  }

  void define(Token definition, int offset) {
    Token name = definition.slice(0, definition.text().length() - 1);
    if (name.isNumber()) {
      throw in.createError(name, "a label cannot start with a digit");
    }
    if (offsets.putIfAbsent(name.text(), offset) != null) {
      throw in.createError(name, "label " + name.describe() + " is defined twice");
    }
  }

  /** Consumes a label, or a number that is an offset from the start of the code. */
  Token parseLabel() {
    if (!in.peek().isWord()) {
      throw in.createExpectedError(in.peek(), "a label");
    }
    return in.next();
  }

  long getOffset(Token label) {
    if (label.isNumber()) {
      return in.parseInteger(label, Integer.MIN_VALUE, 1L << Integer.SIZE);
    }
    Integer offset = offsets.get(label.text());
    if (offset == null) {
      throw in.createUnknownError(label, "label", offsets.keySet());
    }
    return offset;
  }

  /** Appends the unsigned two-byte distance to {@code label} from {@code start}, or from 0. */
  void putOffset(ByteSink out, Token label, @Nullable Token start) {
    int position = out.reserve(2);
    patches.add(() -> {
      long distance = getOffset(label) - (start == null ? 0 : getOffset(start));
      out.patch(position, 2, checkRange(label, distance, 0, 0xffff));
    });
  }

  /** Appends the signed distance to {@code label} from the instruction at offset {@code pc}. */
  void putBranch(ByteSink out, int byteCount, Token label, int pc) {
    int position = out.reserve(byteCount);
    long bound = 1L << (Byte.SIZE * byteCount - 1);
    patches.add(() ->
        out.patch(
            position, byteCount, checkRange(label, getOffset(label) - pc, -bound, bound - 1)));
  }

  private long checkRange(Token label, long offset, long min, long max) {
    if (offset < min || offset > max) {
      throw in.createError(
          label,
          "the offset to "
              + label.describe()
              + " is "
              + offset
              + ", outside "
              + min
              + " to "
              + max);
    }
    return offset;
  }

  void applyPatches() {
    patches.forEach(Runnable::run);
    patches.clear();
  }
}
