package org.jvmtck.verifier.code;

import static org.jvmtck.spec.clauses.CodeOffsetClauses.LOCAL_VARIABLE_AT_INSTRUCTIONS;
import static org.jvmtck.spec.clauses.CodeOffsetClauses.LOCAL_VARIABLE_TYPE_AT_INSTRUCTIONS;
import static org.jvmtck.verifier.verdict.CodeDeviation.INFERENCE_IGNORES_LOCAL_VARIABLE_RANGES;
import static org.jvmtck.verifier.verdict.CodeDeviation.LOCAL_VARIABLE_TYPE_RANGES_IGNORED;

import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.Attribute;
import org.jvmtck.verifier.classfile.AttributeKind;
import org.jvmtck.verifier.classfile.BigEndian;
import org.jvmtck.verifier.verdict.JavaError;

/**
 * The ranges of the two tables of local variables cover whole instructions (JVMS 4.7.13, 4.7.14).
 * The format check cannot tell, since it does not decode the code.
 */
final class LocalVariableRanges {
  private static final int ENTRY_SIZE = 10;

  private LocalVariableRanges() {}

  static void check(Environment environment, MethodCode code) {
    if (environment.hasInferenceDeviation(INFERENCE_IGNORES_LOCAL_VARIABLE_RANGES)) {
      return;
    }
    for (int i = 0; i < code.attribute.getAttributeCount(); i++) {
      Attribute table = code.attribute.getAttributeAt(i);
      if (table.getKind() == AttributeKind.LOCAL_VARIABLE_TABLE) {
        checkTable(code, table, LOCAL_VARIABLE_AT_INSTRUCTIONS);
      } else if (table.getKind() == AttributeKind.LOCAL_VARIABLE_TYPE_TABLE
          && !environment.hasDeviation(LOCAL_VARIABLE_TYPE_RANGES_IGNORED)) {
        checkTable(code, table, LOCAL_VARIABLE_TYPE_AT_INSTRUCTIONS);
      }
    }
  }

  private static void checkTable(MethodCode code, Attribute table, Clause clause) {
    byte[] bytes = code.attribute.getConstantPool().getBytes();
    int end = table.getOffset() + table.getLength();
    for (int entry = table.getOffset() + 2; entry < end; entry += ENTRY_SIZE) {
      int startPc = BigEndian.readU2(bytes, entry);
      int endPc = startPc + BigEndian.readU2(bytes, entry + 2);
      if (!code.isInstruction(startPc) || !code.isBoundary(endPc)) {
        throw new VerificationException(
                clause,
                "the %s range from %d to %d splits an instruction"
                    .formatted(table.getName(), startPc, endPc))
            .withError(JavaError.CLASS_FORMAT);
      }
    }
  }
}
