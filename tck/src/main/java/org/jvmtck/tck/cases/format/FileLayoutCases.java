package org.jvmtck.tck.cases.format;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ClassFileClauses.*;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofClass;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofInterface;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildAcceptedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildRejectedCase;
import static org.jvmtck.tck.cases.format.Structures.addMethod;
import static org.jvmtck.tck.cases.format.Structures.encodeU2;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.tck.cases.support.CaseProvider;

/** The magic number, and files that are too short or too long (4.1, 4.8). */
final class FileLayoutCases extends CaseProvider {
  private static final ClassUnderTest COMPLETE_CLASS = ofClass(FileLayoutCases::addEveryStructure);

  /** The bytes after the pool of {@link #COMPLETE_CLASS}, up to the end of its field. */
  private static final int HEADER_AND_FIELD = 28;

  /** Its last method, which is abstract, and its attributes table. */
  private static final int METHOD_AND_ATTRIBUTES = 18;

  @Override
  protected void addCases() {
    for (int magic :
        new int[] {
          0,
          0xCBFEBABE,
          0xCAFFBABE,
          0xCAFEBBBE,
          0xCAFEBABF,
          0x4AFEBABE,
          0xBEBAFECA,
          0xFECABEBA,
          0xCAFED00D,
          0x504B0304
        }) {
      add(
          buildRejectedCase(
              MAGIC,
              "magic " + Integer.toHexString(magic),
              ofClass(raw -> raw.magic = magic),
              ofClass(52)));
    }
    add(
        buildRejectedCase(
            POOL_COUNT,
            "pool count of zero",
            COMPLETE_CLASS.withBytes(FileLayoutCases::removePoolCount),
            COMPLETE_CLASS));
    add(buildAcceptedCase(TABLES_MAY_BE_EMPTY, "every table empty", ofInterface(52, raw -> {})));
    addTruncationCases();
    for (int extra : new int[] {1, 2, 6, 4096}) {
      add(
          buildRejectedCase(
              NO_EXTRA_BYTES,
              extra + " zeros after the end",
              COMPLETE_CLASS.withBytes(bytes -> Arrays.copyOf(bytes, bytes.length + extra)),
              COMPLETE_CLASS));
    }
    add(
        buildRejectedCase(
            NO_EXTRA_BYTES,
            "the file twice",
            COMPLETE_CLASS.withBytes(bytes -> new Bytes().raw(bytes).raw(bytes).toArray()),
            COMPLETE_CLASS));
    for (int version : new int[] {45, 48}) {
      ClassUnderTest old = ofClass(version);
      add(
          buildRejectedCase(
              NO_EXTRA_BYTES,
              "a zero after the end v" + version,
              old.withBytes(bytes -> Arrays.copyOf(bytes, bytes.length + 1)),
              old));
    }
    add(buildCheckedAtLoadingCase("unused constant", raw -> raw.constant(RawClass.STRING, 0)));
    add(
        buildCheckedAtLoadingCase(
            "unused reference", raw -> raw.memberref(RawClass.METHODREF, "Other", "m", "(")));
    add(
        buildCheckedAtLoadingCase(
            "attribute length",
            raw -> AttributeLocation.METHOD.addAttribute(raw, "Exceptions", encodeU2(0, 0))));
  }

  private static void addEveryStructure(RawClass raw) {
    raw.accessFlags |= ACC_ABSTRACT;
    raw.interfaces.add(raw.classInfo("java/lang/Cloneable"));
    AttributeLocation.FIELD.addAttribute(
        raw, "ConstantValue", encodeU2(ConstantKind.INTEGER.addSample(raw)));
    addMethod(raw, ACC_ABSTRACT, "m", "()V");
    AttributeLocation.CLASS.addAttribute(raw, "Unknown", encodeU2(0));
  }

  private static byte[] removePoolCount(byte[] bytes) {
    bytes[8] = 0;
    bytes[9] = 0;
    return bytes;
  }

  private void addTruncationCases() {
    for (int length = 0; length <= 12; length++) {
      int kept = length;
      add(buildTruncationCase("cut to " + kept + " bytes", COMPLETE_CLASS, bytes -> kept));
    }
    for (ConstantKind kind : ConstantKind.values()) {
      ClassUnderTest endingInKind = ofClass(kind::addSample);
      add(
          buildTruncationCase(
              "cut in a constant of kind " + kind, endingInKind, bytes -> findPoolEnd(bytes) - 1));
    }
    for (int after = 0; after <= HEADER_AND_FIELD; after += 2) {
      int kept = after;
      add(
          buildTruncationCase(
              "cut " + kept + " bytes after the pool",
              COMPLETE_CLASS,
              bytes -> findPoolEnd(bytes) + kept));
    }
    for (int before : new int[] {1, 2, 4, 6, 8, 9, 10, 12, METHOD_AND_ATTRIBUTES, 24}) {
      add(
          buildTruncationCase(
              "cut " + before + " bytes before the end",
              COMPLETE_CLASS,
              bytes -> bytes.length - before));
    }
    add(
        buildTruncationCase(
            "cut in a final count of zero", ofClass(52), bytes -> bytes.length - 1));
    add(
        buildTruncationCase(
            "cut before a final count of zero", ofClass(52), bytes -> bytes.length - 2));
  }

  private static Case buildTruncationCase(
      String name, ClassUnderTest whole, ToIntFunction<byte[]> length) {
    return buildRejectedCase(
        NOT_TRUNCATED,
        name,
        whole.withBytes(bytes -> Arrays.copyOf(bytes, length.applyAsInt(bytes))),
        whole);
  }

  private static int findPoolEnd(byte[] bytes) {
    return 10 + new RawClass(bytes).constantPool.stream().mapToInt(entry -> entry.length).sum();
  }

  /** Making an array of a class loads it, and does no more. */
  private static Case buildCheckedAtLoadingCase(String name, Consumer<RawClass> defect) {
    ClassBuilder test =
        classFile("Test")
            .entryPoint(code ->
                code.label("start")
                    .push(0)
                    .type(ANEWARRAY, "Loaded")
                    .op(POP)
                    .label("end")
                    .print("loaded")
                    .op(RETURN)
                    .label("caught")
                    .op(POP)
                    .print("refused")
                    .op(RETURN)
                    .handler("start", "end", "caught", "java/lang/ClassFormatError"));
    return tckCase(FORMAT_CHECKED_AT_LOADING, "refused by loading alone " + name)
        .invalid(
            program(test, classFile("Loaded").edit(defect)), prints("refused"),
            program(test, classFile("Loaded")), prints("loaded"));
  }
}
