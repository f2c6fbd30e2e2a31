package org.jvmtck.verifier.classfile;

/**
 * The EnclosingMethod attribute (JVMS 4.7.7).
 *
 * @param methodIndex the index of a NameAndType constant, or 0 outside any method
 */
public record EnclosingMethod(int classIndex, int methodIndex) {
  /** Reads the attribute; throws {@link ClassParseException} if it is truncated. */
  public static EnclosingMethod read(Cursor in) {
    return new EnclosingMethod(in.readU2(), in.readU2());
  }
}
