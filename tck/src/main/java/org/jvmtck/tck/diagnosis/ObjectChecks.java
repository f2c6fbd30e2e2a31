package org.jvmtck.tck.diagnosis;

import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.diagnosis.CheckSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.T_BYTE;
import static org.objectweb.asm.Opcodes.T_CHAR;
import static org.objectweb.asm.Opcodes.T_DOUBLE;
import static org.objectweb.asm.Opcodes.T_FLOAT;
import static org.objectweb.asm.Opcodes.T_INT;
import static org.objectweb.asm.Opcodes.T_LONG;
import static org.objectweb.asm.Opcodes.T_SHORT;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.diagnosis.Check.Variant;

/** The plainest cases of the instructions on arrays, fields, objects and monitors. */
final class ObjectChecks extends InstructionTable {
  private static final List<Object> ZEROS = List.of(0, 0L, 0f, 0d);

  ObjectChecks() {
    addArrays();
    addObjects();
    addMonitors();
  }

  private void addArrays() {
    Consumer<Code> ints = code -> code.push(2).immediate(NEWARRAY, T_INT);
    Consumer<Code> strings = code -> code.push(2).type(ANEWARRAY, STRING);
    add(NEWARRAY, expectLines(ints.andThen(code -> code.print("created")), "created"));
    add(ANEWARRAY, expectLines(strings.andThen(code -> code.print("created")), "created"));
    Variant intCount = expectValue(ints.andThen(applyOpcode(ARRAYLENGTH)), 2);
    Variant stringCount = expectValue(strings.andThen(applyOpcode(ARRAYLENGTH)), 2);
    add(ARRAYLENGTH, intCount, stringCount);
    add(NEWARRAY, "-length", "", intCount);
    add(ANEWARRAY, "-length", "", stringCount);
    add(
        MULTIANEWARRAY,
        expectValue(code -> code.push(2).push(3).multianewarray("[[I", 2).op(ARRAYLENGTH), 2));
    add(
        AALOAD,
        BranchChecks.expectBranches(IFNULL, "T", List.of(strings.andThen(applyOpcode(AALOAD, 1)))));
    addStore(AASTORE, AALOAD, "", expectElement(AASTORE, strings, "text"));
    int[] elementTypes = {T_INT, T_LONG, T_FLOAT, T_DOUBLE, 0, T_BYTE, T_CHAR, T_SHORT};
    for (int i = 0; i < elementTypes.length; i++) {
      int elementType = elementTypes[i];
      if (IALOAD + i != AALOAD) {
        Consumer<Code> array = code -> code.push(2).immediate(NEWARRAY, elementType);
        int type = i < ZEROS.size() ? i : 0;
        add(IALOAD + i, expectValue(array.andThen(applyOpcode(IALOAD + i, 1)), ZEROS.get(type)));
        addStore(IASTORE + i, IALOAD + i, "", expectElement(IASTORE + i, array, VALUES.get(type)));
      }
    }
  }

  private static Variant expectElement(int store, Consumer<Code> array, Object value) {
    return expectValue(
        array
            .andThen(applyOpcode(DUP))
            .andThen(applyOpcode(store, 1, value))
            .andThen(applyOpcode(store - IASTORE + IALOAD, 1)),
        value);
  }

