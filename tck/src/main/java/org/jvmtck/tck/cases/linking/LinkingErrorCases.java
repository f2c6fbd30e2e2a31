package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Edition.SE_11;
import static org.jvmtck.spec.Edition.SE_8;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.*;
import static org.jvmtck.spec.clauses.InvocationClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Which error an instruction throws for a member, above all when two apply (5.4.3 and 6.5). */
final class LinkingErrorCases extends CaseProvider {
  private static final String OWNER = "Owner";
  private static final Outcome INCOMPATIBLE = fails(IncompatibleClassChangeError.class);
  private static final Outcome NULL_POINTER = fails(NullPointerException.class);

  @Override
  protected void addCases() {
    for (MemberAccess use : ALL_USES) {
      if (!use.isConstructor()) {
        addPrecedenceCases(use);
      }
    }

    addPrecedenceCases(CALL_SPECIAL);

    addNullReceiverCases();
    addDescriptorCases();
  }

  /** The user extends the owner where invokespecial needs it to. */
  private static ClassBuilder buildUserClass(MemberAccess use, Consumer<Code> steps) {
    return use.equals(CALL_SPECIAL)
        ? buildTestClass(steps).extending(OWNER)
        : buildTestClass(steps);
  }

  private static ClassBuilder buildKindMismatchClass(MemberAccess use, int access) {
    return use.declareMemberWith(
        use.buildOwnerClass(OWNER), access | (use.isStatic() ? 0 : ACC_STATIC));
  }

  private void addPrecedenceCases(MemberAccess use) {
    Consumer<Code> onNull =
        loopTwice(tryAndPrintError(runAndPrintDone(use.accessMember(OWNER, pushNull()))));
    Outcome absent = use.isField() ? fails(NoSuchFieldError.class) : fails(NoSuchMethodError.class);
    Outcome rejected = fails(IllegalAccessError.class);
    // The owner announces itself only where the user's initialization does not bring it along.
    UnaryOperator<ClassBuilder> watched =
        type -> use.equals(CALL_SPECIAL) ? type : withPrintingInitializer(type);
    String name =
        use.isStatic() ? use + " leaves uninitialized the class of " : use + " on null of ";
    add(
        use.selectByKind(FIELD_NOT_FOUND, METHOD_NOT_FOUND, INTERFACE_METHOD_NOT_FOUND),
        name + "a missing member",
        absent.then(absent),
        watched.apply(use.buildOwnerClass(OWNER)),
        buildUserClass(use, onNull));
    add(
        PRIVATE_NESTMATE,
        name + "a private member",
        rejected.then(rejected),
        watched.apply(use.declareMember(use.buildOwnerClass(OWNER), ACC_PRIVATE)),
        buildUserClass(use, onNull));
    add(
        use.getKindMismatchClause(),
        use.isStatic()
            ? use + " of a member of the other kind, though the initializer would fail"
            : name + "a member of the other kind",
        INCOMPATIBLE.then(INCOMPATIBLE),
        use.isStatic()
            ? withThrowingInitializer(buildKindMismatchClass(use, ACC_PUBLIC))
            : watched.apply(buildKindMismatchClass(use, ACC_PUBLIC)),
        buildUserClass(use, onNull));
    add(
        PRIVATE_NESTMATE,
        name + "a private member of the other kind",
        rejected.then(rejected),
        watched.apply(buildKindMismatchClass(use, ACC_PRIVATE)),
        buildUserClass(use, onNull));
    if (use.opcode() == PUTFIELD || use.opcode() == PUTSTATIC) {
      add(
          use.getKindMismatchClause(),
          name + "a final field of the other kind",
          INCOMPATIBLE.then(INCOMPATIBLE),
          buildKindMismatchClass(use, ACC_PUBLIC | ACC_FINAL),
          buildUserClass(use, onNull));
    }
  }

