package org.jvmtck.tck.mutant;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.CodeConstraintClauses.*;
import static org.jvmtck.spec.clauses.InstructionTypeClauses.*;
import static org.jvmtck.spec.clauses.OperandClauses.*;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.*;
import static org.jvmtck.spec.clauses.TypeInferenceClauses.*;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.verdict.Rejection;

/**
 * Mutant JVMs whose verifier omits one check (4.9 and 4.10), so code with only that defect runs.
 */
final class VerifierMutants {
  private VerifierMutants() {}

  static List<MutantJvm> listAll() {
    return List.of(
        omitCheck("jsr is allowed in any version", NO_JSR),
        omitCheck("lookupswitch keys may be unsorted", LOOKUPSWITCH_SORTED),
        omitCheck("the count of invokeinterface is ignored", INVOKEINTERFACE_COUNT),
        omitCheck("a long may extend past the last local", LOCAL_PAIR_INDEX),
        omitCheck("a frame may omit that this is uninitialized", FRAME_THIS_FLAG_MATCH),
        omitCheck("a branch needs no frame", BRANCH_HAS_FRAME),
        omitCheck("dead code needs no frame", FRAME_AFTER_TRANSFER),
        omitCheck("a handler may catch any class", HANDLER_CATCHES_THROWABLE),
        omitCheck("a protected field is read through any receiver", PROTECTED_GETFIELD),
        omitCheck("a protected method is called on any receiver", PROTECTED_INVOKEVIRTUAL),
        omitCheck("a constructor need not call another", RETURN_AFTER_INIT),
        omitCheck("new may be initialized by another class's constructor", INIT_OF_NEW_CLASS),
        omitCheck("return ends a method of any type", RETURN_METHOD_TYPE),
        omitCheck("iadd accepts any operands", IADD_OPERANDS),
        omitCheck("stacks of different depths merge", MERGE_STACK_DEPTH),
        omitCheckAtOpcode(GOTO_W, "goto_w needs no frame", BRANCH_HAS_FRAME),
        omitCheckAtOpcode(
            LOOKUPSWITCH, "a target of lookupswitch may have any locals", FRAME_LOCALS_MATCH),
        omitCheckAtOpcode(
            IFNONNULL, "a target of ifnonnull may have any stack depth", FRAME_STACK_DEPTH_MATCH),
        omitCheckAtOpcode(DUP2_X1, "dup2_x1 may overflow the stack", OPERAND_STACK_OVERFLOW),
        omitCheckAtOpcode(IINC, "iinc may name any local", LOCAL_INDEX));
  }

  private static MutantJvm omitCheck(String name, Clause check) {
    return omitCheckIf(name, check, (bytes, rejection) -> true);
  }

  private static MutantJvm omitCheckAtOpcode(int opcode, String name, Clause check) {
    return omitCheckIf(name, check, (bytes, rejection) -> isAtOpcode(opcode, bytes, rejection));
  }

  private static MutantJvm omitCheckIf(
      String name, Clause check, BiPredicate<byte[], Rejection> condition) {
    return new MutantJvm(
        name,
        check,
        UnaryOperator.identity(),
        classes -> {
          Set<Boolean> matchResults = new HashSet<>();
          ClassTrees.findRejections(classes)
              .forEach((className, rejections) ->
                  rejections.forEach(rejection ->
                      matchResults.add(
                          rejection.clause().equals(check)
                              && condition.test(classes.get(className), rejection))));
          return matchResults.equals(Set.of(true));
        });
  }

  private static boolean isAtOpcode(int opcode, byte[] bytes, Rejection rejection) {
    return rejection.offset() != Rejection.NO_OFFSET
        && ClassFile.read(bytes).getMethods().stream()
            .filter(
                method -> (method.getName() + method.getDescriptor()).equals(rejection.method()))
            .anyMatch(method ->
                Byte.toUnsignedInt(method.getCode().copyCodeArray()[rejection.offset()]) == opcode);
  }
}
