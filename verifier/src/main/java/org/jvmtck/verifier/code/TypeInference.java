package org.jvmtck.verifier.code;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.*;
import static org.jvmtck.spec.clauses.CodeOffsetClauses.*;
import static org.jvmtck.spec.clauses.TypeInferenceClauses.INFERENCE_HANDLER_ROOM;
import static org.jvmtck.spec.clauses.TypeInferenceClauses.RET_NEEDS_RETURN_ADDRESS;
import static org.jvmtck.verifier.code.VerificationType.*;
import static org.jvmtck.verifier.verdict.CodeDeviation.*;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Opcode;
import org.jvmtck.verifier.code.ExceptionTable.Handler;
import org.jvmtck.verifier.code.InferredStates.State;
import org.jvmtck.verifier.verdict.JavaError;

/**
 * Verification by type inference (JVMS 4.10.2): follows every path through a method until the types
 * stop changing. A state is kept only where paths can meet; between those merge points one working
 * frame is updated.
 */
final class TypeInference implements ControlFlow {
  /** The instructions that call one subroutine and return from it. */
  private static final class CallSites {
    final List<Integer> jsrs = new ArrayList<>();

    /** The jsrs that were reached anew since the ret was last analysed. */
    final List<Integer> pendingJsrs = new ArrayList<>();

    int ret = VerificationException.NONE;
    @Nullable State lastStateAtRet;
  }

  private final Environment environment;
  private final MethodCode code;
  private final ExceptionTable handlers;
  private final Frame frame;
  private final Frame returnFrame;
  private final InstructionRules rules;
  private final InferredStates states;
  private final boolean[] keepsState;
  private final Map<Integer, CallSites> subroutines = new HashMap<>();
  private final int[] handlerStack = new int[1];

  /** {@code returnFrame} is a buffer for the state after a subroutine returns. */
  TypeInference(
      Environment environment,
      MethodCode code,
      ExceptionTable handlers,
      Frame frame,
      Frame returnFrame) {
    this.environment = environment;
    this.code = code;
    this.handlers = handlers;
    this.frame = frame;
    this.returnFrame = returnFrame;
    this.rules = new InstructionRules(environment, code, handlers, frame, this);
    this.states = new InferredStates(environment, code.length);
    this.keepsState = new boolean[code.length + 1];
  }

  void checkCode() {
    findMergePoints();
    rules.enterMethod();
    branch(0);
    for (int pc = states.pollChangedAfter(-1); pc >= 0; pc = states.pollChangedAfter(pc)) {
      analyzeBlock(pc);
    }
  }

  private void findMergePoints() {
    for (int i = 0; i < handlers.size(); i++) {
      int target = handlers.get(i).target();
      keepsState[target] = true;
      if (target == 0 && environment.hasDeviation(INFERENCE_REJECTS_HANDLER_AT_ZERO)) {
        throw new VerificationException(
                HANDLER_PC_AT_INSTRUCTION, "HotSpot rejects a handler at 0 in an old class file")
            .withError(JavaError.CLASS_FORMAT);
      }
      if (environment.hasDeviation(INFERENCE_REQUIRES_STACK_FOR_DEAD_HANDLERS)) {
        requireStackForException(target);
      }
    }
    for (int pc = 0; pc < code.length; pc = code.getNextOffset(pc)) {
      for (int i = code.getTargetCount(pc) - 1; i >= 0; i--) {
        keepsState[code.getTarget(pc, i)] = true;
      }
      int opcode = code.getOpcode(pc);
      if (opcode == Opcode.JSR || opcode == Opcode.JSR_W) {
        subroutines.computeIfAbsent(code.getTarget(pc, 0), entry -> new CallSites()).jsrs.add(pc);
        keepsState[pc] = true;
        keepsState[code.getNextOffset(pc)] = true;
      } else if (opcode == Opcode.RET) {
        keepsState[pc] = true;
      }
    }
  }

  /** Analyses the instructions from one kept state up to the next. */
  private void analyzeBlock(int start) {
    InferredStates.restore(requireNonNull(states.getState(start)), start, frame);
    int pc = start;
    do {
      environment.limit.addSteps(WorkLimit.VISIT_COST);
      frame.moveTo(pc);
      handlers.enterCoveringHandlers(frame, this);
      if (!rules.applyInstruction(pc)) {
        return;
      }
      pc = getSuccessor(pc);
    } while (!keepsState[pc]);
    frame.moveTo(pc);
    branch(pc);
  }

  private int getSuccessor(int pc) {
    int next = code.getNextOffset(pc);
    if (next == code.length) {
      throw new VerificationException(FALLS_OFF_END, "control runs past the end of the code")
          .atOffset(pc);
    }
    return next;
  }

  @Override
  public void branch(int target) {
    states.merge(target, frame, frame.stack, frame.depth);
  }

  @Override
  public void enterHandler(Handler handler) {
    requireStackForException(handler.target());
    handlerStack[0] = handler.exceptionType();
    states.merge(handler.target(), frame, handlerStack, 1);
  }

  @Override
  public boolean acceptsLocal(Handler handler, int local) {
    int known = requireNonNull(states.getState(handler.target())).locals().get(local);
    return environment.subtyping.merge(known, frame.locals[local]) == known;
  }

