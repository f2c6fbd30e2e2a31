package org.jvmtck.verifier.classfile;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A field_info or a method_info (JVMS 4.5, 4.6), which have one layout. */
public final class Member extends Attributed {
  private final ClassFile file;
  private final int accessFlags;
  private final int nameIndex;
  private final int descriptorIndex;
  private @Nullable Code code;

  Member(ClassFile file, Cursor in) {
    this.file = file;
    this.accessFlags = in.readU2();
    this.nameIndex = in.readU2();
    this.descriptorIndex = in.readU2();
  }

  void readCode() {
    Attribute attribute = findAttribute(AttributeKind.CODE);
    code = attribute == null ? null : Code.read(file, attribute);
  }

  @Override
  public ConstantPool getConstantPool() {
    return file.getConstantPool();
  }

  /** As the file has them, unassigned bits included. */
  public int getAccessFlags() {
    return accessFlags;
  }

  /** Whether any of these {@link AccessFlags} is set. */
  public boolean hasAnyFlag(int flags) {
    return (accessFlags & flags) != 0;
  }

  public int getNameIndex() {
    return nameIndex;
  }

  public int getDescriptorIndex() {
    return descriptorIndex;
  }

  public String getName() {
    return getConstantPool().getUtf8(nameIndex);
  }

  public String getDescriptor() {
    return getConstantPool().getUtf8(descriptorIndex);
  }

  /** A method's code; null for a field, and for an abstract or native method. */
  public @Nullable Code getCode() {
    return code;
  }

  /** The index of a static field's initial value; 0 if it has none, or is not static (4.7.2). */
  public int getConstantValueIndex() {
    Attribute attribute = findAttribute(AttributeKind.CONSTANT_VALUE);
    return attribute == null || !hasAnyFlag(AccessFlags.ACC_STATIC) ? 0 : attribute.readIndex();
  }

  /** The classes that a method's Exceptions attribute lists. */
  public List<String> getExceptionNames() {
    return Objects.requireNonNullElse(findClassNames(AttributeKind.EXCEPTIONS), List.of());
  }
}
