package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CLASS_LOADERS;
import static org.jvmtck.generators.cases.Capability.METHOD_HANDLES;
import static org.jvmtck.generators.cases.Capability.REFLECTION;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.*;
import static org.jvmtck.spec.clauses.ConstantLoadClauses.*;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.*;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.tck.cases.linking.HandleResolutionCases.HIDDEN;
import static org.jvmtck.tck.cases.linking.HandleResolutionCases.NOT_FOUND;
import static org.jvmtck.tck.cases.linking.HandleResolutionCases.REJECTED;
import static org.jvmtck.tck.cases.linking.HandleResolutionCases.buildResolvingClass;
import static org.jvmtck.tck.cases.linking.HandleResolutionCases.getOutcomeOfBoth;
import static org.jvmtck.tck.cases.linking.Handles.*;
import static org.jvmtck.tck.cases.linking.UserLoader.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;

/** What method types resolve to, and when they do not (5.4.3.5). */
final class MethodTypeCases extends CaseProvider {
  MethodTypeCases() {
    super(METHOD_HANDLES);
  }

  @Override
  protected void addCases() {
    for (String descriptor :
        List.of(
            "()V",
            "(ZBCSIJFD)Z",
            "([[I[Ljava/lang/String;)[J",
            "(LTest;)LTest;",
            "(" + "J".repeat(127) + "I)D")) {
      String name = descriptor.length() > 40 ? "255 slots" : descriptor;
      add(
          tckCase(METHOD_TYPE_RESULT, "the method type " + name).citing(LDC_METHOD_TYPE),
          prints(descriptor),
          buildTestClass(pushConstant(Type.getMethodType(descriptor)).andThen(printDescriptor())));
    }
    add(
        LDC_W_CONSTANT,
        "a method type",
        prints("(I)V"),
        buildTestClass(code ->
            code.indexed(LDC_W, pool -> pool.newMethodType("(I)V"))
                .then(printDescriptor())
                .maxs(3, 0)));
    Handle run = createStaticHandle(TEST, "run", "()V");
    add(
        LDC_W_CONSTANT,
        "a method handle",
        prints("()V"),
        buildTestClass(code ->
            code.indexed(LDC_W, pool -> pool.newConst(run)).then(printHandleType()).maxs(3, 0)));
    add(
        tckCase(RESOLUTION_SAME_RESULT, "of a method handle").citing(LDC_METHOD_HANDLE),
        prints("same"),
        buildTestClass(concatSteps(pushConstant(run), pushConstant(run), printSameOrDifferent())));
    for (String shape : List.of("(%s)V", "(IJ[[%s)V", "()%s")) {
      String location =
          shape.contains("[")
              ? "an array parameter"
              : shape.startsWith("()") ? "the result" : "a parameter";
      add(
          USER_LOADER_NOT_FOUND,
          "a missing class as " + location + " of a method type",
          getOutcomeOfBoth(NOT_FOUND),
          buildResolvingClass(Type.getMethodType(shape.replace("%s", "LMissing;"))));
      add(
          ACCESS_PACKAGE_CLASS,
          "an inaccessible class as " + location + " of a method type",
          getOutcomeOfBoth(REJECTED),
          HIDDEN,
          buildResolvingClass(Type.getMethodType(shape.replace("%s", "Lp/Hidden;"))));
    }
    add(
        METHOD_TYPE_CLASSES,
        "the classes of a method type are not initialized",
        getOutcomeOfBoth(prints(DONE)),
        withPrintingInitializer(classFile("C")),
        buildResolvingClass(Type.getMethodType("(LC;)LC;")));
    record Row(String descriptor, Class<? extends Throwable> error) {}
    for (Row row :
        List.of(
            new Row("(LMissing;Lp/Hidden;)V", NoClassDefFoundError.class),
            new Row("(Lp/Hidden;LMissing;)V", IllegalAccessError.class),
            new Row("(Lp/Hidden;)LMissing;", IllegalAccessError.class),
            new Row("(LMissing;)Lp/Hidden;", NoClassDefFoundError.class))) {
      add(
          METHOD_TYPE_ORDER,
          "the first error in " + row.descriptor,
          prints(formatCaught(row.error)),
          HIDDEN,
          buildTestClass(
              printIfCaught(
                  row.error,
                  pushConstant(Type.getMethodType(row.descriptor)).andThen(popValue()))));
    }
    Function<String, Consumer<Code>> load =
        descriptor ->
            runAndPrintDone(pushConstant(Type.getMethodType(descriptor)).andThen(popValue()));
    Consumer<Code> first = printIfCaught(NoClassDefFoundError.class, load.apply("(LLate;)V"));
    String failed = formatCaught(NoClassDefFoundError.class);
    add(
        tckCase(RESOLUTION_FAILURE_REMEMBERED, "a method type whose class turns up later")
            .requires(CLASS_LOADERS, REFLECTION),
        prints(failed, failed, DONE),
        buildProgramWithLoaders(
            concatSteps(
                FIRST.runScript(buildScriptClass("User", first)),
                FIRST.provideClass(classFile("Late")),
                FIRST.rerunScript("User"),
                FIRST.runScript(buildScriptClass("Other", load.apply("(LLate;)V"))))));
  }
}
