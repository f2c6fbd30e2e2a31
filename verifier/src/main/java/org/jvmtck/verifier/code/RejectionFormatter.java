package org.jvmtck.verifier.code;

import static org.jvmtck.spec.Opcode.*;

import java.util.Objects;
import java.util.StringJoiner;
import org.jvmtck.spec.Opcode;
import org.jvmtck.verifier.classfile.Code;
import org.jvmtck.verifier.listing.InstructionText;
import org.jvmtck.verifier.verdict.JavaError;
import org.jvmtck.verifier.verdict.Rejection;

/** Formats a verification error: its location, the code around it, the types, and their origin. */
final class RejectionFormatter {
  private static final int INSTRUCTIONS_BEFORE = 3;
  private static final int INSTRUCTIONS_AFTER = 2;
  private static final int MAX_DISPLAYED_SLOTS = 24;

  private final Environment environment;
  private final MethodCode code;
  private final Frame frame;
  private final VerificationException failure;
  private final int offset;

  RejectionFormatter(
      Environment environment, MethodCode code, Frame frame, VerificationException failure) {
    this.environment = environment;
    this.code = code;
    this.frame = frame;
    this.failure = failure;
    if (failure.error == JavaError.INTERNAL) {
      // The limit can be reached anywhere, even while the frame is still that of another method.
      this.offset = VerificationException.NONE;
    } else {
      this.offset = failure.offset == VerificationException.NONE ? frame.pc : failure.offset;
    }
  }

  Rejection createRejection() {
    String method = code.method.getName() + code.method.getDescriptor();
    String message =
        environment.file.getName() + "." + method + formatLocation() + ": " + failure.problem;
    return new Rejection(
        failure.error, failure.clause, method, offset, message, formatDetail(), false);
  }

  private String formatLocation() {
    if (offset == VerificationException.NONE) {
      return "";
    }
    int opcode = code.readU1(offset);
    return " at " + offset + (Opcode.isDefined(opcode) ? " (" + mnemonic(opcode) + ")" : "");
  }

  private String formatDetail() {
    if (offset == VerificationException.NONE) {
      return "";
    }
    StringJoiner lines = new StringJoiner("\n");
    int line = code.attribute.getLineNumber(offset);
    if (line != Code.NO_LINE) {
      String file = Objects.requireNonNullElse(environment.file.getSourceFile(), "unknown file");
      lines.add("source: " + file + ":" + line);
    }
    addInstructions(lines);
    if (offset == frame.pc) {
      addTypes(lines);
    }
    return lines.toString();
  }

  private void addInstructions(StringJoiner lines) {
    int first = offset;
    for (int before = 0; before < INSTRUCTIONS_BEFORE && first > 0; before++) {
      first = findPreviousInstruction(first);
    }
    int after = 0;
    for (int pc = first;
        code.isInstruction(pc) && after < INSTRUCTIONS_AFTER;
        pc = code.getNextOffset(pc)) {
      lines.add("%s %5d: %s".formatted(pc == offset ? ">" : " ", pc, formatInstruction(pc)));
      after += pc > offset ? 1 : 0;
    }
  }

  private int findPreviousInstruction(int pc) {
    int before = pc - 1;
    while (!code.isInstruction(before)) {
      before--;
    }
    return before;
  }

  private String formatInstruction(int pc) {
    return InstructionText.of(environment.file, code.attribute, pc);
  }

  private void addTypes(StringJoiner lines) {
    lines.add("locals: " + formatTypes(frame.locals, frame.localCount, failure.local));
    lines.add("stack:  " + formatTypes(frame.stack, frame.incomingDepth, frame.incomingDepth - 1));
    DeclaredFrame declared = failure.declaredFrame;
    if (declared != null) {
      int[] locals = declared.getLocals();
      lines.add("the frame at " + declared.offset + " has");
      lines.add("  locals: " + formatTypes(locals, locals.length, failure.local));
      lines.add(
          "  stack:  " + formatTypes(declared.stack, declared.stack.length, failure.stackSlot));
    }
    if (failure.stackSlot != VerificationException.NONE) {
      lines.add(describeOrigin(frame.producers[failure.stackSlot], "pushed"));
    } else if (failure.local != VerificationException.NONE) {
      lines.add(describeOrigin(findLastStore(failure.local), "stored"));
    }
  }

  /** A long list is cut down to the slots around {@code focus}. */
  private String formatTypes(int[] types, int count, int focus) {
    int first = Math.max(0, Math.min(focus - MAX_DISPLAYED_SLOTS / 2, count - MAX_DISPLAYED_SLOTS));
    int end = Math.min(count, first + MAX_DISPLAYED_SLOTS);
    StringJoiner list =
        new StringJoiner(
            ", ", first > 0 ? "[(" + first + " more), " : "[", end < count ? ", ...]" : "]");
    for (int i = first; i < end; i++) {
      list.add(environment.names.describeType(types[i]));
    }
    return list.toString();
  }

  /** The latest store in this run of code that changed a local, or overwrote half of its value. */
  private int findLastStore(int local) {
    int last = VerificationException.NONE;
    for (int pc = frame.blockStart; pc < offset; pc = code.getNextOffset(pc)) {
      int opcode = code.getGeneralForm(pc);
      if (opcode >= ISTORE && opcode <= ASTORE) {
        int index = code.getLocalIndex(pc);
        boolean twoWord = opcode == LSTORE || opcode == DSTORE;
        if (index == local || (twoWord && index + 1 == local)) {
          last = pc;
        }
      }
    }
    return last;
  }

  private String describeOrigin(int producer, String verb) {
    if (producer != VerificationException.NONE) {
      return "the value was " + verb + " at " + producer + ": " + formatInstruction(producer);
    }
    if (frame.blockStart == 0) {
      return "the type comes from the method's initial frame";
    }
    return environment.usesInference()
        ? "the type is merged from the paths that join at " + frame.blockStart
        : "the type comes from the frame at " + frame.blockStart;
  }
}
