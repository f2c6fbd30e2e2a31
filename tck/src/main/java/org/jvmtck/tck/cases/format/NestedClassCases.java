package org.jvmtck.tck.cases.format;

import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.*;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildAcceptedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildOptionallyRejectedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildRejectedCase;
import static org.jvmtck.tck.cases.format.Structures.encodeU2;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.tck.cases.support.CaseProvider;

/** The InnerClasses and EnclosingMethod attributes (4.7.6, 4.7.7). */
final class NestedClassCases extends CaseProvider {
  /** An entry of InnerClasses. The empty string stands for index 0. */
  private record Inner(String inner, String outer, String name, int flags) {}

  private static final Inner MEMBER = createMemberEntry(0);

  @Override
  protected void addCases() {
    addInnerClassCases();
    addSecondEntryCases();
    addEnclosingMethodCases();
  }

  private void addInnerClassCases() {
    ClassUnderTest member = buildInnerClassesClass(52, MEMBER);
    add(buildAcceptedCase(INNER_CLASSES_READ, "no entries", buildInnerClassesClass(52)));
    add(
        buildAcceptedCase(
            INNER_CLASSES_READ,
            "local class",
            buildInnerClassesClass(52, new Inner("Test$1In", "", "In", 0))));
    add(
        buildAcceptedCase(
            INNER_CLASSES_READ,
            "anonymous class",
            buildInnerClassesClass(52, new Inner("Test$1", "", "", 0))));
    add(
        buildAcceptedCase(
            INNER_CLASSES_READ,
            "names that do not match",
            buildInnerClassesClass(52, new Inner("p/A", "q/B", "C", 0))));
    add(
        buildAcceptedCase(
            INNER_CLASSES_READ,
            "inner before its outer",
            buildInnerClassesClass(52, new Inner("Test$In$Most", "Test$In", "Most", 0), MEMBER)));
    add(
        buildOptionallyRejectedCase(
            INNER_CLASSES_READ,
            "classes inside each other",
            buildInnerClassesClass(52, new Inner("A", "B", "A", 0), new Inner("B", "A", "B", 0))));
    for (int version : new int[] {48, 49, 52}) {
      String v = " v" + version;
      add(
          buildRejectedCase(
              INNER_CLASS_ONE_ENTRY,
              "entry twice" + v,
              buildInnerClassesClass(version, MEMBER, MEMBER),
              buildInnerClassesClass(version, MEMBER)));
      add(
          buildRejectedCase(
              INNER_CLASS_NOT_ITS_OWN_OUTER,
              "its own outer class" + v,
              buildInnerClassesClass(version, new Inner("Test$In", "Test$In", "In", 0)),
              buildInnerClassesClass(version, MEMBER)));
    }
    add(
        buildRejectedCase(
            INNER_CLASS_OUTER,
            "member of an array type",
            buildInnerClassesClass(52, new Inner("Test$In", "[LTest;", "In", 0)),
            member));
    Inner nameless = new Inner("Test$1", "Test", "", 0);
    add(
        buildAcceptedCase(
            INNER_CLASS_OUTER, "nameless member v50", buildInnerClassesClass(50, nameless)));
    // Until 2014 javac listed its synthetic classes so, and those libraries are still in use.
    for (int version : new int[] {51, 52}) {
      add(
          buildOptionallyRejectedCase(
              INNER_CLASS_ANONYMOUS_NO_OUTER,
              "nameless member v" + version,
              buildInnerClassesClass(version, nameless)));
    }
    add(
        buildRejectedCase(
            INNER_CLASS_ANONYMOUS_NO_OUTER,
            "nameless member v53",
            buildInnerClassesClass(53, nameless),
            buildInnerClassesClass(53, new Inner("Test$1", "", "", 0))));
    for (int flags : new int[] {0x1, 0x2, 0x4, 0x8, 0x10, 0x400, 0x1000, 0x4018, 0x608, 0x2609}) {
      add(
          buildAcceptedCase(
              INNER_CLASS_FLAGS,
              "flags 0x" + Integer.toHexString(flags),
              buildInnerFlagsClass(52, flags)));
    }
    // No source has these, but no rule of 4.7.6 forbids them.
    for (int flags : new int[] {0x7, 0x410, 0x200, 0x2000}) {
      add(
          buildOptionallyRejectedCase(
              INNER_CLASS_FLAGS,
              "clashing flags 0x" + Integer.toHexString(flags),
              buildInnerFlagsClass(52, flags)));
    }
    for (int bits : new int[] {0x20, 0x40, 0x80, 0x100, 0x800, 0x8000}) {
      add(
          buildAcceptedCase(
              INNER_CLASS_FLAGS_UNASSIGNED,
              "unassigned 0x" + Integer.toHexString(bits),
              buildInnerFlagsClass(52, bits)));
    }
    add(
        buildAcceptedCase(
            INNER_CLASS_FLAGS_UNASSIGNED,
            "unassigned 0x8000 v53",
            buildInnerFlagsClass(53, 0x8000)));
    add(
        buildAcceptedCase(
            INNER_CLASS_FLAGS_UNASSIGNED,
            "unassigned 0x20 on an interface",
            buildInnerFlagsClass(52, 0x20 | ACC_INTERFACE | ACC_ABSTRACT | ACC_STATIC)));
    add(
        buildAcceptedCase(
            INNER_CLASS_FLAGS,
            "entry point in a class listed as private",
            buildInnerClassesClass(
                52, new Inner("Test", "Other", "Test", ACC_PRIVATE | ACC_STATIC))));
  }