  private void requireStackForException(int target) {
    if (code.attribute.getMaxStack() == 0) {
      throw new VerificationException(
              INFERENCE_HANDLER_ROOM, "max_stack is 0, but a handler needs one stack slot")
          .atOffset(target);
    }
  }

  @Override
  public void jsr(int target) {
    if (environment.hasDeviation(INFERENCE_DROPS_NEW_OBJECTS_AT_SUBROUTINES)) {
      dropNewObjects();
    } else {
      requireNothingUninitialized();
    }
    if (frame.subroutine != null && frame.subroutine.find(target, environment.limit) != null) {
      throw new VerificationException(
          SUBROUTINE_NOT_RECURSIVE, "the subroutine at " + target + " is still active");
    }
    frame.push(getReturnAddressType(target));
    frame.subroutine = new Subroutine(target, frame.subroutine);
    branch(target);
    CallSites sites = requireNonNull(subroutines.get(target));
    if (sites.ret != VerificationException.NONE) {
      sites.pendingJsrs.add(frame.pc);
      states.markChanged(sites.ret);
    }
  }

  private void requireNothingUninitialized() {
    for (int slot = 0; slot < frame.depth; slot++) {
      if (isUninitialized(frame.stack[slot])) {
        throw new VerificationException(
                UNINITIALIZED_AT_JSR, "the stack holds an uninitialized object")
            .inStackSlot(slot);
      }
    }
    for (int index = 0; index < frame.localCount; index++) {
      if (isUninitialized(frame.locals[index])) {
        throw new VerificationException(
                UNINITIALIZED_AT_JSR, "local " + index + " holds an uninitialized object")
            .inLocal(index);
      }
    }
  }

  private void dropNewObjects() {
    for (int slot = 0; slot < frame.depth; slot++) {
      if (isNewObject(frame.stack[slot])) {
        frame.stack[slot] = UNUSABLE;
      }
    }
    for (int index = 0; index < frame.localCount; index++) {
      if (isNewObject(frame.locals[index])) {
        frame.setLocal(index, TOP);
      }
    }
    handlers.enterCoveringHandlers(frame, this);
  }

  private static boolean isNewObject(int type) {
    return isUninitialized(type) && type != UNINITIALIZED_THIS;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // A state that changes is a new object.
  public void ret(int local) {
    int address = frame.locals[local];
    if (!isReturnAddress(address)) {
      throw frame.createLocalError(local, RET_NEEDS_RETURN_ADDRESS, "a return address");
    }
    if (environment.hasDeviation(INFERENCE_DROPS_NEW_OBJECTS_AT_SUBROUTINES)) {
      dropNewObjects();
    }
    int entry = getOffset(address);
    CallSites sites = requireNonNull(subroutines.get(entry));
    if (sites.ret != VerificationException.NONE && sites.ret != frame.pc) {
      throw new VerificationException(
          SUBROUTINE_SINGLE_RET,
          "the ret at " + sites.ret + " also returns from the subroutine at " + entry);
    }
    sites.ret = frame.pc;
    Subroutine innermost = frame.subroutine;
    Subroutine exitedSubroutine =
        innermost == null ? null : innermost.find(entry, environment.limit);
    if (innermost == null || exitedSubroutine == null) {
      throw new VerificationException(
              RETURN_ADDRESS_USED_ONCE,
              "the subroutine at " + entry + " is not active on every path to here")
          .inLocal(local);
    }
    BitSet accessedLocals = innermost.getLocalsAccessedSince(entry, environment.limit);
    Subroutine remaining =
        exitedSubroutine.caller == null
            ? null
            : exitedSubroutine.caller.withAccessedLocals(accessedLocals, environment.limit);
    State state = states.getState(frame.pc);
    List<Integer> callers = state == sites.lastStateAtRet ? sites.pendingJsrs : sites.jsrs;
    // Backwards, so that a jsr that follows another is not returned from before it is analysed.
    for (int i = callers.size() - 1; i >= 0; i--) {
      returnTo(callers.get(i), accessedLocals, remaining);
    }
    sites.pendingJsrs.clear();
    sites.lastStateAtRet = state;
  }

  /** The locals that the subroutine accessed come from the ret, and the others from the jsr. */
  private void returnTo(int jsr, BitSet accessedLocals, @Nullable Subroutine remaining) {
    int next = getSuccessor(jsr);
    returnFrame.reset(code.attribute.getMaxLocals(), code.attribute.getMaxStack());
    State atJsr = states.getState(jsr);
    if (atJsr == null) {
      return;
    }
    InferredStates.restore(atJsr, jsr, returnFrame);
    for (int index = accessedLocals.nextSetBit(0);
        index >= 0;
        index = accessedLocals.nextSetBit(index + 1)) {
      if (index > 0 && !accessedLocals.get(index - 1) && isTwoWord(returnFrame.locals[index - 1])) {
        returnFrame.setLocal(index - 1, TOP);
      }
      returnFrame.setLocal(index, frame.locals[index]);
    }
    returnFrame.thisUninitialized = frame.thisUninitialized;
    returnFrame.subroutine = remaining;
    states.merge(next, returnFrame, frame.stack, frame.depth);
  }
}
