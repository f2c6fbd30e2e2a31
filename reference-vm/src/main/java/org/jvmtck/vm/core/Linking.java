package org.jvmtck.vm.core;

import static org.jvmtck.spec.clauses.ResolutionClauses.LINKING_SUPERTYPES;
import static org.jvmtck.spec.clauses.ResolutionClauses.PREPARATION_OVERRIDE_CONSTRAINT;
import static org.jvmtck.spec.clauses.ResolutionClauses.PREPARATION_SELECTED_CONSTRAINT;
import static org.jvmtck.spec.clauses.ResolutionClauses.VERIFICATION_ERROR_AT_TRIGGER;
import static org.jvmtck.spec.clauses.ResolutionClauses.VERIFICATION_FAILURE_REMEMBERED;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jvmtck.verifier.code.CodeVerifier;
import org.jvmtck.verifier.resolution.SelectionRules;
import org.jvmtck.verifier.verdict.Rejection;

/**
 * Verifies and prepares a class or interface (5.4, 5.4.1, 5.4.2). Resolution is left to its use.
 */
final class Linking {
  private Linking() {}

  static void linkClass(GuestThread thread, GuestClass type) {
    if (type.isLinked) {
      return;
    }
    if (type.linkingError != null) {
      throw GuestException.of(type.linkingError)
          .citeClause(thread, VERIFICATION_FAILURE_REMEMBERED);
    }
    linkSupertypes(thread, type);
    thread.machine.observer.reportStep(type.loader, "5.4", "link", type);
    if (!type.loader.isLibraryLoader && !type.loader.isTrusted) {
      verifyClass(thread, type);
    }
    prepareClass(thread, type);
    type.isLinked = true;
  }

  private static void linkSupertypes(GuestThread thread, GuestClass type) {
    try {
      if (type.superclass != null) {
        linkClass(thread, type.superclass);
      }
      for (GuestClass superinterface : type.getInterfaces()) {
        linkClass(thread, superinterface);
      }
    } catch (GuestException e) {
      throw e.citeClause(thread, LINKING_SUPERTYPES);
    }
  }

  /** 5.4.1. */
  private static void verifyClass(GuestThread thread, GuestClass type) {
    thread.machine.observer.reportStep(type.loader, "5.4.1", "verify", type);
    try {
      RunTimePool pool = type.getPool();
      Optional<Rejection> verificationError =
          CodeVerifier.findFirstError(pool.file, type, pool.rules);
      if (verificationError.isPresent()) {
        throw Errors.of(verificationError.get()).citeClause(thread, VERIFICATION_ERROR_AT_TRIGGER);
      }
    } catch (GuestException e) {
      if (e.isInstanceOf(thread, Errors.LINKAGE)) {
        type.linkingError = e.getThrowable(thread);
      }
      throw e;
    }
  }

  /** 5.4.2. The storage for the static fields is allocated on first use. */
  private static void prepareClass(GuestThread thread, GuestClass type) {
    thread.machine.observer.reportStep(type.loader, "5.4.2", "prepare", type);
    if (type.loader.isBootstrap()) {
      return; // Its supertypes have the same loader, so there is nothing to constrain.
    }
    OverridableMethodIndex index = OverridableMethodIndex.ofSupertypes(type);
    for (GuestMethod method : type.getMethods()) {
      constrainOverrider(method, index.findMethods(method.name, method.descriptor));
    }
    // For a method that none of these declares, the type selects what its prepared base does.
    for (GuestClass supertype : type.supertypes.additionalTypes) {
      for (GuestMethod method : supertype.getMethods()) {
        constrainSelected(type, index.findMethods(method.name, method.descriptor));
      }
    }
  }

  /** Step 1. */
  private static void constrainOverrider(GuestMethod method, List<GuestMethod> inherited) {
    for (GuestMethod other : inherited) {
      if (SelectionRules.canOverride(method, other)) {
        LoadingConstraint.imposeConstraints(
            other, method.owner.loader, PREPARATION_OVERRIDE_CONSTRAINT);
      }
    }
  }

  /** Step 2, for the inherited methods of one name and descriptor, which all select the same. */
  private static void constrainSelected(GuestClass type, List<GuestMethod> inherited) {
    List<GuestMethod> interfaceMethods = new ArrayList<>();
    Set<GuestLoader> loaders = new HashSet<>();
    for (GuestMethod method : inherited) {
      loaders.add(method.owner.loader);
      if (method.owner.isInterface()) {
        interfaceMethods.add(method);
      }
    }
    if (interfaceMethods.isEmpty() || loaders.size() == 1) {
      return;
    }
    GuestMethod selected = MethodSelection.selectWithoutCache(type, interfaceMethods.getFirst());
    if (selected != null) {
      for (GuestMethod method : interfaceMethods) {
        LoadingConstraint.imposeConstraints(
            method, selected.owner.loader, PREPARATION_SELECTED_CONSTRAINT);
      }
    }
  }
}
