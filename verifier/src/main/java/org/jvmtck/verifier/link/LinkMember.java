package org.jvmtck.verifier.link;

import static org.jvmtck.verifier.classfile.AccessFlags.ACC_STATIC;

import org.jvmtck.verifier.classfile.Member;
import org.jvmtck.verifier.resolution.RuntimeMember;

/** A field or a method of a {@link LinkClass}. */
final class LinkMember implements RuntimeMember {
  private final LinkClass owner;
  private final String name;
  private final String descriptor;
  private final int accessFlags;

  /** The index among the fields or the methods of its class file. */
  final int index;

  LinkMember(LinkClass owner, Member declaration, int index) {
    this.owner = owner;
    this.name = declaration.getName();
    this.descriptor = declaration.getDescriptor();
    // Of an initializer's flags only ACC_STATIC can count, and old files may omit it (2.9.2).
    this.accessFlags =
        isMethod() && name.equals("<clinit>") ? ACC_STATIC : declaration.getAccessFlags();
    this.index = index;
  }

  /** Such as {@code p/A.run()V} or {@code p/A.count:I}. */
  static String format(String className, String name, String descriptor) {
    return className + "." + name + (descriptor.startsWith("(") ? "" : ":") + descriptor;
  }

  boolean isMethod() {
    return descriptor.charAt(0) == '(';
  }

  @Override
  public LinkClass getOwner() {
    return owner;
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public String getDescriptor() {
    return descriptor;
  }

  @Override
  public int getAccessFlags() {
    return accessFlags;
  }

  @Override
  public String toString() {
    return format(owner.name, name, descriptor);
  }
}
