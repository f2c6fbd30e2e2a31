package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CORE_LIBRARY;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ConstantLoadClauses.*;
import static org.jvmtck.spec.clauses.FieldAccessClauses.*;
import static org.jvmtck.spec.clauses.InstanceCreationClauses.*;
import static org.jvmtck.spec.clauses.InvocationClauses.*;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;
import org.objectweb.asm.ClassWriter;

/** Numbers and classes in the run-time constant pool (5.1), and the three ldc forms. */
final class ConstantCases extends CaseProvider {

  @Override
  protected void addCases() {
    addNumberCases();
    add(
        LDC_W_CONSTANT,
        "a string",
        prints("text"),
        buildLdcClass(LDC_W, "text", STRING_DESCRIPTOR));
    addClassCases();
    addPoolIndexCases();
  }

  /** An entry point that prints the constant, loaded by this very opcode. */
  private static ClassBuilder buildLdcClass(int opcode, Object constant, String descriptor) {
    return buildTestClass(code ->
        code.indexed(opcode, pool -> pool.newConst(constant)).printValue(descriptor).maxs(4, 0));
  }

  private void addNumberCases() {
    record Row(String name, Object value) {}
    List<Row> narrow =
        List.of(
            new Row("least int", Integer.MIN_VALUE),
            new Row("greatest int", Integer.MAX_VALUE),
            new Row("int with four high bytes", 0x80ff_81fe),
            new Row("int with a high low byte", 0x0000_0080),
            new Row("int that a float cannot hold", 16_777_217),
            new Row("negative zero float", -0f),
            new Row("least subnormal float", Float.MIN_VALUE),
            new Row("greatest subnormal float", 0x0.fffffep-126f),
            new Row("greatest float", Float.MAX_VALUE),
            new Row("negative infinity float", Float.NEGATIVE_INFINITY),
            new Row("NaN float", Float.NaN));
    for (Row row : narrow) {
      String descriptor = row.value instanceof Float ? "F" : "I";
      add(
          tckCase(descriptor.equals("F") ? LDC_FLOAT : LDC_INT, row.name).citing(POOL_NUMERIC),
          prints(row.value),
          buildLdcClass(LDC, row.value, descriptor));
      add(LDC_W_CONSTANT, row.name, prints(row.value), buildLdcClass(LDC_W, row.value, descriptor));
    }
    List<Row> wide =
        List.of(
            new Row("least long", Long.MIN_VALUE),
            new Row("greatest long", Long.MAX_VALUE),
            new Row("long whose low half is negative", 0x0000_0001_8000_0000L),
            new Row("long with an empty high half", 0xffff_ffffL),
            new Row("long with an empty low half", 0xffff_ffff_0000_0000L),
            new Row("long that a double cannot hold", (1L << 53) + 1),
            new Row("negative zero double", -0d),
            new Row("least subnormal double", Double.MIN_VALUE),
            new Row("double whose low half is negative", 0x1.000008p0 + 0x1p-52),
            new Row("greatest double", Double.MAX_VALUE),
            new Row("negative infinity double", Double.NEGATIVE_INFINITY),
            new Row("NaN double", Double.NaN));
    for (Row row : wide) {
      String descriptor = row.value instanceof Double ? "D" : "J";
      add(
          tckCase(descriptor.equals("D") ? LDC2_W_DOUBLE : LDC2_W_LONG, row.name)
              .citing(POOL_NUMERIC),
          prints(row.value),
          buildLdcClass(LDC2_W, row.value, descriptor));
    }
    add(
        POOL_NUMERIC,
        "equal values and equal bits stay apart",
        prints(0f, -0f, 0, 0d, -0d, 0L),
        buildTestClass(code ->
            code.ldc(0f)
                .printValue("F")
                .ldc(-0f)
                .printValue("F")
                .ldc(0)
                .printValue("I")
                .ldc(0d)
                .printValue("D")
                .ldc(-0d)
                .printValue("D")
                .ldc(0L)
                .printValue("J")));
  }

