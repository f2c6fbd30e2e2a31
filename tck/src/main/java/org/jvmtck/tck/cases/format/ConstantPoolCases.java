package org.jvmtck.tck.cases.format;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.returns;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ClassFileClauses.REFERENCES_NEED_NOT_EXIST;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.LDC_CONSTANT_KIND;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.*;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofClass;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildAcceptedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildOptionallyRejectedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildRejectedCase;
import static org.jvmtck.tck.cases.format.Structures.addBootstrapMethod;
import static org.jvmtck.tck.cases.format.Structures.addMethod;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Tags, the order of constants, and the rules that tie one constant to another (4.4). */
final class ConstantPoolCases extends CaseProvider {
  @Override
  protected void addCases() {
    addTagCases();
    addOrderingCases();
    addReferenceCases();
  }

  private void addTagCases() {
    // A JVM that skips what it does not know may guess any of these sizes.
    for (int tag : new int[] {0, 2, 13, 14, 21, 100, 0x81, 0x87, 255}) {
      for (int items = 0; items <= 2; items++) {
        int[] indices = new int[items];
        Arrays.fill(indices, 1);
        add(
            buildRejectedCase(
                TAG_KNOWN,
                "tag " + tag + " with " + items + " items",
                ofClass(raw -> raw.constant(tag, indices)),
                ofClass(52)));
      }
    }
    addBoundaryCases(
        TAG_METHOD_HANDLE_VERSION, "method handle", 51, ConstantKind.METHOD_HANDLE::addSample);
    addBoundaryCases(
        TAG_METHOD_TYPE_VERSION, "method type", 51, ConstantKind.METHOD_TYPE::addSample);
    for (ConstantKind kind : List.of(ConstantKind.METHOD_HANDLE, ConstantKind.METHOD_TYPE)) {
      // SE 8 lets an older file hold these, but not load them.
      add(
          tckCase(LDC_CONSTANT_KIND, "ldc of a " + kind + " v50 in se 8")
              .until(Edition.SE_8)
              .invalid(
                  buildLdcClass(kind, 50).buildProgram(),
                  FormatOutcomes.EITHER_ERROR,
                  buildLdcClass(kind, 51).buildProgram(),
                  ClassUnderTest.RAN));
    }
    addBoundaryCases(
        TAG_INVOKE_DYNAMIC_VERSION,
        "call site",
        51,
        raw -> addDynamicFirst(raw, RawClass.INVOKE_DYNAMIC, "()V"));
    addBoundaryCases(
        TAG_DYNAMIC_VERSION,
        "dynamic constant",
        55,
        raw -> addDynamicFirst(raw, RawClass.DYNAMIC, "I"));
    for (int version : new int[] {52, 53, 61}) {
      boolean defined = version >= 53;
      add(
          buildRejectedCase(
              defined ? MODULE_INFO_ONLY_IN_MODULE : TAG_MODULE_VERSION,
              "module constant in a class v" + version,
              ofClass(version, raw -> raw.constant(RawClass.MODULE, raw.utf8("m"))),
              ofClass(version)));
      add(
          buildRejectedCase(
              defined ? PACKAGE_INFO_ONLY_IN_MODULE : TAG_MODULE_VERSION,
              "package constant in a class v" + version,
              ofClass(version, raw -> raw.constant(RawClass.PACKAGE, raw.utf8("p"))),
              ofClass(version)));
    }
  }

  private static ClassUnderTest buildLdcClass(ConstantKind kind, int version) {
    return ofClass(
        version,
        raw -> {
          addMethod(raw, ACC_STATIC, "m", "()V");
          Bytes code = new Bytes().u1(LDC_W).u2(kind.addSample(raw)).u1(POP, RETURN);
          raw.editCode("m", attribute -> attribute.code = code.toArray());
        });
  }

