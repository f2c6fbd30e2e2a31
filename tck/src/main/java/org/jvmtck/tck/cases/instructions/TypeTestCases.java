package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ArrayAccessClauses.*;
import static org.jvmtck.spec.clauses.TypeTestClauses.*;
import static org.jvmtck.tck.cases.instructions.SampleType.buildClasses;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.printSameOrDistinct;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * Which objects are values of which types. {@code checkcast}, {@code instanceof} and {@code
 * aastore} share the rule, but a VM often has code for each, so every row is put to all three.
 */
final class TypeTestCases extends CaseProvider {

  /** {@link SampleType} has the hierarchy. */
  private static final String ROWS =
      """
      Base is Base, Base is Object, Middle is Base, Leaf is Base, Leaf is Middle, Object is Object
      Base not Middle, Base not Leaf, Object not Base, Leaf not Sibling, Sibling not Middle
      Middle is Sub, Middle is Top, Leaf is Sub, Leaf is Top, Leaf is Other, String is Serializable
      Base not Top, Middle not Other, Sibling not Sub, Sibling is Top, Object not Top
      Base not Cloneable, Base not Serializable
      Deep11 is Deep0, Deep11 is Deep7, Deep11 is Deep8, Deep11 is Deep10, Deep8 not Deep9
      Deep11 is Face0, Deep11 is Face69, Deep11 not Top, Late is Top, Late is Face0
      int[] is Object, int[] is Cloneable, int[] is Serializable, int[] not Top, int[] not Base
      Base[] is Object, Base[] is Cloneable, Base[] is Serializable, Base[] not Base
      Middle[] not Top, Top[] not Top, Top[] is Object, int[][] is Cloneable, char[] not String
      int[] not p/Cloneable, Base[] not p/Serializable
      Object not Object[], Base not Base[], Object not int[], String not char[]
      int[] not Object[], int[] not int[][], int[][] not int[], int[] not Cloneable[]
      Object[] not int[], String[] not int[], int[] not String[]
      Base[] is Base[], Base[] is Object[], Leaf[] is Base[], Base[] not Leaf[], Object[] not Base[]
      Leaf[] not Sibling[], Leaf[] is Top[], Base[] not Top[], Object[] not Top[]
      Top[] is Top[], Sub[] is Top[], Top[] not Sub[], Top[] is Object[], Top[] not Base[]
      Top[] not Other[], Sub[] not Middle[], Base[] not Cloneable[], Object[] not Serializable[]
      int[][] is int[][], int[][] is Object[], int[][] is Cloneable[], int[][] is Serializable[]
      int[][] not Object[][], int[][] not long[][], byte[][] not boolean[][], int[][] not Top[]
      int[][][] is Object[][], int[][][] is Cloneable[][], int[][][] not int[][]
      Leaf[][] is Base[][], Leaf[][] is Top[][], Leaf[][] is Object[][], Leaf[][] is Object[]
      Leaf[][] is Serializable[], Leaf[][] not Base[], Leaf[][] not Top[], Leaf[] not Base[][]
      Base[][] not Leaf[][], Sub[][] is Top[][], Top[][] is Object[][], Object[] not Object[][]
      Object[][] is Object[], Object[][] is Cloneable[], Object[][] not Cloneable[][]
      """;

  @Override
  protected void addCases() {
    for (String row : ROWS.split(", |\n", 0)) {
      List<String> words = List.of(row.split(" "));
      addRow(SampleType.of(words.get(0)), SampleType.of(words.get(2)), words.get(1).equals("is"));
    }
    for (ComponentType type : ComponentType.listPrimitives()) {
      addPrimitive(type);
    }
    addOneSiteManyClassCases();
  }

  private void addRow(SampleType value, SampleType type, boolean holds) {
    String name = value + (holds ? " is " : " is not ") + type;
    String target = type.getInternalName();
    Clause instanceOf;
    Clause passes;
    if (type.dimensions() > 0) {
      instanceOf = INSTANCEOF_ARRAY;
      passes = CHECKCAST_REFERENCE_ARRAY;
    } else if (value.dimensions() > 0) {
      instanceOf = INSTANCEOF_ARRAY_AS_OBJECT;
      passes = CHECKCAST_ARRAY_AS_OBJECT;
    } else {
      instanceOf = type.isInterface() ? INSTANCEOF_INTERFACE : INSTANCEOF_CLASS;
      passes = type.isInterface() ? CHECKCAST_INTERFACE : CHECKCAST_CLASS;
    }
    add(
        tckCase(instanceOf, name)
            .valid(
                buildTypeTestProgram(
                    code ->
                        code.then(value::emitNewInstance).type(INSTANCEOF, target).printValue("I"),
                    value,
                    type),
                prints(holds)));
    add(
        tckCase(holds ? passes : CHECKCAST_FAILS, name)
            .valid(
                buildTypeTestProgram(
                    code ->
                        code.then(value::emitNewInstance)
                            .op(DUP)
                            .type(CHECKCAST, target)
                            .then(printSameOrDistinct()),
                    value,
                    type),
                holds ? prints("same") : fails(ClassCastException.class)));
    add(
        tckCase(holds ? AASTORE_VALUE : AASTORE_COMPATIBLE, name)
            .valid(
                buildTypeTestProgram(
                    code ->
                        code.push(1)
                            .type(ANEWARRAY, target)
                            .push(0)
                            .then(value::emitNewInstance)
                            .op(AASTORE)
                            .print(COMPLETED),
                    value,
                    type),
                holds ? prints(COMPLETED) : fails(ArrayStoreException.class)));
  }

