package org.jvmtck.tck.cases.instructions;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.RunTimeAreaClauses.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.function.Consumer;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;

/** A frame reads the constant pool of the class that declares its method (2.6.3). */
final class CurrentPoolCases extends CaseProvider {
  @Override
  protected void addCases() {
    Consumer<Code> callOnTest =
        code ->
            code.construct(TEST)
                .invoke(INVOKEVIRTUAL, TEST, "speak", "()V")
                .print("in Test")
                .op(RETURN);
    Consumer<Code> speak = code -> code.print("in Other").op(RETURN);
    Outcome both = prints("in Other", "in Test");
    add(
        tckCase(FRAME_USES_OWN_POOL, "an inherited method")
            .valid(
                program(
                    buildNamePrintingClass(classFile(TEST))
                        .extending("Other")
                        .constructor()
                        .entryPoint(callOnTest),
                    buildNamePrintingClass(classFile("Other"))
                        .constructor()
                        .method(ACC_PUBLIC, "speak", "()V", speak)),
                both));
    add(
        tckCase(FRAME_USES_OWN_POOL, "a default method")
            .valid(
                program(
                    buildNamePrintingClass(classFile(TEST))
                        .implementing("Other")
                        .constructor()
                        .entryPoint(callOnTest),
                    buildNamePrintingClass(interfaceFile("Other"))
                        .method(ACC_PUBLIC, "speak", "()V", speak)),
                both));
    add(
        tckCase(FRAME_USES_OWN_POOL, "an inherited static method")
            .valid(
                program(
                    buildNamePrintingClass(classFile(TEST))
                        .extending("Other")
                        .entryPoint(code ->
                            code.then(callTestMethod("speak", "()V")).print("in Test").op(RETURN)),
                    buildNamePrintingClass(classFile("Other"))
                        .method(ACC_STATIC, "speak", "()V", speak)),
                both));
    add(
        tckCase(FRAME_USES_OWN_POOL, "a handler of what another class threw")
            .valid(
                program(
                    buildNamePrintingClass(classFile(TEST))
                        .entryPoint(code ->
                            code.then(
                                    printCompletedOrCaught(
                                        RuntimeException.class,
                                        body -> body.invoke(INVOKESTATIC, "Other", "speak", "()V")))
                                .print("in Test")
                                .op(RETURN)),
                    buildNamePrintingClass(classFile("Other"))
                        .method(
                            ACC_STATIC,
                            "speak",
                            "()V",
                            code ->
                                code.print("in Other")
                                    .construct("java/lang/RuntimeException")
                                    .op(ATHROW))),
                prints("in Other", formatCaught(RuntimeException.class), "in Test")));
  }

  /** Each class has its own name as a string at one and the same index of its pool. */
  private static ClassBuilder buildNamePrintingClass(ClassBuilder builder) {
    return builder.asm(pool -> {
      int filler = 0;
      while (pool.newConst(filler) < 20) {
        filler++;
      }
      pool.newConst("in " + builder.name());
    });
  }
}
