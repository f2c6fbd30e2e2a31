package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.Capability.CORE_LIBRARY;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.MonitorClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.jvmtck.tck.cases.support.ThreadSnippets.*;
import static org.jvmtck.tck.cases.support.ThreadSnippets.printOwnership;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Who owns a monitor after each entry and exit, as one thread sees it. */
final class MonitorCases extends CaseProvider {
  private static final Class<IllegalMonitorStateException> NOT_OWNER =
      IllegalMonitorStateException.class;

  @Override
  protected void addCases() {
    addObject("an object", code -> code.construct(OBJECT));
    addObject("an empty array", code -> code.push(0).then(ComponentType.BYTE::emitNewArray));
    addObject(
        "an array of references", code -> code.push(2).then(ComponentType.REFERENCE::emitNewArray));
    addObject("a string", code -> code.push("a monitor of this case alone"));
    addObject("a class", Lock.CLASS::pushMonitorObject);
    IntStream.of(2, 9, 130, 300).forEach(entries -> add(buildReentryCase(entries)));
    for (String order : List.of("012", "021", "102", "120", "201", "210")) {
      add(buildExitOrderCase(order));
    }
    addMiscellaneousCases();
  }

  private void addObject(String name, Consumer<Code> push) {
    Consumer<Code> enter = code -> code.then(push).op(DUP, ASTORE_0, MONITORENTER);
    add(
        tckCase(MONITORENTER_ACQUIRES, name + " is popped")
            .valid(
                buildTestProgram(code ->
                    code.ldc(SENTINEL).then(enter).op(ALOAD_0, MONITOREXIT).printValue("I")),
                prints(SENTINEL)));
    add(
        beginThreadCase(MONITORENTER_ACQUIRES, name + " is owned until the exit")
            .citing(MONITOREXIT_RELEASES)
            .valid(
                buildTestProgram(code ->
                    code.then(enter)
                        .then(printOwnershipOf(0))
                        .op(ALOAD_0, MONITOREXIT)
                        .then(printOwnershipOf(0))),
                prints(OWNED, NOT_OWNED)));
    add(
        tckCase(MONITOREXIT_NOT_OWNER, name + " that was never entered")
            .valid(buildTestProgram(code -> code.then(push).op(MONITOREXIT)), fails(NOT_OWNER)));
    add(
        tckCase(MONITOREXIT_NOT_OWNER, name + " once too often")
            .valid(
                buildTestProgram(code ->
                    code.then(enter)
                        .op(ALOAD_0, MONITOREXIT)
                        .print("once")
                        .attempt(body -> body.op(ALOAD_0, MONITOREXIT))),
                prints("once", NOT_OWNER)));
  }

  private static Consumer<Code> printOwnershipOf(int local) {
    return code -> code.local(ALOAD, local).then(printOwnership());
  }

  /** The counts pass what a few bits of an object's header can hold. */
  private static Case buildReentryCase(int entries) {
    return beginThreadCase(MONITORENTER_REENTERS, entries + " entries need as many exits")
        .citing(MONITOREXIT_RELEASES)
        .valid(
            buildTestProgram(code ->
                code.construct(OBJECT)
                    .op(ASTORE_0)
                    .then(loopWithCounter(1, entries, each -> each.op(ALOAD_0, MONITORENTER)))
                    .then(loopWithCounter(1, entries - 1, each -> each.op(ALOAD_0, MONITOREXIT)))
                    .then(printOwnershipOf(0))
                    .op(ALOAD_0, MONITOREXIT)
                    .then(printOwnershipOf(0))),
            prints(OWNED, NOT_OWNED));
  }

  private static Case buildExitOrderCase(String order) {
    List<String> states = new ArrayList<>();
    for (int exits = 1; exits <= 3; exits++) {
      for (int monitor = 0; monitor < 3; monitor++) {
        states.add(order.indexOf('0' + monitor) < exits ? NOT_OWNED : OWNED);
      }
    }
    Consumer<Code> body =
        code -> {
          IntStream.range(0, 3)
              .forEach(
                  local -> code.construct(OBJECT).op(DUP).local(ASTORE, local).op(MONITORENTER));
          for (int monitor : order.chars().toArray()) {
            code.local(ALOAD, monitor - '0')
                .op(MONITOREXIT)
                .then(printOwnershipOf(0))
                .then(printOwnershipOf(1))
                .then(printOwnershipOf(2));
          }
        };
    return beginThreadCase(STRUCTURED_LOCKING_ALLOWS, "three monitors exited in the order " + order)
        .valid(buildTestProgram(body), prints(states.toArray()));
  }

