package org.jvmtck.generators.text;

import java.util.List;

/** The structure of an attribute, or of a part of one, in bytes and in text. */
sealed interface Layout {
  /** An unsigned integer. */
  record Unsigned(int byteCount) implements Layout {}

  record Flags(AccessFlags kind) implements Layout {}

  /** The index of a constant that should have this tag; of any constant, for tag 0. */
  record Reference(int tag) implements Layout {}

  /** A bytecode offset, written as a label. */
  record Offset() implements Layout {}

  /** A bytecode offset and a length, written as two labels. */
  record Range() implements Layout {}

  record Sequence(List<Layout> items) implements Layout {}

  /** A count and a table. Each row is a statement that starts with {@code keyword}. */
  record Rows(int countSize, String keyword, Layout row) implements Layout {}

  /** A count and a table, written in parentheses or else up to the end of the statement. */
  record Elements(int countSize, boolean hasParentheses, Layout element) implements Layout {}

  /** A tag byte, written as a keyword, that selects the layout of what follows. */
  record Union(List<Variant> variants) implements Layout {}

  record Variant(int tag, String keyword, Layout contents) {}

  /** An {@code element_value} (4.7.16.1), which is recursive and so cannot be a constant. */
  record ElementValue() implements Layout {}

  /** The attributes table of a record component. */
  record ComponentAttributes() implements Layout {}

  /** All remaining bytes, written as a string. */
  record Text() implements Layout {}
}
