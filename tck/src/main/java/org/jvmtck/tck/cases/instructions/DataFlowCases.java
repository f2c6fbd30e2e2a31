package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.RunTimeAreaClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * A value on the operand stack is a copy, whatever becomes of the local that it came from. A VM
 * that turns stack code into register code must notice each of these shapes, which javac seldom
 * emits. In each, locals 0 and 2 start with samples 0 and 1.
 */
final class DataFlowCases extends CaseProvider {
  private final ValueType type;

  DataFlowCases(ValueType type) {
    this.type = type;
  }

  @Override
  protected void addCases() {
    addStraightLineCases();
    addBranchingCases();
  }

  private Consumer<Code> loadLocal(int local) {
    return code -> code.local(type.getLoadOpcode(), local);
  }

  private Consumer<Code> storeLocal(int local) {
    return code -> code.local(type.getStoreOpcode(), local);
  }

  private Consumer<Code> pushSample(int number) {
    return code -> code.ldc(type.getSample(number));
  }

  private void emitDup(Code code) {
    code.op(type.size == 1 ? DUP : DUP2);
  }

  private void emitPop(Code code) {
    code.op(type.size == 1 ? POP : POP2);
  }

  private void emitSwap(Code code) {
    code.op(type.size == 1 ? new int[] {SWAP} : new int[] {DUP2_X2, POP2});
  }

  private Consumer<Code> callIdentity() {
    return callTestMethod("identity", "(" + type.descriptor + ")" + type.descriptor);
  }

  /**
   * The code leaves one value. It and the two locals are then printed, and must be these samples.
   */
  private Case buildStackResultCase(
      String name, Consumer<Code> body, int onStack, int first, int second) {
    Consumer<Code> whole =
        code ->
            code.then(pushSample(0))
                .then(storeLocal(0))
                .then(pushSample(1))
                .then(storeLocal(2))
                .then(body)
                .then(type::printValue)
                .then(loadLocal(0))
                .then(type::printValue)
                .then(loadLocal(2))
                .then(type::printValue);
    return tckCase(OPERAND_STACK_ORDER, type + " " + name)
        .valid(
            program(
                buildTestClass(whole)
                    .method(
                        ACC_STATIC,
                        "identity",
                        "(" + type.descriptor + ")" + type.descriptor,
                        code -> code.then(loadLocal(0)).op(type.getReturnOpcode()))),
            prints(type.getSample(onStack), type.getSample(first), type.getSample(second)));
  }

  private void addStraightLineCases() {
    ComponentType component = ComponentType.valueOf(type.name());
    add(
        buildStackResultCase(
            "outlives a store to its local",
            code -> code.then(loadLocal(0)).then(pushSample(2)).then(storeLocal(0)),
            0,
            2,
            1));
    add(
        buildStackResultCase(
            "outlives a result stored to its local",
            code ->
                code.then(loadLocal(0)).then(loadLocal(2)).then(callIdentity()).then(storeLocal(0)),
            0,
            1,
            1));
    add(
        buildStackResultCase(
            "outlives a store of another type",
            code ->
                code.then(loadLocal(0))
                    .push(9)
                    .local(ISTORE, type.size - 1)
                    .then(pushSample(2))
                    .then(storeLocal(0)),
            0,
            2,
            1));
    add(
        buildStackResultCase(
            "swaps two locals",
            code ->
                code.then(loadLocal(0))
                    .then(loadLocal(0))
                    .then(loadLocal(2))
                    .then(storeLocal(0))
                    .then(storeLocal(2)),
            0,
            1,
            0));
    add(
        buildStackResultCase(
            "is stored where it came from",
            code -> code.then(loadLocal(0)).then(storeLocal(0)).then(loadLocal(2)),
            1,
            0,
            1));
    add(
        buildStackResultCase(
            "is copied and then changed",
            code ->
                code.then(loadLocal(0))
                    .then(storeLocal(2))
                    .then(pushSample(2))
                    .then(storeLocal(0))
                    .then(loadLocal(2)),
            0,
            2,
            0));
    add(
        buildStackResultCase(
            "is stored twice after a dup",
            code ->
                code.then(pushSample(2))
                    .then(this::emitDup)
                    .then(this::emitDup)
                    .then(storeLocal(0))
                    .then(storeLocal(2)),
            2,
            2,
            2));
    add(
        buildStackResultCase(
            "is loaded and duplicated",
            code -> code.then(loadLocal(0)).then(this::emitDup).then(storeLocal(2)),
            0,
            0,
            0));
    add(
        buildStackResultCase(
            "is stored after a swap",
            code ->
                code.then(loadLocal(2))
                    .then(pushSample(2))
                    .then(this::emitSwap)
                    .then(storeLocal(0)),
            2,
            1,
            1));
    add(
        buildStackResultCase(
            "is stored after a pop",
            code ->
                code.then(loadLocal(0))
                    .then(pushSample(2))
                    .then(loadLocal(2))
                    .then(this::emitPop)
                    .then(storeLocal(0)),
            0,
            2,
            1));
    add(
        buildStackResultCase(
            "lies under a call",
            code ->
                code.then(loadLocal(0)).then(loadLocal(2)).then(callIdentity()).then(this::emitPop),
            0,
            0,
            1));
    add(
        buildStackResultCase(
            "passes through an array named by locals",
            code ->
                code.push(2)
                    .then(component::emitNewArray)
                    .local(ASTORE, 4)
                    .push(1)
                    .local(ISTORE, 5)
                    .local(ALOAD, 4)
                    .local(ILOAD, 5)
                    .then(loadLocal(2))
                    .op(component.getStoreOpcode())
                    .then(loadLocal(0))
                    .local(ALOAD, 4)
                    .local(ILOAD, 5)
                    .op(component.load)
                    .then(storeLocal(0)),
            0,
            1,
            1));
    add(
        buildStackResultCase(
            "passes through a matrix whose sizes are in locals",
            code -> {
              code.push(2).local(ISTORE, 4).push(3).local(ISTORE, 5).op(ICONST_0, ICONST_0, POP2);
              code.local(ILOAD, 4).local(ILOAD, 5).multianewarray("[[" + type.descriptor, 2);
              code.op(ICONST_1, AALOAD, DUP, ICONST_2)
                  .then(loadLocal(2))
                  .op(component.getStoreOpcode());
              code.op(ICONST_2, component.load);
            },
            1,
            0,
            1));
    add(
        buildStackResultCase(
            "is not stored by a load that fails",
            code ->
                code.label("try")
                    .push(0)
                    .then(component::emitNewArray)
                    .push(0)
                    .op(component.load)
                    .then(storeLocal(0))
                    .op(RETURN)
                    .label("catch")
                    .op(POP)
                    .then(loadLocal(2))
                    .handler("try", "catch", "catch", null),
            1,
            0,
            1));
  }

