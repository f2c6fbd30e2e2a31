package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.FieldAccessClauses.*;
import static org.jvmtck.spec.clauses.InstanceCreationClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;
import org.objectweb.asm.Type;

/** What the four field instructions read and write. */
final class FieldCases extends CaseProvider {
  private static final String OWNER = "Owner";

  @Override
  protected void addCases() {
    for (FieldKind kind : FieldKind.values()) {
      for (Sample sample : Sample.ALL) {
        addValueCases(kind, sample);
        addAdjacentFieldCases(kind, sample);
      }
      addNarrowingCases(kind);
      addSameNameCases(kind);
    }
    Sample.ALL.forEach(this::addNullCases);
    FieldKind kind = FieldKind.INSTANCE;
    add(
        PUTFIELD_VALUE,
        "each object has its own",
        prints(0, 5),
        classFile(OWNER).constructor().field(0, "f", "I"),
        FieldKind.buildTestClass(
            OWNER,
            code ->
                code.then(kind.storeField(OWNER, "f", "I", 5))
                    .construct(OWNER)
                    .field(GETFIELD, OWNER, "f", "I")
                    .printValue("I")
                    .then(kind.printField(OWNER, "f", "I"))));
  }

  private void addValueCases(FieldKind kind, Sample sample) {
    String type = sample.descriptor();
    for (int flag : List.of(0, ACC_VOLATILE)) {
      Consumer<Code> print = kind.printField(OWNER, "f", type);
      // The int beneath the operands shows a wrong count of slots.
      Consumer<Code> storing =
          code ->
              code.push(77)
                  .then(kind.storeField(OWNER, "f", type, sample.value()))
                  .then(print)
                  .printValue("I");
      add(
          tckCase(
                  kind.selectClause(PUTFIELD_VALUE, PUTSTATIC_VALUE),
                  (flag == 0 ? "" : "volatile ") + sample)
              .citing(
                  kind.selectClause(GETFIELD_VALUE, GETSTATIC_VALUE),
                  kind.selectClause(NEW_DEFAULTS, PREPARATION_DEFAULTS)),
          prints(sample.zero(), sample.value(), 77, sample.value(), 77),
          classFile(OWNER).constructor().field(kind.flag | flag, "f", type),
          FieldKind.buildTestClass(OWNER, print.andThen(loopTwice(storing))));
    }
  }

  /** A store changes no field around it, though a subclass may pack its own into the gaps. */
  private void addAdjacentFieldCases(FieldKind kind, Sample sample) {
    String type = sample.descriptor();
    ClassBuilder top = classFile("Top").constructor().field(kind.flag, "f", type);
    ClassBuilder owner = classFile(OWNER).extending("Top").constructor();
    List<Object> untouched = new ArrayList<>();
    List<Object> filled = new ArrayList<>();
    Consumer<Code> printAll = doNothing();
    Consumer<Code> fill = doNothing();
    for (Sample other : Sample.ALL) {
      owner.field(kind.flag, other.label(), other.descriptor());
      untouched.add(other.zero());
      filled.add(other.value());
      printAll = printAll.andThen(kind.printField(OWNER, other.label(), other.descriptor()));
      fill = fill.andThen(kind.storeField(OWNER, other.label(), other.descriptor(), other.value()));
    }
    Consumer<Code> store = kind.storeField(OWNER, "f", type, sample.value());
    add(
        kind.selectClause(PUTFIELD_VALUE, PUTSTATIC_VALUE),
        "an inherited " + sample + " among fields of every type",
        prints(untouched.toArray()).then(prints(sample.value())).then(prints(filled.toArray())),
        top,
        owner,
        FieldKind.buildTestClass(
            OWNER,
            concatSteps(
                store, printAll, fill, kind.printField("Top", "f", type), store, printAll)));
  }

