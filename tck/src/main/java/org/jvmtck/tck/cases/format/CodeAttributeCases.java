package org.jvmtck.tck.cases.format;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AttributeClauses.*;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofClass;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofInterface;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildAcceptedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildRejectedCase;
import static org.jvmtck.tck.cases.format.Structures.CODE_LENGTH;
import static org.jvmtck.tck.cases.format.Structures.addMethod;
import static org.jvmtck.tck.cases.format.Structures.createCodeAttribute;
import static org.jvmtck.tck.cases.format.Structures.encodeU2;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.RawAttribute;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.generators.dsl.RawCode;
import org.jvmtck.generators.dsl.RawMember;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** The Code attribute's own items (4.7.3). */
final class CodeAttributeCases extends CaseProvider {
  /** Where {@link #addHandlers} puts a handler that throws on. It is the last instruction. */
  private static final int HANDLER = CODE_LENGTH;

  private static final int END = HANDLER + 1;

  @Override
  protected void addCases() {
    for (int version : new int[] {45, 52}) {
      addPresenceCases(version);
      addLengthCases(version);
    }
    for (int version : new int[] {49, 52}) {
      addArgumentCases(version);
      addHandlerCases(version);
    }
    for (int maxStack : new int[] {0, 1000}) {
      add(
          buildAcceptedCase(
              MAX_STACK_MAY_EXCEED,
              "max stack " + maxStack + " for a return",
              buildClassWithCodeEdit(
                  52,
                  code -> {
                    code.code = createNops(1);
                    code.maxStack = maxStack;
                  })));
    }
  }

  private void addPresenceCases(int version) {
    String v = " v" + version;
    add(
        buildRejectedCase(
            CODE_PRESENT,
            "method without code" + v,
            buildClassWithCode(version, 0, "m", 0),
            buildClassWithCode(version, 0, "m", 1)));
    add(
        buildRejectedCase(
            CODE_PRESENT,
            "static method without code" + v,
            buildClassWithCode(version, ACC_STATIC, "m", 0),
            buildClassWithCode(version, ACC_STATIC, "m", 1)));
    add(
        buildRejectedCase(
            CODE_PRESENT,
            "init without code" + v,
            buildClassWithCode(version, 0, "<init>", 0),
            buildClassWithCode(version, 0, "<init>", 1)));
    add(
        buildRejectedCase(
            CODE_PRESENT,
            "clinit without code" + v,
            buildClassWithCode(version, ACC_STATIC, "<clinit>", 0),
            ofClass(version)));
    add(
        buildRejectedCase(
            CODE_PRESENT,
            "code under another name" + v,
            ofClass(
                version,
                raw ->
                    addMethod(raw, 0, "m", "()V").attributes.get(0).nameIndex = raw.utf8("code")),
            buildClassWithCode(version, 0, "m", 1)));
    add(
        buildRejectedCase(
            CODE_ABSENT_IF_ABSTRACT,
            "abstract method with code" + v,
            buildClassWithCode(version, ACC_ABSTRACT, "m", 1),
            buildClassWithCode(version, ACC_ABSTRACT, "m", 0)));
    add(
        buildRejectedCase(
            CODE_ABSENT_IF_NATIVE,
            "native method with code" + v,
            buildClassWithCode(version, ACC_NATIVE, "m", 1),
            buildClassWithCode(version, ACC_NATIVE, "m", 0)));
    add(
        buildRejectedCase(
            CODE_ONCE,
            "code twice" + v,
            buildClassWithCode(version, 0, "m", 2),
            buildClassWithCode(version, 0, "m", 1)));
    int flags = ACC_PUBLIC | ACC_ABSTRACT;
    add(
        buildRejectedCase(
            CODE_ABSENT_IF_ABSTRACT,
            "abstract interface method with code" + v,
            ofInterface(version, raw -> addMethodWithCode(raw, flags, "m", 1)),
            ofInterface(version, raw -> addMethodWithCode(raw, flags, "m", 0))));
  }

