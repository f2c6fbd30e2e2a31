package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CORE_LIBRARY;
import static org.jvmtck.generators.cases.Capability.REFLECTION;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.*;
import static org.jvmtck.spec.clauses.InitializationClauses.*;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * Classes that are missing or inaccessible, under every instruction that resolves one (5.4.3.1).
 */
final class ClassResolutionCases extends CaseProvider {
  private static final String MISSING = "Missing";
  private static final String HIDDEN = "p/Hidden";
  private static final Outcome NOT_FOUND = fails(NoClassDefFoundError.class);
  private static final Outcome REJECTED = fails(IllegalAccessError.class);

  @Override
  protected void addCases() {
    for (ClassUse use : ClassUse.PASSIVE) {
      addMissingClassCases(use.label(), use.useClass(MISSING));
      addInaccessibleClassCases(
          use.label(), withPackageAccess(classFile(HIDDEN)), use.useClass(HIDDEN));
      addInaccessibleClassCases(
          use + " of an interface", withPackageAccess(interfaceFile(HIDDEN)), use.useClass(HIDDEN));
      add(
          ACCESS_PACKAGE_CLASS,
          use + " within the package",
          prints(DONE),
          withPackageAccess(classFile(HIDDEN)),
          withEntryPoint(classFile("p/User"), runAndPrintDone(use.useClass(HIDDEN))));
      add(
          tckCase(ACCESS_PUBLIC_CLASS, use + " of a public class").citing(CLASS_RESOLUTION_LOADS),
          prints(DONE),
          classFile("p/Shown"),
          buildTestClass(runAndPrintDone(use.useClass("p/Shown"))));
    }
    for (MemberAccess use : ALL_USES) {
      addMemberCases(use);
    }
    addPackageNameCases();
    addCatchTypeCases();
    addArrayCases();
    add(
        CLASS_RESOLUTION_STILL_USABLE,
        "a neighbour uses the class that a stranger was refused",
        prints(
            formatCaught(IllegalAccessError.class), HIDDEN, formatCaught(IllegalAccessError.class)),
        withPrintingInitializer(withPackageAccess(classFile(HIDDEN).constructor())),
        withStaticMethod(classFile("p/Neighbour"), "use", createAndDiscard(HIDDEN)),
        withStaticMethod(
            classFile("Stranger"),
            "use",
            printIfCaught(IllegalAccessError.class, createAndDiscard(HIDDEN))),
        buildTestClass(
            concatSteps(
                printIfCaught(IllegalAccessError.class, createAndDiscard(HIDDEN)),
                callStatic("p/Neighbour", "use"),
                callStatic("Stranger", "use"))));
    add(
        ACCESS_PACKAGE_CLASS,
        "InnerClasses does not make a class public",
        REJECTED,
        buildNestedClass(withPackageAccess(classFile("p/Outer$Inner")), ACC_PUBLIC),
        classFile("p/Outer")
            .asm(writer -> writer.visitInnerClass("p/Outer$Inner", "p/Outer", "Inner", ACC_PUBLIC)),
        buildTestClass(runAndPrintDone(pushClass("p/Outer$Inner").andThen(popValue()))));
    add(
        ACCESS_PUBLIC_CLASS,
        "InnerClasses does not make a class private",
        prints(DONE),
        buildNestedClass(classFile("p/Outer$Inner"), ACC_PRIVATE),
        classFile("p/Outer")
            .asm(
                writer -> writer.visitInnerClass("p/Outer$Inner", "p/Outer", "Inner", ACC_PRIVATE)),
        buildTestClass(runAndPrintDone(pushClass("p/Outer$Inner").andThen(popValue()))));
  }

  private static ClassBuilder buildNestedClass(ClassBuilder inner, int flags) {
    return inner.asm(writer -> writer.visitInnerClass(inner.name(), "p/Outer", "Inner", flags));
  }

  private void addMissingClassCases(String label, Consumer<Code> use) {
    add(
        tckCase(CLASS_RESOLUTION_LOADS, label + " of a missing class")
            .citing(USER_LOADER_NOT_FOUND),
        prints("before").then(NOT_FOUND).then(NOT_FOUND),
        buildTestClass(printText("before").andThen(loopTwice(tryAndPrintError(use)))));
    add(
        tckCase(LOADING_ERROR_AT_USE, label + " of a missing class is never reached")
            .citing(LINKING_ERROR_AT_USE),
        prints(DONE),
        buildTestClass(runAndPrintDone(skipSteps(use))));
  }

