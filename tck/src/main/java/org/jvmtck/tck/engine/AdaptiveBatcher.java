package org.jvmtck.tck.engine;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * Chooses how many cases a thread takes at a time. A target gets a batch in one write, and the code
 * of each stage stays in the processor's cache. Slow cases get small batches, so that progress
 * shows and a time limit holds.
 */
final class AdaptiveBatcher {
  static final int MAX_SIZE = 128;

  /** For a target that starts a process for each batch. */
  static final int MAX_PACKED_SIZE = 2048;

  private static final long TARGET_NANOS = Duration.ofMillis(200).toNanos();

  private final int minSize;
  private int size;

  /** {@code minSize} is above 1 for a target that starts a process for each batch. */
  AdaptiveBatcher(long minSize) {
    this.minSize = Math.clamp(minSize, 1, MAX_PACKED_SIZE);
    this.size = this.minSize;
  }

  /** The size of the fewest equal batches of at most {@code maxSize} for {@code caseCount}. */
  static long divideEvenly(long caseCount, int maxSize) {
    return Math.ceilDiv(caseCount, Math.max(1, Math.ceilDiv(caseCount, maxSize)));
  }

  /**
   * Passes batches from {@code source}, which takes a maximum size, to {@code processor} until one
   * is empty.
   */
  <T> void processBatches(IntFunction<List<T>> source, Consumer<List<T>> processor) {
    for (List<T> batch = source.apply(size); !batch.isEmpty(); batch = source.apply(size)) {
      long start = System.nanoTime();
      processor.accept(batch);
      boolean isFast = System.nanoTime() - start < TARGET_NANOS;
      size = Math.max(minSize, isFast ? Math.min(2 * size, MAX_SIZE) : (size + 1) / 2);
    }
  }
}