  private static void addDynamicFirst(RawClass raw, int tag, String descriptor) {
    raw.constant(tag, 0, raw.nameAndType("x", descriptor));
    addBootstrapMethod(raw);
  }

  private void addBoundaryCases(
      Clause clause, String name, int first, Consumer<RawClass> constant) {
    for (int version : new int[] {45, first - 1}) {
      add(
          buildRejectedCase(
              clause, name + " v" + version, ofClass(version, constant), ofClass(version)));
    }
    add(buildAcceptedCase(clause, name + " v" + first, ofClass(first, constant)));
  }

  private void addOrderingCases() {
    add(
        buildAcceptedCase(
            POOL_ANY_ORDER,
            "every constant refers forward",
            ofClass(ConstantPoolCases::addForwardChain)));
    add(
        buildAcceptedCase(
            POOL_DUPLICATES,
            "equal constants of every kind",
            ofClass(raw ->
                EnumSet.complementOf(EnumSet.of(ConstantKind.LONG, ConstantKind.DOUBLE))
                    .forEach(kind -> raw.copyOf(kind.addSample(raw))))));
    add(
        buildAcceptedCase(
            POOL_DUPLICATES,
            "method name through a second constant",
            ofClass(raw -> raw.method("run").nameIndex = raw.copyOf(raw.utf8("run")))));
    add(
        buildAcceptedCase(
            POOL_DUPLICATES,
            "code attribute named by a second constant",
            ofClass(raw ->
                addMethod(raw, 0, "m", "()V").attributes.get(0).nameIndex =
                    raw.copyOf(raw.utf8("Code")))));
    add(
        tckCase(POOL_DUPLICATES, "field found through a second constant")
            .valid(
                program(
                    classFile("Test")
                        .field(ACC_STATIC, "f", "I", 42)
                        .entryPoint(
                            "()I", code -> code.field(GETSTATIC, "Test", "f", "I").op(IRETURN))
                        .edit(raw -> raw.field("f").descriptorIndex = raw.copyOf(raw.utf8("I")))
                        .edit(raw -> raw.field("f").nameIndex = raw.copyOf(raw.utf8("f")))),
                returns(42)));
    for (ConstantKind wide : List.of(ConstantKind.LONG, ConstantKind.DOUBLE)) {
      add(
          buildRejectedCase(
              WIDE_CONSTANT_FITS,
              wide + " in the last entry",
              ofClass(raw -> raw.constantPool.remove(wide.addSample(raw) + 1)),
              ofClass(wide::addSample)));
      add(
          buildAcceptedCase(
              WIDE_CONSTANT_TWO_ENTRIES,
              "this class after a " + wide,
              ofClass(raw -> {
                wide.addSample(raw);
                raw.thisClass = raw.copyOf(raw.thisClass);
              })));
    }
    add(
        buildRejectedCase(
            CLASS_INFO_NAME,
            "class constant that names itself",
            ofClass(raw -> raw.constant(RawClass.CLASS, raw.constantPool.size())),
            ofClass(ConstantKind.CLASS::addSample)));
    add(
        buildRejectedCase(
            STRING_INFO_INDEX,
            "string that holds itself",
            ofClass(raw -> raw.constant(RawClass.STRING, raw.constantPool.size())),
            ofClass(ConstantKind.STRING::addSample)));
    add(
        buildRejectedCase(
            METHOD_HANDLE_OF_ANY_METHOD,
            "handle to itself",
            ofClass(raw -> Structures.addMethodHandle(raw, 6, raw.constantPool.size())),
            ofClass(ConstantKind.METHOD_HANDLE::addSample)));
  }

  private static void addForwardChain(RawClass raw) {
    int first = raw.constantPool.size();
    Structures.addMethodHandle(raw, 6, first + 1);
    raw.constant(RawClass.METHODREF, first + 2, first + 3);
    raw.constant(RawClass.CLASS, first + 4);
    raw.constant(RawClass.NAME_AND_TYPE, first + 5, first + 6);
    List.of("Later", "later", "(J)J").forEach(raw::utf8);
  }

