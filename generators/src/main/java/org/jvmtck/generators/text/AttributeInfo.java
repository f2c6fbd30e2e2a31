package org.jvmtck.generators.text;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** An {@code attribute_info} (4.7) whose contents have not been parsed. */
record AttributeInfo(int nameIndex, ByteBuffer bytes) {
  static AttributeInfo read(ByteBuffer in) {
    return new AttributeInfo(in.getChar(), readSlice(in, in.getInt()));
  }

  static List<AttributeInfo> readTable(ByteBuffer in) {
    List<AttributeInfo> table = new ArrayList<>();
    for (int remaining = in.getChar(); remaining > 0; remaining--) {
      table.add(read(in));
    }
    return table;
  }

  static ByteBuffer readSlice(ByteBuffer in, int length) {
    MalformedStructureException.throwUnless(length >= 0 && length <= in.remaining());
    ByteBuffer slice = in.slice(in.position(), length);
    in.position(in.position() + length);
    return slice;
  }

  /** Returns a buffer at the start of the contents. */
  ByteBuffer openContents() {
    return bytes.duplicate();
  }
}
