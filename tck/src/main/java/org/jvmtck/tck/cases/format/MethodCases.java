package org.jvmtck.tck.cases.format;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.cases.Outcome.returns;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AttributeClauses.CODE_PRESENT;
import static org.jvmtck.spec.clauses.AttributeClauses.CODE_PRESENT_IN_CLINIT;
import static org.jvmtck.spec.clauses.AttributeClauses.MAX_LOCALS_HOLD_ARGUMENTS;
import static org.jvmtck.spec.clauses.MemberClauses.*;
import static org.jvmtck.spec.clauses.SpecialMethodClauses.CLINIT_IS_INITIALIZER;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofClass;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofInterface;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildAcceptedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildRejectedCase;
import static org.jvmtck.tck.cases.format.Structures.addMethod;
import static org.jvmtck.tck.cases.format.Structures.encodeU2;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_BRIDGE;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.generators.dsl.RawMember;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Methods with special names, and methods that are declared twice (4.6). */
final class MethodCases extends CaseProvider {
  private static final String INIT = "<init>";
  private static final String CLINIT = "<clinit>";

  @Override
  protected void addCases() {
    addDuplicateCases();
    for (int version : new int[] {45, 50, 51, 52}) {
      String v = " v" + version;
      for (String result : List.of("I", "LTest;")) {
        add(
            buildRejectedCase(
                INIT_IS_VOID,
                "init returning " + result + v,
                buildMethodClass(version, 0, INIT, "()" + result),
                buildMethodClass(version, 0, INIT, "()V")));
        add(
            buildRejectedCase(
                CLINIT_IS_VOID,
                "clinit returning " + result + v,
                buildMethodClass(version, ACC_STATIC, CLINIT, "()" + result),
                ofClass(version)));
      }
      int flags = version < 52 ? ACC_PUBLIC | ACC_ABSTRACT : ACC_PUBLIC;
      add(
          buildRejectedCase(
              INIT_NOT_IN_INTERFACE,
              "init in an interface" + v,
              ofInterface(version, raw -> addMethod(raw, flags, INIT, "()V")),
              ofInterface(version, raw -> addMethod(raw, flags, "init", "()V"))));
      add(
          buildAcceptedCase(
              CLINIT_FLAGS_IGNORED,
              "clinit in an interface" + v,
              ofInterface(version, raw -> addInitializer(raw, ACC_STATIC))));
    }
    // SE 8 lets an interface have an <init>, but holds it to the flags of an interface's method.
    add(
        buildSe8Case(
            INTERFACE_METHOD_NOT_PROTECTED,
            "protected init in an interface",
            ofInterface(52, raw -> addMethod(raw, ACC_PROTECTED, INIT, "()V")),
            ofInterface(52, raw -> addMethod(raw, ACC_PUBLIC, "init", "()V"))));
    for (int version : new int[] {51, 52, 55}) {
      String v = " v" + version;
      ClassUnderTest twin = ofClass(version, raw -> addInitializer(raw, ACC_STATIC));
      add(
          buildRejectedCase(
              CLINIT_IS_STATIC,
              "clinit not static" + v,
              ofClass(version, raw -> addInitializer(raw, 0)),
              twin));
      add(
          buildRejectedCase(
              CLINIT_IS_STATIC,
              "clinit not static in an interface" + v,
              ofInterface(version, raw -> addInitializer(raw, ACC_PUBLIC)),
              twin));
      add(
          buildRejectedCase(
              CLINIT_TAKES_NOTHING,
              "clinit with a parameter" + v,
              buildMethodClass(version, ACC_STATIC, CLINIT, "(I)V"),
              twin));
    }
    for (int version : new int[] {50, 52}) {
      addInitializerFlagCases(version);
    }
    addSe8NonInitializerCases();
  }

  /** SE 8 lets these be. Later editions refuse them, and so may a JVM of SE 8. None may run one. */
  private void addSe8NonInitializerCases() {
    add(buildUnexecutedMethodCase("not static", 52, test -> withPrintingClinit(test, 0, "()V")));
    add(
        buildUnexecutedMethodCase(
            "returning int", 50, test -> withPrintingClinit(test, ACC_STATIC, "()I")));
    add(
        buildUnexecutedMethodCase(
            "with a parameter", 50, test -> withPrintingClinit(test, ACC_STATIC, "(I)V")));
    add(
        buildUnexecutedMethodCase(
            "native and not static", 51, test -> test.method(ACC_NATIVE, CLINIT, "()V")));
    add(
        buildUnexecutedMethodCase(
            "native with a parameter",
            50,
            test -> test.method(ACC_STATIC | ACC_NATIVE, CLINIT, "(I)V")));
    add(
        buildSe8Case(
            MAX_LOCALS_HOLD_ARGUMENTS,
            "clinit not static has no local for this",
            ofClass(51, raw -> addClinitWithoutLocals(raw, 0)),
            ofClass(51, raw -> addClinitWithoutLocals(raw, ACC_STATIC))));

    add(
        buildSe8Case(
            CODE_PRESENT,
            "clinit not static has no code",
            ofClass(raw -> addInitializer(raw, 0).attributes.clear()),
            ofClass(raw -> addInitializer(raw, ACC_STATIC))));
  }

  private static Case buildSe8Case(
      Clause clause, String name, ClassUnderTest defective, ClassUnderTest twin) {
    return tckCase(clause, name + " in se 8")
        .until(Edition.SE_8)
        .invalid(
            defective.buildProgram(),
            FormatOutcomes.EITHER_ERROR,
            twin.buildProgram(),
            ClassUnderTest.RAN);
  }