  private void addReferenceCases() {
    int field = RawClass.FIELDREF;
    int method = RawClass.METHODREF;
    int ofInterface = RawClass.INTERFACE_METHODREF;
    for (int version : new int[] {45, 52}) {
      String v = " v" + version;
      add(
          buildRejectedCase(
              FIELDREF_DESCRIPTOR,
              "fieldref of a method type" + v,
              buildNameReferenceClass(version, field, "x", "()I"),
              buildNameReferenceClass(version, field, "x", "I")));
      add(
          buildRejectedCase(
              METHODREF_DESCRIPTOR,
              "methodref of a field type" + v,
              buildNameReferenceClass(version, method, "x", "I"),
              buildNameReferenceClass(version, method, "x", "()I")));
      add(
          buildRejectedCase(
              INTERFACE_METHODREF_DESCRIPTOR,
              "interface methodref of a field type" + v,
              buildNameReferenceClass(version, ofInterface, "x", "I"),
              buildNameReferenceClass(version, ofInterface, "x", "()I")));
      add(
          buildRejectedCase(
              METHODREF_SPECIAL_NAME,
              "methodref to clinit" + v,
              buildNameReferenceClass(version, method, "<clinit>", "()V"),
              buildNameReferenceClass(version, method, "<init>", "()V")));
      for (String result : List.of("I", "LOther;", "[LV;")) {
        add(
            buildRejectedCase(
                METHODREF_INIT_IS_VOID,
                "methodref to init returning " + result + v,
                buildNameReferenceClass(version, method, "<init>", "()" + result),
                buildNameReferenceClass(version, method, "<init>", "()V")));
      }
    }
    add(
        buildAcceptedCase(
            METHODREF_SPECIAL_NAME,
            "methodref to init with parameters",
            buildNameReferenceClass(52, method, "<init>", "(IJLOther;)V")));
    add(
        buildOptionallyRejectedCase(
            INTERFACE_METHODREF_DESCRIPTOR,
            "interface methodref to init",
            buildNameReferenceClass(52, ofInterface, "<init>", "()V")));
    add(
        buildOptionallyRejectedCase(
            INTERFACE_METHODREF_DESCRIPTOR,
            "interface methodref to clinit",
            buildNameReferenceClass(52, ofInterface, "<clinit>", "()V")));
    add(
        buildOptionallyRejectedCase(
            NAME_AND_TYPE_NAME,
            "bare init that is not void",
            ofClass(raw -> raw.nameAndType("<init>", "()I"))));
    add(
        buildAcceptedCase(
            METHODREF_CLASS,
            "methodref to an array type",
            ofClass(raw -> raw.memberref(method, "[I", "clone", "()Ljava/lang/Object;"))));
    add(
        buildAcceptedCase(
            REFERENCES_NEED_NOT_EXIST,
            "field of a missing class",
            buildNameReferenceClass(52, field, "x", "LMissing;")));
    add(
        buildAcceptedCase(
            REFERENCES_NEED_NOT_EXIST,
            "missing method of this class",
            ofClass(raw -> raw.memberref(method, "Test", "missing", "()V"))));
    add(
        buildAcceptedCase(
            REFERENCES_NEED_NOT_EXIST,
            "methodref to an interface",
            ofClass(raw -> raw.memberref(method, "java/lang/Runnable", "run", "()V"))));
    add(
        buildAcceptedCase(
            REFERENCES_NEED_NOT_EXIST,
            "interface methodref to a class",
            ofClass(raw -> raw.memberref(ofInterface, "java/lang/Thread", "run", "()V"))));
  }

  private static ClassUnderTest buildNameReferenceClass(
      int version, int tag, String name, String descriptor) {
    return ofClass(version, raw -> raw.memberref(tag, "Other", name, descriptor));
  }
}
