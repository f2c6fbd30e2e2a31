package org.jvmtck.tck.cases.format;

import static org.jvmtck.tck.cases.format.ClassUnderTest.ofClass;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofInterface;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildRejectedCase;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.util.function.Function;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.generators.dsl.RawMember;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** The ways in which a field or a method can be declared twice (4.5, 4.6). */
record Duplicates(Clause clause, String kind, String descriptor, Adder adder) {
  /** Adds a field or a method. */
  interface Adder {
    RawMember addMember(RawClass raw, int flags, String name, String descriptor);
  }

  static void addDuplicateCases(
      CaseProvider provider,
      Clause clause,
      String kind,
      String descriptor,
      Adder adder,
      int interfaceFlags) {
    Duplicates generator = new Duplicates(clause, kind, descriptor, adder);
    for (int version : new int[] {45, 52}) {
      provider.add(
          generator.buildDuplicateCase(
              "v" + version,
              name -> ofClass(version, raw -> generator.addTwoMembers(raw, 0, 0, name))));
    }
    provider.add(
        generator.buildDuplicateCase(
            "once static",
            name -> ofClass(raw -> generator.addTwoMembers(raw, 0, ACC_STATIC, name))));
    provider.add(
        generator.buildDuplicateCase(
            "public and private",
            name -> ofClass(raw -> generator.addTwoMembers(raw, ACC_PUBLIC, ACC_PRIVATE, name))));
    provider.add(
        generator.buildDuplicateCase(
            "once synthetic",
            name -> ofClass(raw -> generator.addTwoMembers(raw, 0, ACC_SYNTHETIC, name))));
    provider.add(
        generator.buildDuplicateCase(
            "in an interface",
            name ->
                ofInterface(
                    52,
                    raw -> generator.addTwoMembers(raw, interfaceFlags, interfaceFlags, name))));
    provider.add(
        generator.buildDuplicateCase(
            "through equal names",
            name ->
                ofClass(raw ->
                    generator.addTwoMembers(raw, 0, 0, name).nameIndex =
                        raw.copyOf(raw.utf8(name)))));
    provider.add(
        generator.buildDuplicateCase(
            "through equal descriptors",
            name ->
                ofClass(raw ->
                    generator.addTwoMembers(raw, 0, 0, name).descriptorIndex =
                        raw.copyOf(raw.utf8(descriptor)))));
    for (int between : new int[] {1, 300}) {
      provider.add(
          generator.buildDuplicateCase(
              "with " + between + " between",
              name -> ofClass(raw -> generator.addNonAdjacentMembers(raw, between, name))));
    }
  }

  /** The subject is given the name of the second member. That of the first is {@code a}. */
  private Case buildDuplicateCase(String how, Function<String, ClassUnderTest> subject) {
    return buildRejectedCase(
        clause, kind + " twice " + how, subject.apply("a"), subject.apply("A"));
  }

  private RawMember addTwoMembers(
      RawClass raw, int firstFlags, int secondFlags, String secondName) {
    adder.addMember(raw, firstFlags, "a", descriptor);
    return adder.addMember(raw, secondFlags, secondName, descriptor);
  }

  private void addNonAdjacentMembers(RawClass raw, int between, String lastName) {
    adder.addMember(raw, 0, "a", descriptor);
    for (int i = 0; i < between; i++) {
      adder.addMember(raw, 0, "x" + i, descriptor);
    }
    adder.addMember(raw, 0, lastName, descriptor);
  }
}
