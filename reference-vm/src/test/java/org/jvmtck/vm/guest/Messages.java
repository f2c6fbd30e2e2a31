package org.jvmtck.vm.guest;

import java.util.Arrays;
import java.util.Objects;

/** The messages of exceptions, which real programs print. */
public final class Messages extends Scenario {
  private static int[][] grid = new int[2][];
  private Messages next;
  private long count;
  private static Object[][][][][][][] cells = new Object[1][1][1][1][1][1][];

  private static String returnNull(Object[] unusedArray, long unusedLong) {
    return null;
  }

  private long readCount(long first, double second, Messages third, Messages fourth) {
    if (first == 0) {
      return third.count;
    }
    fourth = second == 0 ? third : fourth;
    return fourth.count;
  }

  @Override
  void run() {
    Messages nullObject = next;
    printException(() -> nullObject.count);
    printException(() -> next.next.count = 5);
    printException(() -> grid[1][0]++);
    printException(() -> grid[grid.length - 1].length);
    printException(() -> returnNull(null, 1).regionMatches(true, 1, "", 2, 3));
    printException(() -> (count > 0 ? next : nullObject).hashCode());
    printException(() -> {
      throw new NullPointerException();
    });
    printException(() ->
        switch (grid.length) {
          case 1, 2, 3 -> ((Messages) (Object) next).hashCode();
          default -> "";
        });
    printException(() -> cells[0][0][0][0][0][0][0]);
    long[][][][][][] local = new long[1][1][1][1][1][];
    printException(() -> local[0][0][0][0][0][0] = 1);
    printException(() -> local[0][0][0][0][0].length);
    Messages chain = new Messages();
    for (int i = 0; i < 6; i++) {
      Messages head = new Messages();
      head.next = chain;
      chain = head;
    }
    Messages first = chain;
    printException(() -> first.next.next.next.next.next.next.next.count);
    printException(() -> (count > 0 ? null : grid)[1][0]);
    printException(() -> (new int[2][])[1][0]);
    int[][] wide = new int[400][];
    int[] indices = {0};
    printException(() -> wide[100][0]);
    printException(() -> wide[300][0]);
    printException(() -> wide[indices[indices[0]]][0]);
    printException(() -> wide[Math.abs(0)][0]);
    printException(() -> wide[(int) count][0]);
    printException(() -> Objects.requireNonNull(wide)[0][0]);
    printException(() -> readCount(0, 0, null, null));
    printException(() -> readCount(1, 0, null, null));
    printException(() -> grid[2]);
    printException(() -> new int[-grid.length]);
    printException(() -> (Integer) (Object) "text");
    printException(() -> ((Object[]) new String[1])[0] = 1);
    printException(() -> Arrays.copyOf(new Object[] {1}, 1, String[].class));
    printException(() -> {
      System.arraycopy(new int[1], 0, new int[1], 0, 2);
      return null;
    });
  }
}
