package org.jvmtck.verifier.classfile;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A structure that ends in an attributes table. */
public abstract sealed class Attributed permits ClassFile, Member, Code, RecordComponent {
  private static final Attribute[] NONE = {};
  private static final int HEADER_SIZE = 6;

  private Attribute[] attributes = NONE;
  private int attributeCount;

  Attributed() {}

  public abstract ConstantPool getConstantPool();

  /** In the file's order. */
  public final List<Attribute> getAttributes() {
    return List.of(Arrays.copyOf(attributes, attributeCount));
  }

  public final int getAttributeCount() {
    return attributeCount;
  }

  /** For a loop over {@link #attributes} that allocates nothing. */
  public final Attribute getAttributeAt(int index) {
    return attributes[index];
  }

  /** The first attribute of a predefined kind, if there is one. */
  public final @Nullable Attribute findAttribute(AttributeKind kind) {
    for (int i = 0; i < attributeCount; i++) {
      if (attributes[i].getKind() == kind) {
        return attributes[i];
      }
    }
    return null;
  }

  /** The text of the Signature attribute, if there is one. */
  public final @Nullable String getSignature() {
    return findUtf8Value(AttributeKind.SIGNATURE);
  }

  final @Nullable String findUtf8Value(AttributeKind kind) {
    Attribute attribute = findAttribute(kind);
    return attribute == null ? null : getConstantPool().getUtf8(attribute.readIndex());
  }

  final @Nullable List<String> findClassNames(AttributeKind kind) {
    Attribute attribute = findAttribute(kind);
    return attribute == null ? null : getConstantPool().getClassNames(attribute.readIndices());
  }

  /** Keeps the attributes that come before any parse error. */
  final void readAttributes(Cursor in, ClassFile file, AttributeLocation location) {
    int count = in.readU2();
    if (count > 0) {
      attributes = new Attribute[Math.min(count, in.getRemaining() / HEADER_SIZE)];
    }
    for (int i = 0; i < count; i++) {
      AttributeKind kind = file.getAttributeKind(in.readU2());
      long length = in.readU4();
      int offset = in.skip(length);
      boolean defined = kind.isDefined(location, file.getMajorVersion());
      attributes[attributeCount++] =
          new Attribute(file.getConstantPool(), kind, defined, offset, (int) length);
    }
  }
}
