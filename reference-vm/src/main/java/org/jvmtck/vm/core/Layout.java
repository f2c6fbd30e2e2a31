package org.jvmtck.vm.core;

/** Assigns slots to the fields of an instance, or to the static fields of a class. */
final class Layout {
  private static final int HEADER_BYTES = 12;

  int primitiveCount;
  int referenceCount;

  /** What an instance counts against the heap's limit. */
  long instanceBytes = alignSize(HEADER_BYTES);

  private int packedBytes = HEADER_BYTES;

  /** A layout that starts with these fields, for a subclass. */
  Layout copyForSubclass() {
    Layout layout = new Layout();
    layout.primitiveCount = primitiveCount;
    layout.referenceCount = referenceCount;
    layout.instanceBytes = instanceBytes;
    layout.packedBytes = packedBytes;
    return layout;
  }

  int addField(char kind) {
    int slot = kind == 'L' ? referenceCount++ : primitiveCount++;
    packedBytes += getFieldSize(kind);
    // The host takes 80 bytes, 8 for any primitive and 4 for a reference. A quarter of that counts.
    instanceBytes = Math.max(alignSize(packedBytes), 20 + 2L * primitiveCount + referenceCount);
    return slot;
  }

  static long alignSize(long size) {
    return (size + Long.BYTES - 1) & -Long.BYTES;
  }

  /** An object whose fields have their default values (2.3, 2.4). */
  GuestObject createInstance(GuestClass type) {
    return new GuestObject(
        type,
        primitiveCount == 0 ? GuestObject.NO_PRIMITIVES : new long[primitiveCount],
        referenceCount == 0 ? GuestObject.NO_REFERENCES : new GuestObject[referenceCount],
        null,
        0);
  }

  /** The sizes are those of a production JVM, so that a heap limit means what users expect. */
  static int getFieldSize(char kind) {
    return switch (kind) {
      case 'Z', 'B' -> 1;
      case 'C', 'S' -> 2;
      case 'J', 'D' -> 8;
      default -> 4;
    };
  }
}
