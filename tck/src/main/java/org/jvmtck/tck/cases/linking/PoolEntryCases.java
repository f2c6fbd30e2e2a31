package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CLASS_LOADERS;
import static org.jvmtck.generators.cases.Capability.CORE_LIBRARY;
import static org.jvmtck.generators.cases.Capability.REFLECTION;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.InvocationClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.linking.UserLoader.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * What belongs to one entry of the constant pool: its tag, its failure, and the checks that each
 * instruction which shares it makes for itself (5.4.3).
 */
final class PoolEntryCases extends CaseProvider {
  private static final String OWNER = "Owner";
  private static final Outcome INCOMPATIBLE = fails(IncompatibleClassChangeError.class);

  @Override
  protected void addCases() {
    for (MemberAccess use : ALL_USES) {
      addCachedResolutionCases(
          use.label(),
          use.declareMember(use.buildOwnerClass(OWNER), ACC_PUBLIC),
          use.buildSubtypeClass("Sub", OWNER),
          use.accessMember(OWNER, pushNull()),
          use.accessMember(OWNER, createInstance("Sub")));
    }
    for (ClassUse use : ClassUse.PASSIVE) {
      addCachedResolutionCases(
          use.label(),
          classFile(OWNER),
          classFile("Sub"),
          use.useClass(OWNER),
          use.useClass(OWNER));
    }
    addTagMismatchCases();
    addSharedEntryCases();
  }

  /** The class turns up after the first attempt. Only another class's reference can find it. */
  private void addCachedResolutionCases(
      String label,
      ClassBuilder owner,
      ClassBuilder subtype,
      Consumer<Code> early,
      Consumer<Code> late) {
    Consumer<Code> again = printIfCaught(NoClassDefFoundError.class, FIRST.rerunScript("User"));
    String failed = formatCaught(NoClassDefFoundError.class);
    add(
        tckCase(RESOLUTION_FAILURE_REMEMBERED, label + " of a class that turns up later")
            .citing(RESOLUTION_PER_CLASS)
            .requires(CLASS_LOADERS, REFLECTION),
        prints(failed, failed, DONE, failed),
        buildProgramWithLoaders(
            concatSteps(
                FIRST.provideClass(buildScriptClass("User", runAndPrintDone(early))),
                again,
                FIRST.provideClass(owner, subtype),
                again,
                FIRST.runScript(buildScriptClass("Other", runAndPrintDone(late))),
                again)));
  }

  private void addTagMismatchCases() {
    record Row(int opcode, boolean ownerIsInterface, MemberAccess declared) {}
    for (Row row :
        List.of(
            new Row(INVOKESTATIC, true, CALL_STATIC),
            new Row(INVOKESTATIC, false, CALL_STATIC),
            new Row(INVOKEVIRTUAL, true, CALL_VIRTUAL),
            new Row(INVOKEINTERFACE, false, CALL_VIRTUAL),
            new Row(INVOKESPECIAL, true, CALL_VIRTUAL),
            new Row(INVOKESPECIAL, false, CALL_VIRTUAL))) {
      MemberAccess kind = row.ownerIsInterface ? CALL_INTERFACE : CALL_VIRTUAL;
      MemberAccess invalid =
          new MemberAccess(mnemonic(row.opcode), row.opcode, "x", "()V", !row.ownerIsInterface);
      MemberAccess right =
          new MemberAccess(
              "",
              row.opcode == INVOKEVIRTUAL || row.opcode == INVOKEINTERFACE
                  ? kind.opcode()
                  : row.opcode,
              "x",
              "()V",
              row.ownerIsInterface);
      Clause clause = row.ownerIsInterface ? METHOD_OF_INTERFACE : INTERFACE_METHOD_OF_CLASS;
      Function<Consumer<Code>, ClassBuilder> user =
          steps -> withEntryPoint(kind.buildSubtypeClass(TEST, OWNER), runAndPrintDone(steps));
      Consumer<Code> call = invalid.accessMember(OWNER, createInstance(TEST));
      add(
          clause,
          invalid + " through the wrong tag",
          INCOMPATIBLE,
          row.declared.declareMember(kind.buildOwnerClass(OWNER), ACC_PUBLIC),
          user.apply(call));
      add(
          clause,
          invalid + " through the wrong tag after the right one",
          prints(DONE).then(INCOMPATIBLE),
          row.declared.declareMember(kind.buildOwnerClass(OWNER), ACC_PUBLIC),
          user.apply(
              runAndPrintDone(right.accessMember(OWNER, createInstance(TEST))).andThen(call)));
      add(
          clause,
          invalid + " through the wrong tag of a missing method",
          INCOMPATIBLE,
          kind.buildOwnerClass(OWNER),
          user.apply(call));
      if (row.opcode != INVOKESTATIC) {
        add(
            clause,
            invalid + " through the wrong tag on null",
            INCOMPATIBLE,
            row.declared.declareMember(kind.buildOwnerClass(OWNER), ACC_PUBLIC),
            user.apply(invalid.accessMember(OWNER, pushNull())));
      }
    }
    add(
        tckCase(METHOD_OF_INTERFACE, "a method of Object through an interface")
            .requires(CORE_LIBRARY),
        INCOMPATIBLE,
        interfaceFile(OWNER),
        withEntryPoint(
            CALL_INTERFACE.buildSubtypeClass(TEST, OWNER),
            runAndPrintDone(code ->
                code.construct(TEST).invoke(INVOKEVIRTUAL, OWNER, "hashCode", "()I").op(POP))));
    add(
        tckCase(INTERFACE_METHOD_OF_CLASS, "Object itself").requires(CORE_LIBRARY),
        INCOMPATIBLE,
        buildTestClass(
            runAndPrintDone(code ->
                code.construct(OBJECT)
                    .invoke(INVOKEINTERFACE, OBJECT, "hashCode", "()I")
                    .op(POP))));
  }

