package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CORE_LIBRARY;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.*;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_MANDATED;
import static org.objectweb.asm.Opcodes.ACC_MODULE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.tck.cases.support.CaseProvider;

/** The checks that a class's name and supertypes must pass before it is created (5.3.5). */
final class DerivationCases extends CaseProvider {
  static final Outcome INCOMPATIBLE = fails(IncompatibleClassChangeError.class);

  /** What stands in a class's header, and so is resolved when the class is derived. */
  private enum SupertypePosition {
    SUPERCLASS,
    INTERFACE,
    LAST_OF_THREE_INTERFACES,
    SUPERINTERFACE_OF_AN_INTERFACE,
    SUPERCLASS_OF_THE_SUPERCLASS;

    boolean requiresClass() {
      return this == SUPERCLASS || this == SUPERCLASS_OF_THE_SUPERCLASS;
    }

    ClassBuilder buildValidSupertypeClass(String name) {
      return requiresClass() ? classFile(name) : interfaceFile(name);
    }

    /** A program that needs a class with the named type in this place. */
    Program buildSupertypeProgram(String name, ClassBuilder... files) {
      List<ClassBuilder> all = new ArrayList<>(List.of(files));
      all.addAll(
          switch (this) {
            case SUPERCLASS -> List.of(classFile("C").extending(name));
            case INTERFACE -> List.of(classFile("C").implementing(name));
            case LAST_OF_THREE_INTERFACES ->
                List.of(
                    interfaceFile("I"),
                    interfaceFile("J"),
                    classFile("C").implementing("I", "J", name));
            case SUPERINTERFACE_OF_AN_INTERFACE -> List.of(interfaceFile("C").implementing(name));
            case SUPERCLASS_OF_THE_SUPERCLASS ->
                List.of(classFile("B").extending(name), classFile("C").extending("B"));
          });
      return buildDependentClassProgram(all);
    }
  }

  @Override
  protected void addCases() {
    for (SupertypePosition location : SupertypePosition.values()) {
      addSupertypeCases(location, location.name().replace('_', ' '));
    }
    addCycleCases();
    addNameCases();
    addOrderCases();
  }

  /** Loads C through a constant, which asks for neither linking nor initialization. */
  private static Program buildDependentClassProgram(List<ClassBuilder> files) {
    List<ClassBuilder> all = new ArrayList<>(files);
    all.add(buildTestClass(runAndPrintDone(pushClass("C").andThen(popValue()))));
    return program(all);
  }

  static Program buildDependentClassProgram(ClassBuilder... files) {
    return buildDependentClassProgram(List.of(files));
  }

  private void addSupertypeCases(SupertypePosition location, String name) {
    Program twin = location.buildSupertypeProgram("p/S", location.buildValidSupertypeClass("p/S"));
    add(
        tckCase(DERIVATION_SUCCEEDS, "a fitting " + name).citing(DERIVATION_SUPERTYPES_RESOLVED),
        prints(DONE),
        twin);
    addInvalid(
        tckCase(DERIVATION_SUPERTYPES_RESOLVED, "a missing " + name).citing(USER_LOADER_NOT_FOUND),
        fails(NoClassDefFoundError.class),
        location.buildSupertypeProgram("p/S"),
        twin);
    addInvalid(
        tckCase(ACCESS_PACKAGE_CLASS, "an inaccessible " + name)
            .citing(DERIVATION_SUPERTYPES_RESOLVED),
        fails(IllegalAccessError.class),
        location.buildSupertypeProgram(
            "p/S", withPackageAccess(location.buildValidSupertypeClass("p/S"))),
        twin);
    add(
        tckCase(ACCESS_PACKAGE_CLASS, "a package-private " + name),
        prints(DONE),
        location.buildSupertypeProgram(
            "S", withPackageAccess(location.buildValidSupertypeClass("S"))));
    addInvalid(
        tckCase(DERIVATION_WRONG_NAME, "a misnamed " + name),
        fails(NoClassDefFoundError.class),
        location.buildSupertypeProgram(
            "p/S", location.buildValidSupertypeClass("p/Other").storedAs("p/S")),
        twin);
    if (location.requiresClass()) {
      addInvalid(
          tckCase(DERIVATION_SUPERCLASS_INTERFACE, "an interface as " + name),
          INCOMPATIBLE,
          location.buildSupertypeProgram("p/S", interfaceFile("p/S")),
          twin);
      addInvalid(
          tckCase(DERIVATION_SUPERCLASS_INTERFACE, "Runnable as " + name).requires(CORE_LIBRARY),
          INCOMPATIBLE,
          location.buildSupertypeProgram("java/lang/Runnable"),
          twin);
      addInvalid(
          tckCase(DERIVATION_SUPERCLASS_FINAL, "a final " + name),
          INCOMPATIBLE,
          location.buildSupertypeProgram("p/S", classFile("p/S").access(ACC_PUBLIC | ACC_FINAL)),
          twin);
      addInvalid(
          tckCase(DERIVATION_SUPERCLASS_FINAL, "String as " + name).requires(CORE_LIBRARY),
          INCOMPATIBLE,
          location.buildSupertypeProgram("java/lang/String"),
          twin);
    } else {
      addInvalid(
          tckCase(DERIVATION_SUPERINTERFACE_CLASS, "a class as " + name),
          INCOMPATIBLE,
          location.buildSupertypeProgram("p/S", classFile("p/S")),
          twin);
      addInvalid(
          tckCase(DERIVATION_SUPERINTERFACE_CLASS, "an abstract class as " + name),
          INCOMPATIBLE,
          location.buildSupertypeProgram("p/S", classFile("p/S").access(ACC_PUBLIC | ACC_ABSTRACT)),
          twin);
      addInvalid(
          tckCase(DERIVATION_SUPERINTERFACE_CLASS, "Object as " + name),
          INCOMPATIBLE,
          location.buildSupertypeProgram(OBJECT),
          twin);
    }
  }

