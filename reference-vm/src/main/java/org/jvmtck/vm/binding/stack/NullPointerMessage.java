package org.jvmtck.vm.binding.stack;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.jvmtck.spec.Opcode;
import org.jvmtck.verifier.classfile.Attribute;
import org.jvmtck.verifier.classfile.AttributeKind;
import org.jvmtck.verifier.classfile.Code;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.verifier.classfile.Cursor;
import org.jvmtck.vm.binding.bridge.Backtrace;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.core.Descriptors;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.Instruction;
import org.jvmtck.vm.core.StackEffect;

/**
 * Builds the message of a {@code NullPointerException} in HotSpot's format. The specification does
 * not define messages, but programs print them.
 */
final class NullPointerMessage {
  /** HotSpot follows at most this many field and array accesses back from the null operand. */
  private static final int MAX_ACCESS_DEPTH = 5;

  /** HotSpot treats every local variable from this index on as overwritten. */
  private static final int MAX_TRACKED_LOCALS = 64;

  private static final List<String> ARRAY_KINDS =
      List.of("int", "long", "float", "double", "object", "byte/boolean", "char", "short");

  private final GuestRuntime guest;
  private final GuestMethod method;
  private final Code code;
  private final ConstantPool pool;
  private final OperandSources sources;

  private NullPointerMessage(GuestRuntime guest, GuestMethod method, Code code) {
    this.guest = guest;
    this.method = method;
    this.code = code;
    this.pool = code.getConstantPool();
    this.sources = new OperandSources(method, code);
  }

  /** Null unless an instruction threw the exception. */
  static @Nullable String of(GuestRuntime guest, Backtrace trace) {
    if (trace.isTopFrameHidden() || trace.entries().isEmpty()) {
      return null;
    }
    Backtrace.Entry top = trace.entries().getFirst();
    Code code = top.method().getDeclaration().getCode();
    return code == null || top.offset() < 0
        ? null
        : new NullPointerMessage(guest, top.method(), code)
            .buildMessage(Instruction.of(top.method(), top.offset()));
  }

  private @Nullable String buildMessage(Instruction instruction) {
    String action = describeAction(instruction);
    if (action == null) {
      return null;
    }
    // The reference is the deepest operand of each of these instructions.
    int depth = StackEffect.of(instruction, pool).getPoppedSlotCount() - 1;
    String cause = describeOperand(instruction, depth, MAX_ACCESS_DEPTH);
    if (cause == null) {
      return "Cannot " + action;
    }
    boolean isReturnValue = isInvocation(requireNonNull(sources.findSource(instruction, depth)));
    String prefix = isReturnValue ? "the return value of " : "";
    return "Cannot " + action + " because " + prefix + '"' + cause + "\" is null";
  }

  private @Nullable String describeAction(Instruction instruction) {
    int opcode = instruction.getOpcode();
    if (opcode >= Opcode.IALOAD && opcode <= Opcode.SALOAD) {
      return "load from " + ARRAY_KINDS.get(opcode - Opcode.IALOAD) + " array";
    } else if (opcode >= Opcode.IASTORE && opcode <= Opcode.SASTORE) {
      return "store to " + ARRAY_KINDS.get(opcode - Opcode.IASTORE) + " array";
    }
    return switch (opcode) {
      case Opcode.ARRAYLENGTH -> "read the array length";
      case Opcode.ATHROW -> "throw exception";
      case Opcode.MONITORENTER -> "enter synchronized block";
      case Opcode.MONITOREXIT -> "exit synchronized block";
      case Opcode.GETFIELD -> "read field \"" + getMemberName(instruction) + '"';
      case Opcode.PUTFIELD -> "assign field \"" + getMemberName(instruction) + '"';
      case Opcode.INVOKEVIRTUAL, Opcode.INVOKESPECIAL, Opcode.INVOKEINTERFACE ->
          getMemberName(instruction).equals("<init>")
              ? null
              : "invoke \"" + describeMethod(instruction) + '"';
      default -> null;
    };
  }