  private static Case buildUnexecutedMethodCase(
      String how, int version, UnaryOperator<ClassBuilder> addClinit) {
    ClassBuilder test =
        classFile("Test")
            .version(version)
            .extending("Parent")
            .entryPoint(code -> code.print("ran").op(RETURN));
    return tckCase(CLINIT_IS_INITIALIZER, "clinit " + how + " is not run in se 8")
        .until(Edition.SE_8)
        .valid(
            program(
                classFile("Parent").initializer(code -> code.print("parent").op(RETURN)),
                addClinit.apply(test)),
            prints("parent", "ran").or(FormatOutcomes.FORMAT_ERROR));
  }

  private static ClassBuilder withPrintingClinit(ClassBuilder test, int flags, String descriptor) {
    return test.method(
        flags, CLINIT, descriptor, code -> code.print("initialized").op(ACONST_NULL, ATHROW));
  }

  private static void addClinitWithoutLocals(RawClass raw, int flags) {
    addInitializer(raw, flags);
    raw.editCode(CLINIT, code -> code.maxLocals = 0);
  }

  private void addDuplicateCases() {
    Duplicates.addDuplicateCases(
        this, METHOD_UNIQUE, "method", "()V", Structures::addMethod, ACC_PUBLIC | ACC_ABSTRACT);
    add(
        buildRejectedCase(
            METHOD_UNIQUE,
            "method twice once as a bridge",
            buildTwoMethodClass("m", 0, ACC_BRIDGE, "()V"),
            buildTwoMethodClass("m", 0, ACC_BRIDGE, "()I")));
    add(
        buildRejectedCase(
            METHOD_UNIQUE,
            "method twice once native",
            buildTwoMethodClass("m", 0, ACC_NATIVE, "()V"),
            buildTwoMethodClass("m", 0, ACC_NATIVE, "()I")));
    add(
        buildRejectedCase(
            METHOD_UNIQUE,
            "init twice",
            buildTwoMethodClass(INIT, 0, 0, "()V"),
            buildTwoMethodClass(INIT, 0, 0, "(I)V")));
    add(
        buildRejectedCase(
            METHOD_UNIQUE,
            "clinit twice",
            ofClass(raw -> raw.methods.add(addInitializer(raw, ACC_STATIC))),
            ofClass(raw -> addInitializer(raw, ACC_STATIC))));
    for (String other : List.of("()Z", "()S", "(I)I")) {
      ClassBuilder test =
          classFile("Test")
              .method(ACC_STATIC, "m", other, code -> code.push(1).op(IRETURN))
              .method(ACC_STATIC, "m", "()I", code -> code.push(42).op(IRETURN))
              .entryPoint("()I", code -> code.invoke(INVOKESTATIC, "Test", "m", "()I").op(IRETURN));
      add(
          tckCase(METHOD_SAME_NAME, "one name also with descriptor " + other)
              .valid(program(test), returns(42)));
    }
  }

  private void addInitializerFlagCases(int version) {
    String v = " clinit v" + version;
    List<List<Flag>> mixes = new ArrayList<>(Flag.CONFLICTING_ACCESS);
    for (Flag flag :
        List.of(
            Flag.FINAL,
            Flag.SYNCHRONIZED,
            Flag.BRIDGE,
            Flag.VARARGS,
            Flag.STRICT,
            Flag.NATIVE,
            Flag.ABSTRACT)) {
      mixes.add(List.of(flag));
    }
    for (List<Flag> mix : mixes) {
      ClassBuilder test =
          classFile("Test")
              .version(version)
              .initializer(code -> code.print("initialized").op(RETURN))
              .entryPoint(code -> code.op(RETURN))
              .edit(raw -> raw.method(CLINIT).accessFlags |= Flag.toBits(mix));
      // SE 8 forbids code in a native or abstract method without sparing the initializer.
      boolean claimsNoCode = mix.contains(Flag.NATIVE) || mix.contains(Flag.ABSTRACT);
      add(
          tckCase(CLINIT_FLAGS_IGNORED, mix + v)
              .since(claimsNoCode ? Edition.SE_11 : Edition.SE_8)
              .valid(program(test), prints("initialized")));
      if (claimsNoCode) {
        int flags = ACC_STATIC | Flag.toBits(mix);
        add(
            buildRejectedCase(
                CODE_PRESENT_IN_CLINIT,
                "no code in " + mix + v,
                buildMethodClass(version, flags, CLINIT, "()V"),
                ofClass(version, raw -> addInitializer(raw, flags))));
      }
    }
  }

  private static RawMember addInitializer(RawClass raw, int flags) {
    RawMember method = new RawMember(flags, raw.utf8(CLINIT), raw.utf8("()V"));
    method.attributes.add(raw.attribute("Code", encodeU2(0, 1).u4(1).u1(RETURN).u2(0, 0)));
    raw.methods.add(method);
    return method;
  }

  private static ClassUnderTest buildMethodClass(
      int version, int flags, String name, String descriptor) {
    return ofClass(version, raw -> addMethod(raw, flags, name, descriptor));
  }

  private static ClassUnderTest buildTwoMethodClass(
      String name, int firstFlags, int secondFlags, String secondDescriptor) {
    return ofClass(raw -> {
      addMethod(raw, firstFlags, name, "()V");
      addMethod(raw, secondFlags, name, secondDescriptor);
    });
  }
}
