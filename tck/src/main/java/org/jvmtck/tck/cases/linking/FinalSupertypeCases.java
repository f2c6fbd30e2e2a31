package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CORE_LIBRARY;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.*;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.tck.cases.linking.DerivationCases.INCOMPATIBLE;
import static org.jvmtck.tck.cases.linking.DerivationCases.buildDependentClassProgram;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.List;
import java.util.function.Function;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.tck.cases.support.CaseProvider;

/** What derivation makes of a final method in a superclass (5.3.5, step 3). */
final class FinalSupertypeCases extends CaseProvider {
  @Override
  protected void addCases() {
    Function<String, ClassBuilder> redeclaring =
        name -> classFile("C").method(ACC_PUBLIC, name, "()V", appendReturn(doNothing()));
    addInvalid(
        tckCase(DERIVATION_OVERRIDES_FINAL, "notify of Object").requires(CORE_LIBRARY),
        INCOMPATIBLE,
        buildDependentClassProgram(redeclaring.apply("notify")),
        buildDependentClassProgram(redeclaring.apply("finalize")));
    ClassBuilder isFinal =
        classFile("A").method(ACC_PUBLIC | ACC_FINAL, "m", "()V", appendReturn(doNothing()));
    ClassBuilder isOpen = classFile("A").method(ACC_PUBLIC, "m", "()V", appendReturn(doNothing()));
    for (int flag : List.of(ACC_ABSTRACT, ACC_NATIVE)) {
      ClassBuilder c =
          classFile("C")
              .access(ACC_PUBLIC | ACC_ABSTRACT)
              .extending("A")
              .method(ACC_PUBLIC | flag, "m", "()V");
      addInvalid(
          tckCase(
              DERIVATION_OVERRIDES_FINAL,
              flag == ACC_NATIVE ? "by a native method" : "by an abstract method"),
          INCOMPATIBLE,
          buildDependentClassProgram(isFinal, c),
          buildDependentClassProgram(isOpen, c));
    }
    // Each pair has one String.hashCode.
    for (List<String> pair : List.of(List.of("Aa()V", "BB()V"), List.of("m(LAa;)V", "m(LBB;)V"))) {
      for (int finalOne : List.of(0, 1)) {
        ClassBuilder a = classFile("A");
        for (int i = 0; i < pair.size(); i++) {
          buildDeclaringClass(a, i == finalOne ? ACC_FINAL : 0, pair.get(i));
        }
        addInvalid(
            tckCase(DERIVATION_OVERRIDES_FINAL, pair.get(finalOne) + " beside one of a like hash"),
            INCOMPATIBLE,
            buildDependentClassProgram(
                a, buildDeclaringClass(classFile("C").extending("A"), 0, pair.get(finalOne))),
            buildDependentClassProgram(
                a, buildDeclaringClass(classFile("C").extending("A"), 0, pair.get(1 - finalOne))));
      }
    }
    ClassBuilder old = redeclaring.apply("m").version(45).extending("A");
    addInvalid(
        tckCase(DERIVATION_OVERRIDES_FINAL, "in version 45"),
        INCOMPATIBLE,
        buildDependentClassProgram(isFinal, old),
        buildDependentClassProgram(isOpen, old));
    ClassBuilder iface = interfaceFile("I").method(ACC_PUBLIC | ACC_ABSTRACT, "m", "()V");
    ClassBuilder between = classFile("B").extending("A").implementing("I");
    ClassBuilder below = redeclaring.apply("m").extending("B");
    addInvalid(
        tckCase(DERIVATION_OVERRIDES_FINAL, "beyond an interface that declares the method too"),
        INCOMPATIBLE,
        buildDependentClassProgram(isFinal, iface, between, below),
        buildDependentClassProgram(isOpen, iface, between, below));
    add(
        tckCase(DERIVATION_OVERRIDES_FINAL, "a default method overrides no final one"),
        prints(DONE),
        buildDependentClassProgram(
            isFinal,
            interfaceFile("I").method(ACC_PUBLIC, "m", "()V", appendReturn(doNothing())),
            classFile("C").extending("A").implementing("I")));
    add(
        tckCase(DERIVATION_SUCCEEDS, "a concrete class may leave abstract methods unimplemented"),
        prints(DONE),
        interfaceFile("I").method(ACC_PUBLIC | ACC_ABSTRACT, "m", "()V"),
        classFile("C")
            .implementing("I")
            .constructor()
            .method(ACC_PUBLIC | ACC_ABSTRACT, "n", "()V"),
        buildTestClass(runAndPrintDone(createAndDiscard("C"))));
  }

  private static ClassBuilder buildDeclaringClass(ClassBuilder type, int flags, String signature) {
    int split = signature.indexOf('(');
    return type.method(
        ACC_PUBLIC | flags,
        signature.substring(0, split),
        signature.substring(split),
        appendReturn(doNothing()));
  }
}
