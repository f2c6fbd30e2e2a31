package org.jvmtck.verifier.code;

import static org.jvmtck.spec.clauses.InstructionTypeClauses.*;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;
import static org.jvmtck.verifier.code.VerificationType.*;
import static org.jvmtck.verifier.verdict.CodeDeviation.*;

import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.hierarchy.LoadedClass;

/** The type rules for instance fields, calls and new objects (JVMS 4.10.1.9, 4.10.2.4). */
final class MemberRules {
  private static final int MAX_ARGUMENTS = 255;

  private final Environment environment;
  private final ConstantTypes constants;
  private final MethodCode code;
  private final ExceptionTable handlers;
  private final Frame frame;
  private final ControlFlow flow;

  MemberRules(
      Environment environment,
      MethodCode code,
      ExceptionTable handlers,
      Frame frame,
      ControlFlow flow) {
    this.environment = environment;
    this.constants = environment.constants;
    this.code = code;
    this.handlers = handlers;
    this.frame = frame;
    this.flow = flow;
  }

  /** ..., objectref → ..., value */
  void getfield(int field) {
    popFieldOwner(field, GETFIELD_RECEIVER_TYPE, PROTECTED_GETFIELD);
    frame.push(constants.getFieldType(field));
  }

  /** ..., objectref, value → ... */
  void putfield(int field) {
    if (frame.peek() == UNINITIALIZED_THIS
        && environment.hasInferenceDeviation(INFERENCE_STORES_UNINITIALIZED_THIS)
        && isAssignableBeforeInit(field)) {
      frame.stack[frame.depth - 1] = environment.thisType;
    }
    frame.pop(constants.getFieldType(field), PUTFIELD_VALUE_TYPE);
    if (frame.peek() != UNINITIALIZED_THIS) {
      popFieldOwner(field, PUTFIELD_RECEIVER_TYPE, PROTECTED_PUTFIELD);
    } else if (isAssignableBeforeInit(field)) {
      frame.pop(UNINITIALIZED_THIS);
    } else {
      throw new VerificationException(
              PUTFIELD_BEFORE_INIT,
              "until this is initialized, only a constructor can assign to it, and only to a field"
                  + " that its own class declares")
          .inStackSlot(frame.depth - 1);
    }
  }

  private boolean isAssignableBeforeInit(int field) {
    return constants.getOwnerType(field) == environment.thisType
        && (code.isConstructor()
            || environment.hasDeviation(CHECKING_IGNORES_UNINITIALIZED_THIS_OUTSIDE_CONSTRUCTORS))
        && environment.getMemberFlags(environment.hierarchyView.getCurrentClass(), field)
            != LoadedClass.NOT_DECLARED;
  }

  private void popFieldOwner(int field, Clause receiverClause, Clause protectedClause) {
    int owner = constants.getOwnerType(field);
    if (isArray(owner) && environment.hasCheckingDeviation(CHECKING_REJECTS_FIELDS_OF_ARRAYS)) {
      throw new VerificationException(receiverClause, "an array has no fields");
    }
    checkProtected(field, frame.pop(owner, receiverClause), protectedClause);
  }

  /** For invokestatic and invokedynamic: ..., arguments → ..., result */
  void invoke(int method, Clause argumentClause) {
    pushResult(popArguments(method, 0, argumentClause));
  }

  void invokevirtual(int method) {
    int result = popArguments(method, 1, INVOKEVIRTUAL_ARGUMENT_TYPES);
    int receiver = frame.pop(constants.getOwnerType(method), INVOKEVIRTUAL_RECEIVER_TYPE);
    checkProtected(method, receiver, PROTECTED_INVOKEVIRTUAL);
    pushResult(result);
  }

  void invokeinterface(int method) {
    int result = popArguments(method, 1, INVOKEINTERFACE_ARGUMENT_TYPES);
    frame.pop(constants.getOwnerType(method), INVOKEINTERFACE_RECEIVER_TYPE);
    pushResult(result);
  }

  void invokespecial(int method) {
    int result = popArguments(method, 1, INVOKESPECIAL_ARGUMENT_TYPES);
    if (constants.hasSpecialName(method)) {
      initialize(method);
    } else {
      frame.pop(environment.thisType, INVOKESPECIAL_RECEIVER_TYPE);
      pushResult(result);
    }
  }

  /** Returns the method's return type. */
  private int popArguments(int method, int receivers, Clause clause) {
    MethodDescriptor descriptor = constants.getMethodDescriptor(method);
    if (descriptor.getParameterCount() + receivers > MAX_ARGUMENTS
        && environment.hasInferenceDeviation(INFERENCE_LIMITS_ARGUMENTS)) {
      throw new VerificationException(clause, "a call cannot have more than 255 arguments");
    }
    for (int parameter = descriptor.getParameterCount() - 1; parameter >= 0; parameter--) {
      frame.pop(descriptor.getParameterType(parameter), clause);
    }
    return descriptor.getReturnType();
  }

  private void pushResult(int returnType) {
    if (returnType != VOID) {
      frame.push(returnType);
    }
  }

  private void initialize(int init) {
    int receiver = frame.peek();
    if (!isUninitialized(receiver)) {
      throw frame.createOperandError(INIT_RECEIVER_UNINITIALIZED, "an uninitialized object");
    }
    frame.pop(receiver);
    int owner = constants.getOwnerType(init);
    if (receiver == UNINITIALIZED_THIS) {
      if (owner != environment.thisType && owner != environment.superType) {
        throw createInitError(INIT_OF_THIS_CLASS, "this class or its direct superclass", owner);
      }
      frame.substitute(receiver, environment.thisType);
    } else {
      int created = constants.getClassType(code.readU2(getOffset(receiver) + 1));
      if (owner != created) {
        throw createInitError(INIT_OF_NEW_CLASS, environment.names.describeType(created), owner);
      }
      checkProtected(init, created, PROTECTED_INIT);
      frame.substitute(receiver, created);
    }
    // The handlers were checked with the object uninitialized, and are now checked with it
    // initialized. Only top accepts both, and the flag for an uninitialized this is still set.
    handlers.enterCoveringHandlers(frame, flow);
    if (receiver == UNINITIALIZED_THIS) {
      frame.thisUninitialized = false;
      frame.revision++;
    }
  }

  private VerificationException createInitError(Clause clause, String expected, int owner) {
    return new VerificationException(
            clause,
            "expected an <init> of "
                + expected
                + ", found one of "
                + environment.names.describeType(owner))
        .inStackSlot(frame.depth);
  }

  void newObject(int pc) {
    int created = getUninitializedType(pc);
    if (!environment.hasCheckingDeviation(CHECKING_KEEPS_EARLIER_NEW_OBJECTS)) {
      for (int slot = 0; slot < frame.depth; slot++) {
        if (frame.stack[slot] == created) {
          throw new VerificationException(
              NEW_NOT_ON_STACK, "the stack already holds an object from this new");
        }
      }
      frame.substitute(created, TOP);
    }
    frame.push(created);
  }

  /** The receiver has just been popped. */
  private void checkProtected(int member, int receiver, Clause clause) {
    if (receiver != environment.thisType
        && !environment.protectedCheck.isAccessAllowed(member, receiver)) {
      throw new VerificationException(
              clause,
              "%s is protected and in another run-time package, so it can be used on %s but not on %s"
                  .formatted(
                      environment.pool.getReferenceName(member),
                      environment.names.describeType(environment.thisType),
                      environment.names.describeType(receiver)))
          .inStackSlot(frame.depth);
    }
  }
}
