package org.jvmtck.vm.core;

import static org.jvmtck.spec.clauses.FieldAccessClauses.GETFIELD_NULL;
import static org.jvmtck.spec.clauses.FieldAccessClauses.GETFIELD_STATIC;
import static org.jvmtck.spec.clauses.FieldAccessClauses.GETSTATIC_INSTANCE;
import static org.jvmtck.spec.clauses.FieldAccessClauses.PUTFIELD_FINAL_OTHER_CLASS;
import static org.jvmtck.spec.clauses.FieldAccessClauses.PUTFIELD_FINAL_OUTSIDE_INIT;
import static org.jvmtck.spec.clauses.FieldAccessClauses.PUTFIELD_NULL;
import static org.jvmtck.spec.clauses.FieldAccessClauses.PUTFIELD_STATIC;
import static org.jvmtck.spec.clauses.FieldAccessClauses.PUTSTATIC_FINAL_OTHER_CLASS;
import static org.jvmtck.spec.clauses.FieldAccessClauses.PUTSTATIC_FINAL_OUTSIDE_CLINIT;
import static org.jvmtck.spec.clauses.FieldAccessClauses.PUTSTATIC_INSTANCE;
import static org.jvmtck.spec.clauses.InstanceCreationClauses.NEW_ABSTRACT;
import static org.jvmtck.spec.clauses.InstanceCreationClauses.NEW_INTERFACE;
import static org.jvmtck.spec.clauses.ResolutionClauses.RESOLUTION_INSTRUCTION_CHECKS;
import static org.jvmtck.spec.clauses.TypeTestClauses.CHECKCAST_FAILS;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_ABSTRACT;

import org.jvmtck.spec.Clause;

/** The instructions that create objects, access their fields and test their types (2.11.5). */
final class ObjectInstructions {
  /**
   * Up to this version, compilers rely on storing to a class's final fields in any of its methods.
   */
  private static final int LAST_VERSION_WITH_UNRESTRICTED_FINAL_STORES = 52;

  private ObjectInstructions() {}

  static void new_(Frame frame, Instruction instruction) {
    GuestClass type = instruction.resolveClass(frame);
    if (type.isInterface() || type.hasAnyFlag(ACC_ABSTRACT)) {
      Clause clause = type.isInterface() ? NEW_INTERFACE : NEW_ABSTRACT;
      throw GuestException.of(clause, "java/lang/InstantiationError", type.getBinaryName());
    }
    type.initialize(frame.thread);
    frame.pushReference(frame.thread.machine.heap.newInstance(type));
  }

  static void getstatic(Frame frame, Instruction instruction) {
    GuestField field = instruction.resolveField(frame);
    if (!field.isStatic()) {
      throw newStaticMismatch(frame, field, GETSTATIC_INSTANCE);
    }
    field.owner.initialize(frame.thread);
    pushField(frame, field.owner.getStatics(), field);
  }

  static void putstatic(Frame frame, Instruction instruction) {
    GuestField field = instruction.resolveField(frame);
    if (!field.isStatic()) {
      throw newStaticMismatch(frame, field, PUTSTATIC_INSTANCE);
    }
    if (field.isFinal()) {
      checkFinalStore(frame, field, PUTSTATIC_FINAL_OTHER_CLASS, PUTSTATIC_FINAL_OUTSIDE_CLINIT);
    }
    field.owner.initialize(frame.thread);
    popIntoField(frame, field.owner.getStatics(), field);
  }

  static void getfield(Frame frame, Instruction instruction) {
    GuestField field = instruction.resolveField(frame);
    if (field.isStatic()) {
      throw newStaticMismatch(frame, field, GETFIELD_STATIC);
    }
    GuestObject objectref = Errors.checkNotNull(frame.popReference(), GETFIELD_NULL);
    pushField(frame, objectref, field);
  }

  static void putfield(Frame frame, Instruction instruction) {
    GuestField field = instruction.resolveField(frame);
    if (field.isStatic()) {
      throw newStaticMismatch(frame, field, PUTFIELD_STATIC);
    }
    if (field.isFinal()) {
      checkFinalStore(frame, field, PUTFIELD_FINAL_OTHER_CLASS, PUTFIELD_FINAL_OUTSIDE_INIT);
    }
    GuestObject objectref =
        Errors.checkNotNull(frame.peekReference(field.slotCount + 1), PUTFIELD_NULL);
    popIntoField(frame, objectref, field);
    frame.popReference();
  }

  /** The class is resolved only if objectref is not null. */
  static void checkcast(Frame frame, Instruction instruction) {
    GuestObject objectref = frame.peekReference(1);
    if (objectref != null) {
      GuestClass type = instruction.resolveClass(frame);
      if (!objectref.type.isAssignableTo(type)) {
        String message = frame.thread.machine.library.describeFailedCast(objectref.type, type);
        throw GuestException.of(CHECKCAST_FAILS, "java/lang/ClassCastException", message);
      }
    }
  }

  /** The class is resolved only if objectref is not null. */
  static void instanceof_(Frame frame, Instruction instruction) {
    GuestObject objectref = frame.popReference();
    if (objectref == null) {
      frame.pushInt(0);
    } else {
      GuestClass type = instruction.resolveClass(frame);
      frame.pushInt(objectref.type.isAssignableTo(type) ? 1 : 0);
    }
  }

  private static void pushField(Frame frame, GuestObject holder, GuestField field) {
    if (field.isReference()) {
      frame.pushReference(holder.references[field.slot]);
    } else {
      frame.pushPrimitive(holder.primitives[field.slot], field.slotCount);
    }
  }

  /** An int is narrowed to the type of a boolean, byte, char or short field. */
  private static void popIntoField(Frame frame, GuestObject holder, GuestField field) {
    if (field.isReference()) {
      holder.references[field.slot] = frame.popReference();
    } else {
      holder.primitives[field.slot] =
          Slots.narrowBits(field.kind, frame.popPrimitive(field.slotCount));
    }
  }

  private static void checkFinalStore(
      Frame frame, GuestField field, Clause otherClassClause, Clause outsideInitializerClause) {
    GuestMethod method = frame.method();
    if (field.owner != method.owner) {
      throw newIllegalFinalStore(frame, field, otherClassClause);
    }
    boolean isInInitializer =
        field.isStatic() ? method.name.equals("<clinit>") : method.isInstanceInitializer();
    if (!isInInitializer
        && frame.getPool().file.getMajorVersion() > LAST_VERSION_WITH_UNRESTRICTED_FINAL_STORES) {
      throw newIllegalFinalStore(frame, field, outsideInitializerClause);
    }
  }

  private static GuestException newIllegalFinalStore(Frame frame, GuestField field, Clause clause) {
    String message = frame.method() + " cannot store to the final field " + field;
    return Errors.newIllegalAccessError(clause, message)
        .citeClause(frame.thread, RESOLUTION_INSTRUCTION_CHECKS);
  }

  private static GuestException newStaticMismatch(Frame frame, GuestField field, Clause clause) {
    String message = "Expected " + (field.isStatic() ? "non-static" : "static") + " field " + field;
    return Errors.newIncompatibleClassChangeError(clause, message)
        .citeClause(frame.thread, RESOLUTION_INSTRUCTION_CHECKS);
  }
}