  private void addObjects() {
    add(
        GETSTATIC,
        expectField(ACC_STATIC, 0, (code, name) -> code.field(GETSTATIC, name, "x", "I")));
    add(
        PUTSTATIC,
        expectField(
            ACC_STATIC, 1, (code, name) -> code.push(1).push(5).field(PUTSTATIC, name, "x", "I")));
    addStore(
        PUTSTATIC,
        GETSTATIC,
        "-value",
        expectField(
            ACC_STATIC,
            5,
            (code, name) ->
                code.push(5).field(PUTSTATIC, name, "x", "I").field(GETSTATIC, name, "x", "I")));
    add(
        NEW,
        name ->
            CheckProgram.of(
                classFile(name), code -> code.type(NEW, name).print("created"), prints("created")));
    add(INVOKESPECIAL, expectConstruction(OBJECT), expectConstruction(RUNTIME_EXCEPTION));
    add(
        GETFIELD,
        expectField(0, 0, (code, name) -> code.construct(name).field(GETFIELD, name, "x", "I")));
    addStore(
        PUTFIELD,
        GETFIELD,
        "",
        expectField(
            0,
            5,
            (code, name) ->
                code.construct(name)
                    .op(DUP)
                    .push(5)
                    .field(PUTFIELD, name, "x", "I")
                    .field(GETFIELD, name, "x", "I")));
    add(INVOKEVIRTUAL, expectCall(INVOKEVIRTUAL));
    add(INVOKEINTERFACE, expectCall(INVOKEINTERFACE));
    add(
        CHECKCAST,
        "",
        "class",
        expectValue(code -> code.push("text").type(CHECKCAST, STRING), "text"));
    add(
        INSTANCEOF,
        "",
        "class",
        name ->
            CheckProgram.of(
                classFile(name),
                printValue(code -> code.push("text").type(INSTANCEOF, STRING), 0)
                    .andThen(printValue(code -> code.push("text").type(INSTANCEOF, name), 0)),
                prints(1, 0)));
    add(
        ATHROW,
        expectLines(
            printIfCaught(RUNTIME_EXCEPTION, false, CheckSnippets::throwRuntimeException), CAUGHT),
        expectLines(printIfCaught(null, false, CheckSnippets::throwRuntimeException), CAUGHT));
  }

  private static Variant expectField(
      int access, int expected, BiConsumer<Code, String> expression) {
    return name ->
        CheckProgram.of(
            (access == ACC_STATIC ? classFile(name) : classFile(name).constructor())
                .field(access, "x", "I"),
            printValue(code -> expression.accept(code, name), expected),
            prints(expected));
  }

  private static Variant expectConstruction(String superclass) {
    return name ->
        CheckProgram.of(
            classFile(name)
                .extending(superclass)
                .method(
                    ACC_PUBLIC,
                    "<init>",
                    "()V",
                    code ->
                        code.op(ALOAD_0)
                            .invoke(INVOKESPECIAL, superclass, "<init>", "()V")
                            .print("constructed")
                            .op(RETURN)),
            code -> code.type(NEW, name).invoke(INVOKESPECIAL, name, "<init>", "()V"),
            prints("constructed"));
  }

  private static Variant expectCall(int opcode) {
    return name -> {
      String owner = opcode == INVOKEINTERFACE ? name + "_Interface" : name;
      return CheckProgram.of(
          classFile(name)
              .implementing(name + "_Interface")
              .constructor()
              .method(ACC_PUBLIC, "print", "()V", code -> code.print("called").op(RETURN)),
          code -> code.construct(name).invoke(opcode, owner, "print", "()V"),
          prints("called"),
          interfaceFile(name + "_Interface").method(ACC_PUBLIC | ACC_ABSTRACT, "print", "()V"));
    };
  }

  private void addMonitors() {
    add(MONITORENTER, expectMonitor(code -> code.op(MONITORENTER).print("entered"), "entered"));
    add(
        MONITORENTER,
        "-owner",
        "",
        expectMonitor(
            code ->
                code.op(DUP, MONITORENTER)
                    .invoke(INVOKEVIRTUAL, OBJECT, "notify", "()V")
                    .print("owned"),
            "owned"));
    add(
        MONITOREXIT,
        expectLines(
            code -> code.construct(OBJECT).op(DUP, MONITORENTER, MONITOREXIT).print("exited"),
            "exited"));
  }

  /** {@code steps} pop a new object, and leave it locked, for which a JVM may throw (2.11.10). */
  private static Variant expectMonitor(Consumer<Code> steps, String line) {
    return name ->
        CheckProgram.of(
            classFile(name)
                .method(
                    ACC_STATIC,
                    "lock",
                    "()V",
                    code -> code.construct(OBJECT).then(steps).op(RETURN)),
            code -> {
              code.label("try").invoke(INVOKESTATIC, name, "lock", "()V").op(RETURN);
              code.label("catch").handler("try", "catch", "catch", null);
            },
            prints(line));
  }
}
