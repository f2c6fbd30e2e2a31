package org.jvmtck.tck.cases.format;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.MemberClauses.*;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofClass;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofInterface;
import static org.jvmtck.tck.cases.format.Flag.*;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildAcceptedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildRejectedCase;
import static org.jvmtck.tck.cases.format.Structures.addField;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;

import java.util.List;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.tck.cases.support.CaseProvider;

/** The flags of fields, and fields that are declared twice (4.5). */
final class FieldCases extends CaseProvider {
  private static final int CONSTANT = ACC_PUBLIC | ACC_STATIC | ACC_FINAL;

  @Override
  protected void addCases() {
    for (List<Flag> mix :
        listSinglesAndPairs(
            PUBLIC, PRIVATE, PROTECTED, STATIC, FINAL, VOLATILE, TRANSIENT, SYNTHETIC, ENUM)) {
      if (!CONFLICTING_ACCESS.contains(mix) && !mix.equals(List.of(FINAL, VOLATILE))) {
        add(
            buildAcceptedCase(
                FIELD_FLAGS_ALLOWED, mix + " field", buildClassWithField(52, toBits(mix))));
      }
    }
    add(
        buildAcceptedCase(
            INTERFACE_FIELD_NO_OTHER_FLAG,
            "synthetic interface field",
            buildInterfaceWithField(52, CONSTANT | ACC_SYNTHETIC)));
    for (int bits : new int[] {0x20, 0x100, 0x200, 0x400, 0x800, 0x2000, 0x8000, 0xaf20}) {
      String name = "unassigned 0x" + Integer.toHexString(bits);
      add(buildAcceptedCase(FIELD_FLAGS_UNASSIGNED, name, buildClassWithField(52, bits)));
      add(
          buildAcceptedCase(
              FIELD_FLAGS_UNASSIGNED,
              name + " in an interface",
              buildInterfaceWithField(52, CONSTANT | bits)));
    }
    for (int version : new int[] {48, 49, 52}) {
      addForbiddenFlagCases(version);
    }
    addDuplicateCases();
  }

  private void addForbiddenFlagCases(int version) {
    String v = " v" + version;
    for (List<Flag> mix : CONFLICTING_ACCESS) {
      add(
          buildRejectedCase(
              FIELD_ONE_ACCESS,
              mix + " field" + v,
              buildClassWithField(version, toBits(mix)),
              buildClassWithField(version, mix.get(0).bit)));
    }
    for (int more : new int[] {0, ACC_STATIC}) {
      add(
          buildRejectedCase(
              FIELD_NOT_FINAL_AND_VOLATILE,
              "final volatile " + (more == 0 ? "field" : "static field") + v,
              buildClassWithField(version, more | ACC_FINAL | ACC_VOLATILE),
              buildClassWithField(version, more | ACC_FINAL)));
    }
    ClassUnderTest twin = buildInterfaceWithField(version, CONSTANT);
    add(
        buildRejectedCase(
            INTERFACE_FIELD_PUBLIC,
            "interface field not public" + v,
            buildInterfaceWithField(version, CONSTANT & ~ACC_PUBLIC),
            twin));
    add(
        buildRejectedCase(
            INTERFACE_FIELD_STATIC,
            "interface field not static" + v,
            buildInterfaceWithField(version, CONSTANT & ~ACC_STATIC),
            twin));
    add(
        buildRejectedCase(
            INTERFACE_FIELD_FINAL,
            "interface field not final" + v,
            buildInterfaceWithField(version, CONSTANT & ~ACC_FINAL),
            twin));
    for (Flag flag : List.of(PRIVATE, PROTECTED, VOLATILE, TRANSIENT, ENUM)) {
      add(
          buildRejectedCase(
              INTERFACE_FIELD_NO_OTHER_FLAG,
              flag + " interface field" + v,
              buildInterfaceWithField(version, CONSTANT | flag.bit),
              twin));
    }
  }

  private void addDuplicateCases() {
    Duplicates.addDuplicateCases(this, FIELD_UNIQUE, "field", "I", Structures::addField, CONSTANT);
    for (List<String> types : List.of(List.of("I", "J"), List.of("I", "Z"), List.of("B", "C"))) {
      String first = types.get(0);
      String second = types.get(1);
      ClassBuilder test =
          classFile("Test")
              .field(ACC_STATIC, "f", second)
              .field(ACC_STATIC, "f", first, 42)
              .entryPoint(code ->
                  code.field(GETSTATIC, "Test", "f", first)
                      .printValue(first)
                      .field(GETSTATIC, "Test", "f", second)
                      .printValue(second)
                      .op(RETURN));
      add(tckCase(FIELD_SAME_NAME, "one name for " + types).valid(program(test), prints(42, 0)));
    }
    add(
        buildAcceptedCase(
            FIELD_SAME_NAME,
            "one name for several reference types",
            ofClass(raw ->
                List.of("LOther;", "Lother;", "[LOther;", "[[LOther;")
                    .forEach(type -> addField(raw, 0, "f", type)))));
    add(
        buildAcceptedCase(
            FIELD_SAME_NAME,
            "name and descriptor that join to the same text",
            ofClass(raw -> {
              addField(raw, 0, "f", "LLa;");
              addField(raw, 0, "fL", "La;");
            })));
    add(
        buildAcceptedCase(
            FIELD_SAME_NAME,
            "field named as a method",
            ofClass(raw -> addField(raw, ACC_STATIC, "run", "I"))));
  }

  private static ClassUnderTest buildClassWithField(int version, int flags) {
    return ofClass(version, raw -> addField(raw, flags, "f", "I"));
  }

  private static ClassUnderTest buildInterfaceWithField(int version, int flags) {
    return ofInterface(version, raw -> addField(raw, flags, "f", "I"));
  }
}
