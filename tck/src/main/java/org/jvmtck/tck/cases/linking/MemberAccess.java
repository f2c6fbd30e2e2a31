package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.FieldAccessClauses.*;
import static org.jvmtck.spec.clauses.InvocationClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.H_GETFIELD;
import static org.objectweb.asm.Opcodes.H_GETSTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.H_INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.H_PUTFIELD;
import static org.objectweb.asm.Opcodes.H_PUTSTATIC;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;

/** One way to use a field or method, for tables that try a rule with every instruction. */
record MemberAccess(
    String label, int opcode, String name, String descriptor, boolean viaInterface) {
  static final MemberAccess GET_FIELD = new MemberAccess("getfield", GETFIELD, "x", "I", false);
  static final MemberAccess PUT_FIELD = new MemberAccess("putfield", PUTFIELD, "x", "I", false);
  static final MemberAccess GET_STATIC = new MemberAccess("getstatic", GETSTATIC, "x", "I", false);
  static final MemberAccess PUT_STATIC = new MemberAccess("putstatic", PUTSTATIC, "x", "I", false);
  static final MemberAccess CALL_VIRTUAL =
      new MemberAccess("invokevirtual", INVOKEVIRTUAL, "x", "()V", false);
  static final MemberAccess CALL_STATIC =
      new MemberAccess("invokestatic", INVOKESTATIC, "x", "()V", false);
  static final MemberAccess CALL_SPECIAL =
      new MemberAccess("invokespecial", INVOKESPECIAL, "x", "()V", false);
  static final MemberAccess CALL_INTERFACE =
      new MemberAccess("invokeinterface", INVOKEINTERFACE, "x", "()V", true);
  static final MemberAccess CALL_INTERFACE_STATIC =
      new MemberAccess("invokestatic on an interface", INVOKESTATIC, "x", "()V", true);

  /** Its parameter tells it from the public constructor that most classes here have. */
  static final MemberAccess CONSTRUCT =
      new MemberAccess("constructor", INVOKESPECIAL, "<init>", "(I)V", false);

  /** The uses of a class's members that need no relation between user and declarer. */
  static final List<MemberAccess> CLASS_USES =
      List.of(GET_FIELD, PUT_FIELD, GET_STATIC, PUT_STATIC, CALL_VIRTUAL, CALL_STATIC);

  /** Those, a constructor's and an interface's. */
  static final List<MemberAccess> ALL_USES =
      Stream.concat(
              CLASS_USES.stream(), Stream.of(CONSTRUCT, CALL_INTERFACE, CALL_INTERFACE_STATIC))
          .toList();

  static MemberAccess of(int opcode) {
    return CLASS_USES.stream().filter(use -> use.opcode == opcode).findFirst().orElseThrow();
  }

  MemberAccess withDescriptor(String other) {
    return new MemberAccess(label, opcode, name, other, viaInterface);
  }

  /** The same use of a member whose type, or first parameter, is this one. */
  MemberAccess withTypeInDescriptor(String type) {
    return withDescriptor(isField() ? type : "(" + type + ")V");
  }

  boolean isField() {
    return opcode <= PUTFIELD;
  }

  boolean isStatic() {
    return opcode == GETSTATIC || opcode == PUTSTATIC || opcode == INVOKESTATIC;
  }

  boolean isConstructor() {
    return name.equals("<init>");
  }

  /** The clause that refuses a static member to an instance use, or the reverse. */
  Clause getKindMismatchClause() {
    return switch (opcode) {
      case GETFIELD -> GETFIELD_STATIC;
      case PUTFIELD -> PUTFIELD_STATIC;
      case GETSTATIC -> GETSTATIC_INSTANCE;
      case PUTSTATIC -> PUTSTATIC_INSTANCE;
      case INVOKEVIRTUAL -> INVOKEVIRTUAL_STATIC;
      case INVOKESPECIAL -> INVOKESPECIAL_STATIC;
      case INVOKEINTERFACE -> INVOKEINTERFACE_STATIC;
      default -> INVOKESTATIC_INSTANCE;
    };
  }

  /** The one of three that belongs to a field, a method or an interface method. */
  <T> T selectByKind(T ofField, T ofMethod, T ofInterfaceMethod) {
    if (isField()) {
      return ofField;
    }
    return viaInterface ? ofInterfaceMethod : ofMethod;
  }

  /** An interface, or a class with a public constructor, whichever this use can name. */
  ClassBuilder buildOwnerClass(String className) {
    return viaInterface ? interfaceFile(className) : classFile(className).constructor();
  }

  /** A class with a public constructor that extends or implements such an owner. */
  ClassBuilder buildSubtypeClass(String className, String owner) {
    ClassBuilder type = classFile(className);
    return (viaInterface ? type.implementing(owner) : type.extending(owner)).constructor();
  }

  /** Adds a member that suits this use. A method does nothing; a constructor suits a root class. */
  ClassBuilder declareMember(ClassBuilder type, int access) {
    return declareMemberWith(type, access | (isStatic() ? ACC_STATIC : 0));
  }

  ClassBuilder declareMemberWith(ClassBuilder type, int flags) {
    if (isField()) {
      return type.field(flags, name, descriptor);
    }
    if ((flags & (ACC_NATIVE | ACC_ABSTRACT)) != 0) {
      return type.method(flags, name, descriptor);
    }
    return type.method(
        flags,
        name,
        descriptor,
        code -> {
          if (isConstructor()) {
            code.op(ALOAD_0).invoke(INVOKESPECIAL, OBJECT, "<init>", "()V");
          }
          Type result = Type.getReturnType(descriptor);
          code.then(result.getSize() == 0 ? doNothing() : pushDefaultValue(result))
              .op(result.getOpcode(IRETURN));
        });
  }

  /** Uses the member with zeros for operands, and leaves the stack empty. */
  Consumer<Code> accessMember(String named, Consumer<Code> receiver) {
    return code -> {
      if (isConstructor()) {
        code.type(NEW, named);
      } else if (!isStatic()) {
        code.then(receiver);
      }
      boolean reads = opcode == GETFIELD || opcode == GETSTATIC;
      if (!isField()) {
        code.then(pushDefaultArguments(descriptor));
        code.invoke(opcode, named, name, descriptor, viaInterface);
      } else {
        code.then(reads ? doNothing() : pushDefaultValue(Type.getType(descriptor)))
            .field(opcode, named, name, descriptor);
      }
      if (reads || (!isField() && !descriptor.endsWith("V"))) {
        code.op(POP);
      }
    };
  }

  /** The method handle whose bytecode behavior is this use. */
  Handle createHandle(String named) {
    int kind =
        switch (opcode) {
          case GETFIELD -> H_GETFIELD;
          case PUTFIELD -> H_PUTFIELD;
          case GETSTATIC -> H_GETSTATIC;
          case PUTSTATIC -> H_PUTSTATIC;
          case INVOKEVIRTUAL -> H_INVOKEVIRTUAL;
          case INVOKESTATIC -> H_INVOKESTATIC;
          case INVOKEINTERFACE -> H_INVOKEINTERFACE;
          default -> isConstructor() ? H_NEWINVOKESPECIAL : H_INVOKESPECIAL;
        };
    return new Handle(kind, named, name, descriptor, viaInterface);
  }

  /** Resolves that handle and drops it. */
  Consumer<Code> resolveHandle(String named) {
    return code -> code.ldc(createHandle(named)).op(POP);
  }

  @Override
  public String toString() {
    return label;
  }

  Clause selectByOpcode(Clause virtual, Clause ofInterface, Clause special, Clause ofStatic) {
    return switch (opcode) {
      case INVOKEVIRTUAL -> virtual;
      case INVOKEINTERFACE -> ofInterface;
      case INVOKESPECIAL -> special;
      default -> ofStatic;
    };
  }
}
