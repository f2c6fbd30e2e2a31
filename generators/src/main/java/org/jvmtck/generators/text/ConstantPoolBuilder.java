package org.jvmtck.generators.text;

import static org.jvmtck.generators.dsl.RawClass.UTF8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The constant pool of a class being assembled. A constant gets the first entry that equals it. */
final class ConstantPoolBuilder {
  private static final int MAX_COUNT = 0xffff;

  /** An empty Utf8 constant, for an index that no {@code .const} defines. */
  private static final String FILLER = "\1\0\0";

  private final TokenStream in;

  /** Each entry's bytes. Index 0 and the index after a long or double have none. */
  private final List<String> entries = new ArrayList<>(List.of(""));

  private final Map<String, Integer> indices = new HashMap<>();
  private final TreeMap<Integer, Constant> pinned = new TreeMap<>();

  ConstantPoolBuilder(TokenStream in) {
    this.in = in;
  }

  int getCount() {
    return entries.size();
  }

  boolean hasPinnedEntries() {
    return !pinned.isEmpty();
  }

  /** Fixes the index of a constant. {@link #encodePinnedEntries} must follow the last call. */
  void pin(int index, Constant constant, Token token) {
    int end = index + Constant.getSlotCount(constant.tag());
    Map.Entry<Integer, Constant> previous = pinned.lowerEntry(end);
    if (previous != null
        && previous.getKey() + Constant.getSlotCount(previous.getValue().tag()) > index) {
      throw in.createError(
          token, "constant #" + index + " overlaps constant #" + previous.getKey());
    }
    if (constant.tag() == Constant.INDEX) {
      throw in.createError(token, "a numbered constant cannot be an alias of another index");
    }
    pinned.put(index, constant);
    while (entries.size() < end) {
      entries.add(FILLER);
    }
    entries.set(end - 1, "");
  }

  /** Operands come first, so that a symbolic operand finds the pinned entry that it names. */
  void encodePinnedEntries() {
    List<Map.Entry<Integer, Constant>> byDepth = new ArrayList<>(pinned.entrySet());
    byDepth.sort(Comparator.comparingInt(entry -> entry.getValue().computeDepth()));
    for (Map.Entry<Integer, Constant> entry : byDepth) {
      String bytes = encodeEntry(entry.getValue());
      entries.set(entry.getKey(), bytes);
      indices.merge(bytes, entry.getKey(), Math::min);
    }
  }

  int getIndex(Constant constant) {
    if (constant.tag() == Constant.INDEX) {
      return (int) constant.number();
    }
    String bytes = encodeEntry(constant);
    Integer existing = indices.putIfAbsent(bytes, entries.size());
    if (existing != null) {
      return existing;
    }
    int index = entries.size();
    entries.add(bytes);
    if (Constant.getSlotCount(constant.tag()) == 2) {
      entries.add("");
    }
    if (entries.size() > MAX_COUNT) {
      throw in.createError(in.peek(), "constant_pool_count exceeds " + MAX_COUNT);
    }
    return index;
  }

  private String encodeEntry(Constant constant) {
    StringBuilder bytes =
        new StringBuilder(9 + constant.bytes().length()).append((char) constant.tag());
    if (constant.tag() == UTF8) {
      appendItem(bytes, 2, constant.bytes().length());
      return bytes.append(constant.bytes()).toString();
    }
    appendItem(bytes, Constant.getNumberSize(constant.tag()), constant.number());
    for (Constant operand : constant.operands()) {
      appendItem(bytes, 2, getIndex(operand));
    }
    return bytes.toString();
  }

  private static void appendItem(StringBuilder bytes, int byteCount, long value) {
    for (int i = byteCount - 1; i >= 0; i--) {
      bytes.append((char) (value >> (Byte.SIZE * i) & 0xff));
    }
  }

  void writeEntries(ByteSink out) {
    entries.forEach(out::putBytes);
  }
}
