package org.jvmtck.tck.cases.format;

import static org.jvmtck.spec.clauses.MemberClauses.*;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofClass;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofInterface;
import static org.jvmtck.tck.cases.format.Flag.*;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildAcceptedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildRejectedCase;
import static org.jvmtck.tck.cases.format.Structures.addMethod;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_BRIDGE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_STRICT;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACC_VARARGS;

import java.util.List;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** The flags of methods, in classes and interfaces (4.6). */
final class MethodFlagCases extends CaseProvider {
  private static final int PUBLIC_ABSTRACT = ACC_PUBLIC | ACC_ABSTRACT;

  private record ForbiddenFlags(Flag flag, Clause clause) {}

  private static final List<ForbiddenFlags> ON_ABSTRACT =
      List.of(
          new ForbiddenFlags(PRIVATE, ABSTRACT_NOT_PRIVATE),
          new ForbiddenFlags(STATIC, ABSTRACT_NOT_STATIC),
          new ForbiddenFlags(FINAL, ABSTRACT_NOT_FINAL),
          new ForbiddenFlags(SYNCHRONIZED, ABSTRACT_NOT_SYNCHRONIZED),
          new ForbiddenFlags(NATIVE, ABSTRACT_NOT_NATIVE),
          new ForbiddenFlags(STRICT, ABSTRACT_NOT_STRICT));

  private static final List<ForbiddenFlags> IN_INTERFACE =
      List.of(
          new ForbiddenFlags(PROTECTED, INTERFACE_METHOD_NOT_PROTECTED),
          new ForbiddenFlags(FINAL, INTERFACE_METHOD_NOT_FINAL),
          new ForbiddenFlags(SYNCHRONIZED, INTERFACE_METHOD_NOT_SYNCHRONIZED),
          new ForbiddenFlags(NATIVE, INTERFACE_METHOD_NOT_NATIVE));

  private static final List<ForbiddenFlags> ON_INIT =
      List.of(
          new ForbiddenFlags(STATIC, INIT_NOT_STATIC),
          new ForbiddenFlags(FINAL, INIT_NOT_FINAL),
          new ForbiddenFlags(SYNCHRONIZED, INIT_NOT_SYNCHRONIZED),
          new ForbiddenFlags(BRIDGE, INIT_NOT_BRIDGE),
          new ForbiddenFlags(NATIVE, INIT_NOT_NATIVE),
          new ForbiddenFlags(ABSTRACT, INIT_NOT_ABSTRACT));

  @Override
  protected void addCases() {
    addAllowedFlagCases();
    for (int version : new int[] {48, 49, 52}) {
      addClassMethodCases(version);
    }
    for (int version : new int[] {48, 49, 51}) {
      addOldInterfaceMethodCases(version);
    }
    addInterfaceMethodCases();
    addStrictCases();
  }

  private void addAllowedFlagCases() {
    for (List<Flag> mix :
        listSinglesAndPairs(
            ABSTRACT,
            PUBLIC,
            PRIVATE,
            PROTECTED,
            STATIC,
            FINAL,
            SYNCHRONIZED,
            BRIDGE,
            NATIVE,
            STRICT,
            SYNTHETIC)) {
      boolean forbiddenBits =
          mix.contains(ABSTRACT)
              && ON_ABSTRACT.stream()
                  .anyMatch(forbiddenFlags -> mix.contains(forbiddenFlags.flag()));
      if (!forbiddenBits && !CONFLICTING_ACCESS.contains(mix)) {
        add(
            buildAcceptedCase(
                METHOD_FLAGS_ALLOWED, mix + " method", buildClassWithMethod(52, "m", toBits(mix))));
      }
    }
    add(
        buildAcceptedCase(
            VARARGS_ANY_DESCRIPTOR,
            "varargs without parameters",
            buildClassWithMethod(52, "m", ACC_VARARGS)));
    add(
        buildAcceptedCase(
            VARARGS_ANY_DESCRIPTOR,
            "varargs ending in an int",
            ofClass(raw -> addMethod(raw, ACC_VARARGS, "m", "([II)V"))));
    for (Flag flag : List.of(PUBLIC, PRIVATE, PROTECTED, VARARGS, STRICT, SYNTHETIC)) {
      add(
          buildAcceptedCase(
              INIT_FLAGS_ALLOWED, flag + " init", buildClassWithMethod(52, "<init>", flag.bit)));
    }
    for (int bits : new int[] {0x200, 0x2000, 0x4000, 0x8000, 0xe200}) {
      String name = "unassigned 0x" + Integer.toHexString(bits);
      add(buildAcceptedCase(METHOD_FLAGS_UNASSIGNED, name, buildClassWithMethod(52, "m", bits)));
      add(
          buildAcceptedCase(
              METHOD_FLAGS_UNASSIGNED,
              name + " on init",
              buildClassWithMethod(52, "<init>", bits)));
      add(
          buildAcceptedCase(
              METHOD_FLAGS_UNASSIGNED,
              name + " in an interface",
              buildInterfaceWithMethod(51, PUBLIC_ABSTRACT | bits)));
    }
  }

