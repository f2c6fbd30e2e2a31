package org.jvmtck.verifier.link;

import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.NEST_HOST_INVALID;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.HANDLE_PUT_FIELD;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.HANDLE_PUT_STATIC;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.HANDLE_VARARGS_WITHOUT_ARRAY;
import static org.jvmtck.spec.clauses.ResolutionClauses.FIELD_NOT_FOUND;
import static org.jvmtck.spec.clauses.ResolutionClauses.INTERFACE_METHOD_NOT_FOUND;
import static org.jvmtck.spec.clauses.ResolutionClauses.INTERFACE_METHOD_OF_CLASS;
import static org.jvmtck.spec.clauses.ResolutionClauses.METHOD_NOT_FOUND;
import static org.jvmtck.spec.clauses.ResolutionClauses.METHOD_OF_INTERFACE;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_VARARGS;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_CLASS;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_FIELDREF;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_INTERFACE_METHODREF;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_METHOD_HANDLE;
import static org.jvmtck.verifier.classfile.ReferenceKind.REF_PUT_FIELD;
import static org.jvmtck.verifier.classfile.ReferenceKind.REF_PUT_STATIC;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.verifier.classfile.ReferenceKind;
import org.jvmtck.verifier.resolution.AccessRules;
import org.jvmtck.verifier.resolution.MemberLookup;
import org.jvmtck.verifier.resolution.RuntimeMember;
import org.jvmtck.verifier.verdict.JavaError;
import org.jvmtck.verifier.verdict.Rules;

/**
 * Resolves the symbolic references of one class (JVMS 5.4.3). Each keeps its result or its {@link
 * LinkException}. Not thread-safe.
 */
final class ConstantResolver {
  private final LinkClass current;
  private final ConstantPool pool;
  private final Rules rules;
  private final @Nullable Object[] results;

  /** Why a nest host was invalid during the current access check, if one was. */
  private @Nullable LinkException nestHostError;

  ConstantResolver(LinkClass current, ConstantPool pool, Rules rules) {
    this.current = current;
    this.pool = pool;
    this.rules = rules;
    this.results = new Object[pool.getCount()];
  }

  /** Resolves the Class constant at {@code index}. */
  LinkClass resolveClass(int index) {
    return (LinkClass) resolve(index);
  }

  /** Resolves the class that the field or method reference at {@code index} names. */
  LinkClass resolveReferencedClass(int index) {
    return resolveClass(pool.getClassIndex(index));
  }

  /** Resolves the field, method or method handle constant at {@code index}. */
  LinkMember resolveMember(int index) {
    return (LinkMember) resolve(index);
  }

  private Object resolve(int index) {
    Object result = results[index];
    if (result == null) {
      try {
        result =
            switch (pool.getTag(index)) {
              case CONSTANT_CLASS -> resolveClassName(pool.getClassName(index));
              case CONSTANT_FIELDREF -> resolveField(index);
              case CONSTANT_METHOD_HANDLE -> resolveHandle(index);
              default -> resolveMethod(index);
            };
      } catch (LinkException e) {
        result = e;
      }
      results[index] = result;
    }
    if (result instanceof LinkException failure) {
      throw failure;
    }
    return result;
  }

  /** 5.4.3.1. */
  LinkClass resolveClassName(String name) {
    if (name.startsWith("[")) {
      resolveDescriptor(name);
      return current.loader.createArrayClass(name);
    }
    LinkClass type = name.equals(current.name) ? current : current.loader.loadClass(name);
    Clause violation = AccessRules.checkClassAccess(type, current);
    if (violation != null) {
      throw LinkErrors.createClassAccessError(violation, type, current);
    }
    return type;
  }

  /** Resolves each class in a field or method {@code descriptor}, in order (5.4.3.5). */
  void resolveDescriptor(String descriptor) {
    int start = descriptor.indexOf('L');
    while (start >= 0) {
      int end = descriptor.indexOf(';', start);
      resolveClassName(descriptor.substring(start + 1, end));
      start = descriptor.indexOf('L', end);
    }
  }

  /** 5.4.3.2. */
  private LinkMember resolveField(int index) {
    LinkClass referenced = resolveReferencedClass(index);
    RuntimeMember field =
        MemberLookup.findField(
            referenced, pool.getReferenceName(index), pool.getReferenceDescriptor(index));
    if (field == null) {
      throw createMissingMemberError(JavaError.NO_SUCH_FIELD, FIELD_NOT_FOUND, index);
    }
    return checkAccess((LinkMember) field, referenced);
  }

