package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ArrayCreationClauses.*;
import static org.jvmtck.tck.cases.instructions.ValueType.formatLiteral;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.printNullness;
import static org.jvmtck.tck.cases.support.CodeSnippets.printSameOrDistinct;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** The type, length and first contents of new arrays. */
final class ArrayCreationCases extends CaseProvider {
  private static final int[] NEGATIVE_COUNTS = {-1, -65_536, Integer.MIN_VALUE};

  @Override
  protected void addCases() {
    for (ComponentType type : ComponentType.listPrimitives()) {
      addCreation(
          NEWARRAY_CREATES,
          NEWARRAY_NEGATIVE_SIZE,
          type.toString(),
          type::emitNewArray,
          "[" + type.descriptor);
      add(buildDefaultValueCase(type));
      add(
          tckCase(MULTIANEWARRAY_DEFAULTS, "of " + type)
              .valid(
                  buildTestProgram(code ->
                      code.push(2)
                          .push(2)
                          .multianewarray("[[" + type.descriptor, 2)
                          .op(ICONST_1, AALOAD, ICONST_1)
                          .then(type::printComponent)),
                  prints(0)));
    }
    addReferences("a class", STRING, "[Ljava/lang/String;");
    addReferences(
        "an abstract class", "java/lang/VirtualMachineError", "[Ljava/lang/VirtualMachineError;");
    addReferences("an interface", "java/lang/Cloneable", "[Ljava/lang/Cloneable;");
    addReferences("int arrays", "[I", "[[I");
    addReferences("string arrays", "[Ljava/lang/String;", "[[Ljava/lang/String;");
    addReferences("arrays of 254 dimensions", "[".repeat(254) + "I", "[".repeat(255) + "I");
    addCreation(
        MULTIANEWARRAY_CREATES,
        MULTIANEWARRAY_NEGATIVE_SIZE,
        "one dimension of long",
        code -> code.multianewarray("[J", 1),
        "[J");
    for (int[] counts :
        new int[][] {
          {-1, 1},
          {1, -1},
          {0, -1},
          {-1, 0},
          {1, 0, -1},
          {0, 1, Integer.MIN_VALUE},
          {-1, -1},
          {2, 2, -1}
        }) {
      add(
          tckCase(MULTIANEWARRAY_NEGATIVE_SIZE, "counts " + formatCounts(counts))
              .valid(
                  buildTestProgram(code -> emitMultianewarray(code, "[[[I", counts).op(POP)),
                  fails(NegativeArraySizeException.class)));
    }
    addShapeCases();
  }

  private void addCreation(
      Clause creates, Clause negative, String name, Consumer<Code> create, String arrayType) {
    for (int count : new int[] {0, 1, 65_537}) {
      add(
          tckCase(creates, count + " of " + name)
              .valid(
                  buildTestProgram(code ->
                      code.ldc(SENTINEL)
                          .ldc(count)
                          .then(create)
                          .op(DUP, ARRAYLENGTH)
                          .printValue("I")
                          .type(INSTANCEOF, arrayType)
                          .printValue("I")
                          .printValue("I")),
                  prints(count, 1, SENTINEL)));
    }
    add(
        tckCase(creates, "each empty array of " + name + " is new")
            .valid(
                buildTestProgram(code ->
                    code.push(0).then(create).push(0).then(create).then(printSameOrDistinct())),
                prints("distinct")));
    for (int count : NEGATIVE_COUNTS) {
      add(
          tckCase(negative, formatLiteral(count) + " of " + name)
              .valid(
                  buildTestProgram(code -> code.ldc(count).then(create).op(POP)),
                  fails(NegativeArraySizeException.class)));
    }
  }

  private void addReferences(String name, String component, String arrayType) {
    addCreation(
        ANEWARRAY_CREATES,
        ANEWARRAY_NEGATIVE_SIZE,
        name,
        code -> code.type(ANEWARRAY, component),
        arrayType);
    // The cast keeps the type out of the frames: ASM's computed ones hold at most 31 dimensions.
    add(
        tckCase(ANEWARRAY_DEFAULTS, "components of " + name + " start as null")
            .valid(
                buildTestProgram(code ->
                    code.push(3)
                        .type(ANEWARRAY, component)
                        .type(CHECKCAST, "[" + OBJECT_DESCRIPTOR)
                        .op(ASTORE_0)
                        .then(
                            loopWithCounter(
                                1,
                                3,
                                each -> each.op(ALOAD_0, ILOAD_1, AALOAD).then(printNullness())))),
                prints("null", "null", "null")));
  }

