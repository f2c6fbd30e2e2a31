package org.jvmtck.tck.cases.format;

import static org.jvmtck.spec.clauses.AttributeClauses.*;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.*;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofClass;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildAcceptedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildRejectedCase;
import static org.jvmtck.tck.cases.format.Structures.addBootstrapMethod;
import static org.jvmtck.tck.cases.format.Structures.addDynamic;
import static org.jvmtck.tck.cases.format.Structures.encodeU2;

import java.util.EnumSet;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * Method handles, dynamic constants, call sites and their bootstrap methods (4.4.8, 4.4.10,
 * 4.7.23).
 */
final class DynamicConstantCases extends CaseProvider {
  @Override
  protected void addCases() {
    addHandleCases();
    addDynamicCases("call site", RawClass.INVOKE_DYNAMIC, "()V", INVOKE_DYNAMIC_INFO_BOOTSTRAP);
    addDynamicCases("dynamic constant", RawClass.DYNAMIC, "I", DYNAMIC_INFO_BOOTSTRAP);
    add(
        buildRejectedCase(
            DYNAMIC_INFO_DESCRIPTOR,
            "dynamic constant of a method type",
            buildDynamicConstantClass(55, RawClass.DYNAMIC, "()I"),
            buildDynamicConstantClass(55, RawClass.DYNAMIC, "I")));
    add(
        buildRejectedCase(
            INVOKE_DYNAMIC_INFO_DESCRIPTOR,
            "call site of a field type",
            buildDynamicConstantClass(52, RawClass.INVOKE_DYNAMIC, "I"),
            buildDynamicConstantClass(52, RawClass.INVOKE_DYNAMIC, "()I")));
    add(
        buildAcceptedCase(
            DYNAMIC_INFO_CYCLE,
            "unresolved constant that is its own argument",
            ofClass(
                55,
                raw ->
                    addBootstrapMethod(
                        raw, raw.constant(RawClass.DYNAMIC, 0, raw.nameAndType("c", "I"))))));
    for (ConstantKind kind :
        EnumSet.of(
            ConstantKind.INTEGER,
            ConstantKind.FLOAT,
            ConstantKind.LONG,
            ConstantKind.DOUBLE,
            ConstantKind.CLASS,
            ConstantKind.STRING,
            ConstantKind.METHOD_HANDLE,
            ConstantKind.METHOD_TYPE)) {
      add(
          buildAcceptedCase(
              BOOTSTRAP_ARGUMENT_LOADABLE,
              "static argument of kind " + kind,
              ofClass(51, raw -> addBootstrapMethod(raw, kind.addSample(raw)))));
    }
    add(
        buildRejectedCase(
            BOOTSTRAP_ARGUMENT_LOADABLE,
            "call site as a static argument",
            ofClass(raw ->
                addBootstrapMethod(
                    raw, raw.constant(RawClass.INVOKE_DYNAMIC, 0, raw.nameAndType("m", "()V")))),
            ofClass(Structures::addBootstrapMethod)));
    add(
        buildAcceptedCase(
            BOOTSTRAP_METHODS_LENGTH,
            "no bootstrap methods",
            AttributeLocation.CLASS.buildClassWithAttribute(
                52, "BootstrapMethods", raw -> encodeU2(0))));
    add(
        buildAcceptedCase(
            BOOTSTRAP_METHOD_HANDLE,
            "unused bootstrap method that reads a field",
            AttributeLocation.CLASS.buildClassWithAttribute(
                52,
                "BootstrapMethods",
                raw ->
                    encodeU2(
                        1,
                        Structures.addMethodHandle(raw, 2, ConstantKind.FIELDREF.addSample(raw)),
                        0))));
  }