  private void addMiscellaneousCases() {
    Consumer<Code> enterNew = code -> code.construct(OBJECT).op(DUP, ASTORE_0, MONITORENTER);
    add(
        tckCase(MONITORENTER_NULL, "null")
            .valid(
                buildTestProgram(code -> code.op(ACONST_NULL, MONITORENTER)),
                fails(NullPointerException.class)));
    add(
        tckCase(MONITOREXIT_NULL, "null")
            .valid(
                buildTestProgram(code -> code.op(ACONST_NULL, MONITOREXIT)),
                fails(NullPointerException.class)));
    add(
        tckCase(MONITOREXIT_NULL, "null while another monitor is held")
            .valid(
                buildTestProgram(code ->
                    code.then(enterNew)
                        .attempt(body -> body.op(ACONST_NULL, MONITOREXIT))
                        .op(ALOAD_0, MONITOREXIT)),
                fails(NullPointerException.class)));
    add(
        tckCase(MONITOREXIT_NOT_OWNER, "another object than the one entered")
            .valid(
                buildTestProgram(code ->
                    code.then(enterNew)
                        .attempt(body -> body.construct(OBJECT).op(MONITOREXIT))
                        .op(ALOAD_0, MONITOREXIT)
                        .print(COMPLETED)),
                prints(NOT_OWNER, COMPLETED)));
    add(
        tckCase(MONITORENTER_REENTERS, "each of two entries has its exit")
            .valid(
                buildTestProgram(code ->
                    code.then(enterNew)
                        .op(ALOAD_0, MONITORENTER, ALOAD_0, MONITOREXIT, ALOAD_0, MONITOREXIT)
                        .print("twice")
                        .then(
                            printCompletedOrCaught(
                                NOT_OWNER, body -> body.op(ALOAD_0, MONITOREXIT)))),
                prints("twice", formatCaught(NOT_OWNER))));
    add(
        tckCase(MONITOREXIT_RELEASES, "through another reference to the object")
            .valid(
                buildTestProgram(code ->
                    code.then(enterNew)
                        .push(1)
                        .type(ANEWARRAY, OBJECT)
                        .op(DUP, ICONST_0, ALOAD_0, AASTORE, ICONST_0, AALOAD, MONITOREXIT)
                        .print(COMPLETED)),
                prints(COMPLETED)));
    add(
        tckCase(MONITORENTER_ACQUIRES, "the hash code stays the same")
            .requires(CORE_LIBRARY)
            .valid(
                buildTestProgram(code ->
                    code.construct(OBJECT)
                        .op(ASTORE_0)
                        .then(MonitorCases::emitHashCode)
                        .op(DUP, ALOAD_0, MONITORENTER)
                        .then(MonitorCases::emitHashCode)
                        .op(ISUB)
                        .printValue("I")
                        .op(ALOAD_0, MONITOREXIT)
                        .then(MonitorCases::emitHashCode)
                        .op(ISUB)
                        .printValue("I")),
                prints(0, 0)));
    add(buildSubroutineExitCase());
    add(buildSynchronizedBlockCase(false));
    add(buildSynchronizedBlockCase(true));
  }

  private static void emitHashCode(Code code) {
    code.op(ALOAD_0).invoke(INVOKEVIRTUAL, OBJECT, "hashCode", "()I");
  }

  /** A block as compilers write it, with a try inside it and a throw inside or after it. */
  private static Case buildSynchronizedBlockCase(boolean throwsInside) {
    Consumer<Code> fail = callTestMethod("fail", "()V");
    Consumer<Code> block =
        code -> {
          code.op(ALOAD_0, MONITORENTER)
              .label("start")
              .then(printCompletedOrCaught(Error.class, fail));
          code.then(throwsInside ? fail : nothing -> {})
              .op(ALOAD_0, MONITOREXIT)
              .label("end")
              .jump(GOTO, "after");
          code.label("any").op(ALOAD_0, MONITOREXIT).label("released").op(ATHROW);
          code.label("after").then(fail).op(RETURN);
          code.handler("start", "end", "any", null).handler("any", "released", "any", null);
        };
    String descriptor = "(" + OBJECT_DESCRIPTOR + ")V";
    return tckCase(
            STRUCTURED_LOCKING_ALLOWS,
            "a block exits once with a throw " + (throwsInside ? "inside" : "after") + " it")
        .valid(
            program(
                buildTestClass(code ->
                        code.construct(OBJECT)
                            .op(DUP, ASTORE_0, MONITORENTER)
                            .then(
                                printCompletedOrCaught(
                                    Error.class,
                                    body ->
                                        body.op(ALOAD_0).then(callTestMethod("block", descriptor))))
                            .op(ALOAD_0, MONITOREXIT)
                            .print(COMPLETED))
                    .method(ACC_STATIC, "block", descriptor, block)
                    .method(
                        ACC_STATIC,
                        "fail",
                        "()V",
                        code -> code.construct("java/lang/Error").op(ATHROW))),
            prints(formatCaught(Error.class), formatCaught(Error.class), COMPLETED));
  }

  /** A block as early compilers wrote it. */
  private static Case buildSubroutineExitCase() {
    Consumer<Code> block =
        code -> {
          code.construct(OBJECT).op(DUP, ASTORE_0, MONITORENTER).jump(JSR, "finally");
          code.then(printCompletedOrCaught(NOT_OWNER, body -> body.op(ALOAD_0, MONITOREXIT)))
              .op(RETURN);
          code.label("finally").op(ASTORE_1, ALOAD_0, MONITOREXIT).print("exited").local(RET, 1);
        };
    return tckCase(STRUCTURED_LOCKING_ALLOWS, "a subroutine exits the monitor")
        .valid(
            program(classFile(TEST).version(49).entryPoint(block)),
            prints("exited", formatCaught(NOT_OWNER)));
  }
}
