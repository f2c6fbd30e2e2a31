package org.jvmtck.vm.core;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A class instance or an array (2.4). An instance keeps its fields in two host arrays, one for
 * primitive values and one for references, each indexed by {@link GuestField#slot}.
 */
public final class GuestObject {
  static final long[] NO_PRIMITIVES = {};
  static final @Nullable GuestObject[] NO_REFERENCES = {};

  final GuestClass type;
  final long[] primitives;

  /** The reference fields of an instance, or the components of an array of references. */
  final @Nullable GuestObject[] references;

  /** The components of an array, as a host array; or the peer of an instance. */
  @Nullable Object contents;

  final int length;

  @Nullable Monitor monitor;
  int identityHash;

  /** The number of the last collection that found this object reachable. */
  int mark;

  GuestObject(
      GuestClass type,
      long[] primitives,
      @Nullable GuestObject[] references,
      @Nullable Object contents,
      int length) {
    this.length = length;
    this.type = type;
    this.primitives = primitives;
    this.references = references;
    this.contents = contents;
  }

  public GuestClass getType() {
    return type;
  }

  /** The primitive fields themselves: ints sign-extended, floats and doubles as their bits. */
  public long[] getPrimitives() {
    return primitives;
  }

  /** The reference fields themselves, or the components of an array of references. */
  public @Nullable GuestObject[] getReferences() {
    return references;
  }

  public int getInt(GuestField field) {
    return (int) primitives[field.slot];
  }

  public long getLong(GuestField field) {
    return primitives[field.slot];
  }

  public @Nullable GuestObject getReference(GuestField field) {
    return references[field.slot];
  }

  public void setLong(GuestField field, long value) {
    primitives[field.slot] = value;
  }

  public void setReference(GuestField field, @Nullable GuestObject value) {
    references[field.slot] = value;
  }

  /** The number of an array's components. */
  public int getLength() {
    return length;
  }

  /** An array's components, as a host array. Booleans are held as bytes. */
  public Object getElements() {
    return requireNonNull(contents);
  }

  /** The components of a byte or boolean array. */
  public byte[] getBytes() {
    return (byte[]) getElements();
  }

  /** The host object that an instance represents, such as the class of a {@code Class}. */
  public @Nullable Object getPeer() {
    return contents;
  }

  /** The collector follows a peer that is of this package's types, or a {@link ReferenceHolder}. */
  public void setPeer(@Nullable Object peer) {
    contents = peer;
  }

  @Override
  public String toString() {
    return "an instance of " + type;
  }
}
