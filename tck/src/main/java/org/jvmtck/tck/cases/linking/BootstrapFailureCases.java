package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.METHOD_HANDLES;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Edition.SE_11;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.*;
import static org.jvmtck.spec.clauses.InitializationClauses.*;
import static org.jvmtck.spec.clauses.InvocationClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.tck.cases.linking.Handles.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_SUPER;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;

/** Bootstrap methods that throw, or that cannot be reached, for call sites and constants alike. */
final class BootstrapFailureCases extends CaseProvider {
  private static final Outcome FAILED = fails(BootstrapMethodError.class);

  private final DynamicKind kind;

  BootstrapFailureCases(DynamicKind kind) {
    super(METHOD_HANDLES);
    this.kind = kind;
  }

  @Override
  protected void addCases() {
    addThrownExceptionCases();
    addUnresolvableCases();
  }

  private ClassBuilder buildThrowingBootstrapClass(Class<? extends Throwable> type) {
    return DynamicKind.buildCustomBootstrapClass(
        0, kind.getBootstrapDescriptor(""), printText("boot").andThen(throwNew(type)));
  }

  private void addThrownExceptionCases() {
    Clause remembered =
        kind.selectClause(RESOLUTION_CALL_SITE_FAILURE, RESOLUTION_CONSTANT_FAILURE);
    ClassBuilder twice =
        kind.buildUserClass(loopTwice(tryAndPrintError(kind.useWithoutArguments())));
    for (Class<? extends Throwable> type :
        List.of(IllegalStateException.class, IOException.class, Throwable.class)) {
      add(
          kind.beginCase(BOOTSTRAP_CAUSE, "whose bootstrap throws " + type.getSimpleName()),
          prints("boot", type.getName()),
          buildThrowingBootstrapClass(type),
          kind.buildUserClass(
              tryCatch(
                  BootstrapMethodError.class,
                  kind.useWithoutArguments(),
                  getCause().andThen(printClassOf()))));
    }
    add(
        kind.beginCase(BOOTSTRAP_EXCEPTION, "fails twice with one bootstrap").citing(remembered),
        prints("boot").then(FAILED).then(FAILED),
        buildThrowingBootstrapClass(IllegalStateException.class),
        twice);
    for (Class<? extends Throwable> type :
        List.of(NoSuchFieldError.class, InternalError.class, Error.class)) {
      Consumer<Code> showing =
          tryCatch(
              Throwable.class,
              kind.useWithoutArguments(),
              code ->
                  code.type(INSTANCEOF, Type.getInternalName(BootstrapMethodError.class))
                      .printValue("Z"));
      String name = "whose bootstrap throws " + type.getSimpleName();
      add(
          kind.beginCase(BOOTSTRAP_ERROR, name),
          prints("boot", false),
          buildThrowingBootstrapClass(type),
          kind.buildUserClass(showing));
      if (type != InternalError.class) {
        add(
            kind.beginCase(remembered, name + " is not tried again").since(SE_11),
            prints("boot", formatCaught(type), formatCaught(type)),
            buildThrowingBootstrapClass(type),
            kind.buildUserClass(loopTwice(printIfCaught(type, kind.useWithoutArguments()))));
      }
      if (kind == DynamicKind.CALL_SITE) {
        add(
            kind.beginCase(INVOKEDYNAMIC_WRAPS_ERRORS, name),
            prints("boot").then(FAILED),
            buildThrowingBootstrapClass(type),
            kind.buildUserClass(kind.useWithoutArguments()));
      }
    }
    add(
        kind.beginCase(BOOTSTRAP_ERROR, "keeps the class of a linkage error from its bootstrap"),
        prints("boot", IllegalAccessError.class),
        buildThrowingBootstrapClass(IllegalAccessError.class),
        kind.buildUserClass(kind.useWithoutArguments()));
    add(
        kind.beginCase(INITIALIZE_BOOTSTRAP_CLASS, "whose bootstrap class fails to initialize")
            .since(SE_11),
        prints(formatCaught(ExceptionInInitializerError.class)),
        kind.buildBootstrapClass("", printText("boot"))
            .initializer(throwNew(IllegalStateException.class)),
        kind.buildUserClass(
            printIfCaught(ExceptionInInitializerError.class, kind.useWithoutArguments())));
  }

