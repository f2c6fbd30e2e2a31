package org.jvmtck.verifier.classfile;

/** Why a structure could not be read to its end. */
public record ParseError(Kind kind, String message) {
  /** The kinds of parse error. */
  public enum Kind {
    BAD_MAGIC,
    /** constant_pool_count is 0. */
    ZERO_POOL_COUNT,
    UNKNOWN_TAG,
    /** A long or a double stands in the constant pool's last entry. */
    INCOMPLETE_WIDE_CONSTANT,
    TRUNCATED,
    EXTRA_BYTES
  }
}