  /** The condition comes from a call, so that it cannot be folded away. */
  private static Consumer<Code> branchIf(boolean taken, String target) {
    return code ->
        code.push(taken ? 1f : 0f)
            .invoke(INVOKESTATIC, "java/lang/Float", "floatToRawIntBits", "(F)I")
            .jump(IFNE, target);
  }

  private void addBranchingCases() {
    Stream<Case> bothWays =
        Stream.of(true, false)
            .flatMap(taken -> {
              String way = taken ? " if the branch is taken" : " if the branch is not taken";
              Consumer<Code> branch = branchIf(taken, "other");
              return Stream.of(
                  buildStackResultCase(
                      "comes from either of two locals" + way,
                      code ->
                          code.then(branch)
                              .then(loadLocal(0))
                              .jump(GOTO, "join")
                              .label("other")
                              .then(loadLocal(2))
                              .label("join")
                              .then(callIdentity()),
                      taken ? 1 : 0,
                      0,
                      1),
                  buildStackResultCase(
                      "is stored after a join" + way,
                      code ->
                          code.then(loadLocal(2))
                              .then(branch)
                              .then(pushSample(2))
                              .jump(GOTO, "join")
                              .label("other")
                              .then(pushSample(3))
                              .label("join")
                              .then(storeLocal(0)),
                      1,
                      taken ? 3 : 2,
                      1),
                  buildStackResultCase(
                      "is used on both paths" + way,
                      code ->
                          code.then(loadLocal(2))
                              .then(loadLocal(0))
                              .then(branch)
                              .then(storeLocal(2))
                              .jump(GOTO, "join")
                              .label("other")
                              .then(callIdentity())
                              .then(storeLocal(2))
                              .label("join"),
                      1,
                      0,
                      0),
                  buildStackResultCase(
                      "lies under a condition from a local" + way,
                      code -> {
                        code.push(taken ? 1 : 0)
                            .local(ISTORE, 4)
                            .then(pushSample(2))
                            .then(this::emitPop);
                        code.then(loadLocal(0)).local(ILOAD, 4).jump(IFNE, "other");
                        code.then(storeLocal(2))
                            .jump(GOTO, "join")
                            .label("other")
                            .then(storeLocal(2));
                        code.label("join").then(pushSample(3));
                      },
                      3,
                      0,
                      0),
                  buildStackResultCase(
                      "outlives a store on one path" + way,
                      code ->
                          code.then(loadLocal(0))
                              .then(branch)
                              .then(pushSample(2))
                              .then(storeLocal(0))
                              .label("other"),
                      0,
                      taken ? 0 : 2,
                      1));
            });
    addAll(bothWays);
    add(
        buildStackResultCase(
            "lies under a switch",
            code ->
                code.then(loadLocal(0))
                    .push(1)
                    .tableswitch(1, "default", "one")
                    .label("default")
                    .then(this::emitPop)
                    .then(pushSample(3))
                    .label("one"),
            0,
            0,
            1));
    add(
        buildStackResultCase(
            "is carried around a loop",
            code ->
                code.then(pushSample(2))
                    .then(
                        loopWithCounter(
                            4,
                            2,
                            each ->
                                each.then(loadLocal(0))
                                    .then(loadLocal(2))
                                    .then(storeLocal(0))
                                    .then(this::emitSwap)
                                    .then(storeLocal(2)))),
            1,
            2,
            0));
  }
}
