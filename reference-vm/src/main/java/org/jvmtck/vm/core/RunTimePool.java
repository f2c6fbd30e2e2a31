package org.jvmtck.vm.core;

import static org.jvmtck.spec.clauses.ResolutionClauses.RESOLUTION_CONSTANT_FAILURE;
import static org.jvmtck.spec.clauses.ResolutionClauses.RESOLUTION_FAILURE_REMEMBERED;
import static org.jvmtck.spec.clauses.ResolutionClauses.RESOLUTION_PER_CLASS;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_CLASS;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_DOUBLE;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_DYNAMIC;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_FIELDREF;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_FLOAT;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_INTEGER;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_INTERFACE_METHODREF;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_LONG;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_METHODREF;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_METHOD_HANDLE;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_METHOD_TYPE;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_STRING;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.BootstrapMethod;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.verifier.verdict.Dialect;
import org.jvmtck.verifier.verdict.Rules;

/**
 * The run-time constant pool of a class or interface (5.1). Each symbolic reference is resolved
 * when first used, and keeps its result or its error (5.4.3).
 */
final class RunTimePool {
  /** The entry for a failed resolution. */
  record Failure(GuestObject error) {}

  /** The entry for a dynamically-computed null. */
  private static final Object NULL = new Object();

  final GuestClass owner;
  final ClassFile file;
  final ConstantPool constants;

  /** The edition and dialect that apply to the owner. */
  final Rules rules;

  final @Nullable Object[] entries;

  /** The results of linking the call sites of the owner's methods, for the collector. */
  final List<Object> callSites = new ArrayList<>();

  private @Nullable List<BootstrapMethod> bootstrapMethods;

  RunTimePool(GuestClass owner, ClassFile file, Rules rules) {
    this.owner = owner;
    this.file = file;
    this.constants = file.getConstantPool();
    this.rules = rules;
    this.entries = new Object[constants.getCount()];
    entries[file.getThisClass()] = owner; // A hidden class could not be found by its name.
  }

  /** Whether a clause is part of the edition that applies to the owner. */
  boolean isApplicable(Clause clause) {
    return clause.holdsFor(rules.edition());
  }

  BootstrapMethod getBootstrapMethod(int index) {
    if (bootstrapMethods == null) {
      bootstrapMethods = file.getBootstrapMethods();
    }
    return bootstrapMethods.get(constants.getBootstrapMethodIndex(index));
  }

  /** Keeps what a call site refers to reachable for as long as the owner is. */
  <T> T retainCallSite(T linkResult) {
    callSites.add(linkResult);
    return linkResult;
  }

  GuestClass resolveClass(GuestThread thread, int index) {
    return (GuestClass) resolveEntry(thread, index);
  }

  /** Resolves a class for an instruction, whose clause says that it throws any resolution error. */
  GuestClass resolveClass(GuestThread thread, int index, Clause instructionClause) {
    try {
      return resolveClass(thread, index);
    } catch (GuestException e) {
      throw e.citeClause(thread, instructionClause);
    }
  }

  /** The class that a field or method reference names. */
  GuestClass resolveReferencedClass(GuestThread thread, int index) {
    return resolveClass(thread, constants.getClassIndex(index));
  }

  GuestMember resolveMember(GuestThread thread, int index) {
    return (GuestMember) resolveEntry(thread, index);
  }

  /** The host value of a loadable constant. */
  @Nullable Object resolveConstant(GuestThread thread, int index) {
    Object entry = resolveEntry(thread, index);
    return entry instanceof GuestClass type ? type.getMirror() : entry == NULL ? null : entry;
  }

  private Object resolveEntry(GuestThread thread, int index) {
    Object entry = entries[index];
    boolean isDynamic = constants.getTag(index) == CONSTANT_DYNAMIC;
    if (entry == null) {
      GuestException failure = null;
      try {
        entry = computeEntry(thread, index);
      } catch (GuestException e) {
        entry = createFailure(thread, e, isDynamic);
        failure = e;
      }
      // Resolution runs guest code, so another attempt may have finished first. Its result is used.
      if (entries[index] == null) {
        entries[index] = entry;
        if (failure != null) {
          throw failure.citeClause(thread, RESOLUTION_PER_CLASS);
        }
      }
      entry = entries[index];
    }
    if (entry instanceof Failure failure) {
      throw GuestException.of(failure.error())
          .citeClause(
              thread, isDynamic ? RESOLUTION_CONSTANT_FAILURE : RESOLUTION_FAILURE_REMEMBERED);
    }
    return entry;
  }

  /**
   * Creates the entry for a failed resolution, or rethrows an exception that is not recorded, such
   * as a loader's own. HotSpot records only the linkage errors of a bootstrap method.
   */
  Failure createFailure(GuestThread thread, GuestException e, boolean isDynamic) {
    boolean recordsAnyError = isDynamic && rules.dialect() != Dialect.HOTSPOT;
    if (!e.isInstanceOf(thread, recordsAnyError ? Errors.ERROR : Errors.LINKAGE)) {
      throw e;
    }
    return new Failure(e.getThrowable(thread));
  }

  private Object computeEntry(GuestThread thread, int index) {
    thread.machine.observer.recordSection(owner.loader, "5.4.3");
    return switch (constants.getTag(index)) {
      case CONSTANT_INTEGER -> (Object) constants.getInt(index);
      case CONSTANT_FLOAT -> (Object) constants.getFloat(index);
      case CONSTANT_LONG -> (Object) constants.getLong(index);
      case CONSTANT_DOUBLE -> (Object) constants.getDouble(index);
      case CONSTANT_STRING -> thread.machine.internString(constants.getText(index));
      case CONSTANT_CLASS -> Resolution.resolveClass(thread, owner, constants.getClassName(index));
      case CONSTANT_FIELDREF -> Resolution.resolveField(thread, this, index);
      case CONSTANT_METHODREF -> Resolution.resolveMethod(thread, this, index);
      case CONSTANT_INTERFACE_METHODREF -> Resolution.resolveInterfaceMethod(thread, this, index);
      case CONSTANT_METHOD_TYPE ->
          HandleResolution.resolveMethodType(thread, owner, constants.getText(index));
      case CONSTANT_METHOD_HANDLE -> HandleResolution.resolveMethodHandle(thread, this, index);
      case CONSTANT_DYNAMIC ->
          Objects.requireNonNullElse(DynamicResolution.resolveConstant(thread, this, index), NULL);
      default -> throw new IllegalArgumentException("cannot resolve #" + index + " of " + owner);
    };
  }
}