  /** The same instruction runs again after its first array was written to and dropped. */
  private static Case buildDefaultValueCase(ComponentType type) {
    int length = 9;
    Consumer<Code> readThenWrite =
        code ->
            code.op(ALOAD_0, ILOAD_2)
                .then(type::printComponent)
                .op(ALOAD_0, ILOAD_2)
                .ldc(type.getSample(0))
                .op(type.getStoreOpcode());
    return tckCase(NEWARRAY_DEFAULTS, "components of " + type + " start as zero")
        .valid(
            buildTestProgram(
                loopWithCounter(
                    1,
                    2,
                    code ->
                        code.push(length)
                            .then(type::emitNewArray)
                            .op(ASTORE_0)
                            .then(loopWithCounter(2, length, readThenWrite)))),
            prints(Collections.nCopies(2 * length, 0).toArray()));
  }

  private void addShapeCases() {
    int[] ones = IntStream.generate(() -> 1).limit(255).toArray();
    add(buildShapeCase(MULTIANEWARRAY_CREATES, "2 by 3", "[[I", 2, 3));
    add(buildShapeCase(MULTIANEWARRAY_CREATES, "4 by 3 by 2", "[[[D", 4, 3, 2));
    add(buildShapeCase(MULTIANEWARRAY_CREATES, "1 by 2 by 3 by 4 by 5", "[[[[[B", 1, 2, 3, 4, 5));
    add(buildShapeCase(MULTIANEWARRAY_CREATES, "255 dimensions", "[".repeat(255) + "I", ones));
    add(
        buildShapeCase(
            MULTIANEWARRAY_CREATES,
            "128 dimensions",
            "[".repeat(128) + "I",
            Arrays.copyOf(ones, 128)));
    add(buildShapeCase(MULTIANEWARRAY_DEFAULTS, "of strings", "[[Ljava/lang/String;", 3, 2));
    add(buildShapeCase(MULTIANEWARRAY_FEWER_DIMENSIONS, "one dimension of two", "[[I", 2));
    add(buildShapeCase(MULTIANEWARRAY_FEWER_DIMENSIONS, "two dimensions of three", "[[[J", 2, 3));
    add(
        buildShapeCase(
            MULTIANEWARRAY_FEWER_DIMENSIONS,
            "two dimensions of four",
            "[[[[Ljava/lang/String;",
            2,
            3));
    add(buildShapeCase(MULTIANEWARRAY_ZERO_COUNT, "0 by 3", "[[I", 0, 3));
    add(buildShapeCase(MULTIANEWARRAY_ZERO_COUNT, "3 by 0", "[[I", 3, 0));
    add(buildShapeCase(MULTIANEWARRAY_ZERO_COUNT, "2 by 0 by 3", "[[[I", 2, 0, 3));
    add(
        buildShapeCase(
            MULTIANEWARRAY_ZERO_COUNT,
            "0 by max by max",
            "[[[J",
            0,
            Integer.MAX_VALUE,
            Integer.MAX_VALUE));
    add(buildDistinctRowsCase(3));
    add(buildDistinctRowsCase(0));
  }

  /** Walks down the last components, printing the type test and length of each array on the way. */
  private static Case buildShapeCase(Clause clause, String name, String type, int... counts) {
    int made =
        Math.min(
            counts.length, 1 + (int) IntStream.of(counts).takeWhile(count -> count > 0).count());
    boolean endsInNull = counts[made - 1] > 0 && "[L".indexOf(type.charAt(made)) >= 0;
    List<Object> expected = new ArrayList<>();
    IntStream.of(counts).limit(made).forEach(count -> Collections.addAll(expected, 1, count));
    if (endsInNull) {
      expected.add("null");
    }
    expected.add(SENTINEL);
    Consumer<Code> walk =
        code -> {
          emitMultianewarray(code.ldc(SENTINEL), type, counts);
          for (int depth = 0; depth < made; depth++) {
            code.op(DUP).type(INSTANCEOF, type.substring(depth)).printValue("I");
            code.op(DUP, ARRAYLENGTH).printValue("I");
            if (depth + 1 < made || endsInNull) {
              code.ldc(counts[depth] - 1).op(AALOAD);
            }
          }
          code.then(endsInNull ? printNullness() : last -> last.op(POP)).printValue("I");
        };
    return tckCase(clause, name).valid(buildTestProgram(walk), prints(expected.toArray()));
  }

  private static Case buildDistinctRowsCase(int columns) {
    return tckCase(MULTIANEWARRAY_CREATES, "rows of " + columns + " are distinct")
        .valid(
            buildTestProgram(code ->
                emitMultianewarray(code, "[[I", 2, columns)
                    .op(ASTORE_0, ALOAD_0, ICONST_0, AALOAD, ALOAD_0, ICONST_1, AALOAD)
                    .then(printSameOrDistinct())),
            prints("distinct"));
  }

  private static Code emitMultianewarray(Code code, String type, int... counts) {
    IntStream.of(counts).forEach(code::ldc);
    return code.multianewarray(type, counts.length);
  }

  private static String formatCounts(int[] counts) {
    return IntStream.of(counts)
        .mapToObj(ValueType::formatLiteral)
        .collect(Collectors.joining(" by "));
  }
}