  /** The handle is resolved first, then the type, then each argument. The bootstrap never runs. */
  private void addUnresolvableCases() {
    record Row(Clause clause, String name, Consumer<Code> use, Class<? extends Throwable> error) {}
    Handle valid = kind.getBootstrapHandle(OBJECT_DESCRIPTOR + OBJECT_DESCRIPTOR);
    Handle absent = createStaticHandle(DynamicKind.BOOT, "absent", valid.getDesc());
    Type missing = Type.getObjectType("Missing");
    Type hidden = Type.getObjectType("p/Hidden");
    Clause type = kind.selectClause(BOOTSTRAP_CALL_SITE_TYPE, BOOTSTRAP_CONSTANT_TYPE);
    for (Row row :
        List.of(
            new Row(
                BOOTSTRAP_HANDLE_RESOLVED,
                "a missing bootstrap class",
                kind.pushValue(
                    "n",
                    STRING_DESCRIPTOR,
                    createStaticHandle("Missing", "boot", valid.getDesc()),
                    1,
                    2),
                NoClassDefFoundError.class),
            new Row(
                BOOTSTRAP_HANDLE_RESOLVED,
                "a missing bootstrap method",
                kind.pushValue("n", STRING_DESCRIPTOR, absent, 1, 2),
                NoSuchMethodError.class),
            new Row(
                BOOTSTRAP_HANDLE_RESOLVED,
                "a missing bootstrap method and a missing type",
                kind.pushValue("n", "LMissing;", absent, 1, 2),
                NoSuchMethodError.class),
            new Row(
                type,
                "a missing type",
                kind.pushValue("n", "LMissing;", valid, 1, 2),
                NoClassDefFoundError.class),
            new Row(
                type,
                "an inaccessible type",
                kind.pushValue("n", "Lp/Hidden;", valid, 1, 2),
                IllegalAccessError.class),
            new Row(
                type,
                "a missing type and an inaccessible argument",
                kind.pushValue("n", "LMissing;", valid, hidden, 2),
                NoClassDefFoundError.class),
            new Row(
                BOOTSTRAP_SYMBOLIC_ARGUMENT,
                "a handle to a missing method as argument",
                kind.pushValue("n", STRING_DESCRIPTOR, valid, 1, absent),
                NoSuchMethodError.class),
            new Row(
                BOOTSTRAP_ARGUMENT_ORDER,
                "a missing and then an inaccessible argument",
                kind.pushValue("n", STRING_DESCRIPTOR, valid, missing, hidden),
                NoClassDefFoundError.class),
            new Row(
                BOOTSTRAP_ARGUMENT_ORDER,
                "an inaccessible and then a missing argument",
                kind.pushValue("n", STRING_DESCRIPTOR, valid, hidden, missing),
                IllegalAccessError.class))) {
      ClassBuilder boot =
          withPrintingInitializer(
              kind.buildBootstrapClass(OBJECT_DESCRIPTOR + OBJECT_DESCRIPTOR, printText("boot")));
      ClassBuilder hiddenClass = classFile("p/Hidden").access(ACC_SUPER);
      Consumer<Code> use = row.use.andThen(popValue());
      add(
          kind.beginCase(row.clause, "with " + row.name).since(SE_11),
          prints(formatCaught(row.error), formatCaught(row.error)),
          boot,
          hiddenClass,
          kind.buildUserClass(loopTwice(printIfCaught(row.error, use))));
      if (kind == DynamicKind.CALL_SITE && !row.name.contains(" and ")) {
        add(
            kind.beginCase(INVOKEDYNAMIC_WRAPS_ERRORS, "with " + row.name),
            FAILED,
            boot,
            hiddenClass,
            kind.buildUserClass(use));
      }
    }
  }
}
