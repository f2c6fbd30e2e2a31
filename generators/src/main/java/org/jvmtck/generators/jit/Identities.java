package org.jvmtck.generators.jit;

import static org.jvmtck.spec.Opcode.*;
import static org.objectweb.asm.Type.INT_TYPE;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jvmtck.generators.valid.Types;
import org.objectweb.asm.Type;

/**
 * Expressions with repeated operands, which compilers rewrite. An operator is sometimes replaced,
 * because a rewrite must not apply to an expression that nearly matches it.
 */
final class Identities {
  /**
   * In postfix notation: x, y and z are expressions; c and d constants; s and t shift distances; v
   * a variable distance. A distance with a minus sign is negated.
   */
  private static final List<String> ARITHMETIC_FORMS =
      List.of(
          "x y + y -",
          "x y - y +",
          "x x y + -",
          "x y - x -",
          "x y + x z + -",
          "x y - z x - +",
          "x y - y z - +",
          "x y * x z * +",
          "x z * y z * -",
          "x c * x d * +",
          "x c + d +",
          "x c * d *",
          "c x - d +",
          "c x d + -",
          "x c + y d + -",
          "x c + d *",
          "0 x - 0 y - *",
          "0 0 x - -",
          "0 x y - -",
          "x neg neg",
          "x neg y neg *",
          "x 0 y - +",
          "x x -",
          "x x /",
          "x x %",
          "x 0 +",
          "x 0 *",
          "x x c / c * -",
          "x c * c /",
          "x c / d /",
          "x y / x y % +",
          "x c % d %");

  private static final List<String> BITWISE_FORMS =
      List.of(
          "x s << s >>",
          "x s << s >>>",
          "x s >> s <<",
          "x s >>> s <<",
          "x s << t >>",
          "x s << t >>>",
          "x s >> t <<",
          "x s >>> t <<",
          "x s << t <<",
          "x s >> t >>",
          "x s >>> t >>>",
          "x s >> t >>>",
          "x x + s <<",
          "x c + s <<",
          "x c & s <<",
          "x c & s >>",
          "x s >> c &",
          "x s >>> c &",
          "x s << c &",
          "x s >> c & s <<",
          "x s << y + c &",
          "x s << y + s >>>",
          "x s << x -s >>> |",
          "x s >>> x -s << +",
          "x v << x -v >>> |",
          "x v >>> x -v << |",
          "x s << x t << +",
          "x s << x -",
          "x 0 x - &",
          "x x -1 + &",
          "x x -1 + ^",
          "x -1 ^ y &",
          "x -1 ^ c +",
          "x c + -1 ^",
          "x -1 ^ y -1 ^ &",
          "x -1 ^ y -1 ^ |",
          "x y ^ y ^",
          "x y & x |",
          "x c & d |",
          "x c | d &",
          "x c & y d & ^",
          "x c & y d & *",
          "x y & x y ^ +",
          "x x -1s >> ^ x -1s >> -",
          "x -1s >> -s >>> x + s >>",
          "x c & v >>>",
          "c v <<",
          "c v >>");

  private static final List<String> ALL_FORMS =
      Stream.concat(ARITHMETIC_FORMS.stream(), BITWISE_FORMS.stream()).toList();

  private static final List<List<String>> INTERCHANGEABLE_OPERATORS =
      List.of(List.of("+", "-", "*", "/", "%"), List.of("&", "|", "^"), List.of("<<", ">>", ">>>"));
  private static final List<List<Integer>> OPCODES =
      List.of(
          List.of(IADD, ISUB, IMUL, IDIV, IREM),
          List.of(IAND, IOR, IXOR),
          List.of(ISHL, ISHR, IUSHR));

  private Identities() {}

  static Snippet generateIdentity(Scope scope, Type type) {
    String form =
        scope.generator.weights.chooseFavored(
            scope.choices, Types.isFloatingPoint(type) ? ARITHMETIC_FORMS : ALL_FORMS, 3);
    Map<String, Snippet> operands = new HashMap<>();
    Deque<Snippet> stack = new ArrayDeque<>();
    for (String token : form.split(" ", -1)) {
      Snippet part = translateToken(scope, type, token, operands);
      if (token.equals("neg")) {
        stack.push(stack.pop().then(part));
      } else if (INTERCHANGEABLE_OPERATORS.stream().anyMatch(group -> group.contains(token))) {
        Snippet right = stack.pop();
        Snippet left = stack.pop();
        // Only shrinking changes this choice, to replace the operation with one of its operands.
        long keptOperands = scope.choices.nextRecordedLong(2);
        boolean isShift = INTERCHANGEABLE_OPERATORS.getLast().contains(token);
        stack.push(
            keptOperands == 0
                ? left
                : keptOperands == 1 && !isShift ? right : left.then(right).then(part));
      } else {
        stack.push(part);
      }
    }
    return stack.pop();
  }

  private static Snippet translateToken(
      Scope scope, Type type, String token, Map<String, Snippet> operands) {
    return switch (token) {
      case "x", "y", "z" -> operands.computeIfAbsent(token, _ -> scope.generateExpression(type));
      case "c", "d" ->
          operands.computeIfAbsent(token, _ -> Arithmetic.generateConstant(scope, type));
      case "s", "t" ->
          operands.computeIfAbsent(token, _ -> Arithmetic.generateShiftDistance(scope, type));
      case "v" ->
          operands.computeIfAbsent(token, _ -> Arithmetic.generateVariable(scope, INT_TYPE));
      case "-s", "-v" -> translateToken(scope, type, token.substring(1), operands).op(INEG);
      case "-1s" -> Numbers.pushInt(Integer.SIZE * type.getSize() - 1);
      case "0", "-1" -> Numbers.pushConstant(type, Integer.parseInt(token));
      case "neg" -> Snippet.of(type.getOpcode(INEG));
      default -> {
        int group = 0;
        while (!INTERCHANGEABLE_OPERATORS.get(group).contains(token)) {
          group++;
        }
        List<Integer> opcodes = OPCODES.get(group);
        int opcode =
            type.getOpcode(
                scope.choices.nextBoolean(8)
                    ? scope.choices.nextElement(opcodes)
                    : opcodes.get(INTERCHANGEABLE_OPERATORS.get(group).indexOf(token)));

        yield Snippet.of(opcode);
      }
    };
  }
}