  private void addInaccessibleClassCases(String label, ClassBuilder type, Consumer<Code> use) {
    add(
        ACCESS_PACKAGE_CLASS,
        label + " from another package",
        REJECTED.then(REJECTED),
        type,
        buildTestClass(loopTwice(tryAndPrintError(runAndPrintDone(use)))));
  }

  private void addMemberCases(MemberAccess use) {
    Clause classFirst =
        use.selectByKind(FIELD_CLASS_FIRST, METHOD_CLASS_FIRST, INTERFACE_METHOD_INTERFACE_FIRST);
    addMissingClassCases(use.label(), use.accessMember(MISSING, pushNull()));
    addInaccessibleClassCases(
        use.label(),
        withPackageAccess(use.declareMember(use.buildOwnerClass(HIDDEN), ACC_PUBLIC)),
        use.accessMember(HIDDEN, pushNull()));
    add(
        classFirst,
        use + " of a missing member of an inaccessible class",
        prints(formatCaught(IllegalAccessError.class)),
        withPackageAccess(use.buildOwnerClass(HIDDEN)),
        buildTestClass(
            printIfCaught(IllegalAccessError.class, use.accessMember(HIDDEN, pushNull()))));
    add(
        LINKING_ERROR_AT_USE,
        use + " of a missing member is never reached",
        prints(DONE),
        use.buildOwnerClass("Owner"),
        buildTestClass(runAndPrintDone(skipSteps(use.accessMember("Owner", pushNull())))));
    add(
        LINKING_ERROR_AT_USE,
        use + " of a private member is never reached",
        prints(DONE),
        use.declareMember(use.buildOwnerClass("Owner"), ACC_PRIVATE),
        buildTestClass(runAndPrintDone(skipSteps(use.accessMember("Owner", pushNull())))));
    // A descriptor is matched as text. Its classes are neither loaded nor checked for access.
    Clause found =
        use.selectByKind(
            FIELD_LOOKUP_DECLARED, METHOD_LOOKUP_DECLARED, INTERFACE_METHOD_LOOKUP_DECLARED);
    for (String mentioned : List.of(MISSING, HIDDEN)) {
      MemberAccess mentioning = use.withTypeInDescriptor("L" + mentioned + ";");
      add(
          found,
          use + " with " + mentioned + " in its descriptor",
          prints(DONE),
          withPackageAccess(classFile(HIDDEN)),
          mentioning.declareMember(use.buildOwnerClass("Owner"), ACC_PUBLIC),
          use.buildSubtypeClass("Sub", "Owner"),
          buildTestClass(runAndPrintDone(mentioning.accessMember("Owner", createInstance("Sub")))));
    }
  }

  /** A package is all that stands before the last slash, and is compared whole. */
  private void addPackageNameCases() {
    List<List<String>> pairs =
        List.of(
            List.of("a/b/Hidden", "a/User"),
            List.of("a/Hidden", "a/b/User"),
            List.of("a/b/Hidden", "a/c/User"),
            List.of("a/c/Hidden", "b/c/User"),
            List.of("ab/Hidden", "a/User"),
            List.of("a/Hidden", "ab/User"),
            List.of("Hidden", "a/User"),
            List.of("a/Hidden", "a$User"));
    for (List<String> pair : pairs) {
      add(
          ACCESS_PACKAGE_CLASS,
          pair.get(0) + " used by " + pair.get(1).replace("$", " dollar "),
          REJECTED,
          withPackageAccess(classFile(pair.get(0)).constructor()),
          withEntryPoint(classFile(pair.get(1)), runAndPrintDone(createAndDiscard(pair.get(0)))));
    }
    for (String prefix : List.of("", "a/b/c/")) {
      add(
          ACCESS_PACKAGE_CLASS,
          "within the package named " + prefix,
          prints(DONE),
          withPackageAccess(classFile(prefix + "Hidden").constructor()),
          withEntryPoint(
              classFile(prefix + "User"), runAndPrintDone(createAndDiscard(prefix + "Hidden"))));
    }
  }