  /** A chain from C through S1, S2 and so on, whose last type extends the one at {@code back}. */
  private static Program buildChainProgram(boolean ofInterfaces, int length, int back) {
    List<ClassBuilder> files = new ArrayList<>();
    IntFunction<String> name = i -> i == 0 ? "C" : "S" + i;
    for (int i = 0; i < length; i++) {
      int parent = i + 1 < length ? i + 1 : back;
      ClassBuilder type = ofInterfaces ? interfaceFile(name.apply(i)) : classFile(name.apply(i));
      if (parent >= 0) {
        type =
            ofInterfaces
                ? type.implementing(name.apply(parent))
                : type.extending(name.apply(parent));
      }
      files.add(type);
    }
    return buildDependentClassProgram(files);
  }

  private void addCycleCases() {
    for (boolean ofInterfaces : List.of(false, true)) {
      String kind = ofInterfaces ? " interfaces" : " classes";
      for (int length = 1; length <= 4; length++) {
        for (int back = 0; back < length; back++) {
          addInvalid(
              tckCase(
                  DERIVATION_CIRCULAR,
                  length + kind + " of which the last extends number " + (back + 1)),
              fails(ClassCircularityError.class),
              buildChainProgram(ofInterfaces, length, back),
              buildChainProgram(ofInterfaces, length, -1));
        }
      }
      add(
          tckCase(DERIVATION_CIRCULAR, "a chain of 20" + kind + " is no circle"),
          prints(DONE),
          buildChainProgram(ofInterfaces, 20, -1));
    }
    add(
        tckCase(DERIVATION_CIRCULAR, "a diamond is no circle"),
        prints(DONE),
        buildDependentClassProgram(
            interfaceFile("K"),
            interfaceFile("I").implementing("K"),
            interfaceFile("J").implementing("K", "I"),
            classFile("B").implementing("J"),
            classFile("C").extending("B").implementing("I", "J", "K")));
    add(
        tckCase(DERIVATION_CIRCULAR, "a superclass that mentions its subclass is no circle"),
        prints(DONE),
        buildDependentClassProgram(
            classFile("B")
                .field(ACC_PUBLIC, "f", "LC;")
                .method(PUBLIC_STATIC, "up", "(LC;)LB;", code -> code.op(ALOAD_0, ARETURN)),
            classFile("C").extending("B")));
  }

  private void addNameCases() {
    for (String own : List.of("D", "c", "p/C", "CC")) {
      addInvalid(
          tckCase(
              DERIVATION_WRONG_NAME,
              "the file of C holds " + (own.equals("c") ? "its lower case" : own)),
          fails(NoClassDefFoundError.class),
          buildDependentClassProgram(classFile(own).storedAs("C")),
          buildDependentClassProgram(classFile("C")));
    }
    ClassBuilder module =
        classFile("module-info")
            .version(53)
            .access(ACC_MODULE)
            .extending(null)
            .asm(writer ->
                writer.visitModule("m", 0, null).visitRequire("java.base", ACC_MANDATED, null));
    addInvalid(
        tckCase(DERIVATION_MODULE, "the file of C holds a module"),
        fails(NoClassDefFoundError.class),
        buildDependentClassProgram(module.storedAs("C")),
        buildDependentClassProgram(classFile("C").version(53)));
  }

  /** Two faults on purpose: the steps of 5.3.5 have a fixed order. */
  private void addOrderCases() {
    record Row(String name, ClassBuilder c, Class<? extends Throwable> error) {}
    List<Row> rows =
        List.of(
            new Row(
                "a missing superclass before a class as interface",
                classFile("C").extending("Missing").implementing("A"),
                NoClassDefFoundError.class),
            new Row(
                "an interface as superclass before a missing interface",
                classFile("C").extending("I").implementing("Missing"),
                IncompatibleClassChangeError.class),
            new Row(
                "a bad magic number before a wrong name",
                classFile("D").storedAs("C").edit(raw -> raw.magic = 0),
                ClassFormatError.class),
            new Row(
                "a truncated file before a missing superclass",
                classFile("C")
                    .extending("Missing")
                    .editBytes(bytes -> Arrays.copyOf(bytes, bytes.length - 1)),
                ClassFormatError.class),
            new Row(
                "a wrong name before an interface as superclass",
                classFile("D").extending("I").storedAs("C"),
                NoClassDefFoundError.class));
    ClassBuilder overriding = classFile("C").implementing("Missing").extending("A");
    addInvalid(
        tckCase(
            DERIVATION_OVERRIDES_FINAL, "an override of a final method before a missing interface"),
        INCOMPATIBLE,
        buildDependentClassProgram(
            classFile("A").method(ACC_PUBLIC | ACC_FINAL, "m", "()V", appendReturn(doNothing())),
            overriding.method(ACC_PUBLIC, "m", "()V", appendReturn(doNothing()))),
        buildDependentClassProgram(classFile("A"), interfaceFile("Missing"), overriding));
    for (Row row : rows) {
      Function<ClassBuilder, Program> with =
          c ->
              program(
                  classFile("A"),
                  interfaceFile("I"),
                  c,
                  buildTestClass(
                      printIfCaught(
                          row.error, runAndPrintDone(pushClass("C").andThen(popValue())))));
      addInvalid(
          tckCase(DERIVATION_ORDER, row.name),
          prints(formatCaught(row.error)),
          with.apply(row.c),
          with.apply(classFile("C").extending("A").implementing("I")));
    }
  }
}