  private void addClassMethodCases(int version) {
    String v = " v" + version;
    for (List<Flag> mix : CONFLICTING_ACCESS) {
      for (String name : List.of("m", "<init>")) {
        add(
            buildRejectedCase(
                METHOD_ONE_ACCESS,
                mix + " " + name + v,
                buildClassWithMethod(version, name, toBits(mix)),
                buildClassWithMethod(version, name, mix.get(0).bit)));
      }
    }
    for (ForbiddenFlags forbiddenFlags : ON_ABSTRACT) {
      add(
          buildRejectedCase(
              forbiddenFlags.clause(),
              "abstract " + forbiddenFlags.flag() + " method" + v,
              buildClassWithMethod(version, "m", ACC_ABSTRACT | forbiddenFlags.flag().bit),
              buildClassWithMethod(version, "m", ACC_ABSTRACT)));
    }
    for (ForbiddenFlags forbiddenFlags : ON_INIT) {
      add(
          buildRejectedCase(
              forbiddenFlags.clause(),
              forbiddenFlags.flag() + " init" + v,
              buildClassWithMethod(version, "<init>", forbiddenFlags.flag().bit),
              buildClassWithMethod(version, "<init>", 0)));
    }
  }

  private void addOldInterfaceMethodCases(int version) {
    String kind = " interface method v" + version;
    ClassUnderTest twin = buildInterfaceWithMethod(version, PUBLIC_ABSTRACT);
    add(
        buildRejectedCase(
            OLD_INTERFACE_METHOD_PUBLIC,
            "package" + kind,
            buildInterfaceWithMethod(version, ACC_ABSTRACT),
            twin));
    add(
        buildRejectedCase(
            OLD_INTERFACE_METHOD_PUBLIC,
            "private" + kind,
            buildInterfaceWithMethod(version, ACC_PRIVATE),
            twin));
    add(
        buildRejectedCase(
            OLD_INTERFACE_METHOD_ABSTRACT,
            "default" + kind,
            buildInterfaceWithMethod(version, ACC_PUBLIC),
            twin));
    add(
        buildRejectedCase(
            OLD_INTERFACE_METHOD_ABSTRACT,
            "static" + kind,
            buildInterfaceWithMethod(version, ACC_PUBLIC | ACC_STATIC),
            twin));
    add(
        buildRejectedCase(
            METHOD_ONE_ACCESS,
            "public private" + kind,
            buildInterfaceWithMethod(version, PUBLIC_ABSTRACT | ACC_PRIVATE),
            twin));
    add(
        buildRejectedCase(
            ABSTRACT_NOT_STATIC,
            "abstract static" + kind,
            buildInterfaceWithMethod(version, PUBLIC_ABSTRACT | ACC_STATIC),
            twin));
    for (ForbiddenFlags forbiddenFlags : IN_INTERFACE) {
      add(
          buildRejectedCase(
              forbiddenFlags.clause(),
              forbiddenFlags.flag() + kind,
              buildInterfaceWithMethod(version, PUBLIC_ABSTRACT | forbiddenFlags.flag().bit),
              twin));
    }
    add(
        buildAcceptedCase(
            METHOD_FLAGS_ALLOWED,
            "bridge varargs synthetic" + kind,
            buildInterfaceWithMethod(
                version, PUBLIC_ABSTRACT | ACC_BRIDGE | ACC_VARARGS | ACC_SYNTHETIC)));
  }

