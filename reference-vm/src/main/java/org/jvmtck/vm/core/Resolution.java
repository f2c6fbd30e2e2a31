package org.jvmtck.vm.core;

import static org.jvmtck.spec.clauses.ResolutionClauses.CLASS_RESOLUTION_LOADS;
import static org.jvmtck.spec.clauses.ResolutionClauses.FIELD_NOT_FOUND;
import static org.jvmtck.spec.clauses.ResolutionClauses.INTERFACE_METHOD_NOT_FOUND;
import static org.jvmtck.spec.clauses.ResolutionClauses.INTERFACE_METHOD_OF_CLASS;
import static org.jvmtck.spec.clauses.ResolutionClauses.METHOD_NOT_FOUND;
import static org.jvmtck.spec.clauses.ResolutionClauses.METHOD_OF_INTERFACE;

import org.jvmtck.spec.Clause;

/** Resolves references to classes, fields and methods (5.4.3.1 to 5.4.3.4). */
final class Resolution {
  private Resolution() {}

  /** 5.4.3.1. Access to an array class is access to its element type. */
  static GuestClass resolveClass(GuestThread thread, GuestClass accessor, String name) {
    thread.machine.observer.reportStep(accessor.loader, "5.4.3.1", "resolve class", name);
    GuestClass type;
    try {
      type = accessor.loader.loadClass(thread, name);
    } catch (GuestException e) {
      throw e.citeClause(thread, CLASS_RESOLUTION_LOADS);
    }
    AccessControl.checkClassAccess(type, accessor);
    return type;
  }

  /** Resolves the class that a field descriptor represents, if it represents one. */
  static GuestClass resolveType(GuestThread thread, GuestClass accessor, String descriptor) {
    GuestClass type = accessor.loader.loadType(thread, descriptor);
    AccessControl.checkClassAccess(type, accessor);
    return type;
  }

  /** 5.4.3.2. */
  static GuestField resolveField(GuestThread thread, RunTimePool pool, int index) {
    String name = pool.constants.getReferenceName(index);
    thread.machine.observer.reportStep(pool.owner.loader, "5.4.3.2", "resolve field", name);
    GuestClass referenced = pool.resolveReferencedClass(thread, index);
    GuestField field = referenced.lookupField(name, pool.constants.getReferenceDescriptor(index));
    if (field == null) {
      throw GuestException.of(FIELD_NOT_FOUND, "java/lang/NoSuchFieldError", name);
    }
    AccessControl.checkMemberAccess(thread, field, referenced, pool.owner);
    field.imposeLoadingConstraints(referenced, pool.owner);
    return field;
  }

  /** 5.4.3.3. */
  static GuestMethod resolveMethod(GuestThread thread, RunTimePool pool, int index) {
    String name = pool.constants.getReferenceName(index);
    thread.machine.observer.reportStep(pool.owner.loader, "5.4.3.3", "resolve method", name);
    GuestClass referenced = pool.resolveReferencedClass(thread, index);
    if (referenced.isInterface()) {
      throw Errors.newIncompatibleClassChangeError(
          METHOD_OF_INTERFACE, "Found interface " + referenced + ", but class was expected");
    }
    return findMethod(thread, pool, index, METHOD_NOT_FOUND);
  }

  /** 5.4.3.4. */
  static GuestMethod resolveInterfaceMethod(GuestThread thread, RunTimePool pool, int index) {
    String name = pool.constants.getReferenceName(index);
    thread.machine.observer.reportStep(
        pool.owner.loader, "5.4.3.4", "resolve interface method", name);
    GuestClass referenced = pool.resolveReferencedClass(thread, index);
    if (!referenced.isInterface()) {
      throw Errors.newIncompatibleClassChangeError(
          INTERFACE_METHOD_OF_CLASS, "Found class " + referenced + ", but interface was expected");
    }
    return findMethod(thread, pool, index, INTERFACE_METHOD_NOT_FOUND);
  }

  private static GuestMethod findMethod(
      GuestThread thread, RunTimePool pool, int index, Clause notFoundClause) {
    GuestClass referenced = pool.resolveReferencedClass(thread, index);
    String name = pool.constants.getReferenceName(index);
    String descriptor = pool.constants.getReferenceDescriptor(index);
    GuestMethod method = referenced.lookupMethod(name, descriptor);
    if (method == null) {
      throw Errors.newNoSuchMethodError(notFoundClause, referenced + "." + name + descriptor);
    }
    // The library's own calls name only its own classes, and some come before MethodType works.
    if (method.isSignaturePolymorphic() && !pool.owner.loader.isBootstrap()) {
      thread.machine.observer.recordSection(pool.owner.loader, "2.9.3");
      HandleResolution.resolveDescriptorTypes(thread, pool.owner, descriptor);
    }
    AccessControl.checkMemberAccess(thread, method, referenced, pool.owner);
    method.imposeLoadingConstraints(referenced, pool.owner);
    return method;
  }
}
