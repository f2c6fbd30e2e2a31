package org.jvmtck.tck.cases.format;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.returns;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ClassFileClauses.*;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofClass;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildAcceptedCase;
import static org.jvmtck.tck.cases.format.Structures.addMethod;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.generators.dsl.RawMember;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Classes that go up to a limit, or past what a narrower or a signed count would hold (4.11). */
final class LimitCases extends CaseProvider {
  private static final int MAX_COUNT = 65535;
  private static final String STRING = "java/lang/String";

  @Override
  protected void addCases() {
    add(
        tckCase(LIMIT_CONSTANTS, "last of 65534 constants")
            .valid(program(buildFullPoolClass()), returns(42)));
    for (int count : new int[] {257, MAX_COUNT}) {
      add(
          tckCase(LIMIT_FIELDS, "last of " + count + " fields")
              .valid(buildFieldLimitProgram(count), returns(42)));
      add(
          tckCase(LIMIT_METHODS, "last of " + count + " methods")
              .valid(buildMethodLimitProgram(count), returns(42)));
    }
    add(
        tckCase(LIMIT_INTERFACES, "last of 257 interfaces")
            .valid(buildInterfaceLimitProgram(257), returns(1)));
    addFrameCases();
    for (int flags : new int[] {ACC_STATIC, 0}) {
      add(buildLastParameterCase(flags));
    }
    addUtf8LengthCases();
    add(
        tckCase(LIMIT_DIMENSIONS, "array of 255 dimensions")
            .valid(
                buildLimitProgram(code -> {
                  for (int i = 0; i < 255; i++) {
                    code.push(1);
                  }
                  code.multianewarray("[".repeat(255) + "I", 255);
                  for (int i = 1; i < 255; i++) {
                    code.op(ICONST_0, AALOAD);
                  }
                  code.op(ICONST_0, IALOAD, IRETURN);
                }),
                returns(0)));
  }

  private static ClassBuilder buildFullPoolClass() {
    return classFile("Test")
        .entryPoint("()I", code -> code.maxs(1, 0).bytes(LDC_W, 0xff, 0xfe, IRETURN))
        .edit(raw -> {
          byte[] filler = new Bytes().u1(RawClass.INTEGER).u4(0).toArray();
          raw.constantPool.addAll(
              Collections.nCopies(MAX_COUNT - 1 - raw.constantPool.size(), filler));
          raw.constant(RawClass.INTEGER, 0, 42);
        });
  }

  private static Program buildFieldLimitProgram(int count) {
    return program(
        classFile("Test")
            .entryPoint("()I", code -> code.field(GETSTATIC, "Big", "last", "I").op(IRETURN)),
        classFile("Big")
            .field(ACC_STATIC, "last", "I", 42)
            .edit(raw ->
                raw.fields.addAll(0, createFillerMembers(raw, count - 1, ACC_STATIC, "", ""))));
  }

  private static Program buildMethodLimitProgram(int count) {
    return program(
        classFile("Test")
            .entryPoint("()I", code -> code.invoke(INVOKESTATIC, "Big", "last", "()I").op(IRETURN)),
        classFile("Big")
            .method(ACC_STATIC, "last", "()I", code -> code.push(42).op(IRETURN))
            .edit(raw ->
                raw.methods.addAll(
                    0, createFillerMembers(raw, count - 1, ACC_STATIC | ACC_NATIVE, "(", ")V"))));
  }

  /** The pool has no room for a name each, so 256 names are crossed with 256 descriptors. */
  private static List<RawMember> createFillerMembers(
      RawClass raw, int count, int flags, String prefix, String suffix) {
    int[] names = IntStream.range(0, 256).map(i -> raw.utf8("x" + i)).toArray();
    int[] descriptors =
        IntStream.range(0, 256).map(i -> raw.utf8(prefix + "LT" + i + ";" + suffix)).toArray();
    return IntStream.range(0, count)
        .mapToObj(i -> new RawMember(flags, names[i % 256], descriptors[i / 256]))
        .toList();
  }

  private static Program buildInterfaceLimitProgram(int count) {
    String[] names = IntStream.range(0, count).mapToObj(i -> "I" + i).toArray(String[]::new);
    List<ClassBuilder> classes =
        new ArrayList<>(Stream.of(names).map(ClassBuilder::interfaceFile).toList());
    classes.add(
        classFile("Test")
            .implementing(names)
            .constructor()
            .entryPoint(
                "()I",
                code -> code.construct("Test").type(INSTANCEOF, names[count - 1]).op(IRETURN)));
    return program(classes);
  }

