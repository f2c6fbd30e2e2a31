package org.jvmtck.tck.cases.format;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.UTF8_CHARACTER_COMPLETE;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.*;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.*;
import static org.jvmtck.spec.clauses.MemberClauses.*;
import static org.jvmtck.spec.clauses.NameClauses.*;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofClass;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofInterface;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildAcceptedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildRejectedCase;
import static org.jvmtck.tck.cases.format.Structures.addField;
import static org.jvmtck.tck.cases.format.Structures.encodeU2;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.util.List;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Files that a parser's shortcuts get wrong: scanning by words, hashing, and trusting a length. */
final class NearMissCases extends CaseProvider {
  @Override
  protected void addCases() {
    for (int length : List.of(3, 7, 15, 31)) {
      String start = "a".repeat(length);
      add(
          buildRejectedCase(
              CLASS_NAME_PARTS_NOT_EMPTY,
              "two slashes after " + length + " bytes",
              ofClass(raw -> raw.classInfo(start + "//b")),
              ofClass(raw -> raw.classInfo(start + "/b"))));
    }
    // The first two collide as Java strings, and the last two in the kit's own verifier.
    List<String> names = List.of("Aa", "BB", "kzaxls", "xaoftt");
    add(
        buildAcceptedCase(
            FIELD_UNIQUE,
            "names with one hash code",
            ofClass(raw -> names.forEach(name -> addField(raw, ACC_STATIC, name, "I")))));
    // Old parsers take a name for a Java identifier, which these are, and decode it to find out.
    String identifier = "z9_$A\u00e9\u4e2d\ud835\udc9c\u0660a";
    add(
        buildAcceptedCase(
            NAME_CHARACTERS,
            "letters and digits of every length v48",
            ofClass(
                48,
                raw -> {
                  addField(raw, ACC_STATIC, identifier, "Lp/" + identifier + ";");
                  raw.classInfo("\ud835\udc9c/" + identifier);
                })));
    addLastConstantCases();
    add(buildCountOnlyCase(EXCEPTIONS_LENGTH, AttributeLocation.METHOD, "Exceptions", 52));
    add(buildCountOnlyCase(LINE_NUMBERS_LENGTH, AttributeLocation.CODE, "LineNumberTable", 52));
    add(
        buildCountOnlyCase(
            LOCAL_VARIABLES_LENGTH, AttributeLocation.CODE, "LocalVariableTable", 52));
    add(buildCountOnlyCase(NEST_MEMBERS_LENGTH, AttributeLocation.CLASS, "NestMembers", 55));
  }

  /** No tag follows the last constant, so a scan that overruns it meets the flags or the end. */
  private void addLastConstantCases() {
    add(
        buildAcceptedCase(
            NAME_CHARACTERS,
            "last constant near the end of the file",
            ofInterface(52, NearMissCases::endPoolWithName)));
    add(
        buildAcceptedCase(
            NAME_CHARACTERS,
            "last constant before flags that read as a letter v48",
            ofClass(
                48,
                raw -> {
                  endPoolWithName(raw);
                  raw.accessFlags |= ACC_ENUM | ACC_SYNTHETIC;
                })));
    // Only in SE 8 is the highest flag unassigned.
    add(
        tckCase(UTF8_CHARACTER_COMPLETE, "last constant before flags that would complete it")
            .until(Edition.SE_8)
            .requires(Capability.NO_LATER_VERSION)
            .invalid(
                buildPoolBeforeHighFlagClass(0xc3).buildProgram(),
                FormatOutcomes.FORMAT_ERROR,
                buildPoolBeforeHighFlagClass('A').buildProgram(),
                ClassUnderTest.RAN));
  }

  private static void endPoolWithName(RawClass raw) {
    int descriptor = raw.utf8("I");
    raw.constant(RawClass.NAME_AND_TYPE, raw.constantPool.size() + 1, descriptor);
    raw.utf8("x");
  }

  private static ClassUnderTest buildPoolBeforeHighFlagClass(int lastByte) {
    return ofClass(raw -> {
      raw.constant(RawClass.UTF8, encodeU2(1).u1(lastByte));
      raw.accessFlags |= 0x8000;
    });
  }

  private static Case buildCountOnlyCase(
      Clause length, AttributeLocation location, String attribute, int version) {
    return buildRejectedCase(
        length,
        "a count of one and no entry",
        location.buildClassWithAttribute(version, attribute, raw -> encodeU2(1)),
        location.buildClassWithAttribute(version, attribute, raw -> encodeU2(0)));
  }
}
