package org.jvmtck.tck.cases.format;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.returns;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ClassFileClauses.*;
import static org.jvmtck.tck.cases.format.ClassUnderTest.RAN;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofClass;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofInterface;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildAcceptedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildOptionallyRejectedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildRejectedCase;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_ANNOTATION;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_MODULE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cases.support.CaseProvider;

/** A class's flags, its own name and its supertypes (4.1). */
final class ClassHeaderCases extends CaseProvider {
  private static final int INTERFACE = ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT;
  private static final int[] UNASSIGNED = {0x2, 0x4, 0x8, 0x40, 0x80, 0x100, 0x800, 0x9ce};

  @Override
  protected void addCases() {
    addAllowedFlagCases();
    for (int version : new int[] {45, 48, 49, 50, 52}) {
      addForbiddenFlagCases(version);
    }
    addModuleFlagCases();
    addSupertypeCases();
    add(buildSuperFlagImpliedCase(45));
    add(buildSuperFlagImpliedCase(52));
  }

  private void addAllowedFlagCases() {
    for (int kind : new int[] {0, ACC_FINAL, ACC_ABSTRACT}) {
      for (int more : new int[] {0, ACC_PUBLIC, ACC_SUPER, ACC_SYNTHETIC, ACC_ENUM, 0x5021}) {
        add(
            buildAcceptedCase(
                CLASS_FLAGS_ALLOWED,
                "class with flags " + formatHex(kind | more),
                buildClassWithFlags(52, kind | more)));
      }
    }
    for (int more : new int[] {0, ACC_PUBLIC, ACC_SYNTHETIC, ACC_ANNOTATION, 0x3001}) {
      int flags = ACC_INTERFACE | ACC_ABSTRACT | more;
      add(
          buildAcceptedCase(
              INTERFACE_FLAGS_ALLOWED,
              "interface with flags " + formatHex(flags),
              buildInterfaceWithFlags(52, flags)));
    }
    for (int bits : UNASSIGNED) {
      add(
          buildAcceptedCase(
              CLASS_FLAGS_UNASSIGNED,
              "class with unassigned " + formatHex(bits),
              buildClassWithFlags(52, ACC_PUBLIC | bits)));
      add(
          buildAcceptedCase(
              CLASS_FLAGS_UNASSIGNED,
              "interface with unassigned " + formatHex(bits),
              buildInterfaceWithFlags(52, INTERFACE | bits)));
    }
  }

  private void addForbiddenFlagCases(int version) {
    String v = " v" + version;
    ClassUnderTest plain = buildInterfaceWithFlags(version, INTERFACE);
    add(
        buildRejectedCase(
            CLASS_NOT_FINAL_AND_ABSTRACT,
            "final abstract class" + v,
            buildClassWithFlags(version, ACC_FINAL | ACC_ABSTRACT),
            buildClassWithFlags(version, ACC_FINAL)));
    add(
        buildRejectedCase(
            ANNOTATION_IS_INTERFACE,
            "annotation class" + v,
            buildClassWithFlags(version, ACC_ANNOTATION | ACC_ABSTRACT),
            buildClassWithFlags(version, ACC_ABSTRACT)));
    add(
        buildRejectedCase(
            INTERFACE_NOT_FINAL,
            "final interface" + v,
            buildInterfaceWithFlags(version, INTERFACE | ACC_FINAL),
            plain));
    add(
        buildRejectedCase(
            INTERFACE_NOT_ENUM,
            "enum interface" + v,
            buildInterfaceWithFlags(version, INTERFACE | ACC_ENUM),
            plain));
    // Compilers of the day wrote these two, and their libraries are still in use.
    ClassUnderTest concrete = buildInterfaceWithFlags(version, INTERFACE & ~ACC_ABSTRACT);
    add(
        version < 50
            ? buildOptionallyRejectedCase(
                INTERFACE_IS_ABSTRACT, "interface not abstract" + v, concrete)
            : buildRejectedCase(
                INTERFACE_IS_ABSTRACT, "interface not abstract" + v, concrete, plain));
    ClassUnderTest withSuper = buildInterfaceWithFlags(version, INTERFACE | ACC_SUPER);
    add(
        version < 49
            ? buildOptionallyRejectedCase(
                INTERFACE_NOT_SUPER, "interface with super flag" + v, withSuper)
            : buildRejectedCase(
                INTERFACE_NOT_SUPER, "interface with super flag" + v, withSuper, plain));
  }

  /** The file breaks rules of 4.1, and is no class under 5.3.5. */
  private void addModuleFlagCases() {
    add(
        tckCase(CLASS_FLAGS_UNASSIGNED, "module flag unassigned in se 8")
            .until(Edition.SE_8)
            .requires(Capability.NO_LATER_VERSION)
            .valid(buildClassWithFlags(52, ACC_MODULE).buildProgram(), RAN));
    add(buildNonClassCase(MODULE_FILE_VERSION, "module flag v52", 52, ACC_MODULE));
    add(buildNonClassCase(MODULE_THIS_CLASS, "module flag on a class", 53, ACC_MODULE));
    add(
        buildNonClassCase(
            MODULE_HAS_NO_OTHER_FLAG,
            "module flag on a public class",
            53,
            ACC_MODULE | ACC_PUBLIC));
    add(
        buildNonClassCase(
            MODULE_HAS_NO_OTHER_FLAG, "module flag with super flag", 55, ACC_MODULE | ACC_SUPER));
  }

