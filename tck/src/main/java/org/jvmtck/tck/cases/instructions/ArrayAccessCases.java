package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.Capability.CORE_LIBRARY;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.*;
import static org.jvmtck.spec.clauses.DataTypeClauses.*;
import static org.jvmtck.tck.cases.instructions.ValueType.formatLiteral;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.printNullness;
import static org.jvmtck.tck.cases.support.CodeSnippets.printSameOrDistinct;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.CaseBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Loads and stores for each type of array: values, indexes, and which exception comes first. */
final class ArrayAccessCases extends CaseProvider {
  private static final int LENGTH = 3;

  /** The large ones come back into range when cut to 16 bits or scaled to a 32-bit byte offset. */
  private static final List<String> INVALID_INDICES =
      List.of("-1", "3", "min", "max", "65536", "0x20000000", "0x40000000");

  private record Rules(Clause value, Clause nullArray, Clause bounds) {}

  @Override
  protected void addCases() {
    for (ComponentType type : ComponentType.values()) {
      addValues(type);
      addFailures(type, type.load, getLoadRules(type));
      addFailures(type, type.getStoreOpcode(), getStoreRules(type));
      for (int length : new int[] {0, LENGTH, 70_000}) {
        add(
            tckCase(ARRAYLENGTH_LENGTH, length + " of " + type)
                .valid(
                    buildTestProgram(code ->
                        code.ldc(length).then(type::emitNewArray).op(ARRAYLENGTH).printValue("I")),
                    prints(length)));
      }
    }
    add(
        tckCase(ARRAYLENGTH_NULL_ARRAY, "of null")
            .valid(
                buildTestProgram(code -> code.op(ACONST_NULL, ARRAYLENGTH, POP)),
                fails(NullPointerException.class)));
    addNarrowingCases();
    addReferenceCases();
    addBooleanCases();
  }

  private static Rules getLoadRules(ComponentType type) {
    return switch (type) {
      case BOOLEAN -> new Rules(BALOAD_BOOLEAN, BALOAD_NULL_ARRAY, BALOAD_BOUNDS);
      case BYTE -> new Rules(BALOAD_VALUE, BALOAD_NULL_ARRAY, BALOAD_BOUNDS);
      case CHAR -> new Rules(CALOAD_VALUE, CALOAD_NULL_ARRAY, CALOAD_BOUNDS);
      case SHORT -> new Rules(SALOAD_VALUE, SALOAD_NULL_ARRAY, SALOAD_BOUNDS);
      case INT -> new Rules(IALOAD_VALUE, IALOAD_NULL_ARRAY, IALOAD_BOUNDS);
      case LONG -> new Rules(LALOAD_VALUE, LALOAD_NULL_ARRAY, LALOAD_BOUNDS);
      case FLOAT -> new Rules(FALOAD_VALUE, FALOAD_NULL_ARRAY, FALOAD_BOUNDS);
      case DOUBLE -> new Rules(DALOAD_VALUE, DALOAD_NULL_ARRAY, DALOAD_BOUNDS);
      case REFERENCE -> new Rules(AALOAD_VALUE, AALOAD_NULL_ARRAY, AALOAD_BOUNDS);
    };
  }

  private static Rules getStoreRules(ComponentType type) {
    return switch (type) {
      case BOOLEAN, BYTE -> new Rules(BASTORE_VALUE, BASTORE_NULL_ARRAY, BASTORE_BOUNDS);
      case CHAR -> new Rules(CASTORE_VALUE, CASTORE_NULL_ARRAY, CASTORE_BOUNDS);
      case SHORT -> new Rules(SASTORE_VALUE, SASTORE_NULL_ARRAY, SASTORE_BOUNDS);
      case INT -> new Rules(IASTORE_VALUE, IASTORE_NULL_ARRAY, IASTORE_BOUNDS);
      case LONG -> new Rules(LASTORE_VALUE, LASTORE_NULL_ARRAY, LASTORE_BOUNDS);
      case FLOAT -> new Rules(FASTORE_VALUE, FASTORE_NULL_ARRAY, FASTORE_BOUNDS);
      case DOUBLE -> new Rules(DASTORE_VALUE, DASTORE_NULL_ARRAY, DASTORE_BOUNDS);
      case REFERENCE -> new Rules(AASTORE_VALUE, AASTORE_NULL_ARRAY, AASTORE_BOUNDS);
    };
  }