  private static ClassUnderTest buildClassWithCode(
      int version, int flags, String name, int copies) {
    return ofClass(version, raw -> addMethodWithCode(raw, flags, name, copies));
  }

  private static void addMethodWithCode(RawClass raw, int flags, String name, int copies) {
    RawMember method = addMethod(raw, flags, name, "()V");
    method.attributes.clear();
    method.attributes.addAll(Collections.nCopies(copies, createCodeAttribute(raw, 1)));
  }

  private void addLengthCases(int version) {
    String v = " v" + version;
    ClassUnderTest plain = buildClassWithCodeEdit(version, code -> {});
    // The contents are 18 bytes: the code is at 8, and the two counts are at 14 and 16.
    for (int length : new int[] {0, 4, 10, 14, 16, 17, 19, 24}) {
      add(
          buildRejectedCase(
              CODE_ATTRIBUTE_LENGTH,
              "attribute of " + length + " bytes for 18" + v,
              buildClassWithInfo(version, info -> Arrays.copyOf(info, length)),
              plain));
    }
    for (int position : new int[] {4, 5, 15, 17}) {
      add(
          buildRejectedCase(
              CODE_ATTRIBUTE_LENGTH,
              "count at byte " + position + " too high" + v,
              buildClassWithInfo(
                  version,
                  info -> {
                    info[position] = (byte) (position == 4 ? 0x80 : 1);
                    return info;
                  }),
              plain));
    }
    add(
        buildRejectedCase(
            CODE_NOT_EMPTY,
            "no instructions" + v,
            buildClassWithCodeEdit(version, code -> code.code = new byte[0]),
            plain));
    ClassUnderTest longest = buildClassWithCodeEdit(version, code -> code.code = createNops(65535));
    add(
        buildRejectedCase(
            CODE_LENGTH_LIMIT,
            "65536 bytes of code" + v,
            buildClassWithCodeEdit(version, code -> code.code = createNops(65536)),
            longest));
    add(
        buildRejectedCase(
            CODE_LENGTH_LIMIT,
            "65537 bytes of code" + v,
            buildClassWithCodeEdit(version, code -> code.code = createNops(65537)),
            plain));
  }

  private static byte[] createNops(int length) {
    byte[] code = new byte[length];
    code[length - 1] = (byte) RETURN;
    return code;
  }

  private static ClassUnderTest buildClassWithInfo(int version, UnaryOperator<byte[]> change) {
    return ofClass(
        version,
        raw -> {
          RawAttribute code = addMethod(raw, ACC_STATIC, "m", "()V").attributes.get(0);
          code.info = change.apply(code.info);
        });
  }

  private static ClassUnderTest buildClassWithCodeEdit(int version, Consumer<RawCode> edit) {
    return ofClass(
        version,
        raw -> {
          addMethod(raw, ACC_STATIC, "m", "()V");
          raw.editCode("m", edit);
        });
  }

  private void addArgumentCases(int version) {
    add(buildTooFewLocalsCase("this", version, 0, "m", "()V", 1));
    add(buildTooFewLocalsCase("this of a constructor", version, 0, "<init>", "()V", 1));
    add(buildTooFewLocalsCase("an int", version, ACC_STATIC, "m", "(I)V", 1));
    add(buildTooFewLocalsCase("a long", version, ACC_STATIC, "m", "(J)V", 2));
    add(buildTooFewLocalsCase("a double and an int", version, ACC_STATIC, "m", "(DI)V", 3));
    add(buildTooFewLocalsCase("an array of long", version, ACC_STATIC, "m", "([J)V", 1));
    add(buildTooFewLocalsCase("this and a reference", version, 0, "m", "(LOther;)V", 2));
    add(
        buildTooFewLocalsCase(
            "255 ints", version, ACC_STATIC, "m", "(" + "I".repeat(255) + ")V", 255));
  }