  /** The source expression for the operand at {@code depth}; null if it is not known. */
  private @Nullable String describeOperand(Instruction consumer, int depth, int maxAccessDepth) {
    Instruction source = sources.findSource(consumer, depth);
    if (maxAccessDepth == 0 || source == null) {
      return null;
    }
    int opcode = source.getOpcode();
    if (source.isLoad()) {
      return getLocalName(source, !sources.isWrittenBefore(consumer, source.getOperand()));
    } else if (opcode >= Opcode.ICONST_M1 && opcode <= Opcode.ICONST_5) {
      return Integer.toString(opcode - Opcode.ICONST_0);
    }
    return switch (opcode) {
      case Opcode.ACONST_NULL -> "null";
      case Opcode.BIPUSH, Opcode.SIPUSH -> Integer.toString(source.getOperand());
      case Opcode.IALOAD, Opcode.AALOAD ->
          Objects.requireNonNullElse(describeOperand(source, 1, maxAccessDepth - 1), "<array>")
              + '['
              + Objects.requireNonNullElse(describeOperand(source, 0, maxAccessDepth), "...")
              + ']';
      case Opcode.GETSTATIC -> getOwnerName(source) + '.' + getMemberName(source);
      case Opcode.GETFIELD -> {
        String object = describeOperand(source, 0, maxAccessDepth - 1);
        yield (object == null ? "" : object + '.') + getMemberName(source);
      }
      default -> isInvocation(source) ? describeMethod(source) : null;
    };
  }

  private static boolean isInvocation(Instruction instruction) {
    int opcode = instruction.getOpcode();
    return opcode >= Opcode.INVOKEVIRTUAL && opcode <= Opcode.INVOKEINTERFACE;
  }

  private String getLocalName(Instruction load, boolean hasInitialValue) {
    int index = load.getOperand();
    Attribute table = code.findAttribute(AttributeKind.LOCAL_VARIABLE_TABLE);
    if (table != null) {
      Cursor in = table.openCursor();
      for (int remaining = in.readU2(); remaining > 0; remaining--) {
        int startPc = in.readU2();
        int endPc = startPc + in.readU2();
        int nameIndex = in.readU2();
        in.readU2(); // The descriptor.
        if (in.readU2() == index && load.getOffset() >= startPc && load.getOffset() <= endPc) {
          return pool.getUtf8(nameIndex);
        }
      }
    }
    if (hasInitialValue && index < MAX_TRACKED_LOCALS) {
      int slot = method.isStatic() ? 0 : 1;
      if (index < slot) {
        return "this";
      }
      List<String> parameters = method.getParameterDescriptors();
      for (int i = 0; i < parameters.size(); i++) {
        slot += parameters.get(i).equals("J") || parameters.get(i).equals("D") ? 2 : 1;
        if (index < slot) {
          return "<parameter" + (i + 1) + ">";
        }
      }
    }
    return "<local" + index + ">";
  }

  private String getMemberName(Instruction instruction) {
    return pool.getReferenceName(instruction.getOperand());
  }

  private String getOwnerName(Instruction instruction) {
    return abbreviateClassName(pool.getReferenceClassName(instruction.getOperand()));
  }

  private String describeMethod(Instruction invocation) {
    String prefix = getOwnerName(invocation) + '.' + getMemberName(invocation) + '(';
    return Descriptors.getParameterTypes(pool.getReferenceDescriptor(invocation.getOperand()))
        .stream()
        .map(this::getTypeName)
        .collect(Collectors.joining(", ", prefix, ")"));
  }

  private String getTypeName(String descriptor) {
    return switch (descriptor.charAt(0)) {
      case '[' -> getTypeName(descriptor.substring(1)) + "[]";
      case 'L' -> abbreviateClassName(descriptor.substring(1, descriptor.length() - 1));
      default -> guest.getMachine().getPrimitiveType(descriptor.charAt(0)).getName();
    };
  }

  private static String abbreviateClassName(String className) {
    return className.equals("java/lang/Object") || className.equals("java/lang/String")
        ? className.substring("java/lang/".length())
        : className.replace('/', '.');
  }
}