  private void addClassCases() {
    for (String name : List.of("Plain", "a/b/Deep", "Outer$Inner")) {
      add(
          tckCase(POOL_CLASS_NAME, name).requires(CORE_LIBRARY).citing(LDC_CLASS),
          prints(name.replace('/', '.')),
          classFile(name),
          buildTestClass(pushClass(name).andThen(printClassName())));
    }
    for (Sample sample : Sample.ALL) {
      String array = "[[" + sample.descriptor();
      add(
          tckCase(POOL_ARRAY_NAME, "two dimensions of " + sample).requires(CORE_LIBRARY),
          prints(array.replace('/', '.')),
          buildTestClass(pushClass(array).andThen(printClassName())));
    }
    String deepest = "[".repeat(255) + "I";
    add(
        tckCase(POOL_ARRAY_NAME, "255 dimensions").requires(CORE_LIBRARY),
        prints(deepest),
        buildTestClass(pushClass(deepest).andThen(printClassName())));
    add(
        tckCase(LDC_CLASS, "the class of an instance in version 49").requires(CORE_LIBRARY),
        prints("same"),
        buildTestClass(
                concatSteps(
                    pushClass(TEST),
                    createInstance(TEST),
                    code -> code.invoke(INVOKEVIRTUAL, OBJECT, "getClass", "()" + CLASS_DESCRIPTOR),
                    printSameOrDifferent()))
            .version(49)
            .constructor());
    add(
        tckCase(LDC_W_CONSTANT, "a class").requires(CORE_LIBRARY),
        prints(TEST),
        buildTestClass(code ->
            code.indexed(LDC_W, pool -> pool.newClass(TEST)).then(printClassName()).maxs(3, 0)));
  }

  /** Fills the pool until its next entry has this index. */
  private static void fillPoolUpTo(ClassWriter pool, int index) {
    int filler = 1_000_000;
    while (pool.newConst(filler) < index - 1) {
      filler++;
    }
  }

  private static ClassBuilder buildPoolIndexClass(
      int index, int opcode, Object constant, String descriptor) {
    ToIntFunction<ClassWriter> placed =
        pool -> {
          fillPoolUpTo(pool, index);
          return pool.newConst(constant);
        };
    return buildTestClass(code -> code.indexed(opcode, placed).printValue(descriptor).maxs(4, 0));
  }

  private void addPoolIndexCases() {
    for (int index : List.of(127, 128, 255)) {
      add(LDC_INDEX, "index " + index, prints(-7), buildPoolIndexClass(index, LDC, -7, "I"));
    }
    for (int index : List.of(255, 256, 0x180, 0x8000)) {
      add(LDC_W_INDEX, "index " + index, prints(-7), buildPoolIndexClass(index, LDC_W, -7, "I"));
      add(
          LDC2_W_INDEX,
          "index " + index,
          prints(-7L),
          buildPoolIndexClass(index, LDC2_W, -7L, "J"));
    }
    // Every other instruction that links builds its index from two unsigned bytes too.
    for (int index : List.of(0x180, 0x8080)) {
      ClassBuilder user = classFile(TEST).asm(pool -> fillPoolUpTo(pool, index));
      List<ClassBuilder> files = new ArrayList<>();
      Consumer<Code> uses = doNothing();
      for (MemberAccess use : ALL_USES) {
        String owner = "Owner" + files.size();
        files.addAll(
            List.of(
                use.declareMember(use.buildOwnerClass(owner), ACC_PUBLIC),
                use.buildSubtypeClass(owner + "Sub", owner)));
        uses = uses.andThen(use.accessMember(owner, createInstance(owner + "Sub")));
      }
      files.add(withEntryPoint(user, runAndPrintDone(uses)));
      add(
          tckCase(INVOKESTATIC_RESOLVED, "every member instruction with an index above " + index)
              .citing(
                  GETFIELD_VALUE,
                  PUTFIELD_VALUE,
                  GETSTATIC_VALUE,
                  PUTSTATIC_VALUE,
                  NEW_FRESH,
                  INVOKEVIRTUAL_SELECTS,
                  INVOKEINTERFACE_SELECTS,
                  INVOKESPECIAL_NAMED),
          prints(DONE),
          program(files));
    }
  }
}
