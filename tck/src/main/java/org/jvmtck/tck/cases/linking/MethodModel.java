package org.jvmtck.tck.cases.linking;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.spec.Edition.SE_8;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.*;
import static org.jvmtck.spec.clauses.InvocationClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.tck.cases.linking.Declaration.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;

/**
 * The model of method resolution (5.4.3.3, 5.4.3.4), overriding (5.4.5), selection (5.4.6) and the
 * four instructions, over hierarchies with one method. A method is known by its declarer.
 */
final class MethodModel {
  /** What an instruction cites when it finds no method to run. */
  private record Failures(Clause isStatic, Clause isAbstract, Clause conflict, Clause none) {}

  private static final Map<Integer, Failures> FAILURES =
      Map.of(
          INVOKEVIRTUAL,
          new Failures(
              INVOKEVIRTUAL_STATIC,
              INVOKEVIRTUAL_ABSTRACT,
              INVOKEVIRTUAL_CONFLICT,
              INVOKEVIRTUAL_NONE),
          INVOKEINTERFACE,
          new Failures(
              INVOKEINTERFACE_STATIC,
              INVOKEINTERFACE_ABSTRACT,
              INVOKEINTERFACE_CONFLICT,
              INVOKEINTERFACE_NONE),
          INVOKESPECIAL,
          new Failures(
              INVOKESPECIAL_STATIC,
              INVOKESPECIAL_ABSTRACT,
              INVOKESPECIAL_CONFLICT,
              INVOKESPECIAL_NONE));

  private final Call call;

  /** In SE 8, invokeinterface selects by name and descriptor alone, and never a private method. */
  private final boolean isOldInterfaceCall;

  private final List<Clause> steps = new ArrayList<>();

  private MethodModel(Call call, Edition edition) {
    this.call = call;
    this.isOldInterfaceCall = edition == SE_8 && call.opcode() == INVOKEINTERFACE;
  }

  static Prediction predictOutcome(Call call, Edition edition) {
    return new MethodModel(call, edition).predictInvocation();
  }

  private Prediction predictInvocation() {
    ModelType resolved = resolveMethod(call.named());
    if (resolved == null) {
      Clause clause = call.named().isInterface() ? INTERFACE_METHOD_NOT_FOUND : METHOD_NOT_FOUND;
      return Prediction.ofError(NoSuchMethodError.class, clause);
    }
    Access access = Access.of(call.caller(), resolved, call.named());
    if (!access.granted()) {
      return Prediction.ofError(IllegalAccessError.class, access.clause());
    }
    if (call.opcode() == INVOKESTATIC) {
      steps.add(INVOKESTATIC_RESOLVED);
      return resolved.member().hasFlags(ACC_STATIC)
          ? predictExecution(resolved)
          : predictIncompatibleChange(INVOKESTATIC_INSTANCE);
    }
    if (resolved.member().hasFlags(ACC_STATIC)) {
      return predictIncompatibleChange(getFailureClauses().isStatic());
    }
    return call.opcode() == INVOKESPECIAL ? lookUpSpecial() : selectMethod(resolved);
  }

  /** Where the text lets a JVM choose among interface methods, the choice has no effect. */
  private @Nullable ModelType resolveMethod(ModelType named) {
    boolean viaInterface = named.isInterface();
    for (ModelType type : named.listSuperclassChain()) {
      if (type.member().matches()) {
        if (!type.equals(named)) {
          steps.add(METHOD_LOOKUP_SUPERCLASS);
        } else if (named.superclass() != null || !named.interfaces().isEmpty()) {
          steps.add(viaInterface ? INTERFACE_METHOD_LOOKUP_DECLARED : METHOD_LOOKUP_DECLARED);
        }
        return type;
      }
      if (!viaInterface && type.member().equals(OVERLOAD)) {
        steps.add(METHOD_LOOKUP_DESCRIPTOR);
      }
    }
    List<ModelType> defaults = listMaximallySpecificDefaults(named);
    List<ModelType> candidates = defaults.size() == 1 ? defaults : listInheritable(named);
    if (defaults.size() == 1) {
      steps.add(
          viaInterface
              ? INTERFACE_METHOD_LOOKUP_MAXIMALLY_SPECIFIC
              : METHOD_LOOKUP_MAXIMALLY_SPECIFIC);
    } else {
      steps.add(viaInterface ? INTERFACE_METHOD_LOOKUP_ANY : METHOD_LOOKUP_ANY_INTERFACE);
    }
    for (ModelType type : named.listWithSupertypes()) {
      if (!viaInterface && type.member().hasFlags(ACC_PRIVATE | ACC_STATIC)) {
        steps.add(METHOD_LOOKUP_SKIPS);
      }
    }
    return candidates.isEmpty() ? null : candidates.get(0);
  }