  private static Case buildTooFewLocalsCase(
      String what, int version, int flags, String name, String descriptor, int needed) {
    IntFunction<ClassUnderTest> withLocals =
        maxLocals ->
            ofClass(
                version,
                raw ->
                    addMethod(raw, flags, name, descriptor)
                        .attributes
                        .set(0, createCodeAttribute(raw, maxLocals)));
    return buildRejectedCase(
        MAX_LOCALS_HOLD_ARGUMENTS,
        "no room for " + what + " v" + version,
        withLocals.apply(needed - 1),
        withLocals.apply(needed));
  }

  private void addHandlerCases(int version) {
    String v = " v" + version;
    int[] validText = {0, 3, HANDLER, 0};
    Map<String, int[]> empty = new LinkedHashMap<>();
    empty.put("empty range at zero", new int[] {0, 0, HANDLER, 0});
    empty.put("empty range", new int[] {3, 3, HANDLER, 0});
    empty.put("reversed range", new int[] {4, 3, HANDLER, 0});
    empty.put("range that starts at the end", new int[] {END, END, HANDLER, 0});
    empty.put("start of 65535", new int[] {65535, 3, HANDLER, 0});
    empty.forEach((name, invalidText) ->
        add(buildInvalidHandlerCase(HANDLER_RANGE_NOT_EMPTY, name, version, invalidText)));
    for (int end : new int[] {END + 1, 65535}) {
      add(
          buildInvalidHandlerCase(
              HANDLER_END_IN_CODE, "end of " + end, version, new int[] {0, end, HANDLER, 0}));
    }
    for (int target : new int[] {END, 65535}) {
      add(
          buildInvalidHandlerCase(
              HANDLER_PC_IN_CODE, "handler at " + target, version, new int[] {0, 3, target, 0}));
    }
    add(
        buildAcceptedCase(
            HANDLER_END_IN_CODE,
            "range that ends with the code" + v,
            buildHandlerClass(version, new int[] {0, END, HANDLER, 0})));
    add(
        buildAcceptedCase(
            HANDLERS_UNCONSTRAINED,
            "handler covers only itself" + v,
            buildHandlerClass(version, validText, new int[] {HANDLER, END, HANDLER, 0})));
    add(
        buildAcceptedCase(
            HANDLERS_UNCONSTRAINED,
            "handler twice" + v,
            buildHandlerClass(version, validText, validText)));
    add(
        buildAcceptedCase(
            HANDLERS_UNCONSTRAINED,
            "ranges that cross" + v,
            buildHandlerClass(
                version, new int[] {3, 5, HANDLER, 0}, new int[] {0, 4, HANDLER, 0})));
    add(
        buildAcceptedCase(
            HANDLERS_UNCONSTRAINED,
            "300 handlers" + v,
            buildHandlerClass(version, Collections.nCopies(300, validText).toArray(int[][]::new))));
  }

  /** The faulty row comes second, where a JVM that checks only the first misses it. */
  private static Case buildInvalidHandlerCase(
      Clause clause, String name, int version, int[] invalidText) {
    int[] validText = {0, 3, HANDLER, 0};
    return buildRejectedCase(
        clause,
        name + " v" + version,
        buildHandlerClass(version, validText, invalidText),
        buildHandlerClass(version, validText, validText));
  }

  private static ClassUnderTest buildHandlerClass(int version, int[]... rows) {
    return ofClass(version, raw -> addHandlers(raw, rows));
  }

  /** Adds a method with these rows in its exception table, and a handler after the usual code. */
  static void addHandlers(RawClass raw, int[]... rows) {
    Bytes frames = encodeU2(1).u1(64 + HANDLER, 7).u2(raw.classInfo("java/lang/Throwable"));
    AttributeLocation.CODE.addAttribute(raw, "StackMapTable", frames);
    raw.editCode(
        "m",
        code -> {
          code.code = new Bytes().raw(code.code).u1(ATHROW).toArray();
          Collections.addAll(code.exceptionTable, rows);
        });
  }
}
