package org.jvmtck.generators.valid;

import static org.jvmtck.spec.Opcode.DCMPL;
import static org.jvmtck.spec.Opcode.DUP_X2;
import static org.jvmtck.spec.Opcode.FCMPL;
import static org.jvmtck.spec.Opcode.GETSTATIC;
import static org.jvmtck.spec.Opcode.I2L;
import static org.jvmtck.spec.Opcode.IFEQ;
import static org.jvmtck.spec.Opcode.INVOKESTATIC;
import static org.jvmtck.spec.Opcode.INVOKEVIRTUAL;
import static org.jvmtck.spec.Opcode.LADD;
import static org.jvmtck.spec.Opcode.LMUL;
import static org.jvmtck.spec.Opcode.LUSHR;
import static org.jvmtck.spec.Opcode.LXOR;
import static org.jvmtck.spec.Opcode.POP;
import static org.jvmtck.spec.Opcode.PUTSTATIC;
import static org.jvmtck.spec.Opcode.SWAP;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.LONG_TYPE;
import static org.objectweb.asm.Type.VOID_TYPE;
import static org.objectweb.asm.Type.getObjectType;
import static org.objectweb.asm.Type.getReturnType;

import org.jvmtck.generators.valid.MethodGenerator.Target;
import org.objectweb.asm.Type;

/**
 * How a value reaches the output. A {@code println} costs more than the rest of a program, so most
 * programs fold their values into a checksum; a shrunk one prints them.
 */
final class ChecksumEmitter {
  private static final String CHECKSUM = "checksum";
  private static final long ODD_MULTIPLIER = 0x9e3779b97f4a7c15L;

  private ChecksumEmitter() {}

  static void recordExpression(MethodGenerator body) {
    recordValue(body, Expressions.emitNumericExpression(body));
  }

  /** Records {@code marker}, which shows that this path was executed. */
  static void recordMarker(MethodGenerator body, int marker) {
    Constants.emitPush(body, marker);
    recordValue(body, INT_TYPE);
  }

  /** Pops a number and makes the output depend on it. */
  static void recordValue(MethodGenerator body, Type type) {
    Type onStack = Types.toStackType(type);
    if (!body.program.hasChecksum) {
      printValue(body, onStack);
      return;
    }
    body.emitInvoke(getOrCreateUpdateMethod(body.program, onStack));
  }

  /** The method that folds in a value of the type. It is declared when it is first needed. */
  private static MethodDeclaration getOrCreateUpdateMethod(ProgramState program, Type type) {
    MethodDeclaration updateMethod = program.checksumMethods[type.getSort()];
    if (updateMethod == null) {
      updateMethod =
          MethodDeclaration.of(program.testClass, ACC_PUBLIC | ACC_STATIC, "see", VOID_TYPE, type)
              .withCost(20);
      MethodGenerator.defineMethod(
          program, updateMethod, GenerationContext.LEAF, body -> emitChecksumUpdate(body, type));
      program.checksumMethods[type.getSort()] = updateMethod;
    }
    return updateMethod;
  }

  static void initializeChecksum(MethodGenerator body) {
    ProgramState program = body.program;
    Constants.emitPush(body, 1L);
    body.emitFieldAccess(PUTSTATIC, program.testClass.name, CHECKSUM, LONG_TYPE);
    getOrCreateUpdateMethod(program, LONG_TYPE);
    program.testClass.addMember(builder -> builder.field(ACC_STATIC, CHECKSUM, "J"));
  }

  static void printChecksum(MethodGenerator body) {
    body.emitFieldAccess(
        GETSTATIC, "java/lang/System", "out", getObjectType("java/io/PrintStream"));
    body.emitFieldAccess(GETSTATIC, body.program.testClass.name, CHECKSUM, LONG_TYPE);
    body.emitInvoke(INVOKEVIRTUAL, "java/io/PrintStream", "println", "(J)V");
  }

  private static void printValue(MethodGenerator body, Type type) {
    if (!Types.isFloatingPoint(type)) {
      // The stream goes under the value, by swap or by dup_x2 and pop.
      int[] shuffle = type.getSize() == 1 ? new int[] {SWAP} : new int[] {DUP_X2, POP};
      for (int opcode : shuffle) {
        ProductionUnavailableException.throwUnless(body.program.repertoire.hasOpcode(opcode));
        body.pushType(INT_TYPE, null);
      }
      body.emitInstruction(INVOKEVIRTUAL, shuffle.length, VOID_TYPE, code -> {});
    }
    body.emitInstruction(INVOKESTATIC, 1, VOID_TYPE, code -> code.printValue(type.getDescriptor()));
  }

  /** The body of {@code see}. Each type but long is turned into a long. */
  private static void emitChecksumUpdate(MethodGenerator body, Type type) {
    body.emitLoad(body.getLocal(0));
    switch (type.getSort()) {
      case Type.INT -> {
        body.emitOpcode(I2L, 1, LONG_TYPE);
        recordValue(body, LONG_TYPE);
      }
      case Type.FLOAT ->
          emitBitsUpdate(body, "java/lang/Float", "floatToRawIntBits", "(F)I", FCMPL);
      case Type.DOUBLE ->
          emitBitsUpdate(body, "java/lang/Double", "doubleToRawLongBits", "(D)J", DCMPL);
      default -> {
        // The shift keeps two errors in the top bit, such as two wrong signs, from cancelling.
        body.emitFieldAccess(GETSTATIC, body.program.testClass.name, CHECKSUM, LONG_TYPE);
        body.emitDup();
        Constants.emitPush(body, 29);
        body.emitOpcode(LUSHR, 2, LONG_TYPE);
        body.emitOpcode(LXOR, 2, LONG_TYPE);
        Constants.emitPush(body, ODD_MULTIPLIER);
        body.emitOpcode(LMUL, 2, LONG_TYPE);
        body.emitOpcode(LADD, 2, LONG_TYPE);
        body.emitFieldAccess(PUTSTATIC, body.program.testClass.name, CHECKSUM, LONG_TYPE);
      }
    }
    body.emitReturn();
  }

  /** The bits of a NaN are left open (2.3.2), so every NaN counts the same. */
  private static void emitBitsUpdate(
      MethodGenerator body, String owner, String name, String descriptor, int cmp) {
    Target isNumber = body.createTarget();
    body.emitDup();
    body.emitDup();
    body.emitOpcode(cmp, 2, INT_TYPE);
    body.emitJump(IFEQ, 1, isNumber);
    recordMarker(body, -12345);
    body.emitReturn();
    body.bindTarget(isNumber);
    body.emitInvoke(INVOKESTATIC, owner, name, descriptor);
    recordValue(body, getReturnType(descriptor));
  }
}