  /** Some primitive arrays share a width, or even their instructions, but never a type. */
  private void addPrimitive(ComponentType type) {
    List<ComponentType> others =
        ComponentType.listPrimitives().stream().filter(other -> other != type).toList();
    Consumer<Code> array = code -> code.push(0).then(type::emitNewArray);
    add(
        tckCase(INSTANCEOF_ARRAY, type + " array against each primitive array")
            .valid(
                buildTestProgram(code ->
                    ComponentType.listPrimitives()
                        .forEach(other ->
                            code.then(array)
                                .type(INSTANCEOF, "[" + other.descriptor)
                                .printValue("I"))),
                prints(
                    ComponentType.listPrimitives().stream()
                        .map(other -> other == type)
                        .toArray())));
    add(
        tckCase(CHECKCAST_PRIMITIVE_ARRAY, type + " array is its own type")
            .valid(
                buildTestProgram(code ->
                    code.then(array)
                        .op(DUP)
                        .type(CHECKCAST, "[" + type.descriptor)
                        .then(printSameOrDistinct())),
                prints("same")));
    add(
        tckCase(CHECKCAST_FAILS, type + " array is no other primitive array")
            .valid(
                buildTestProgram(code ->
                    others.forEach(other ->
                        code.attempt(body ->
                            body.then(array).type(CHECKCAST, "[" + other.descriptor).op(POP)))),
                prints(Collections.nCopies(others.size(), ClassCastException.class).toArray())));
    add(
        tckCase(AASTORE_COMPATIBLE, type + " array is no other primitive array")
            .valid(
                buildTestProgram(code ->
                    others.forEach(other ->
                        code.attempt(body ->
                            body.push(1)
                                .type(ANEWARRAY, "[" + other.descriptor)
                                .push(0)
                                .then(array)
                                .op(AASTORE)))),
                prints(Collections.nCopies(others.size(), ArrayStoreException.class).toArray())));
  }

  /** An instruction that remembers its last answer must not give it for another class. */
  private void addOneSiteManyClassCases() {
    Class<?> cast = ClassCastException.class;
    Class<?> store = ArrayStoreException.class;
    add(
        buildOneSiteCase(
            INSTANCEOF_INTERFACE,
            code -> code.op(ALOAD_0).type(INSTANCEOF, "Sub").printValue("I"),
            1,
            0,
            1,
            0,
            1));
    add(
        buildOneSiteCase(
            CHECKCAST_FAILS,
            code -> code.op(ALOAD_0).type(CHECKCAST, "Sub").op(POP).print("ok"),
            "ok",
            cast,
            "ok",
            cast,
            "ok"));
    add(
        buildOneSiteCase(
            AASTORE_COMPATIBLE,
            code -> code.push(1).type(ANEWARRAY, "Sub").op(ICONST_0, ALOAD_0, AASTORE).print("ok"),
            "ok",
            store,
            "ok",
            store,
            "ok"));
  }

  private static Case buildOneSiteCase(Clause clause, Consumer<Code> site, Object... lines) {
    String descriptor = "(Ljava/lang/Object;)V";
    List<ClassBuilder> classes = buildClasses(Stream.of("Leaf", "Sibling"));
    classes.add(
        buildTestClass(code ->
                Stream.of("Middle", "Base", "Leaf", "Sibling", "Middle")
                    .forEach(name -> code.construct(name).then(callTestMethod("site", descriptor))))
            .method(ACC_STATIC, "site", descriptor, code -> code.attempt(site).op(RETURN)));
    return tckCase(clause, "one instruction meets several classes")
        .valid(program(classes), prints(lines));
  }

  private static Program buildTypeTestProgram(
      Consumer<Code> body, SampleType value, SampleType type) {
    List<ClassBuilder> classes = buildClasses(Stream.of(value.element(), type.element()));
    classes.add(buildTestClass(body));
    return program(classes);
  }
}
