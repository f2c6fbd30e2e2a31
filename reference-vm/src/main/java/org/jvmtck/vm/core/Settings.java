package org.jvmtck.vm.core;

/**
 * The parameters that the specification leaves to an implementation.
 *
 * @param maxHeapBytes the maximum total size of reachable objects (2.5.3)
 * @param stackBytes the default size of a thread's stack (2.5.2)
 * @param seed the seed for thread scheduling and identity hash codes
 * @param realTime whether timeouts follow the host's clock. If not, time advances with the step
 *     count and skips ahead while all threads wait, so that even a run with timeouts is
 *     reproducible
 */
public record Settings(long maxHeapBytes, long stackBytes, long seed, boolean realTime) {}