  /** 5.4.3.3 and 5.4.3.4. */
  private LinkMember resolveMethod(int index) {
    LinkClass referenced = resolveReferencedClass(index);
    boolean expectsInterface = pool.getTag(index) == CONSTANT_INTERFACE_METHODREF;
    if (referenced.isInterface() != expectsInterface) {
      throw LinkException.of(
          JavaError.INCOMPATIBLE_CLASS_CHANGE,
          expectsInterface ? INTERFACE_METHOD_OF_CLASS : METHOD_OF_INTERFACE,
          referenced,
          expectsInterface
              ? "is a class, but an InterfaceMethodref names it"
              : "is an interface, but a Methodref names it");
    }
    String descriptor = pool.getReferenceDescriptor(index);
    LinkMember method =
        (LinkMember) MemberLookup.findMethod(referenced, pool.getReferenceName(index), descriptor);
    if (method == null) {
      throw createMissingMemberError(
          JavaError.NO_SUCH_METHOD,
          expectsInterface ? INTERFACE_METHOD_NOT_FOUND : METHOD_NOT_FOUND,
          index);
    }
    if (method.getOwner().isSignaturePolymorphic(method)) {
      resolveDescriptor(descriptor);
    }
    return checkAccess(method, referenced);
  }

  /** The error for the reference at {@code index}, whose class has no such member. */
  LinkException createMissingMemberError(JavaError error, Clause clause, int index) {
    LinkClass referenced = resolveReferencedClass(index);
    String target =
        LinkMember.format(
            referenced.name, pool.getReferenceName(index), pool.getReferenceDescriptor(index));
    return LinkException.of(error, clause, target, referenced, "is not found");
  }

  /** 5.4.4. */
  private LinkMember checkAccess(LinkMember member, LinkClass referenced) {
    nestHostError = null;
    Clause violation =
        AccessRules.checkMemberAccess(
            member,
            referenced,
            current,
            () -> getNestHostName(current).equals(getNestHostName(member.getOwner())));
    if (violation != null) {
      throw member.isPrivate() && nestHostError != null && nestHostError.missingClass != null
          ? LinkErrors.createNestHostError(member, nestHostError)
          : LinkErrors.createMemberAccessError(violation, member);
    }
    return member;
  }

  /** A class whose NestHost is invalid is its own host, except in SE 11, where that is an error. */
  private String getNestHostName(LinkClass member) {
    if (member.nestHostName == null) {
      return member.name;
    }
    try {
      LinkClass host =
          member.nestHostName.equals(current.name)
              ? current
              : member.loader.loadClass(member.nestHostName);
      if (host.isInRunTimePackageOf(member) && host.nestMemberNames.contains(member.name)) {
        return host.name;
      }
      throw LinkException.of(
          JavaError.INCOMPATIBLE_CLASS_CHANGE,
          NEST_HOST_INVALID,
          member,
          "is not a nest member of " + host.name);
    } catch (LinkException e) {
      if (NEST_HOST_INVALID.holdsFor(rules.edition())) {
        throw e;
      }
      nestHostError = e;
      return member.name;
    }
  }

  /** 5.4.3.5. */
  private LinkMember resolveHandle(int index) {
    int kind = pool.getReferenceKind(index);
    int reference = pool.getReferenceIndex(index);
    LinkMember member = resolveMember(reference);
    Clause violation =
        AccessRules.checkHandleAccess(
            kind, member, resolveReferencedClass(reference), current, rules);
    if (violation == null
        && member.isFinal()
        && (kind == REF_PUT_FIELD || kind == REF_PUT_STATIC)) {
      violation = kind == REF_PUT_FIELD ? HANDLE_PUT_FIELD : HANDLE_PUT_STATIC;
    }
    if (violation != null) {
      throw LinkException.of(
          JavaError.ILLEGAL_ACCESS,
          violation,
          member,
          "cannot be the target of a " + ReferenceKind.getName(kind) + " handle here");
    }
    String descriptor = pool.getReferenceDescriptor(reference);
    resolveDescriptor(descriptor);
    if (member.isMethod() && member.hasAnyFlag(ACC_VARARGS) && !endsWithArrayParameter(member)) {
      throw LinkException.of(
          JavaError.INCOMPATIBLE_CLASS_CHANGE,
          HANDLE_VARARGS_WITHOUT_ARRAY,
          member,
          "has ACC_VARARGS, but no final array parameter");
    }
    return member;
  }

  private static boolean endsWithArrayParameter(LinkMember method) {
    List<String> parameters = listParameters(method.getDescriptor());
    return !parameters.isEmpty() && parameters.getLast().startsWith("[");
  }

  /** The field descriptors of the parameters in a valid method {@code descriptor}. */
  static List<String> listParameters(String descriptor) {
    List<String> parameters = new ArrayList<>();
    for (int start = 1, end; descriptor.charAt(start) != ')'; start = end + 1) {
      end = start;
      while (descriptor.charAt(end) == '[') {
        end++;
      }
      end = descriptor.charAt(end) == 'L' ? descriptor.indexOf(';', end) : end;
      parameters.add(descriptor.substring(start, end + 1));
    }
    return parameters;
  }
}
