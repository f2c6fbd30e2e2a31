package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.cases.instructions.ValueType.formatLiteral;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_STRICT;

import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;

/**
 * What one numeric instruction gives for the operands that one clause is about. A row reads {@code
 * operands = result}, in the literals of {@link ValueType#parseLiteral}, and may end in {@code :
 * why}. Rows under a heading such as {@code long:} are only for operands of that type.
 *
 * <p>Each row is a case with constant operands. A compiler folds those, so the whole table is run
 * again on operands read from fields, and on a field and a constant, which it may strength-reduce.
 * Those runs also print a value from beneath the operands: a special case may push once too often.
 */
record EdgeTable(int opcode, Clause clause, String rows) {
  /** The rows of every floating-point operation on two values, one of which is NaN. */
  static final String NAN_OPERANDS =
      """
      nan  1.5  = nan
      1.5  nan  = nan
      nan  nan  = nan
      nan  inf  = nan
      -inf nan  = nan
      nan  0    = nan
      0    nan  = nan
      -nan -1.5 = nan
      nan  -inf = nan
      nan  -0   = nan
      inf  nan  = nan
      -0   nan  = nan
      -1   nan  = nan
      """;

  private static final List<String> RANGE_SUBJECTS = List.of("overflow", "underflow", "subnormal");

  private static final int SENTINEL = 77;

  private record Row(String name, List<Object> operands, Object result) {}

  static Stream<Case> buildEdgeCases(int opcode, Clause clause, String rows) {
    return new EdgeTable(opcode, clause, rows).buildCases();
  }

  /** One table for two instructions that differ only in their type. */
  static Stream<Case> buildEdgeCases(
      int opcode, Clause clause, int wideOpcode, Clause wideClause, String rows) {
    return Stream.concat(
        buildEdgeCases(opcode, clause, rows), buildEdgeCases(wideOpcode, wideClause, rows));
  }

  private List<Row> parseApplicableRows() {
    List<Row> applicable = new ArrayList<>();
    boolean applies = true;
    for (String line : rows.split("\n", 0)) {
      if (line.endsWith(":")) {
        applies = line.equals(getOperandType(0) + ":");
      } else if (applies) {
        applicable.add(parseRow(line));
      }
    }
    return applicable;
  }

  private Stream<Case> buildCases() {
    List<Row> parsed = parseApplicableRows();
    List<Case> cases = new ArrayList<>();
    for (Row row : parsed) {
      cases.add(buildEvaluationCase(row.name(), List.of(row), 0));
    }
    String subject = clause.id().substring(clause.id().indexOf('#') + 1);
    int operands = parsed.get(0).operands().size();
    cases.add(buildEvaluationCase(subject + " with variable operands", parsed, operands));
    if (operands == 2) {
      cases.add(buildEvaluationCase(subject + " with a constant second operand", parsed, 1));
    }
    if (isFloatingPoint(getOperandType(0)) && RANGE_SUBJECTS.contains(subject)) {
      cases.add(
          tckCase(clause, subject + " in a method that is not strict")
              .since(Edition.SE_17)
              .valid(
                  buildEvaluatorProgram(ACC_STATIC, parsed, operands),
                  getExpectedOutput(parsed, operands)));
    }
    return cases.stream();
  }

  private Row parseRow(String line) {
    StringTokenizer tokens = new StringTokenizer(line);
    List<Object> operands = new ArrayList<>();
    StringBuilder name = new StringBuilder();
    for (String token = tokens.nextToken(); !token.equals("="); token = tokens.nextToken()) {
      name.append(operands.isEmpty() ? "" : getOperatorWord()).append(formatLiteral(token));
      operands.add(getOperandType(operands.size()).parseLiteral(token));
    }
    String result = tokens.nextToken();
    if (tokens.hasMoreTokens()) {
      name.append(line, line.indexOf(':'), line.length());
    }
    return new Row(
        name.toString(),
        operands,
        result.equals("ArithmeticException")
            ? ArithmeticException.class
            : getResultType().parseLiteral(result));
  }

  private Case buildEvaluationCase(String name, List<Row> chosen, int variables) {
    boolean floatingPoint = isFloatingPoint(getOperandType(0)) || isFloatingPoint(getResultType());
    // Before SE 17, only ACC_STRICT forbids a wider exponent, and with it a second rounding.
    int flags = floatingPoint ? ACC_STATIC | ACC_STRICT : ACC_STATIC;
    boolean sharesSection = opcode >= FCMPL && opcode <= DCMPG;
    return tckCase(clause, sharesSection ? mnemonic(opcode) + " " + name : name)
        .valid(
            buildEvaluatorProgram(flags, chosen, variables), getExpectedOutput(chosen, variables));
  }

  private Program buildEvaluatorProgram(int flags, List<Row> chosen, int variables) {
    ClassBuilder test =
        buildTestClass(callTestMethod("test", "()V"))
            .method(
                flags,
                "test",
                "()V",
                code -> {
                  chosen.forEach(row -> emitRow(code, row, variables));
                  code.op(RETURN);
                });
    for (int i = 0; i < variables; i++) {
      test.field(ACC_STATIC, getFieldName(i), getOperandType(i).descriptor);
    }
    return program(test);
  }

  private static Outcome getExpectedOutput(List<Row> chosen, int variables) {
    List<Object> lines = new ArrayList<>();
    for (Row row : chosen) {
      lines.add(row.result());
      if (variables > 0 && !(row.result() instanceof Class)) {
        lines.add(SENTINEL);
      }
    }
    return prints(lines.toArray());
  }

  private void emitRow(Code code, Row row, int variables) {
    if (row.result() instanceof Class) {
      code.attempt(body -> printResult(body, row, variables));
    } else if (variables > 0) {
      printResult(code.push(SENTINEL), row, variables);
      code.printValue("I");
    } else {
      printResult(code, row, variables);
    }
  }

  private void printResult(Code code, Row row, int variables) {
    for (int i = 0; i < row.operands().size(); i++) {
      code.ldc(row.operands().get(i));
      if (i < variables) {
        String descriptor = getOperandType(i).descriptor;
        code.field(PUTSTATIC, TEST, getFieldName(i), descriptor);
        code.field(GETSTATIC, TEST, getFieldName(i), descriptor);
      }
    }
    code.op(opcode).then(getResultType()::printValue);
  }

  private static String getFieldName(int operand) {
    return "value" + (operand + 1);
  }

  private static boolean isFloatingPoint(ValueType type) {
    return type == ValueType.FLOAT || type == ValueType.DOUBLE;
  }

  private ValueType getOperandType(int operand) {
    boolean distance = operand == 1 && opcode >= ISHL && opcode <= LUSHR;
    return distance ? ValueType.INT : ValueType.ofLetter(mnemonic(opcode).charAt(0));
  }

  private ValueType getResultType() {
    if (opcode >= LCMP) {
      return ValueType.INT;
    }
    return ValueType.ofLetter(mnemonic(opcode).charAt(opcode >= I2L ? 2 : 0));
  }

  private String getOperatorWord() {
    return switch (mnemonic(opcode).substring(1)) {
      case "add" -> " plus ";
      case "sub" -> " less ";
      case "mul" -> " times ";
      case "div", "rem", "shl", "shr", "ushr" -> " by ";
      default -> " with ";
    };
  }
}
