package org.jvmtck.verifier.link;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.jvmtck.spec.Opcode.ANEWARRAY;
import static org.jvmtck.spec.Opcode.CHECKCAST;
import static org.jvmtck.spec.Opcode.GETFIELD;
import static org.jvmtck.spec.Opcode.GETSTATIC;
import static org.jvmtck.spec.Opcode.INSTANCEOF;
import static org.jvmtck.spec.Opcode.INVOKEINTERFACE;
import static org.jvmtck.spec.Opcode.INVOKESPECIAL;
import static org.jvmtck.spec.Opcode.INVOKESTATIC;
import static org.jvmtck.spec.Opcode.INVOKEVIRTUAL;
import static org.jvmtck.spec.Opcode.LDC;
import static org.jvmtck.spec.Opcode.LDC2_W;
import static org.jvmtck.spec.Opcode.MULTIANEWARRAY;
import static org.jvmtck.spec.Opcode.NEW;
import static org.jvmtck.spec.Opcode.PUTFIELD;
import static org.jvmtck.spec.Opcode.PUTSTATIC;
import static org.jvmtck.spec.clauses.FieldAccessClauses.GETFIELD_STATIC;
import static org.jvmtck.spec.clauses.FieldAccessClauses.GETSTATIC_INSTANCE;
import static org.jvmtck.spec.clauses.FieldAccessClauses.PUTFIELD_FINAL_OTHER_CLASS;
import static org.jvmtck.spec.clauses.FieldAccessClauses.PUTFIELD_FINAL_OUTSIDE_INIT;
import static org.jvmtck.spec.clauses.FieldAccessClauses.PUTFIELD_STATIC;
import static org.jvmtck.spec.clauses.FieldAccessClauses.PUTSTATIC_FINAL_OTHER_CLASS;
import static org.jvmtck.spec.clauses.FieldAccessClauses.PUTSTATIC_FINAL_OUTSIDE_CLINIT;
import static org.jvmtck.spec.clauses.FieldAccessClauses.PUTSTATIC_INSTANCE;
import static org.jvmtck.spec.clauses.InstanceCreationClauses.NEW_ABSTRACT;
import static org.jvmtck.spec.clauses.InstanceCreationClauses.NEW_INTERFACE;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEINTERFACE_PRIVATE_REJECTED;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEINTERFACE_STATIC;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKESPECIAL_ABSTRACT;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKESPECIAL_CONFLICT;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKESPECIAL_INHERITED_CONSTRUCTOR;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKESPECIAL_NONE;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKESPECIAL_STATIC;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKESTATIC_INSTANCE;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEVIRTUAL_STATIC;

import java.util.function.Consumer;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.Code;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.verifier.classfile.ExceptionHandler;
import org.jvmtck.verifier.classfile.Member;
import org.jvmtck.verifier.code.MethodCode;
import org.jvmtck.verifier.resolution.RuntimeMember;
import org.jvmtck.verifier.resolution.SelectionRules;
import org.jvmtck.verifier.verdict.JavaError;
import org.jvmtck.verifier.verdict.Rules;
import org.jvmtck.verifier.verdict.Verdict;

/**
 * Checks the instructions of one verified class for their linking exceptions (JVMS 6.5), and
 * reports what they use. Not thread-safe.
 */
final class InstructionLinker {
  /** Compilers rely on writing their own final fields anywhere, up to this version. */
  private static final int LAST_VERSION_WITH_LOOSE_FINALS = 52;

  /** Receives the results for the instruction at {@code pc} of a method. */
  interface Listener {
    void onUsage(int pc, Usage usage);

    void onError(int pc, LinkException error);
  }

  final ClassFile file;
  final Verdict verdict;
  private final LinkClass current;
  private final ConstantPool pool;
  private final Rules rules;
  private final ConstantResolver constants;
  private final LoadableConstants loadableConstants;
  private final MissingInterfaces missingInterfaces;

  InstructionLinker(LinkClass current, VerifiedClass verified, Rules rules) {
    this.current = current;
    this.file = verified.file();
    this.verdict = verified.verdict();
    this.pool = file.getConstantPool();
    this.rules = rules;
    this.constants = new ConstantResolver(current, pool, rules);
    this.loadableConstants = new LoadableConstants(file, constants, current);
    this.missingInterfaces = new MissingInterfaces(current, verified.interfaceUses());
  }

  void linkMethod(Member method, Listener listener) {
    Code attribute = method.getCode();
    if (attribute == null) {
      return;
    }
    MethodCode code = new MethodCode(method, attribute);
    for (int pc = 0; pc < attribute.getCodeLength(); pc = code.getNextOffset(pc)) {
      int opcode = code.readU1(pc);
      if (hasConstantOperand(opcode)) {
        int offset = pc;
        int index = opcode == LDC ? code.readU1(pc + 1) : code.readU2(pc + 1);
        try {
          linkInstruction(method, opcode, index, usage -> listener.onUsage(offset, usage));
        } catch (LinkException e) {
          listener.onError(pc, e);
        }
      }
    }
    missingInterfaces.checkMethod(code, attribute, listener);
    for (ExceptionHandler handler : attribute.getHandlers()) {
      try {
        if (handler.catchType() != 0) {
          constants.resolveClass(handler.catchType());
        }
      } catch (LinkException e) {
        listener.onError(handler.handlerPc(), e);
      }
    }
  }

  private static boolean hasConstantOperand(int opcode) {
    return (opcode >= GETSTATIC && opcode <= NEW)
        || (opcode >= LDC && opcode <= LDC2_W)
        || opcode == ANEWARRAY
        || opcode == CHECKCAST
        || opcode == INSTANCEOF
        || opcode == MULTIANEWARRAY;
  }

