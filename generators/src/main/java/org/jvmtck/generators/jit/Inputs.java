package org.jvmtck.generators.jit;

import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jvmtck.generators.choices.ChoiceNodeKind;
import org.jvmtck.generators.choices.Choices;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.valid.Types;
import org.objectweb.asm.Type;

/**
 * The arguments of one method. The training inputs are benign, so a compiler speculates on them.
 * The others may be null, empty, aliased, negative or extreme, often in several ways at once.
 */
record Inputs(List<Input> all, int trainingCount, boolean usesArrays, boolean usesThirdArray) {
  static final int MIN_TRAINING_LENGTH = 100;
  static final int MAX_LENGTH = 300;
  static final int NULL_ARRAY = -1;
  static final int SAME_ARRAY = -2;

  /** At 100, nearly every argument is invalid, so that the order of the exceptions shows. */
  private static final List<Integer> EDGE_PERCENTS = List.of(15, 30, 60, 100);

  /** The values for which the usual laws of arithmetic do not hold. */
  private static final List<Number> SPECIAL_VALUES =
      List.of(0.0, -0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

  /**
   * One set of arguments.
   *
   * @param dataOffset where in the driver's pool of values the array elements start
   * @param numbers one for each of {@link Parameter#COUNT} to {@link Parameter#DOUBLE}
   * @param receiverKind an index of {@link DriverData#OBJECT_KINDS}, as is {@code referenceKind}
   */
  record Input(
      int firstLength,
      int secondLength,
      int dataOffset,
      List<Number> numbers,
      int receiverKind,
      int referenceKind) {}

  static Inputs generate(MethodGenerator generator, boolean usesThirdArray) {
    Choices choices = generator.choices;
    int length =
        choices.nextElement(
            MIN_TRAINING_LENGTH,
            generator.hasLongLoop ? 259 : 101,
            generator.hasLongLoop ? MAX_LENGTH : 104);
    boolean isCostly = generator.usesArrays || generator.hasLongLoop;
    List<Input> inputs = new ArrayList<>();
    // The driver needs one input, so the first is outside the list that shrinking may empty.
    Runnable addTraining =
        () ->
            inputs.add(
                choices.buildNode(
                    ChoiceNodeKind.DECLARATION, () -> generateInput(generator, length, 0)));
    addTraining.run();
    choices.buildList(ChoiceNodeKind.DECLARATION, 0, isCostly ? 2 : 9, addTraining);
    int trainingCount = inputs.size();
    choices.buildList(
        ChoiceNodeKind.DECLARATION,
        1,
        isCostly ? 6 : 14,
        () ->
            inputs.add(
                choices.buildNode(
                    ChoiceNodeKind.DECLARATION,
                    () ->
                        generateInput(
                            generator,
                            length,
                            EDGE_PERCENTS.get(choices.nextUnrecordedInt(EDGE_PERCENTS.size()))))));
    return new Inputs(inputs, trainingCount, generator.usesArrays, usesThirdArray);
  }

  /** Each argument is unusual with a probability of {@code edgePercent}. */
  private static Input generateInput(MethodGenerator generator, int length, int edgePercent) {
    Choices choices = generator.choices;
    int firstLength =
        chooseEdge(
            choices,
            edgePercent,
            length,
            List.of(NULL_ARRAY, 0, 1, 7, 33, length - 1, MAX_LENGTH - 3));
    int secondLength =
        chooseEdge(
            choices, edgePercent, length, List.of(NULL_ARRAY, 0, 2, 17, length - 2, length / 2));
    boolean isAliased = choices.nextBoolean(35);
    int dataOffset =
        choices.nextInt(DriverData.MAX_DATA_OFFSET)
            + (choices.nextBoolean(50) ? DriverData.EXTREME_DATA_OFFSET : 0);
    List<Number> numbers = new ArrayList<>();
    numbers.add(
        chooseEdge(
            choices, edgePercent, length, List.of(-1, 0, 1, 5, 34, -5, length - 3, length + 1)));
    numbers.add(
        chooseEdge(
            choices,
            edgePercent,
            choices.nextInt(Parameter.TRAINING_OFFSET_LIMIT),
            List.of(
                -1,
                4,
                4,
                5,
                9,
                -4,
                length,
                Integer.MAX_VALUE,
                Integer.MIN_VALUE,
                Integer.MAX_VALUE - 2,
                1 << 30)));
    for (Parameter parameter : Parameter.NUMBERS) {
      numbers.add(
          choices.buildNode(
              ChoiceNodeKind.SETTINGS, () -> chooseNumber(generator, parameter.type)));
    }
    int receiverKind =
        choices.nextBoolean(edgePercent / 3)
            ? DriverData.RECEIVER_KIND_COUNT - 1
            : choices.nextBoolean(20 + edgePercent)
                ? choices.nextInt(DriverData.RECEIVER_KIND_COUNT - 1)
                : 0;
    return new Input(
        firstLength,
        isAliased ? SAME_ARRAY : secondLength,
        dataOffset,
        numbers,
        receiverKind,
        choices.nextInt(DriverData.OBJECT_KINDS.size()));
  }

  /** The first of {@code edgeValues} is the one that most often causes an exception. */
  private static int chooseEdge(
      Choices choices, int edgePercent, int usualValue, List<Integer> edgeValues) {
    int edgeValue =
        choices.nextBoolean(edgePercent == 100 ? 15 : 90)
            ? choices.nextElement(edgeValues)
            : edgeValues.getFirst();
    return choices.nextBoolean(edgePercent) ? edgeValue : usualValue;
  }

  private static Number chooseNumber(MethodGenerator generator, Type type) {
    Choices choices = generator.choices;
    List<Long> constants = generator.constants;
    if (Types.isFloatingPoint(type) && choices.nextBoolean(35)) {
      return choices.nextElement(SPECIAL_VALUES);
    }
    return switch (choices.nextInt(5)) {
      case 0, 1, 2 -> Arithmetic.chooseNumber(choices, type);
      case 3 ->
          Types.isFloatingPoint(type)
              ? (Number) ((int) choices.nextLong() / 1000.0)
              : (Number) choices.nextLong();
      // The value itself is recorded, so it stays while shrinking removes constants.
      default ->
          choices.nextRecordedLong(
              constants.isEmpty()
                  ? 0
                  : constants.get(choices.nextUnrecordedInt(constants.size()))
                      + choices.nextUnrecordedInt(3)
                      - 1);
    };
  }

  static String getClassName(String testClassName) {
    return Driver.NAME + "$" + testClassName;
  }

  /**
   * A class whose method {@code check} passes the method under test and these inputs to the driver.
   */
  byte[] buildClass(MethodGenerator generator, List<String> libraryClasses) {
    String name = getClassName(generator.className);
    return classFile(name)
        .extending(Driver.CALLER)
        .constructor()
        .method(
            0,
            Driver.DISPATCH_METHOD,
            Driver.DISPATCH_DESCRIPTOR,
            Driver.invokeTest(generator.className, generator.elementType))
        .method(
            ACC_STATIC,
            "check",
            "()V",
            code -> {
              // A compiler then sees the same resolved classes, whichever methods ran before.
              libraryClasses.forEach(library -> code.push(0).type(ANEWARRAY, library).op(POP));
              code.then(Fixtures.construct(generator.className, Numbers.pushInt(0)))
                  .push(Fixtures.ELEMENT_TYPES.indexOf(generator.elementType))
                  .push(
                      usesThirdArray
                          ? Fixtures.ELEMENT_TYPES.indexOf(generator.thirdElementType)
                          : -1)
                  .push(all.size())
                  .type(ANEWARRAY, Driver.INPUT);
              for (int i = 0; i < all.size(); i++) {
                code.op(DUP).push(i);
                emitInput(code, i);
                code.op(AASTORE);
              }
              code.push(trainingCount)
                  .push(generator.hasLongLoop ? Driver.LOOP_CALL_DIVISOR : 1)
                  .construct(name)
                  .then(Driver.CHECK)
                  .op(RETURN);
            })
        .bytes();
  }

  private void emitInput(Code code, int index) {
    Input input = all.get(index);
    code.type(NEW, Driver.INPUT)
        .op(DUP)
        .push("input " + index + " gave another result when it was repeated")
        .push(usesArrays ? input.firstLength() : NULL_ARRAY)
        .push(usesArrays ? input.secondLength() : NULL_ARRAY)
        .push(input.dataOffset());
    for (int i = 0; i < input.numbers().size(); i++) {
      code.then(Numbers.pushConstant(Parameter.SCALARS.get(i).type, input.numbers().get(i)));
    }
    code.push(input.receiverKind()).push(input.referenceKind()).then(Driver.CONSTRUCT_INPUT);
  }

  List<String> describe() {
    return IntStream.range(0, all.size()).mapToObj(this::describeInput).toList();
  }

  private String describeInput(int index) {
    Input input = all.get(index);
    StringJoiner text =
        new StringJoiner(
            ", ", "input " + index + (index < trainingCount ? " (training): " : ": "), "");
    text.add("local 1 = " + describeArray(input.firstLength()))
        .add("local 2 = " + describeArray(input.secondLength()));
    for (int i = 0; i < input.numbers().size(); i++) {
      Parameter parameter = Parameter.SCALARS.get(i);
      text.add(describeArgument(parameter, Numbers.toType(parameter.type, input.numbers().get(i))));
    }
    return text.add(
            describeArgument(
                Parameter.RECEIVER,
                DriverData.OBJECT_KINDS.get(input.receiverKind()).description()))
        .add(
            describeArgument(
                Parameter.REFERENCE,
                DriverData.OBJECT_KINDS.get(input.referenceKind()).description()))
        .toString();
  }

  private static String describeArgument(Parameter parameter, Object value) {
    return "local " + parameter.toVariable().slot() + " = " + value;
  }

  private String describeArray(int length) {
    return length == NULL_ARRAY || !usesArrays
        ? "null"
        : length == SAME_ARRAY ? "local 1" : "an array of " + length;
  }
}
