package org.jvmtck.generators.dsl;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A {@code field_info} (4.5) or {@code method_info} (4.6), open to any change. */
public final class RawMember {
  public int accessFlags;
  public int nameIndex;
  public int descriptorIndex;
  public final List<RawAttribute> attributes = new ArrayList<>();

  public RawMember(int accessFlags, int nameIndex, int descriptorIndex) {
    this.accessFlags = accessFlags;
    this.nameIndex = nameIndex;
    this.descriptorIndex = descriptorIndex;
  }

  static List<RawMember> readTable(ByteBuffer in) {
    List<RawMember> table = new ArrayList<>();
    for (int remaining = in.getChar(); remaining > 0; remaining--) {
      RawMember member = new RawMember(in.getChar(), in.getChar(), in.getChar());
      member.attributes.addAll(RawAttribute.readTable(in));
      table.add(member);
    }
    return table;
  }

  static void writeTable(List<RawMember> table, Bytes out) {
    out.u2(table.size());
    for (RawMember member : table) {
      out.u2(member.accessFlags, member.nameIndex, member.descriptorIndex);
      RawAttribute.writeTable(member.attributes, out);
    }
  }
}