  /** Two instructions share an entry, which the first has resolved when the second refuses it. */
  private void addSharedEntryCases() {
    List<List<MemberAccess>> pairs =
        List.of(
            List.of(GET_FIELD, GET_STATIC),
            List.of(GET_FIELD, PUT_STATIC),
            List.of(PUT_FIELD, PUT_STATIC),
            List.of(PUT_FIELD, GET_STATIC),
            List.of(CALL_VIRTUAL, CALL_STATIC),
            List.of(CALL_SPECIAL, CALL_STATIC),
            List.of(CALL_INTERFACE, CALL_INTERFACE_STATIC));
    for (List<MemberAccess> pair : pairs) {
      for (int i = 0; i < 2; i++) {
        MemberAccess right = pair.get(i);
        MemberAccess invalid = pair.get(1 - i);
        ClassBuilder owner = right.declareMember(right.buildOwnerClass(OWNER), ACC_PUBLIC);
        Consumer<Code> first = runAndPrintDone(right.accessMember(OWNER, createInstance(TEST)));
        Consumer<Code> second = runAndPrintDone(invalid.accessMember(OWNER, createInstance(TEST)));
        add(
            invalid.getKindMismatchClause(),
            "after " + right + " resolved the entry",
            prints(DONE).then(INCOMPATIBLE),
            owner,
            withEntryPoint(right.buildSubtypeClass(TEST, OWNER), first.andThen(second)));
        if (right.opcode() == invalid.opcode() + 2 || right.opcode() == invalid.opcode() - 2) {
          add(
              RESOLUTION_INSTRUCTION_CHECKS,
              invalid + " between two executions of " + right,
              prints(
                  DONE,
                  formatCaught(IncompatibleClassChangeError.class),
                  DONE,
                  formatCaught(IncompatibleClassChangeError.class)),
              owner,
              withEntryPoint(
                  right.buildSubtypeClass(TEST, OWNER),
                  loopTwice(
                      first.andThen(printIfCaught(IncompatibleClassChangeError.class, second)))));
        }
      }
    }
    add(
        tckCase(RESOLUTION_INSTRUCTION_CHECKS, "invokespecial and invokevirtual share an entry")
            .citing(INVOKESPECIAL_SUPER, INVOKEVIRTUAL_SELECTS),
        prints("Middle", TEST, "Middle", TEST),
        CALL_VIRTUAL.declareMember(CALL_VIRTUAL.buildOwnerClass(OWNER), ACC_PUBLIC),
        CALL_VIRTUAL
            .buildSubtypeClass("Middle", OWNER)
            .method(ACC_PUBLIC, "x", "()V", appendReturn(printText("Middle"))),
        withEntryPoint(
                CALL_VIRTUAL.buildSubtypeClass(TEST, "Middle"),
                loopTwice(
                    CALL_SPECIAL
                        .accessMember(OWNER, createInstance(TEST))
                        .andThen(CALL_VIRTUAL.accessMember(OWNER, createInstance(TEST)))))
            .method(ACC_PUBLIC, "x", "()V", appendReturn(printText(TEST))));
  }
}
