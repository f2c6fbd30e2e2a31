package org.jvmtck.generators.jit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.choices.ChoiceNodeKind;
import org.jvmtck.generators.choices.Choices;
import org.jvmtck.generators.valid.Types;
import org.objectweb.asm.Type;

/** What the code at one point of a method may use. A nested construct changes a copy. */
final class Scope {
  private static final int MAX_STATEMENT_DEPTH = 3;

  final MethodGenerator generator;
  final Choices choices;
  final boolean isTestMethod;
  private final List<Variable> parameters;

  /** The innermost comes first, so that removing an outer one changes no choice. */
  private List<Variable> locals = List.of();

  int statementDepth;
  int expressionDepth;

  /** About how often the code here runs in one call. */
  int executionCount = 1;

  /** Whether operands are on the stack, so that no handler, loop or jump may start here. */
  boolean isInExpression;

  /** Whether this is in the range of a handler, or in a subroutine. */
  boolean isProtected;

  /** Whether a return instruction is allowed here. */
  boolean canReturn;

  /** The innermost loop, if a jump may leave or continue it from here. */
  Loops.@Nullable Labels loopLabels;

  /** The array that the enclosing statement stores to. */
  @Nullable Variable destination;

  /** The counter of the innermost loop. */
  @Nullable Variable counter;

  /** The innermost loop whose counter is an index of the arrays. */
  ArrayLoops.@Nullable Induction induction;

  Scope(MethodGenerator generator, List<Variable> parameters, boolean isTestMethod) {
    this.generator = generator;
    this.choices = generator.choices;
    this.parameters = parameters;
    this.isTestMethod = isTestMethod;
    this.canReturn = isTestMethod;
  }

  Scope copy() {
    Scope copy = new Scope(generator, parameters, isTestMethod);
    copy.locals = locals;
    copy.statementDepth = statementDepth;
    copy.expressionDepth = expressionDepth;
    copy.executionCount = executionCount;
    copy.isInExpression = isInExpression;
    copy.isProtected = isProtected;
    copy.canReturn = canReturn;
    copy.loopLabels = loopLabels;
    copy.destination = destination;
    copy.counter = counter;
    copy.induction = induction;
    return copy;
  }

  Scope withVariable(Variable variable) {
    Scope inner = copy();
    inner.locals = new ArrayList<>(locals);
    inner.locals.addFirst(variable);
    return inner;
  }

  /** For code that only an exception may leave early. */
  Scope withoutJumps() {
    Scope inner = copy();
    inner.canReturn = false;
    inner.loopLabels = null;
    return inner;
  }

  Optional<Variable> chooseVariable(Predicate<Variable> filter) {
    boolean prefersLocal = choices.nextBoolean(65);
    int index = choices.nextInt(12);
    List<Variable> candidates = locals.stream().filter(filter).toList();
    if (candidates.isEmpty() || !prefersLocal) {
      List<Variable> matching = parameters.stream().filter(filter).toList();
      candidates = matching.isEmpty() ? candidates : matching;
    }
    return candidates.isEmpty()
        ? Optional.empty()
        : Optional.of(candidates.get(index % candidates.size()));
  }

  /** Pushes an int parameter; in a helper method, a constant. */
  Snippet loadParameter(Parameter parameter) {
    return isTestMethod ? parameter.toVariable().load() : Numbers.pushInt(3);
  }

  /** Whether to depart from the usual form of a construct. A plain method rarely does. */
  boolean chooseVariation(int percent) {
    return choices.nextBoolean(generator.weights.isPlain ? percent / 5 : percent);
  }

  /** The method's main type for the most part, so that few conversions are needed. */
  Type chooseNumericType() {
    return choices.nextBoolean(generator.otherTypePercent)
        ? choices.nextElement(Types.NUMBERS)
        : generator.getMainType();
  }

  Snippet generateExpression(Type type) {
    Scope inner = copy();
    inner.expressionDepth++;
    return choices.buildNode(
        ChoiceNodeKind.EXPRESSION,
        () -> {
          Expression kind = generator.weights.chooseExpression(choices, expressionDepth);
          return kind.generate(inner, Types.toStackType(type));
        });
  }

  /** Groups choices that stay together when a sibling is removed. */
  <T> T buildPart(Supplier<T> builder) {
    return choices.buildNode(ChoiceNodeKind.DECLARATION, builder);
  }

  Snippet generateBlock(int minCount, int maxCount) {
    return Snippet.concat(generateStatements(minCount, maxCount));
  }

  List<Snippet> generateStatements(int minCount, int maxCount) {
    Scope inner = copy();
    inner.statementDepth++;
    inner.expressionDepth = isInExpression ? expressionDepth : 0;
    boolean isLeaf = isInExpression || statementDepth >= MAX_STATEMENT_DEPTH;
    List<Snippet> statements = new ArrayList<>();
    choices.buildList(
        ChoiceNodeKind.STATEMENT,
        minCount,
        maxCount,
        () ->
            statements.add(
                choices.buildNode(
                    ChoiceNodeKind.STATEMENT,
                    () ->
                        generator
                            .weights
                            .chooseStatement(choices, statementDepth, isLeaf)
                            .generate(inner))));
    return statements;
  }

  /** Statements that run while operands are on the stack, which javac never emits. */
  Snippet generateSideEffects(int minCount, int maxCount) {
    Scope inner = withoutJumps();
    inner.isInExpression = true;
    inner.expressionDepth = Math.max(expressionDepth, 1) + 1;
    return inner.generateBlock(minCount, maxCount);
  }
}
