package org.jvmtck.verifier;

import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.ACCESS_PACKAGE_CLASS;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.VERIFY_FINAL_METHOD;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.VERIFY_FINAL_SUPERCLASS;
import static org.jvmtck.verifier.classfile.AccessFlags.*;
import static org.jvmtck.verifier.verdict.CodeDeviation.INTERFACE_OVERRIDES_FINAL_METHODS;
import static org.jvmtck.verifier.verdict.CodeDeviation.STATIC_FINAL_METHOD_IS_OVERRIDDEN;
import static org.jvmtck.verifier.verdict.JavaError.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.Member;
import org.jvmtck.verifier.hierarchy.HierarchyView;
import org.jvmtck.verifier.hierarchy.LoadedClass;
import org.jvmtck.verifier.verdict.JavaError;
import org.jvmtck.verifier.verdict.Rejection;
import org.jvmtck.verifier.verdict.Rules;

/**
 * The checks on a class's supertypes during derivation (JVMS 5.3.5), except those that depend on
 * its loader and module, which a class file does not record.
 */
final class SupertypeChecks {
  private final ClassFile file;
  private final HierarchyView hierarchyView;
  private final LoadedClass current;
  private final Rules rules;
  private final List<Rejection> rejections = new ArrayList<>();

  private SupertypeChecks(ClassFile file, HierarchyView hierarchyView, Rules rules) {
    this.file = file;
    this.hierarchyView = hierarchyView;
    this.current = hierarchyView.getCurrentClass();
    this.rules = rules;
  }

  /** All classes of {@code hierarchyView} must be {@link ClassSummary} objects. */
  static List<Rejection> findErrors(ClassFile file, HierarchyView hierarchyView, Rules rules) {
    SupertypeChecks checks = new SupertypeChecks(file, hierarchyView, rules);
    LoadedClass circular = SupertypeSearch.findCycle(hierarchyView);
    if (circular != null) {
      checks.reject(
          CLASS_CIRCULARITY, DERIVATION_CIRCULAR, circular.getName() + " is its own supertype");
    } else {
      checks.checkSuperclass();
      checks.checkFinalMethods();
      checks.checkSuperinterfaces();
    }
    return checks.rejections;
  }

  private @Nullable ClassSummary findClass(@Nullable String name) {
    return name == null ? null : (ClassSummary) hierarchyView.findClass(name);
  }

  private void checkSuperclass() {
    ClassSummary superclass = findClass(current.getSuperclassName());
    if (superclass == null || !isAccessible(superclass)) {
      return;
    }
    if (superclass.isInterface()) {
      rejectIncompatible(
          DERIVATION_SUPERCLASS_INTERFACE,
          "its superclass " + superclass.getName() + " is an interface");
    } else if (superclass.hasAnyFlag(ACC_FINAL)) {
      rejections.add(
          createFinalViolation(
              DERIVATION_SUPERCLASS_FINAL,
              VERIFY_FINAL_SUPERCLASS,
              current.getName() + ": its superclass " + superclass.getName() + " is final"));
    } else {
      checkSealed(superclass, DERIVATION_SEALED_CLASS_PACKAGE, DERIVATION_SEALED_CLASS_UNLISTED);
    }
  }

  private void checkSuperinterfaces() {
    for (String name : file.getInterfaceNames()) {
      ClassSummary superinterface = findClass(name);
      if (superinterface == null || !isAccessible(superinterface)) {
        continue;
      }
      if (superinterface.isInterface()) {
        checkSealed(
            superinterface,
            DERIVATION_SEALED_INTERFACE_PACKAGE,
            DERIVATION_SEALED_INTERFACE_UNLISTED);
      } else {
        rejectIncompatible(
            DERIVATION_SUPERINTERFACE_CLASS, "its superinterface " + name + " is a class");
      }
    }
  }

  private boolean isAccessible(ClassSummary supertype) {
    if (supertype.hasAnyFlag(ACC_PUBLIC)
        || HierarchyView.isSameRuntimePackage(supertype, current)) {
      return true;
    }
    reject(
        ILLEGAL_ACCESS,
        ACCESS_PACKAGE_CLASS,
        "its supertype " + supertype.getName() + " is in another package and is not public");
    return false;
  }

  private void checkSealed(ClassSummary supertype, Clause otherPackage, Clause unlisted) {
    Set<String> permitted = supertype.getPermittedSubclasses();
    if (permitted == null || !rules.edition().isAtLeast(Edition.SE_17)) {
      return;
    }
    if (!file.hasAnyFlag(ACC_PUBLIC) && !HierarchyView.isSameRuntimePackage(supertype, current)) {
      rejectIncompatible(
          otherPackage,
          "it is not public, and the sealed " + supertype.getName() + " is in another package");
    } else if (!permitted.contains(current.getName())) {
      rejectIncompatible(unlisted, "the sealed " + supertype.getName() + " does not permit it");
    }
  }

  private void checkFinalMethods() {
    if (current.isInterface() && !INTERFACE_OVERRIDES_FINAL_METHODS.appliesUnder(rules)) {
      return;
    }
    for (ClassSummary superclass = ((ClassSummary) current).findNextWithFinalMethods();
        superclass != null;
        superclass = superclass.findNextWithFinalMethods()) {
      for (Member method : file.getMethods()) {
        if (!method.hasAnyFlag(ACC_PRIVATE | ACC_STATIC)
            && superclass.hasFinalMethodNamedAs(method)) {
          checkOverride(method, superclass);
        }
      }
    }
  }

  private void checkOverride(Member method, LoadedClass superclass) {
    int flags = superclass.getMemberFlags(method.getName(), method.getDescriptor());
    int nonOverridableFlags =
        STATIC_FINAL_METHOD_IS_OVERRIDDEN.appliesUnder(rules)
            ? ACC_PRIVATE
            : ACC_PRIVATE | ACC_STATIC;
    if (flags != LoadedClass.NOT_DECLARED
        && (flags & (ACC_FINAL | nonOverridableFlags)) == ACC_FINAL
        && !method.getName().startsWith("<")
        && ((flags & (ACC_PUBLIC | ACC_PROTECTED)) != 0
            || HierarchyView.isSameRuntimePackage(superclass, current))) {
      String signature = method.getName() + method.getDescriptor();
      String problem = ": it overrides a final method of " + superclass.getName();
      rejections.add(
          createFinalViolation(
                  DERIVATION_OVERRIDES_FINAL,
                  VERIFY_FINAL_METHOD,
                  current.getName() + "." + signature + problem)
              .at(signature, Rejection.NO_OFFSET));
    }
  }

  /** Up to SE 11 these errors belong to verification. */
  private Rejection createFinalViolation(Clause derivation, Clause verification, String message) {
    return derivation.holdsFor(rules.edition())
        ? Rejection.of(INCOMPATIBLE_CLASS_CHANGE, derivation, message)
        : Rejection.of(VERIFY, verification, message);
  }

  private void rejectIncompatible(Clause clause, String problem) {
    reject(INCOMPATIBLE_CLASS_CHANGE, clause, problem);
  }

  private void reject(JavaError error, Clause clause, String problem) {
    rejections.add(Rejection.of(error, clause, current.getName() + ": " + problem));
  }
}