  /** A method that needs no selection, or can never run, still needs a receiver first. */
  private void addNullReceiverCases() {
    record Row(String name, int flags) {}
    List<Row> rows =
        List.of(
            new Row("an empty", ACC_PUBLIC),
            new Row("a final", ACC_PUBLIC | ACC_FINAL),
            new Row("a private", ACC_PRIVATE),
            new Row("a synchronized", ACC_PUBLIC | ACC_SYNCHRONIZED),
            new Row("an abstract", ACC_PUBLIC | ACC_ABSTRACT),
            new Row("an unbound", ACC_PUBLIC | ACC_NATIVE));
    for (MemberAccess call : List.of(CALL_VIRTUAL, CALL_SPECIAL, CALL_INTERFACE)) {
      Clause clause =
          call.equals(CALL_SPECIAL)
              ? INVOKESPECIAL_NULL
              : call.selectByKind(INVOKEVIRTUAL_NULL, INVOKEVIRTUAL_NULL, INVOKEINTERFACE_NULL);
      MemberAccess withArguments = call.withDescriptor("(JI)V");
      for (Row row : rows) {
        if (!call.viaInterface()
            || (row.flags & (ACC_FINAL | ACC_SYNCHRONIZED | ACC_NATIVE)) == 0) {
          add(
              tckCase(clause, row.name + " method on null")
                  .since(call.viaInterface() && row.flags == ACC_PRIVATE ? SE_11 : SE_8),
              NULL_POINTER.then(NULL_POINTER),
              withEntryPoint(
                  withArguments.declareMember(call.buildOwnerClass(OWNER), row.flags),
                  loopTwice(
                      tryAndPrintError(
                          runAndPrintDone(withArguments.accessMember(OWNER, pushNull()))))));
        }
      }
    }
  }

  /** Descriptors that a JVM might take for equal, and names that it might. */
  private void addDescriptorCases() {
    record Row(MemberAccess use, String declared, String named) {}
    for (Row row :
        List.of(
            new Row(GET_STATIC, "I", "Z"),
            new Row(GET_STATIC, "B", "Z"),
            new Row(GET_STATIC, "[I", "[[I"),
            new Row(GET_STATIC, STRING_DESCRIPTOR, OBJECT_DESCRIPTOR),
            new Row(CALL_STATIC, "(I)V", "(S)V"),
            new Row(CALL_STATIC, "(II)V", "(J)V"),
            new Row(CALL_STATIC, "()I", "()V"),
            new Row(CALL_STATIC, "()I", "()Z"),
            new Row(CALL_STATIC, "(" + OBJECT_DESCRIPTOR + ")V", "(" + STRING_DESCRIPTOR + ")V"),
            new Row(CALL_INTERFACE_STATIC, "()" + STRING_DESCRIPTOR, "()" + OBJECT_DESCRIPTOR))) {
      add(
          row.use.selectByKind(FIELD_NOT_FOUND, METHOD_NOT_FOUND, INTERFACE_METHOD_NOT_FOUND),
          (row.named + " is not " + row.declared).replace("[", " array "),
          row.use.isField() ? fails(NoSuchFieldError.class) : fails(NoSuchMethodError.class),
          row.use
              .withDescriptor(row.declared)
              .declareMember(row.use.buildOwnerClass(OWNER), ACC_PUBLIC),
          buildTestClass(
              runAndPrintDone(row.use.withDescriptor(row.named).accessMember(OWNER, doNothing()))));
    }
    for (String declared : List.of("X", "xx")) {
      add(
          FIELD_NOT_FOUND,
          "x is not " + declared,
          fails(NoSuchFieldError.class),
          classFile(OWNER).field(PUBLIC_STATIC, declared, "I"),
          buildTestClass(runAndPrintDone(GET_STATIC.accessMember(OWNER, doNothing()))));
      add(
          METHOD_NOT_FOUND,
          "x is not " + declared,
          fails(NoSuchMethodError.class),
          withStaticMethod(classFile(OWNER), declared, doNothing()),
          buildTestClass(runAndPrintDone(callStatic(OWNER, "x"))));
    }
  }
}