  /** A second entry is a fault whatever it says, and whatever stands before it. */
  private void addSecondEntryCases() {
    add(buildTwoEntriesCase("that differ", 52, 0, ACC_STATIC));
    add(buildTwoEntriesCase("that differ in abstract", 52, 0, ACC_ABSTRACT));
    int anInterface = ACC_INTERFACE | ACC_ABSTRACT;
    add(
        buildTwoEntriesCase(
            "that differ for an interface", 52, anInterface, anInterface | ACC_STATIC));
    // Up to version 49 compilers left ACC_ABSTRACT off an interface.
    add(
        buildTwoEntriesCase(
            "for an interface once not abstract v49", 49, anInterface, ACC_INTERFACE));
    add(
        buildRejectedCase(
            INNER_CLASS_ONE_ENTRY,
            "entry twice after classes inside each other",
            buildInnerClassesClass(
                52, new Inner("A", "B", "A", 0), new Inner("B", "A", "B", 0), MEMBER, MEMBER),
            buildInnerClassesClass(
                52, new Inner("A", "B", "A", 0), new Inner("B", "C", "B", 0), MEMBER)));
  }

  private static Case buildTwoEntriesCase(
      String how, int version, int firstFlags, int secondFlags) {
    return buildRejectedCase(
        INNER_CLASS_ONE_ENTRY,
        "two entries " + how,
        buildInnerClassesClass(
            version, createMemberEntry(firstFlags), createMemberEntry(secondFlags)),
        buildInnerFlagsClass(version, firstFlags));
  }

  private static Inner createMemberEntry(int flags) {
    return new Inner("Test$In", "Test", "In", flags);
  }

  private static ClassUnderTest buildInnerFlagsClass(int version, int flags) {
    return buildInnerClassesClass(version, createMemberEntry(flags));
  }

  private static ClassUnderTest buildInnerClassesClass(int version, Inner... entries) {
    return AttributeLocation.CLASS.buildClassWithAttribute(
        version,
        "InnerClasses",
        raw -> {
          Bytes contents = encodeU2(entries.length);
          for (Inner entry : entries) {
            contents.u2(
                raw.classInfo(entry.inner()),
                entry.outer().isEmpty() ? 0 : raw.classInfo(entry.outer()),
                entry.name().isEmpty() ? 0 : raw.utf8(entry.name()),
                entry.flags());
          }
          return contents;
        });
  }

  private void addEnclosingMethodCases() {
    add(
        buildAcceptedCase(
            ENCLOSING_METHOD_METHOD,
            "method of a missing class",
            buildEnclosedClass("m", "(LMissing;)V")));
    add(
        buildAcceptedCase(
            ENCLOSING_METHOD_METHOD, "constructor", buildEnclosedClass("<init>", "(I)V")));
    add(
        buildOptionallyRejectedCase(
            ENCLOSING_METHOD_METHOD, "class initializer", buildEnclosedClass("<clinit>", "()V")));
    add(
        buildRejectedCase(
            ENCLOSING_METHOD_METHOD,
            "enclosed by a field",
            buildEnclosedClass("m", "I"),
            buildEnclosedClass("m", "()I")));
  }

  private static ClassUnderTest buildEnclosedClass(String name, String descriptor) {
    return AttributeLocation.CLASS.buildClassWithAttribute(
        49,
        "EnclosingMethod",
        raw -> encodeU2(raw.classInfo("Missing"), raw.nameAndType(name, descriptor)));
  }
}
