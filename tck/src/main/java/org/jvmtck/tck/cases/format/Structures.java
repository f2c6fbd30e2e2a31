package org.jvmtck.tck.cases.format;

import static org.jvmtck.spec.Opcode.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;

import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.RawAttribute;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.generators.dsl.RawMember;

/** Well-formed structures to add to a class. */
final class Structures {
  /**
   * The length of {@link #createCodeAttribute}'s code, whose instructions start at 0, 3, 4 and 5.
   */
  static final int CODE_LENGTH = 6;

  private Structures() {}

  static Bytes encodeU2(int... items) {
    return new Bytes().u2(items);
  }

  static RawMember addField(RawClass raw, int flags, String name, String descriptor) {
    RawMember field = new RawMember(flags, raw.utf8(name), raw.utf8(descriptor));
    raw.fields.add(field);
    return field;
  }

  /** It has code unless it is abstract or native: a throw, which suits every descriptor. */
  static RawMember addMethod(RawClass raw, int flags, String name, String descriptor) {
    RawMember method = new RawMember(flags, raw.utf8(name), raw.utf8(descriptor));
    if ((flags & (ACC_ABSTRACT | ACC_NATIVE)) == 0) {
      method.attributes.add(createCodeAttribute(raw, 300));
    }
    raw.methods.add(method);
    return method;
  }

  static RawAttribute createCodeAttribute(RawClass raw, int maxLocals) {
    return raw.attribute(
        "Code",
        encodeU2(1, maxLocals).u4(CODE_LENGTH).u1(SIPUSH, 0, 0, POP, ACONST_NULL, ATHROW).u2(0, 0));
  }

  /** A handle to a method of a class that does not exist, and that no case resolves. */
  static int addMethodHandle(RawClass raw, int kind, int reference) {
    return raw.constant(RawClass.METHOD_HANDLE, new Bytes().u1(kind).u2(reference));
  }

  /** Adds a BootstrapMethods attribute with one entry. */
  static void addBootstrapMethod(RawClass raw, int... arguments) {
    int handle = ConstantKind.METHOD_HANDLE.addSample(raw);
    raw.attributes.add(
        raw.attribute("BootstrapMethods", encodeU2(1, handle, arguments.length).u2(arguments)));
  }

  /** Adds a Dynamic or InvokeDynamic constant and its bootstrap method. */
  static void addDynamic(RawClass raw, int tag, int nameAndType) {
    addBootstrapMethod(raw);
    raw.constant(tag, 0, nameAndType);
  }
}