  private void linkInstruction(Member method, int opcode, int index, Consumer<Usage> usages) {
    switch (opcode) {
      case GETFIELD -> linkField(index, false, GETFIELD_STATIC, usages);
      case GETSTATIC -> linkField(index, true, GETSTATIC_INSTANCE, usages);
      case PUTFIELD -> checkFinalStore(linkField(index, false, PUTFIELD_STATIC, usages), method);
      case PUTSTATIC -> checkFinalStore(linkField(index, true, PUTSTATIC_INSTANCE, usages), method);
      case INVOKESTATIC -> invokestatic(index, usages);
      case INVOKESPECIAL -> invokespecial(index, usages);
      case INVOKEVIRTUAL -> linkDispatch(index, INVOKEVIRTUAL_STATIC, usages);
      case INVOKEINTERFACE -> invokeinterface(index, usages);
      case NEW -> linkNew(constants.resolveClass(index), usages);
      default -> loadableConstants.resolve(index, usages);
    }
  }

  private LinkMember resolveMember(int index, boolean expectsStatic, Clause mismatchClause) {
    LinkMember member = constants.resolveMember(index);
    if (member.isStatic() != expectsStatic) {
      throw LinkException.of(
          JavaError.INCOMPATIBLE_CLASS_CHANGE,
          mismatchClause,
          member,
          expectsStatic
              ? "is not static, but is used as a static member"
              : "is static, but is used as an instance member");
    }
    return member;
  }

  private LinkMember linkField(
      int index, boolean expectsStatic, Clause mismatchClause, Consumer<Usage> usages) {
    LinkMember field = resolveMember(index, expectsStatic, mismatchClause);
    usages.accept(
        Usage.of(expectsStatic ? Usage.Kind.INITIALIZE : Usage.Kind.LOAD, field.getOwner()));
    return field;
  }

  private void checkFinalStore(LinkMember field, Member method) {
    if (!field.isFinal()) {
      return;
    }
    boolean isStatic = field.isStatic();
    if (!field.getOwner().equals(current)) {
      throw LinkException.of(
          JavaError.ILLEGAL_ACCESS,
          isStatic ? PUTSTATIC_FINAL_OTHER_CLASS : PUTFIELD_FINAL_OTHER_CLASS,
          field,
          "is final, but another class assigns to it");
    }
    String initializer = isStatic ? "<clinit>" : "<init>";
    if (!method.getName().equals(initializer)
        && file.getMajorVersion() > LAST_VERSION_WITH_LOOSE_FINALS) {
      throw LinkException.of(
          JavaError.ILLEGAL_ACCESS,
          isStatic ? PUTSTATIC_FINAL_OUTSIDE_CLINIT : PUTFIELD_FINAL_OUTSIDE_INIT,
          field,
          "is final, but is assigned outside " + initializer);
    }
  }

  private void invokestatic(int index, Consumer<Usage> usages) {
    usages.accept(Usage.ofInvocation(resolveMember(index, true, INVOKESTATIC_INSTANCE)));
  }

  private void invokespecial(int index, Consumer<Usage> usages) {
    LinkMember resolved = resolveMember(index, false, INVOKESPECIAL_STATIC);
    LinkClass referenced = constants.resolveReferencedClass(index);
    if (resolved.getName().equals("<init>")) {
      if (!resolved.getOwner().equals(referenced)) {
        throw constants.createMissingMemberError(
            JavaError.NO_SUCH_METHOD, INVOKESPECIAL_INHERITED_CONSTRUCTOR, index);
      }
      usages.accept(Usage.ofInvocation(resolved));
      return;
    }
    boolean namesSuperclass = !referenced.isInterface() && !referenced.equals(current);
    LinkClass start =
        namesSuperclass ? requireNonNullElse(current.getSuperclass(), referenced) : referenced;
    RuntimeMember selected = SelectionRules.selectSpecial(start, resolved);
    LinkException error =
        LinkErrors.checkSelected(
            selected,
            start,
            resolved,
            INVOKESPECIAL_ABSTRACT,
            INVOKESPECIAL_NONE,
            INVOKESPECIAL_CONFLICT);
    if (error != null) {
      throw error;
    }
    usages.accept(Usage.ofInvocation((LinkMember) requireNonNull(selected)));
  }

  private void invokeinterface(int index, Consumer<Usage> usages) {
    LinkMember resolved = linkDispatch(index, INVOKEINTERFACE_STATIC, usages);
    if (resolved.isPrivate() && INVOKEINTERFACE_PRIVATE_REJECTED.holdsFor(rules.edition())) {
      throw LinkException.of(
          JavaError.INCOMPATIBLE_CLASS_CHANGE,
          INVOKEINTERFACE_PRIVATE_REJECTED,
          resolved,
          "is private");
    }
  }

  private LinkMember linkDispatch(int index, Clause staticClause, Consumer<Usage> usages) {
    LinkMember resolved = resolveMember(index, false, staticClause);
    usages.accept(
        new Usage(Usage.Kind.DISPATCH, constants.resolveReferencedClass(index), resolved));
    return resolved;
  }

  private static void linkNew(LinkClass type, Consumer<Usage> usages) {
    if (!type.isInstantiable()) {
      throw LinkException.of(
          JavaError.INSTANTIATION,
          type.isInterface() ? NEW_INTERFACE : NEW_ABSTRACT,
          type,
          type.isInterface() ? "is an interface" : "is abstract");
    }
    usages.accept(Usage.of(Usage.Kind.INSTANTIATE, type));
  }
}