  private static Case buildNonClassCase(Clause clause, String name, int version, int flags) {
    return tckCase(clause, name)
        .invalid(
            buildClassWithFlags(version, flags).buildProgram(),
            FormatOutcomes.EITHER_ERROR.or(fails(NoClassDefFoundError.class)),
            buildClassWithFlags(version, flags & ~ACC_MODULE).buildProgram(),
            RAN);
  }

  private void addSupertypeCases() {
    for (int version : new int[] {45, 52}) {
      String v = " v" + version;
      ClassUnderTest plainInterface = buildInterfaceWithFlags(version, INTERFACE);
      add(
          buildRejectedCase(
              SUPER_CLASS_ZERO,
              "class without superclass" + v,
              ofClass(version, raw -> raw.superClass = 0),
              ofClass(version)));
      add(
          buildRejectedCase(
              INTERFACE_EXTENDS_OBJECT,
              "interface without superclass" + v,
              ofInterface(version, raw -> raw.superClass = 0),
              plainInterface));
      add(
          buildRejectedCase(
              INTERFACE_EXTENDS_OBJECT,
              "interface extends a class" + v,
              ofInterface(version, raw -> raw.superClass = raw.classInfo("java/lang/Number")),
              plainInterface));
    }
    add(
        buildAcceptedCase(
            INTERFACE_EXTENDS_OBJECT,
            "object named by a second constant",
            ofInterface(52, raw -> raw.superClass = raw.copyOf(raw.superClass))));
    add(
        buildAcceptedCase(
            SUPER_CLASS,
            "superclass other than object",
            ofClass(raw -> raw.superClass = raw.classInfo("java/lang/Number"))));
    // Under 5.3.5 an array type is also the wrong name, no loadable class, final, and no interface.
    for (String array : List.of("[I", "[LTest;")) {
      add(
          buildArrayNameCase(
              THIS_CLASS_NOT_ARRAY,
              "this class " + array,
              raw -> raw.thisClass = raw.classInfo(array)));
    }
    for (String array : List.of("[I", "[Ljava/lang/Cloneable;")) {
      add(
          buildArrayNameCase(
              SUPER_CLASS_NOT_ARRAY,
              "superclass " + array,
              raw -> raw.superClass = raw.classInfo(array)));
      add(
          buildArrayNameCase(
              SUPERINTERFACE_NOT_ARRAY,
              "superinterface " + array,
              raw -> raw.interfaces.add(raw.classInfo(array))));
    }
    add(
        buildAcceptedCase(
            SUPERINTERFACE_LIST,
            "two superinterfaces",
            buildImplementingClass("java/lang/Cloneable", "java/io/Serializable")));
    add(
        buildAcceptedCase(
            SUPERINTERFACE_LIST,
            "superinterface and its own superinterface",
            buildImplementingClass("java/io/Closeable", "java/lang/AutoCloseable")));
    add(
        buildOptionallyRejectedCase(
            SUPERINTERFACE_LIST,
            "superinterface twice",
            buildImplementingClass("java/lang/Cloneable", "java/lang/Cloneable")));
  }

  private static Case buildArrayNameCase(Clause clause, String name, Consumer<RawClass> edit) {
    return tckCase(clause, "array as " + name)
        .invalid(
            ofClass(edit).buildProgram(),
            FormatOutcomes.EITHER_ERROR.or(
                fails(NoClassDefFoundError.class, IncompatibleClassChangeError.class)),
            ofClass(52).buildProgram(),
            RAN);
  }

  private static ClassUnderTest buildImplementingClass(String... names) {
    return ofClass(raw -> List.of(names).forEach(name -> raw.interfaces.add(raw.classInfo(name))));
  }

  /** Without the flag, invokespecial once ran the very method that it named. */
  private static Case buildSuperFlagImpliedCase(int version) {
    ClassBuilder test =
        classFile("Test")
            .version(version)
            .access(ACC_PUBLIC)
            .extending("Parent")
            .constructor()
            .entryPoint(
                "()I",
                code ->
                    code.construct("Test")
                        .invoke(INVOKESPECIAL, "Grandparent", "m", "()I")
                        .op(IRETURN));
    return tckCase(SUPER_FLAG_IMPLIED, "super call without the super flag v" + version)
        .valid(
            program(
                test,
                withPrintingMethod("Parent", 2).extending("Grandparent"),
                withPrintingMethod("Grandparent", 1)),
            returns(2));
  }

  private static ClassBuilder withPrintingMethod(String name, int answer) {
    return classFile(name)
        .constructor()
        .method(ACC_PUBLIC, "m", "()I", code -> code.push(answer).op(IRETURN));
  }

  private static ClassUnderTest buildClassWithFlags(int version, int flags) {
    return ofClass(version, raw -> raw.accessFlags = flags);
  }

  private static ClassUnderTest buildInterfaceWithFlags(int version, int flags) {
    return ofInterface(version, raw -> raw.accessFlags = flags);
  }

  private static String formatHex(int flags) {
    return "0x" + Integer.toHexString(flags);
  }
}
