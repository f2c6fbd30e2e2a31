package org.jvmtck.tck.result;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of {@code count} shards of a run, numbered from 1. */
public record Shard(int index, int count) {
  public static final Shard WHOLE = new Shard(1, 1);

  private static final Pattern PATTERN = Pattern.compile("\\s*(\\d{1,6})\\s*/\\s*(\\d{1,6})\\s*");

  public Shard {
    if (index < 1 || index > count) {
      throw new IllegalArgumentException(
          "there is no shard "
              + index
              + "/"
              + count
              + ": shards are numbered from 1 to their count");
    }
  }

  public static Shard parse(String text) {
    Matcher matcher = PATTERN.matcher(text);
    if (!matcher.matches()) {
      throw new IllegalArgumentException("'" + text + "' is not a shard such as 2/3");
    }
    return new Shard(Integer.parseInt(matcher.group(1)), Integer.parseInt(matcher.group(2)));
  }

  /** Whether a number, such as a case's index or the hash of its id, belongs to this shard. */
  public boolean contains(long number) {
    return Math.floorMod(number, count) == index - 1;
  }

  @Override
  public String toString() {
    return index + "/" + count;
  }
}