  private void addCatchTypeCases() {
    add(
        INITIALIZE_ON_NOTHING_ELSE,
        "a handler that is passed over",
        prints(DONE),
        withPrintingInitializer(classFile("Failure").extending("java/lang/Error")),
        buildTestClass(code -> {
          code.label("start").op(ACONST_NULL, ATHROW).label("end");
          code.label("other").op(POP).print("wrong handler").op(RETURN);
          code.label("any").op(POP).print(DONE);
          code.handler("start", "end", "other", "Failure").handler("start", "end", "any", null);
        }));
  }

  private void addArrayCases() {
    add(
        tckCase(ARRAY_CLASS_ACCESS, "arrays of primitives and of public classes are open to all"),
        prints(DONE),
        classFile("p/Shown"),
        withEntryPoint(
            classFile("q/User"),
            runAndPrintDone(
                concatSteps(pushClass("[[Z"), popValue(), pushClass("[[Lp/Shown;"), popValue()))));
    Consumer<Code> printModifiers =
        code ->
            code.invoke(INVOKEVIRTUAL, "java/lang/Class", "getModifiers", "()I")
                .push(ACC_PUBLIC | ACC_FINAL | ACC_INTERFACE) // Class.getModifiers fixes these.
                .op(IAND)
                .printValue("I");
    add(
        tckCase(ARRAY_CLASS_ACCESS, "an array class is public if its element type is")
            .requires(REFLECTION),
        prints(ACC_PUBLIC | ACC_FINAL, ACC_PUBLIC | ACC_FINAL, ACC_FINAL),
        withPackageAccess(interfaceFile("Near")),
        buildTestClass(code ->
            List.of("[Z", "[[LTest;", "[[LNear;")
                .forEach(array -> code.then(pushClass(array)).then(printModifiers))));
    for (String array : List.of("[Lp/Hidden;", "[[[Lp/Hidden;")) {
      String name = array.lastIndexOf('[') + 1 + " dimensions";
      Consumer<Code> call =
          code -> code.op(ACONST_NULL).invoke(INVOKEVIRTUAL, array, "hashCode", "()I").op(POP);
      add(
          tckCase(ARRAY_CLASS_ACCESS, "a method through " + name + " of an inaccessible class")
              .requires(CORE_LIBRARY),
          prints(formatCaught(IllegalAccessError.class)),
          withPackageAccess(classFile(HIDDEN)),
          buildTestClass(printIfCaught(IllegalAccessError.class, call)));
      add(
          tckCase(CLASS_RESOLUTION_ELEMENT, "a method through " + name + " of a missing class")
              .requires(CORE_LIBRARY),
          prints(formatCaught(NoClassDefFoundError.class)),
          buildTestClass(printIfCaught(NoClassDefFoundError.class, call)));
    }
    for (String array : List.of("[I", "[[D", "[LElement;", "[[LElement;")) {
      add(
          tckCase(ARRAY_CLASS_ONCE, "two classes name " + array.replace("[", "array of "))
              .requires(CORE_LIBRARY),
          prints("same", "same"),
          classFile("Element"),
          classFile("Other")
              .method(
                  PUBLIC_STATIC,
                  "type",
                  "()" + CLASS_DESCRIPTOR,
                  pushClass(array).andThen(code -> code.op(ARETURN))),
          buildTestClass(code -> {
            code.then(pushClass(array))
                .invoke(INVOKESTATIC, "Other", "type", "()" + CLASS_DESCRIPTOR)
                .then(printSameOrDifferent());
            code.then(pushClass(array))
                .push(1)
                .push(0)
                .multianewarray("[" + array, 2)
                .push(0)
                .op(AALOAD);
            code.invoke(INVOKEVIRTUAL, OBJECT, "getClass", "()" + CLASS_DESCRIPTOR)
                .then(printSameOrDifferent());
          }));
    }
    // A class may have the name of a primitive type, or of its descriptor.
    for (String name : List.of("I", "int", "L", "LI")) {
      add(
          tckCase(POOL_ARRAY_NAME, "an array of a class named " + name).requires(CORE_LIBRARY),
          prints("[L" + name + ";", "different"),
          classFile(name),
          buildTestClass(code ->
              code.push(1)
                  .type(ANEWARRAY, name)
                  .then(printClassOf())
                  .then(pushClass(ClassUse.toArrayDescriptor(name)))
                  .then(pushClass("[I"))
                  .then(printSameOrDifferent())));
    }
  }
}
