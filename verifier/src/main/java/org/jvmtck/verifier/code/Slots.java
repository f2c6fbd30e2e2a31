package org.jvmtck.verifier.code;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntBinaryOperator;

/**
 * An immutable copy of the locals or of the stack. It is cut into pages, and a method's equal pages
 * are shared, so that memory does not grow with blocks times locals.
 */
final class Slots {
  private static final int PAGE_SIZE = 256;
  private static final Slots EMPTY = new Slots(0, new int[0][]);

  /** The full pages that one method's slots share. */
  static final class Pages {
    private final Map<IntBuffer, int[]> byContents = new HashMap<>();
    private final WorkLimit limit;

    Pages(WorkLimit limit) {
      this.limit = limit;
    }

    private int[] internPage(int[] page) {
      if (page.length < PAGE_SIZE) {
        return page;
      }
      int[] existing = byContents.putIfAbsent(IntBuffer.wrap(page), page);
      if (existing == null) {
        limit.addSteps(Integer.BYTES * PAGE_SIZE * WorkLimit.RETAINED_BYTE_COST);
      }
      return existing == null ? page : existing;
    }
  }

  final int size;
  private final int[][] pages;

  private Slots(int size, int[][] pages) {
    this.size = size;
    this.pages = pages;
  }

  static Slots empty() {
    return EMPTY;
  }

  /** A copy of the first slots of an array, which is likely to have pages in common with this. */
  Slots copyFrom(int[] types, int newSize, Pages shared) {
    if (newSize == 0) {
      return EMPTY;
    }
    int[][] copy = new int[(newSize + PAGE_SIZE - 1) / PAGE_SIZE][];
    for (int page = 0; page < copy.length; page++) {
      int start = page * PAGE_SIZE;
      int end = Math.min(newSize, start + PAGE_SIZE);
      copy[page] =
          page < pages.length && equalsRange(pages[page], types, start, end)
              ? pages[page]
              : shared.internPage(Arrays.copyOfRange(types, start, end));
    }
    return new Slots(newSize, copy);
  }

  int get(int index) {
    return index < size ? pages[index / PAGE_SIZE][index % PAGE_SIZE] : VerificationType.TOP;
  }

  void copyTo(int[] types) {
    for (int page = 0; page < pages.length; page++) {
      System.arraycopy(pages[page], 0, types, page * PAGE_SIZE, pages[page].length);
    }
  }

  /** Merges each slot with that of an array. The result is this object if no slot changes. */
  Slots mergedWith(int[] incoming, IntBinaryOperator merge, Pages shared) {
    int[][] merged = null;
    for (int page = 0; page < pages.length; page++) {
      int[] existing = pages[page];
      int start = page * PAGE_SIZE;
      if (equalsRange(existing, incoming, start, start + existing.length)) {
        continue;
      }
      int[] changed = null;
      for (int i = 0; i < existing.length; i++) {
        int type = merge.applyAsInt(existing[i], incoming[start + i]);
        if (type != existing[i]) {
          changed = changed == null ? existing.clone() : changed;
          changed[i] = type;
        }
      }
      if (changed != null) {
        merged = merged == null ? pages.clone() : merged;
        merged[page] = shared.internPage(changed);
      }
    }
    return merged == null ? this : new Slots(size, merged);
  }

  private static boolean equalsRange(int[] page, int[] types, int start, int end) {
    return Arrays.equals(page, 0, page.length, types, start, end);
  }
}
