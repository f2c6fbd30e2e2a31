package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Edition.SE_11;
import static org.jvmtck.spec.clauses.InitializationClauses.*;
import static org.jvmtck.tck.cases.linking.Declaration.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.linking.ModelType.ofClass;
import static org.jvmtck.tck.cases.linking.ModelType.ofInterface;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Which supertypes are initialized with a class, and in what order (5.5, step 7). */
final class InitializationOrderCases extends CaseProvider {
  private static final List<Declaration> INTERFACE_METHODS = List.of(ABSTRACT, DEFAULT);

  @Override
  protected void addCases() {
    // The text of SE 8 reaches the interfaces only past a superclass that is not yet initialized.
    ModelType b = ofClass("B", NONE, ofClass("A", NONE));
    for (Declaration upper : INTERFACE_FORMS) {
      for (Declaration lower : INTERFACE_FORMS) {
        ModelType j = ofInterface("J", lower, ofInterface("I", upper));
        addOrderCases("chain", ofClass("C", NONE, b, j));
      }
    }
    for (Declaration first : INTERFACE_METHODS) {
      for (Declaration second : INTERFACE_METHODS) {
        for (Declaration third : INTERFACE_METHODS) {
          addHierarchyCases(b, ofInterface("I", first), second, third);
        }
      }
    }
    ModelType i = ofInterface("I", DEFAULT);
    ModelType j = ofInterface("J", DEFAULT, i);
    add(
        tckCase(INITIALIZE_DEFAULT_INTERFACES, "below Object").since(SE_11),
        prints("I", "J", "C"),
        buildProgram(ofClass("C", NONE, j), createAndDiscard("C")));
    add(
        tckCase(INITIALIZE_DEFAULT_INTERFACES, "below a class that is already initialized")
            .since(SE_11),
        prints("A", "B", "I", "J", "C"),
        buildProgram(
            ofClass("C", NONE, b, j), createAndDiscard("B").andThen(createAndDiscard("C"))));
    add(
        tckCase(INITIALIZE_INTERFACE_ALONE, "a field of the subinterface"),
        prints("J"),
        buildProgram(j, triggerInitialization("J")));
    add(
        tckCase(
                INITIALIZE_INTERFACE_ALONE,
                "a class goes on past an interface that is already initialized")
            .citing(INITIALIZE_INTERFACE_ORDER),
        prints("J", "A", "B", "I", "C"),
        buildProgram(
            ofClass("C", NONE, b, j), triggerInitialization("J").andThen(createAndDiscard("C"))));
    add(
        tckCase(INITIALIZE_DEFAULT_INTERFACES, "on a static field of the class"),
        prints("A", "B", "I", "J", "C"),
        buildProgram(ofClass("C", NONE, b, j), triggerInitialization("C")));
    add(
        tckCase(INITIALIZE_DEFAULT_INTERFACES, "although the class overrides the method"),
        prints("A", "B", "I", "C"),
        buildProgram(ofClass("C", PUBLIC, b, i), createAndDiscard("C")));
    add(
        INITIALIZE_SUPERCLASS,
        "past a class with no initializer",
        prints("A", "C"),
        withPrintingInitializer(classFile("A").constructor()),
        classFile("B").extending("A").constructor(),
        withPrintingInitializer(classFile("C").extending("B").constructor()),
        buildTestClass(createAndDiscard("C")));
  }

  private void addHierarchyCases(ModelType b, ModelType i, Declaration second, Declaration third) {
    ModelType j = ofInterface("J", second);
    ModelType k = ofInterface("K", third);
    addOrderCases("listed K I J", ofClass("C", NONE, b, k, i, j));
    addOrderCases("K extends J and I", ofClass("C", NONE, b, ofInterface("K", third, j, i)));
    addOrderCases(
        "diamond", ofClass("C", NONE, b, ofInterface("K", third, i), ofInterface("J", second, i)));
    addOrderCases(
        "I listed after K and its subinterface",
        ofClass("C", NONE, b, ofInterface("J", second, i), k, i));
    addOrderCases(
        "J on the superclass",
        ofClass(
            "C", NONE, ofClass("B", NONE, ofClass("A", NONE), j), ofInterface("K", third, i), j));
  }

  private void addOrderCases(String shape, ModelType c) {
    // A type comes after its superclass and its interfaces here, which is the order of step 7.
    Object[] order =
        c.listWithSupertypes().stream()
            .filter(type ->
                !type.isInterface()
                    || (type.member().isInstanceMember() && !type.member().hasFlags(ACC_ABSTRACT)))
            .map(ModelType::name)
            .toArray();
    Clause lead =
        shape.equals("chain") ? INITIALIZE_DEFAULT_INTERFACES : INITIALIZE_INTERFACE_ORDER;
    add(
        tckCase(lead, shape + ": " + c.describeDeclarations()).citing(INITIALIZE_SUPERCLASS),
        prints(order),
        buildProgram(c, createAndDiscard("C")));
  }

  private static Consumer<Code> triggerInitialization(String type) {
    return GET_STATIC.accessMember(type, doNothing());
  }

  private static Program buildProgram(ModelType leaf, Consumer<Code> steps) {
    List<ClassBuilder> files = new ArrayList<>(List.of(buildTestClass(steps)));
    for (ModelType type : leaf.listWithSupertypes()) {
      files.add(
          withPrintingInitializer(
              GET_STATIC.declareMember(type.buildClassWithMethod(), ACC_PUBLIC | ACC_FINAL)));
    }
    return program(files);
  }
}