  /** The largest frames are only verified, since a thread's stack may be too small for them. */
  private void addFrameCases() {
    Map<String, Consumer<Code>> locals = new LinkedHashMap<>();
    locals.put(
        "int in local 65534",
        code ->
            code.maxs(1, MAX_COUNT)
                .push(1)
                .local(ISTORE, MAX_COUNT - 1)
                .local(ILOAD, MAX_COUNT - 1)
                .op(IRETURN));
    locals.put(
        "long in local 65533",
        code ->
            code.maxs(2, MAX_COUNT)
                .op(LCONST_1)
                .local(LSTORE, MAX_COUNT - 2)
                .local(LLOAD, MAX_COUNT - 2)
                .op(L2I, IRETURN));
    locals.forEach((name, body) -> add(buildVerificationCase(LIMIT_LOCALS, name, body)));
    add(
        buildVerificationCase(
            LIMIT_STACK,
            "stack of 65535 slots",
            code -> {
              code.maxs(MAX_COUNT, 0);
              for (int i = 0; i < MAX_COUNT / 2; i++) {
                code.op(LCONST_0);
              }
              code.op(ICONST_1, IRETURN);
            }));
    add(
        tckCase(LIMIT_LOCALS, "local 1024 apart from local 0")
            .valid(
                buildLimitProgram(code ->
                    code.push(42)
                        .local(ISTORE, 1024)
                        .op(ICONST_0, ISTORE_0)
                        .local(ILOAD, 1024)
                        .op(IRETURN)),
                returns(42)));
    add(
        tckCase(LIMIT_STACK, "sum of 1025 stack slots")
            .valid(
                buildLimitProgram(code -> {
                  IntStream.range(0, 1025).forEach(i -> code.op(ICONST_1));
                  IntStream.range(0, 1024).forEach(i -> code.op(IADD));
                  code.op(IRETURN);
                }),
                returns(1025)));
  }

  private static Case buildVerificationCase(Clause clause, String name, Consumer<Code> body) {
    ClassBuilder test =
        classFile("Test")
            .method(ACC_STATIC, "big", "()I", body)
            .entryPoint("()I", code -> code.push(42).op(IRETURN));
    return tckCase(clause, name + " verifies").valid(program(test), returns(42));
  }

  private static Case buildLastParameterCase(int flags) {
    boolean isStatic = flags == ACC_STATIC;
    int count = isStatic ? 255 : 254;
    String descriptor = "(" + "I".repeat(count) + ")I";
    ClassBuilder test =
        classFile("Test")
            .constructor()
            .method(flags, "m", descriptor, code -> code.local(ILOAD, 254).op(IRETURN))
            .entryPoint(
                "()I",
                code -> {
                  if (!isStatic) {
                    code.construct("Test");
                  }
                  IntStream.rangeClosed(1, count).forEach(code::push);
                  code.invoke(isStatic ? INVOKESTATIC : INVOKEVIRTUAL, "Test", "m", descriptor)
                      .op(IRETURN);
                });
    return tckCase(LIMIT_PARAMETERS, "last of " + count + " parameters")
        .valid(program(test), returns(count));
  }

  private void addUtf8LengthCases() {
    for (String one : List.of("a", "\u20ac")) {
      int count = one.equals("a") ? MAX_COUNT : MAX_COUNT / 3;
      add(
          tckCase(LIMIT_TEXT, "string of " + count + " characters in 65535 bytes")
              .valid(
                  buildLimitProgram(code ->
                      code.push(one.repeat(count))
                          .invoke(INVOKEVIRTUAL, STRING, "length", "()I")
                          .op(IRETURN)),
                  returns(count)));
    }
    String stem = "a".repeat(MAX_COUNT - 1);
    ClassBuilder fields =
        classFile("Test")
            .field(ACC_STATIC, stem + "x", "I", 1)
            .field(ACC_STATIC, stem + "y", "I", 42)
            .entryPoint("()I", code -> code.field(GETSTATIC, "Test", stem + "y", "I").op(IRETURN));
    add(
        tckCase(LIMIT_TEXT, "field names that differ in byte 65535")
            .valid(program(fields), returns(42)));
    ClassBuilder method =
        classFile("Test")
            .method(ACC_STATIC, stem + "x", "()I", code -> code.push(42).op(IRETURN))
            .entryPoint(
                "()I", code -> code.invoke(INVOKESTATIC, "Test", stem + "x", "()I").op(IRETURN));
    add(tckCase(LIMIT_TEXT, "method name of 65535 bytes").valid(program(method), returns(42)));
    add(
        buildAcceptedCase(
            LIMIT_TEXT,
            "descriptor of 65535 bytes",
            ofClass(raw -> addMethod(raw, 0, "m", "(L" + "a".repeat(MAX_COUNT - 5) + ";)V"))));
  }

  private static Program buildLimitProgram(Consumer<Code> body) {
    return program(classFile("Test").entryPoint("()I", body));
  }
}