  private Prediction selectMethod(ModelType resolved) {
    boolean viaInterface = call.opcode() == INVOKEINTERFACE;
    ModelType receiver = call.receiver();
    if (resolved.member().hasFlags(ACC_PRIVATE)) {
      if (isOldInterfaceCall) {
        return predictIncompatibleChange(INVOKEINTERFACE_PRIVATE_REJECTED);
      }
      steps.addAll(
          List.of(
              SELECT_PRIVATE, viaInterface ? INVOKEINTERFACE_PRIVATE : OVERRIDE_NOT_OF_PRIVATE));
      return predictExecution(resolved);
    }
    for (ModelType type : receiver.listSuperclassChain()) {
      if (!type.equals(resolved) && !type.member().equals(NONE) && !isOldInterfaceCall) {
        steps.add(getOverridingClause(type, resolved));
      }
      if (isOldInterfaceCall ? type.member().isInstanceMember() : canOverride(type, resolved)) {
        steps.add(type.equals(receiver) ? SELECT_DECLARED : SELECT_SUPERCLASS);
        steps.add(viaInterface ? INVOKEINTERFACE_SELECTS : INVOKEVIRTUAL_SELECTS);
        return viaInterface && !type.member().hasFlags(ACC_PUBLIC)
            ? Prediction.ofError(IllegalAccessError.class, INVOKEINTERFACE_NOT_PUBLIC)
            : predictExecution(type);
      }
    }
    steps.addAll(
        List.of(SELECT_DEFAULT, viaInterface ? INVOKEINTERFACE_SELECTS : INVOKEVIRTUAL_SELECTS));
    return predictDefaultMethod(receiver);
  }

  private Prediction lookUpSpecial() {
    boolean namesSuperclass = !call.named().isInterface() && !call.named().equals(call.caller());
    ModelType start = namesSuperclass ? requireNonNull(call.caller().superclass()) : call.named();
    steps.add(namesSuperclass ? INVOKESPECIAL_SUPER : INVOKESPECIAL_NAMED);
    for (ModelType type : start.listSuperclassChain()) {
      if (type.member().isInstanceMember()) {
        if (!type.equals(start)) {
          steps.add(INVOKESPECIAL_INHERITED);
        }
        return predictExecution(type);
      }
    }
    steps.add(INVOKESPECIAL_DEFAULT);
    return predictDefaultMethod(start);
  }

  private Prediction predictDefaultMethod(ModelType type) {
    List<ModelType> defaults = listMaximallySpecificDefaults(type);
    if (defaults.isEmpty()) {
      return Prediction.ofError(AbstractMethodError.class, getFailureClauses().none());
    }
    return defaults.size() == 1
        ? predictExecution(defaults.get(0))
        : predictIncompatibleChange(getFailureClauses().conflict());
  }

  private Prediction predictExecution(ModelType selected) {
    return selected.member().hasFlags(ACC_ABSTRACT)
        ? Prediction.ofError(AbstractMethodError.class, getFailureClauses().isAbstract())
        : Prediction.ofValue(selected.name(), steps);
  }

  private Failures getFailureClauses() {
    return requireNonNull(FAILURES.get(call.opcode()));
  }

  private static Prediction predictIncompatibleChange(Clause clause) {
    return Prediction.ofError(IncompatibleClassChangeError.class, clause);
  }

  static boolean canOverride(ModelType lower, ModelType upper) {
    if (!lower.member().isInstanceMember()
        || !upper.member().isInstanceMember()
        || lower.member().hasFlags(ACC_PRIVATE)
        || upper.member().hasFlags(ACC_PRIVATE)) {
      return false;
    }
    if (upper.member().hasFlags(ACC_PUBLIC | ACC_PROTECTED) || lower.sharesPackageWith(upper)) {
      return true;
    }
    List<ModelType> superclassChain = lower.listSuperclassChain();
    for (int i = 1; i < superclassChain.indexOf(upper); i++) {
      if (canOverride(lower, superclassChain.get(i))
          && canOverride(superclassChain.get(i), upper)) {
        return true;
      }
    }
    return false;
  }

  /** The clause by which the lower type's declaration does, or does not, override the upper's. */
  static Clause getOverridingClause(ModelType lower, ModelType upper) {
    if (!lower.member().matches()) {
      return OVERRIDE_DESCRIPTOR;
    }
    if (lower.member().hasFlags(ACC_STATIC | ACC_PRIVATE)) {
      return lower.member().hasFlags(ACC_STATIC) ? OVERRIDE_NOT_BY_STATIC : OVERRIDE_NOT_BY_PRIVATE;
    }
    if (upper.member().hasFlags(ACC_PRIVATE)) {
      return OVERRIDE_NOT_OF_PRIVATE;
    }
    if (upper.member().hasFlags(ACC_PUBLIC | ACC_PROTECTED)) {
      return upper.member().hasFlags(ACC_PUBLIC) ? OVERRIDE_PUBLIC : OVERRIDE_PROTECTED;
    }
    if (lower.sharesPackageWith(upper)) {
      return OVERRIDE_SAME_PACKAGE;
    }
    return canOverride(lower, upper) ? OVERRIDE_TRANSITIVE : OVERRIDE_OTHER_PACKAGE;
  }

  /** The superinterfaces whose method is neither private nor static. */
  private static List<ModelType> listInheritable(ModelType type) {
    List<ModelType> found = new ArrayList<>();
    for (ModelType other : type.listWithSupertypes()) {
      Declaration member = other.member();
      if (other.isInterface() && member.isInstanceMember() && !member.hasFlags(ACC_PRIVATE)) {
        found.add(other);
      }
    }
    found.remove(type);
    return found;
  }

  private static List<ModelType> listMaximallySpecificDefaults(ModelType type) {
    List<ModelType> candidates = listInheritable(type);
    List<ModelType> defaults = new ArrayList<>(candidates);
    for (ModelType candidate : candidates) {
      defaults.removeAll(listInheritable(candidate));
    }
    defaults.removeIf(candidate -> candidate.member().hasFlags(ACC_ABSTRACT));
    return defaults;
  }
}
