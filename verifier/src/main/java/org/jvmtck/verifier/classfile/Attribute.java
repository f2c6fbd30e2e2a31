package org.jvmtck.verifier.classfile;

import java.util.Arrays;

/** One attribute_info (JVMS 4.7), which lies wholly inside the file. */
public final class Attribute {
  private final ConstantPool pool;
  private final AttributeKind kindByName;
  private final boolean defined;
  private final int offset;
  private final int length;

  Attribute(ConstantPool pool, AttributeKind kindByName, boolean defined, int offset, int length) {
    this.pool = pool;
    this.kindByName = kindByName;
    this.defined = defined;
    this.offset = offset;
    this.length = length;
  }

  /** {@code OTHER} unless the name is predefined for this location and this class-file version. */
  public AttributeKind getKind() {
    return defined ? kindByName : AttributeKind.OTHER;
  }

  /** The kind that has this name, wherever it stands and whatever the version. */
  public AttributeKind getKindByName() {
    return kindByName;
  }

  public int getNameIndex() {
    return BigEndian.readU2(pool.getBytes(), offset - 6);
  }

  public String getName() {
    return pool.getUtf8(getNameIndex());
  }

  /** Where in the file the contents start, after the name and the length. */
  public int getOffset() {
    return offset;
  }

  public int getLength() {
    return length;
  }

  /** A fresh cursor over the contents. */
  public Cursor openCursor() {
    return new Cursor(pool.getBytes(), offset, offset + length, "the attribute");
  }

  /** A copy of the contents. */
  public byte[] copyContents() {
    return Arrays.copyOfRange(pool.getBytes(), offset, offset + length);
  }

  /**
   * Reads the first item, which is the only one of ConstantValue, Signature, SourceFile and
   * NestHost.
   */
  public int readIndex() {
    return openCursor().readU2();
  }

  /** The table of an Exceptions, NestMembers, PermittedSubclasses or ModulePackages attribute. */
  public int[] readIndices() {
    return openCursor().readU2Table();
  }
}