  /** A value can be seen only by storing and loading it, so these cite both instructions. */
  private void addValues(ComponentType type) {
    Clause load = getLoadRules(type).value();
    Clause store = getStoreRules(type).value();
    for (String edge : type.listBoundaryValues()) {
      Object value = type.getStackType().parseLiteral(edge);
      add(
          buildOverwriteCase(
              tckCase(load, type + " " + formatLiteral(edge)).citing(store), type, value, value));
    }
    add(
        buildOverwriteCase(
            tckCase(store, "changes one " + type + " only"),
            type,
            type.getSample(4),
            type.getSample(4)));
    int[] indexes = {65_536, 0, 256, 65_535, 255};
    add(
        tckCase(load, type + " at large indexes")
            .citing(store)
            .valid(
                buildTestProgram(code -> {
                  code.ldc(65_537).then(type::emitNewArray).op(ASTORE_0);
                  for (int i = 0; i < indexes.length; i++) {
                    code.op(ALOAD_0)
                        .ldc(indexes[i])
                        .ldc(type.getSample(i))
                        .op(type.getStoreOpcode());
                  }
                  IntStream.of(indexes)
                      .forEach(index -> code.op(ALOAD_0).ldc(index).then(type::printComponent));
                }),
                prints(IntStream.range(0, indexes.length).mapToObj(type::getSample).toArray())));
  }

  /** Stores into the middle of three components, then prints them all. */
  private static Case buildOverwriteCase(
      CaseBuilder builder, ComponentType type, Object stored, Object loaded) {
    return builder.valid(
        buildTestProgram(code ->
            emitFilledArray(code, type)
                .op(ALOAD_0)
                .push(1)
                .ldc(stored)
                .op(type.getStoreOpcode())
                .then(printAllComponents(type))),
        prints(type.getSample(0), loaded, type.getSample(2)));
  }

  private static Code emitFilledArray(Code code, ComponentType type) {
    code.push(LENGTH).then(type::emitNewArray).op(ASTORE_0);
    for (int i = 0; i < LENGTH; i++) {
      code.op(ALOAD_0).push(i).ldc(type.getSample(i)).op(type.getStoreOpcode());
    }
    return code;
  }

  private static Consumer<Code> printAllComponents(ComponentType type) {
    return code ->
        IntStream.range(0, LENGTH)
            .forEach(i -> code.op(ALOAD_0).push(i).then(type::printComponent));
  }

  private void addFailures(ComponentType type, int opcode, Rules rules) {
    // A loaded value is dropped: the checks must be made even so.
    Consumer<Code> access =
        opcode == type.load
            ? code -> code.op(opcode, type.getStackType().size == 1 ? POP : POP2)
            : code -> code.ldc(type.getSample(5)).op(opcode);
    Class<?> outOfBounds = ArrayIndexOutOfBoundsException.class;
    for (String index : INVALID_INDICES) {
      add(
          tckCase(rules.bounds(), type + " at " + formatLiteral(index) + " of three")
              .valid(
                  buildTestProgram(code ->
                      emitFilledArray(code, type)
                          .attempt(body ->
                              body.op(ALOAD_0).ldc(ValueType.INT.parseLiteral(index)).then(access))
                          .then(printAllComponents(type))),
                  prints(outOfBounds, type.getSample(0), type.getSample(1), type.getSample(2))));
    }
    add(
        tckCase(rules.bounds(), type + " at zero of none")
            .valid(
                buildTestProgram(
                    code -> code.push(0).then(type::emitNewArray).push(0).then(access)),
                fails(outOfBounds)));
    if (type != ComponentType.BOOLEAN) {
      for (int index : new int[] {0, -1, Integer.MAX_VALUE}) {
        add(
            tckCase(rules.nullArray(), "null array at " + formatLiteral(index))
                .valid(
                    buildTestProgram(code -> code.op(ACONST_NULL).ldc(index).then(access)),
                    fails(NullPointerException.class)));
      }
    }
  }

  private void addNarrowingCases() {
    addNarrowedValueCases(
        BASTORE_BOOLEAN,
        ComponentType.BOOLEAN,
        new int[][] {{2, 0}, {3, 1}, {-1, 1}, {-2, 0}, {256, 0}, {257, 1}, {Integer.MIN_VALUE, 0}});
    addNarrowedValueCases(
        BASTORE_VALUE,
        ComponentType.BYTE,
        new int[][] {{2, 2}, {128, -128}, {255, -1}, {256, 0}, {-129, 127}, {0x12345678, 0x78}});
    addNarrowedValueCases(
        CASTORE_VALUE,
        ComponentType.CHAR,
        new int[][] {{-1, 65_535}, {65_536, 0}, {-32_768, 32_768}, {0x12345678, 0x5678}});
    addNarrowedValueCases(
        SASTORE_VALUE,
        ComponentType.SHORT,
        new int[][] {
          {32_768, -32_768},
          {65_535, -1},
          {65_536, 0},
          {-32_769, 32_767},
          {0x12345678, 0x5678}
        });
  }

