package org.jvmtck.vm.core;

import static java.util.Objects.requireNonNull;

import java.util.SplittableRandom;

/**
 * The heap (2.5.3). The host reclaims the storage of guest objects. This class counts allocated
 * bytes to enforce the guest's limit, and runs the {@link Collector} to recompute the count.
 */
public final class Heap {
  /** The strength with which a reference object holds its referent. */
  public enum Strength {
    SOFT,
    WEAK,
    PHANTOM
  }

  /** The referent field and strength of a class of reference objects. */
  record ReferenceType(GuestField referent, Strength strength) {}

  private static final int ARRAY_HEADER_BYTES = 16;

  private static final long MIN_BYTES_BETWEEN_COLLECTIONS = 64 << 20;

  private final Machine machine;
  private final long maxBytes;
  private final SplittableRandom hashCodes;
  private long usedBytes;
  private long collectionThreshold;
  private int collectionCount;

  Heap(Machine machine, Settings settings) {
    this.machine = machine;
    this.maxBytes = settings.maxHeapBytes();
    this.hashCodes = new SplittableRandom(settings.seed());
    this.collectionThreshold = computeCollectionThreshold();
  }

  public long getMaxBytes() {
    return maxBytes;
  }

  /** What was live at the last collection, and all that has been allocated since. */
  public long getUsedBytes() {
    return usedBytes;
  }

  /** An instance whose fields have their default values. Its class is left uninitialized. */
  public GuestObject newInstance(GuestClass type) {
    reserveBytes(type.instanceLayout.instanceBytes);
    return type.instanceLayout.createInstance(type);
  }

  /** An array of this array class, whose components have their default value. */
  public GuestObject newArray(GuestClass type, int length) {
    reserveBytes(getArraySize(type, length));
    return allocateArray(type, length);
  }

  /** An array with subarrays down to the last of the counts, none of which is negative. */
  public GuestObject newArrays(GuestClass type, int... counts) {
    // The total is reserved first, since the collector cannot reach a partially built array.
    double bytes = 0;
    double arrays = 1;
    GuestClass level = type;
    for (int count : counts) {
      bytes += arrays * (double) getArraySize(level, count);
      arrays = Math.min(arrays * count, (double) maxBytes);
      level = requireNonNull(level.componentType);
    }
    reserveBytes((long) Math.min(bytes, Long.MAX_VALUE / 2.0));
    return allocateArrays(type, counts, 0);
  }

  private GuestObject allocateArrays(GuestClass type, int[] counts, int dimension) {
    GuestObject array = allocateArray(type, counts[dimension]);
    for (int i = 0; dimension + 1 < counts.length && i < counts[dimension]; i++) {
      array.references[i] =
          allocateArrays(requireNonNull(type.componentType), counts, dimension + 1);
    }
    return array;
  }

  private static GuestObject allocateArray(GuestClass type, int length) {
    Object components;
    try {
      components =
          switch (requireNonNull(type.componentType).kind) {
            case 'Z', 'B' -> new byte[length];
            case 'C' -> new char[length];
            case 'S' -> new short[length];
            case 'I' -> new int[length];
            case 'J' -> new long[length];
            case 'F' -> new float[length];
            case 'D' -> new double[length];
            default -> new GuestObject[length];
          };
    } catch (OutOfMemoryError e) {
      throw Errors
          .newOutOfMemoryError(); // The guest's limit allows an array that the host's does not.
    }
    return new GuestObject(
        type,
        GuestObject.NO_PRIMITIVES,
        components instanceof GuestObject[] references ? references : GuestObject.NO_REFERENCES,
        components,
        length);
  }

  /** A shallow copy of an instance or an array. */
  public GuestObject copyObject(GuestObject original) {
    if (original.type.isArray()) {
      GuestObject copy = newArray(original.type, original.getLength());
      System.arraycopy(original.getElements(), 0, copy.getElements(), 0, original.getLength());
      return copy;
    }
    reserveBytes(getSize(original));
    return new GuestObject(
        original.type,
        original.primitives.clone(),
        original.references.clone(),
        original.contents,
        0);
  }

  /** Determined by the seed and by the order in which hash codes are requested. */
  public int getIdentityHash(GuestObject object) {
    if (object.identityHash == 0) {
      object.identityHash = hashCodes.nextInt(1, Integer.MAX_VALUE);
    }
    return object.identityHash;
  }

  /**
   * Declares that {@code referent} is not a strong reference, in this class and in subclasses
   * loaded later.
   */
  public void declareReferenceType(GuestClass type, GuestField referent, Strength strength) {
    type.referenceType = new ReferenceType(referent, strength);
  }

  /** Finds what is reachable, and clears the weak and phantom references to the rest. */
  public void collectGarbage(GuestThread thread) {
    collectGarbage(thread, false);
  }

  private void collectGarbage(GuestThread thread, boolean clearSoftReferences) {
    usedBytes =
        new Collector(machine, ++collectionCount, clearSoftReferences).collectGarbage(thread);
    collectionThreshold = computeCollectionThreshold();
  }

  /**
   * The cost of a collection is proportional to the live size, so at least twice that size is
   * allocated between collections.
   */
  private long computeCollectionThreshold() {
    long min = Math.max(MIN_BYTES_BETWEEN_COLLECTIONS, maxBytes / 4);
    return Math.min(maxBytes, usedBytes + Math.max(2 * usedBytes, min));
  }

  /** Counts an allocation of this size against the limit, or throws {@code OutOfMemoryError}. */
  void reserveBytes(long bytes) {
    if (usedBytes + bytes > collectionThreshold) {
      reclaimBytes(bytes);
    }
    usedBytes += bytes;
  }

  private void reclaimBytes(long bytes) {
    GuestThread thread = machine.scheduler.getCurrentThread();
    if (thread.reserveDepth > 0) {
      return;
    }
    collectGarbage(thread, false);
    if (!canAllocate(bytes)) {
      collectGarbage(thread, true);
    }
    if (!canAllocate(bytes)) {
      throw Errors.newOutOfMemoryError();
    }
  }

  private boolean canAllocate(long bytes) {
    return usedBytes + bytes <= maxBytes;
  }

  static long getSize(GuestObject object) {
    return object.type.isArray()
        ? getArraySize(object.type, object.getLength())
        : object.type.instanceLayout.instanceBytes;
  }

  /** The method area (2.5.4) is part of the heap, and a class counts as much as its file. */
  static long getSize(GuestClass type) {
    return type.pool == null ? 0 : type.pool.file.getBytes().length;
  }

  private static long getArraySize(GuestClass type, int length) {
    return Layout.alignSize(
        ARRAY_HEADER_BYTES
            + (long) length * Layout.getFieldSize(requireNonNull(type.componentType).kind));
  }
}