  private void addNarrowingCases(FieldKind kind) {
    record Row(String descriptor, int stored, int read) {}
    for (Row row :
        List.of(
            new Row("Z", 2, 0),
            new Row("Z", 3, 1),
            new Row("Z", -1, 1),
            new Row("Z", 0x100, 0),
            new Row("Z", 0x101, 1),
            new Row("Z", Integer.MIN_VALUE, 0),
            new Row("B", 0x80, -128),
            new Row("B", 0x17f, 127),
            new Row("B", -129, 127),
            new Row("C", -1, 65_535),
            new Row("C", 0x1_0041, 0x41),
            new Row("C", 0x1_8000, 0x8000),
            new Row("S", 0x8000, -32_768),
            new Row("S", 0x1_7fff, 32_767),
            new Row("S", -32_769, 32_767))) {
      Clause clause =
          row.descriptor.equals("Z")
              ? kind.selectClause(PUTFIELD_BOOLEAN, PUTSTATIC_BOOLEAN)
              : kind.selectClause(PUTFIELD_TRUNCATES, PUTSTATIC_TRUNCATES);
      for (int flag : List.of(0, ACC_VOLATILE)) {
        add(
            clause,
            "0x"
                + Integer.toHexString(row.stored)
                + " into "
                + (flag == 0 ? "" : "volatile ")
                + Type.getType(row.descriptor).getClassName(),
            prints(row.read, row.read),
            classFile(OWNER).constructor().field(kind.flag | flag, "f", row.descriptor),
            FieldKind.buildTestClass(
                OWNER,
                loopTwice(
                    kind.storeField(OWNER, "f", row.descriptor, row.stored)
                        .andThen(kind.printField(OWNER, "f", row.descriptor)))));
      }
    }
  }

  private void addSameNameCases(FieldKind kind) {
    add(
        kind.selectClause(GETFIELD_RESOLVED_FIELD, GETSTATIC_VALUE),
        "a field and the one that hides it",
        prints(1, 2, 1),
        classFile("Top").constructor().field(kind.flag, "f", "I"),
        classFile("Middle").extending("Top").constructor(),
        classFile(OWNER).extending("Middle").constructor().field(kind.flag, "f", "I"),
        FieldKind.buildTestClass(
            OWNER,
            concatSteps(
                kind.storeField("Middle", "f", "I", 1),
                kind.storeField(OWNER, "f", "I", 2),
                kind.printField("Top", "f", "I"),
                kind.printField(OWNER, "f", "I"),
                kind.printField("Middle", "f", "I"))));
    add(
        FIELD_LOOKUP_DESCRIPTOR,
        mnemonic(kind.get) + " of one name with three descriptors",
        prints(1, 2, 3L),
        classFile(OWNER)
            .constructor()
            .field(kind.flag, "f", "I")
            .field(kind.flag, "f", "S")
            .field(kind.flag, "f", "J"),
        FieldKind.buildTestClass(
            OWNER,
            concatSteps(
                kind.storeField(OWNER, "f", "I", 1),
                kind.storeField(OWNER, "f", "S", 2),
                kind.storeField(OWNER, "f", "J", 3L),
                kind.printField(OWNER, "f", "I"),
                kind.printField(OWNER, "f", "S"),
                kind.printField(OWNER, "f", "J"))));
    ClassBuilder many =
        classFile(OWNER)
            .constructor()
            .asm(writer ->
                IntStream.rangeClosed(0, 300)
                    .forEach(i -> writer.visitField(kind.flag, "f" + i, "I", null, null)));
    add(
        kind.selectClause(PUTFIELD_VALUE, PUTSTATIC_VALUE),
        "the field after the 256th",
        prints(0, 5, 0),
        many,
        FieldKind.buildTestClass(
            OWNER,
            concatSteps(
                kind.storeField(OWNER, "f256", "I", 5),
                kind.printField(OWNER, "f0", "I"),
                kind.printField(OWNER, "f256", "I"),
                kind.printField(OWNER, "f300", "I"))));
  }

  /** The instruction runs on an object first, in case a JVM checks only while it links. */
  private void addNullCases(Sample sample) {
    String type = sample.descriptor();
    Consumer<Code> thenNull = code -> code.op(ACONST_NULL).type(CHECKCAST, OWNER).op(ASTORE_0);
    ClassBuilder owner = classFile(OWNER).constructor().field(0, "f", type);
    Outcome nullPointer = fails(NullPointerException.class);
    add(
        GETFIELD_NULL,
        sample + " of an object and then of null",
        prints(sample.zero()).then(nullPointer),
        owner,
        FieldKind.buildTestClass(
            OWNER, loopTwice(FieldKind.INSTANCE.printField(OWNER, "f", type).andThen(thenNull))));
    add(
        PUTFIELD_NULL,
        sample + " of an object and then of null",
        prints(DONE).then(nullPointer),
        owner,
        FieldKind.buildTestClass(
            OWNER,
            loopTwice(
                runAndPrintDone(FieldKind.INSTANCE.storeField(OWNER, "f", type, sample.value()))
                    .andThen(thenNull))));
  }
}
