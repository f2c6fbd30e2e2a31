package org.jvmtck.generators.dsl;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The {@code ClassFile} structure (4.1) of a well-formed file, open to any change. */
public final class RawClass {
  public static final int UTF8 = 1;
  public static final int INTEGER = 3;
  public static final int FLOAT = 4;
  public static final int LONG = 5;
  public static final int DOUBLE = 6;
  public static final int CLASS = 7;
  public static final int STRING = 8;
  public static final int FIELDREF = 9;
  public static final int METHODREF = 10;
  public static final int INTERFACE_METHODREF = 11;
  public static final int NAME_AND_TYPE = 12;
  public static final int METHOD_HANDLE = 15;
  public static final int METHOD_TYPE = 16;
  public static final int DYNAMIC = 17;
  public static final int INVOKE_DYNAMIC = 18;
  public static final int MODULE = 19;
  public static final int PACKAGE = 20;

  private static final byte[] UNUSABLE = {};

  public int magic;
  public int minorVersion;
  public int majorVersion;

  /** Each entry from its tag on, by index. Index 0 and the one after a long or double are empty. */
  public final List<byte[]> constantPool = new ArrayList<>();

  public int accessFlags;
  public int thisClass;
  public int superClass;
  public final List<Integer> interfaces = new ArrayList<>();
  public final List<RawMember> fields;
  public final List<RawMember> methods;
  public final List<RawAttribute> attributes;

  public RawClass(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    magic = in.getInt();
    minorVersion = in.getChar();
    majorVersion = in.getChar();
    int count = in.getChar();
    constantPool.add(UNUSABLE);
    while (constantPool.size() < count) {
      byte[] entry = new byte[getEntryLength(in)];
      in.get(entry);
      appendEntry(entry);
    }
    accessFlags = in.getChar();
    thisClass = in.getChar();
    superClass = in.getChar();
    for (int remaining = in.getChar(); remaining > 0; remaining--) {
      interfaces.add((int) in.getChar());
    }
    fields = RawMember.readTable(in);
    methods = RawMember.readTable(in);
    attributes = RawAttribute.readTable(in);
  }

  private static int getEntryLength(ByteBuffer in) {
    return switch (in.get(in.position())) {
      case UTF8 -> 3 + in.getChar(in.position() + 1);
      case CLASS, STRING, METHOD_TYPE, MODULE, PACKAGE -> 3;
      case METHOD_HANDLE -> 4;
      case LONG, DOUBLE -> 9;
      default -> 5;
    };
  }

  private int appendEntry(byte[] entry) {
    int index = constantPool.size();
    constantPool.add(entry);
    if (entry[0] == LONG || entry[0] == DOUBLE) {
      constantPool.add(UNUSABLE);
    }
    return index;
  }

  /** The index of a constant, which is added unless the pool has it. */
  public int constant(int tag, Bytes info) {
    byte[] entry = new Bytes().u1(tag).raw(info.toArray()).toArray();
    for (int index = 1; index < constantPool.size(); index++) {
      if (Arrays.equals(constantPool.get(index), entry)) {
        return index;
      }
    }
    return appendEntry(entry);
  }

  /** The index of a constant whose items all have two bytes. */
  public int constant(int tag, int... items) {
    return constant(tag, new Bytes().u2(items));
  }

  /** The index of a new constant that is equal to the one at this index. */
  public int copyOf(int index) {
    return appendEntry(constantPool.get(index));
  }

  public int utf8(String text) {
    ByteArrayOutputStream info = new ByteArrayOutputStream();
    try {
      new DataOutputStream(info).writeUTF(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return constant(UTF8, new Bytes().raw(info.toByteArray()));
  }

  /** The bytes of a Utf8 constant, one character for each; empty if the index has no constant. */
  public String text(int index) {
    byte[] entry = index < constantPool.size() ? constantPool.get(index) : UNUSABLE;
    return new String(entry, StandardCharsets.ISO_8859_1).substring(Math.min(3, entry.length));
  }

  public int classInfo(String name) {
    return constant(CLASS, utf8(name));
  }

  public int nameAndType(String name, String descriptor) {
    return constant(NAME_AND_TYPE, utf8(name), utf8(descriptor));
  }

  /** A Fieldref, Methodref or InterfaceMethodref. */
  public int memberref(int tag, String owner, String name, String descriptor) {
    return constant(tag, classInfo(owner), nameAndType(name, descriptor));
  }

  /** A new attribute, to be added to one of the tables. */
  public RawAttribute attribute(String name, Bytes info) {
    return new RawAttribute(utf8(name), info.toArray());
  }

  /** The first attribute of that name in a table. */
  public RawAttribute find(List<RawAttribute> table, String name) {
    int nameIndex = utf8(name);
    return table.stream()
        .filter(attribute -> attribute.nameIndex == nameIndex)
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("no attribute " + name));
  }

  public RawMember field(String name) {
    return findMember(fields, name);
  }

  public RawMember method(String name) {
    return findMember(methods, name);
  }

  private RawMember findMember(List<RawMember> table, String name) {
    int nameIndex = utf8(name);
    return table.stream()
        .filter(member -> member.nameIndex == nameIndex)
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("no member " + name));
  }

  /** Changes the Code attribute of the first method of that name. */
  public void editCode(String methodName, Consumer<RawCode> edit) {
    RawCode.edit(find(method(methodName).attributes, "Code"), edit);
  }

  /**
   * The opcode of each instruction of each method. A {@code wide} is followed by the one it
   * modifies.
   */
  public IntStream opcodes() {
    int code = utf8("Code");
    return methods.stream()
        .flatMap(method -> method.attributes.stream())
        .filter(attribute -> attribute.nameIndex == code)
        .flatMapToInt(attribute -> new RawCode(attribute.info).streamOpcodes());
  }

  public byte[] bytes() {
    Bytes out = new Bytes().u4(magic).u2(minorVersion, majorVersion, constantPool.size());
    constantPool.forEach(out::raw);
    out.u2(accessFlags, thisClass, superClass, interfaces.size());
    interfaces.forEach(index -> out.u2(index));
    RawMember.writeTable(fields, out);
    RawMember.writeTable(methods, out);
    RawAttribute.writeTable(attributes, out);
    return out.toArray();
  }
}