  private void addInterfaceMethodCases() {
    String kind = " interface method v52";
    for (List<Flag> base :
        List.of(
            List.of(PUBLIC),
            List.of(PRIVATE),
            List.of(PUBLIC, STATIC),
            List.of(PRIVATE, STATIC),
            List.of(PUBLIC, ABSTRACT))) {
      ClassUnderTest twin = buildInterfaceWithMethod(52, toBits(base));
      for (ForbiddenFlags forbiddenFlags : IN_INTERFACE) {
        add(
            buildRejectedCase(
                forbiddenFlags.clause(),
                base + " " + forbiddenFlags.flag() + kind,
                buildInterfaceWithMethod(52, toBits(base) | forbiddenFlags.flag().bit),
                twin));
      }
      int more =
          ACC_BRIDGE | ACC_VARARGS | ACC_SYNTHETIC | (base.contains(ABSTRACT) ? 0 : ACC_STRICT);
      add(
          buildAcceptedCase(
              METHOD_FLAGS_ALLOWED,
              base + " and all it may be" + kind,
              buildInterfaceWithMethod(52, toBits(base) | more)));
    }
    for (Flag flag : List.of(ABSTRACT, STATIC, SYNTHETIC)) {
      ClassUnderTest twin = buildInterfaceWithMethod(52, ACC_PUBLIC | flag.bit);
      add(
          buildRejectedCase(
              INTERFACE_METHOD_PUBLIC_OR_PRIVATE,
              "package " + flag + kind,
              buildInterfaceWithMethod(52, flag.bit),
              twin));
      add(
          buildRejectedCase(
              INTERFACE_METHOD_PUBLIC_OR_PRIVATE,
              "public private " + flag + kind,
              buildInterfaceWithMethod(52, ACC_PUBLIC | ACC_PRIVATE | flag.bit),
              twin));
    }
    ClassUnderTest twin = buildInterfaceWithMethod(52, PUBLIC_ABSTRACT);
    add(
        buildRejectedCase(
            ABSTRACT_NOT_PRIVATE,
            "abstract private" + kind,
            buildInterfaceWithMethod(52, ACC_ABSTRACT | ACC_PRIVATE),
            twin));
    add(
        buildRejectedCase(
            ABSTRACT_NOT_STATIC,
            "abstract static" + kind,
            buildInterfaceWithMethod(52, PUBLIC_ABSTRACT | ACC_STATIC),
            twin));
  }

  private void addStrictCases() {
    int flags = PUBLIC_ABSTRACT | ACC_STRICT;
    for (int version : new int[] {51, 60}) {
      add(
          buildRejectedCase(
              ABSTRACT_NOT_STRICT,
              "abstract strict interface method v" + version,
              buildInterfaceWithMethod(version, flags),
              buildInterfaceWithMethod(version, PUBLIC_ABSTRACT)));
    }
    add(
        buildRejectedCase(
            ABSTRACT_NOT_STRICT,
            "abstract strict method v60",
            buildClassWithMethod(60, "m", flags),
            buildClassWithMethod(60, "m", PUBLIC_ABSTRACT)));
    for (int version : new int[] {45, 61, 69}) {
      add(
          buildAcceptedCase(
              STRICT_UNASSIGNED,
              "abstract strict method v" + version,
              buildClassWithMethod(version, "m", flags)));
      add(
          buildAcceptedCase(
              STRICT_UNASSIGNED,
              "abstract strict interface method v" + version,
              buildInterfaceWithMethod(version, flags)));
    }
  }

  private static ClassUnderTest buildClassWithMethod(int version, String name, int flags) {
    return ofClass(version, raw -> addMethod(raw, flags, name, "()V"));
  }

  private static ClassUnderTest buildInterfaceWithMethod(int version, int flags) {
    return ofInterface(version, raw -> addMethod(raw, flags, "m", "()V"));
  }
}