  private void addHandleCases() {
    int method = RawClass.METHODREF;
    int ofInterface = RawClass.INTERFACE_METHODREF;
    for (int kind : new int[] {0, 10, 0x16, 0x86, 255}) {
      add(
          buildRejectedCase(
              METHOD_HANDLE_KIND,
              "handle of kind " + kind,
              buildHandleClass(52, kind, method, "m"),
              buildHandleClass(52, 6, method, "m")));
    }
    add(
        buildRejectedCase(
            METHOD_HANDLE_KIND,
            "handle of kind 0 to a field",
            ofClass(
                raw -> Structures.addMethodHandle(raw, 0, ConstantKind.FIELDREF.addSample(raw))),
            ofClass(
                raw -> Structures.addMethodHandle(raw, 1, ConstantKind.FIELDREF.addSample(raw)))));
    add(
        buildAcceptedCase(
            METHOD_HANDLE_OF_FIELD,
            "handle to a field named init",
            ofClass(raw ->
                Structures.addMethodHandle(
                    raw, 1, raw.memberref(RawClass.FIELDREF, "Other", "<init>", "I")))));
    for (int kind : new int[] {5, 6, 7}) {
      add(
          buildRejectedCase(
              METHOD_HANDLE_NOT_INIT,
              "kind " + kind + " to init",
              buildHandleClass(52, kind, method, "<init>"),
              buildHandleClass(52, kind, method, "m")));
    }
    for (int kind : new int[] {6, 7, 9}) {
      ClassUnderTest twin = buildHandleClass(52, kind, ofInterface, "m");
      add(
          buildRejectedCase(
              METHOD_HANDLE_NOT_INIT,
              "kind " + kind + " to an interface init",
              buildHandleClass(52, kind, ofInterface, "<init>"),
              twin));
      add(
          buildRejectedCase(
              METHOD_HANDLE_NOT_CLINIT,
              "kind " + kind + " to an interface clinit",
              buildHandleClass(52, kind, ofInterface, "<clinit>"),
              twin));
    }
    // The rule goes by the name alone, though no initializer has such a descriptor.
    add(
        buildRejectedCase(
            METHOD_HANDLE_NOT_CLINIT,
            "kind 6 to an interface clinit with a parameter",
            ofClass(raw ->
                Structures.addMethodHandle(
                    raw, 6, raw.memberref(ofInterface, "Other", "<clinit>", "(I)V"))),
            buildHandleClass(52, 6, ofInterface, "m")));
    for (int kind : new int[] {6, 7}) {
      add(
          buildRejectedCase(
              METHOD_HANDLE_INTERFACE_VERSION,
              "kind " + kind + " to an interface v51",
              buildHandleClass(51, kind, ofInterface, "m"),
              buildHandleClass(52, kind, ofInterface, "m")));
    }
    add(
        buildAcceptedCase(
            METHOD_HANDLE_OF_INTERFACE_METHOD,
            "kind 9 v51",
            buildHandleClass(51, 9, ofInterface, "m")));
    ClassUnderTest constructor = buildHandleClass(52, 8, method, "<init>");
    add(
        buildRejectedCase(
            METHOD_HANDLE_NEW_IS_INIT,
            "kind 8 to a method",
            buildHandleClass(52, 8, method, "init"),
            constructor));
    add(
        buildRejectedCase(
            METHOD_HANDLE_OF_CLASS_METHOD,
            "kind 8 to an interface init",
            buildHandleClass(52, 8, ofInterface, "<init>"),
            constructor));
  }

  private static ClassUnderTest buildHandleClass(int version, int kind, int tag, String name) {
    return ofClass(
        version,
        raw -> Structures.addMethodHandle(raw, kind, raw.memberref(tag, "Other", name, "()V")));
  }

  private void addDynamicCases(String name, int tag, String descriptor, Clause clause) {
    int version = clause.firstVersion();
    ClassUnderTest twin = buildDynamicConstantClass(version, tag, descriptor);
    for (int entry : new int[] {1, 256, 0xffff}) {
      add(
          buildRejectedCase(
              clause,
              name + " with bootstrap method " + entry + " of one",
              ofClass(
                  version,
                  raw -> {
                    addBootstrapMethod(raw);
                    raw.constant(tag, entry, raw.nameAndType("x", descriptor));
                  }),
              twin));
    }
    add(
        buildRejectedCase(
            clause,
            name + " with an empty table",
            ofClass(
                version,
                raw -> {
                  AttributeLocation.CLASS.addAttribute(raw, "BootstrapMethods", encodeU2(0));
                  raw.constant(tag, 0, raw.nameAndType("x", descriptor));
                }),
            twin));
    add(
        buildRejectedCase(
            BOOTSTRAP_METHODS_PRESENT,
            name + " without the attribute",
            ofClass(version, raw -> raw.constant(tag, 0, raw.nameAndType("x", descriptor))),
            twin));
  }

  private static ClassUnderTest buildDynamicConstantClass(int version, int tag, String descriptor) {
    return ofClass(version, raw -> addDynamic(raw, tag, raw.nameAndType("x", descriptor)));
  }
}
