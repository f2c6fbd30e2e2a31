package org.jvmtck.tck.cases.linking;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.generators.cases.Capability.CORE_LIBRARY;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.*;
import static org.jvmtck.tck.cases.linking.Declaration.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.linking.ModelType.ofClass;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;

import java.util.ArrayList;
import java.util.List;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Each instruction on a member of each access, from every standing of user to declarer (5.4.4). */
final class MemberAccessCases extends CaseProvider {
  /** Who uses the member, through which class, and on an instance of which. */
  private record Relation(String name, ModelType user, ModelType named, ModelType receiver) {}

  @Override
  protected void addCases() {
    for (Declaration access : ACCESS_LEVELS) {
      for (MemberAccess use : CLASS_USES) {
        ModelType declarer = createDeclarer(use.isStatic() ? access.with(STATIC) : access);
        for (Relation relation : listRelations(declarer)) {
          if (!access.equals(PUBLIC) || relation.name.contains("other package")) {
            add(buildMemberAccessCase(use, access, declarer, relation));
          }
        }
      }
      ModelType declarer = createDeclarer(access);
      for (Relation relation : listRelations(declarer)) {
        if (relation.user.isSubtypeOf(relation.named) && relation.user.equals(relation.receiver)) {
          add(buildMemberAccessCase(CALL_SPECIAL, access, declarer, relation));
        }
      }
      addConstructorCases(access);
    }
    for (MemberAccess use : CLASS_USES) {
      add(buildInheritedFromHiddenClassCase(use));
    }
    add(fromInterface());
  }

  private static ModelType createDeclarer(Declaration member) {
    return ofClass("p/Owner", member, ofClass("q/Top", NONE));
  }

  /** A subclass in another package uses an instance of its own, as the verifier asks of it. */
  private static List<Relation> listRelations(ModelType owner) {
    ModelType near = ofClass("p/Near", NONE, owner);
    ModelType far = ofClass("q/Far", NONE, owner);
    ModelType below = ofClass("r/Below", NONE, far);
    ModelType sibling = ofClass("q/Sibling", NONE, owner);
    ModelType returned = ofClass("p/Returned", NONE, far);
    ModelType adjacent = ofClass("p/Neighbour", NONE);
    ModelType unrelated = ofClass("q/Stranger", NONE);
    return List.of(
        new Relation("the declarer", owner, owner, owner),
        new Relation("the declarer through a subclass", owner, far, far),
        new Relation("a neighbour", adjacent, owner, owner),
        new Relation("a neighbour through a subclass elsewhere", adjacent, far, far),
        new Relation("a subclass in the package", near, owner, near),
        new Relation("a subclass in the package through a sibling", near, far, far),
        new Relation("a subclass back in the package", returned, far, returned),
        new Relation("a class of a subpackage", ofClass("p/sub/Inner", NONE), owner, owner),
        new Relation("a package with a longer name", ofClass("pp/Longer", NONE), owner, owner),
        new Relation("the unnamed package", ofClass("Unnamed", NONE), owner, owner),
        new Relation("a stranger in an other package", unrelated, owner, owner),
        new Relation("a stranger through a subclass beside it", unrelated, far, far),
        new Relation("the superclass", requireNonNull(owner.superclass()), owner, owner),
        new Relation("a subclass in an other package", far, owner, far),
        new Relation("a subclass through itself", far, far, far),
        new Relation("a subclass through its subclass", far, below, below),
        new Relation("a subclass through a class between", below, far, below),
        new Relation("a subclass through a sibling", far, sibling, sibling));
  }

  private static Case buildMemberAccessCase(
      MemberAccess use, Declaration access, ModelType declarer, Relation relation) {
    List<ModelType> types = relation.receiver.listWithSupertypes();
    relation.user.collectWithSupertypes(types);
    List<ClassBuilder> files = new ArrayList<>();
    types.forEach(type -> files.add(type.buildEmptyClass().constructor()));
    use.declareMember(files.get(types.indexOf(declarer)), access.flags());
    withEntryPoint(
        files.get(types.indexOf(relation.user)),
        runAndPrintDone(
            use.accessMember(relation.named.name(), createInstance(relation.receiver.name()))));
    return buildPredictedCase(
        Access.of(relation.user, declarer, relation.named),
        access + " " + use + " by " + relation.name,
        program(files));
  }

  /** A subclass elsewhere can chain to a protected constructor; the verifier refuses it a new. */
  private void addConstructorCases(Declaration access) {
    ModelType owner = ofClass("p/Owner", access);
    for (String location : List.of("p", "q")) {
      ModelType unrelated = ofClass(location + "/User", NONE);
      add(
          buildPredictedCase(
              Access.of(unrelated, owner, owner),
              access + " constructor by a class of " + location,
              program(
                  CONSTRUCT.declareMember(owner.buildEmptyClass(), access.flags()),
                  withEntryPoint(
                      unrelated.buildEmptyClass(),
                      runAndPrintDone(CONSTRUCT.accessMember(owner.name(), doNothing()))))));
      ModelType subclass = ofClass(location + "/User", NONE, owner);
      ClassBuilder chaining =
          subclass
              .buildEmptyClass()
              .method(
                  ACC_PUBLIC,
                  "<init>",
                  "()V",
                  appendReturn(code ->
                      code.op(ALOAD_0, ICONST_0)
                          .invoke(INVOKESPECIAL, owner.name(), "<init>", "(I)V")));
      Access chained = Access.of(subclass, owner, owner);
      add(
          buildPredictedCase(
              chained,
              access + " super constructor by a subclass of " + location,
              program(
                  CONSTRUCT.declareMember(owner.buildEmptyClass(), access.flags()),
                  withEntryPoint(
                      chaining, code -> code.construct(subclass.name()).op(POP).print(DONE)))));
    }
  }

  private static Case buildPredictedCase(Access access, String name, Program program) {
    return tckCase(access.clause(), name)
        .valid(program, access.granted() ? prints(DONE) : fails(IllegalAccessError.class));
  }

  /** Were this allowed, any interface could finalize or clone the objects that implement it. */
  private static Case fromInterface() {
    return tckCase(ACCESS_PROTECTED_REFERENCE, "an interface through a class that implements it")
        .requires(CORE_LIBRARY)
        .valid(
            program(
                classFile("C").implementing("I").constructor(),
                withEntryPoint(
                    interfaceFile("I"),
                    runAndPrintDone(code ->
                        code.construct("C").invoke(INVOKEVIRTUAL, "C", "finalize", "()V")))),
            fails(IllegalAccessError.class));
  }

  private static Case buildInheritedFromHiddenClassCase(MemberAccess use) {
    return tckCase(
            ACCESS_PUBLIC_MEMBER,
            use + " of what a public class inherits from a package-private one")
        .valid(
            program(
                use.declareMember(
                    classFile("p/Hidden").access(ACC_SUPER).constructor(), ACC_PUBLIC),
                classFile("p/Shown").extending("p/Hidden").constructor(),
                buildTestClass(
                    runAndPrintDone(use.accessMember("p/Shown", createInstance("p/Shown"))))),
            prints(DONE));
  }
}
