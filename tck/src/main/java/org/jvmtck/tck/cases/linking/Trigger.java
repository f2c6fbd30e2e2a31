package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.clauses.FieldAccessClauses.*;
import static org.jvmtck.spec.clauses.InstanceCreationClauses.*;
import static org.jvmtck.spec.clauses.InvocationClauses.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.function.Consumer;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;

/** The four instructions that initialize a class (5.5), each with a member that suits it. */
enum Trigger {
  ON_NEW(NEW_INITIALIZES, CONSTRUCT),
  ON_GETSTATIC(GETSTATIC_INITIALIZES, GET_STATIC),
  ON_PUTSTATIC(PUTSTATIC_INITIALIZES, PUT_STATIC),
  ON_INVOKESTATIC(INVOKESTATIC_INITIALIZES, CALL_STATIC);

  @SuppressWarnings("ImmutableEnumChecker") // Both are records of strings and numbers.
  final Clause clause;

  @SuppressWarnings("ImmutableEnumChecker")
  final MemberAccess use;

  Trigger(Clause clause, MemberAccess use) {
    this.clause = clause;
    this.use = use;
  }

  /** A class that extends Object and has the member. */
  ClassBuilder buildSubjectClass(String className) {
    return use.declareMember(classFile(className).constructor(), ACC_PUBLIC);
  }

  Consumer<Code> initializeClass(String className) {
    return use.accessMember(className, doNothing());
  }

  @Override
  public String toString() {
    return this == ON_NEW ? "new" : use.label();
  }
}