  /** Each row is the int stored and the int that is loaded back. */
  private void addNarrowedValueCases(Clause clause, ComponentType type, int[][] rows) {
    addAll(
        Stream.of(rows)
            .map(row ->
                buildOverwriteCase(
                    tckCase(clause, formatLiteral(row[0]) + " as " + type), type, row[0], row[1])));
  }

  /** {@link TypeTestCases} has the values that {@code aastore} admits and refuses. */
  private void addReferenceCases() {
    ComponentType strings = ComponentType.REFERENCE;
    add(
        tckCase(AASTORE_NULL_VALUE, "null replaces a reference")
            .valid(
                buildTestProgram(code ->
                    emitFilledArray(code, strings)
                        .op(ALOAD_0, ICONST_1, ACONST_NULL, AASTORE, ALOAD_0, ICONST_1, AALOAD)
                        .then(printNullness())),
                prints("null")));
    add(
        tckCase(AASTORE_NULL_VALUE, "null goes into an array of arrays")
            .valid(
                buildTestProgram(code ->
                    code.push(1)
                        .type(ANEWARRAY, "[I")
                        .op(ICONST_0, ACONST_NULL, AASTORE)
                        .print(COMPLETED)),
                prints(COMPLETED)));
    add(
        tckCase(AASTORE_VALUE, "an array can hold itself")
            .valid(
                buildTestProgram(code ->
                    code.push(1)
                        .type(ANEWARRAY, OBJECT)
                        .op(
                            ASTORE_0, ALOAD_0, ICONST_0, ALOAD_0, AASTORE, ALOAD_0, ICONST_0,
                            AALOAD, ALOAD_0)
                        .then(printSameOrDistinct())),
                prints("same")));
    add(
        tckCase(AASTORE_COMPATIBLE, "a refused value is not stored")
            .valid(
                buildTestProgram(code ->
                    emitFilledArray(code, strings)
                        .attempt(body -> body.op(ALOAD_0, ICONST_1).construct(OBJECT).op(AASTORE))
                        .then(printAllComponents(strings))),
                prints(
                    ArrayStoreException.class,
                    strings.getSample(0),
                    strings.getSample(1),
                    strings.getSample(2))));
    add(
        tckCase(AASTORE_BOUNDS, "the index is checked before the type")
            .valid(
                buildTestProgram(code ->
                    emitFilledArray(code, strings)
                        .op(ALOAD_0)
                        .push(LENGTH)
                        .construct(OBJECT)
                        .op(AASTORE)),
                fails(ArrayIndexOutOfBoundsException.class)));
    add(
        tckCase(AASTORE_BOUNDS, "a negative index is checked before the type")
            .valid(
                buildTestProgram(code ->
                    emitFilledArray(code, strings)
                        .op(ALOAD_0)
                        .push(-1)
                        .construct(OBJECT)
                        .op(AASTORE)),
                fails(ArrayIndexOutOfBoundsException.class)));
    add(
        tckCase(AASTORE_BOUNDS, "the index is checked for a null value too")
            .valid(
                buildTestProgram(code ->
                    emitFilledArray(code, strings)
                        .op(ALOAD_0)
                        .push(LENGTH)
                        .op(ACONST_NULL, AASTORE)),
                fails(ArrayIndexOutOfBoundsException.class)));
    add(
        tckCase(AASTORE_NULL_ARRAY, "the array is checked for a null value too")
            .valid(
                buildTestProgram(code -> code.op(ACONST_NULL, ICONST_0, ACONST_NULL, AASTORE)),
                fails(NullPointerException.class)));
  }

  private void addBooleanCases() {
    addAll(
        Stream.of(0, 1)
            .map(value ->
                tckCase(BOOLEAN_ENCODING, "the library reads " + formatLiteral(value))
                    .requires(CORE_LIBRARY)
                    .valid(
                        buildTestProgram(code ->
                            code.push(1)
                                .then(ComponentType.BOOLEAN::emitNewArray)
                                .op(DUP, ICONST_0)
                                .push(value)
                                .op(BASTORE, ICONST_0, BALOAD)
                                .invoke(INVOKESTATIC, STRING, "valueOf", "(Z)Ljava/lang/String;")
                                .then(ValueType.REFERENCE::printValue)),
                        prints(value == 1 ? "true" : "false"))));
  }
}
