package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CLASS_LOADERS;
import static org.jvmtck.generators.cases.Capability.MODULES;
import static org.jvmtck.generators.cases.Capability.REFLECTION;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.AccessAndSelectionClauses.*;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.tck.cases.linking.Declaration.*;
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
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.tck.cases.support.CaseProvider;

/** The reads and exports that access between run-time modules needs (5.4.4). */
final class ModuleCases extends CaseProvider {
  static final int VERSION = 53;
  static final String TARGET = "lib/Target";
  private static final String USER = "app/User";
  private static final Outcome REJECTED = fails(IllegalAccessError.class);
  static final NamedModule LIB = new NamedModule("lib", FIRST, 4);
  private static final NamedModule APP = new NamedModule("app", FIRST, 5);
  private static final NamedModule OTHER = new NamedModule("other", FIRST, 6);

  /** To whom the module of the target exports its package. */
  private enum Export {
    NONE,
    ALL,
    THE_USER,
    ANOTHER_MODULE
  }

  ModuleCases() {
    super(CLASS_LOADERS, REFLECTION, MODULES);
  }

  @Override
  protected void addCases() {
    for (Export export : Export.values()) {
      for (boolean reads : List.of(true, false)) {
        addNamedModuleCases(export, reads, FIRST);
        addNamedModuleCases(export, reads, SECOND);
      }
      addUnnamedModuleCases(export);
    }
    addAccessKindCases();
    addUnnamedTargetCases();
    addImplicitEdgeCases();
    addChangeCases();
  }

  static Program buildModuleProgram(Consumer<Code> steps) {
    return buildProgramWithLoaders(VERSION, steps, NamedModule.FINDER);
  }

  static ClassBuilder buildTargetClass() {
    return classFile(TARGET).constructor();
  }

  private static ClassBuilder buildUserClass() {
    return buildScriptClass(USER, runAndPrintDone(createAndDiscard(TARGET)));
  }

  private static Consumer<Code> exportPackage(Export export, Consumer<Code> usersModule) {
    return switch (export) {
      case NONE, ALL -> LIB.defineModule(export == Export.ALL);
      case THE_USER -> LIB.defineModule(false).andThen(LIB.addExports(usersModule));
      case ANOTHER_MODULE ->
          concatSteps(
              LIB.defineModule(false),
              OTHER.defineModule(false),
              LIB.addExports(OTHER.pushModule()));
    };
  }

  private void addNamedModuleCases(Export export, boolean reads, UserLoader usersLoader) {
    boolean exported = export == Export.ALL || export == Export.THE_USER;
    if (!exported && !reads) {
      return;
    }
    NamedModule app = new NamedModule("app", usersLoader, 5);
    add(
        tckCase(
            reads ? ACCESS_MODULE_EXPORTS : ACCESS_MODULE_READS,
            (reads ? "read" : "unread")
                + " module exports to "
                + export
                + (usersLoader.equals(FIRST) ? "" : " under another loader")),
        exported && reads ? prints(DONE) : REJECTED,
        buildModuleProgram(
            concatSteps(
                app.defineModule(true),
                exportPackage(export, app.pushModule()),
                reads ? app.addReads(LIB.pushModule()) : doNothing(),
                SECOND.delegateClass(TARGET, FIRST),
                FIRST.provideClass(buildTargetClass()),
                usersLoader.runScript(buildUserClass()))));
  }

  private void addUnnamedModuleCases(Export export) {
    boolean exported = export == Export.ALL || export == Export.THE_USER;
    add(
        tckCase(
            exported ? MODULE_UNNAMED_READS : ACCESS_MODULE_EXPORTS,
            "an unnamed module uses one that exports to " + export),
        exported ? prints(DONE) : REJECTED,
        buildModuleProgram(
            concatSteps(
                exportPackage(export, NamedModule.pushUnnamedModule(FIRST)),
                FIRST.provideClass(buildTargetClass()),
                FIRST.runScript(buildUserClass()))));
  }

  private void addAccessKindCases() {
    for (ClassUse use : ClassUse.PASSIVE) {
      addUnexportedPackageCases(use.label(), buildTargetClass(), use.useClass(TARGET));
    }
    for (MemberAccess use : ALL_USES) {
      addUnexportedPackageCases(
          use.label(),
          use.declareMember(use.buildOwnerClass(TARGET), ACC_PUBLIC),
          use.accessMember(TARGET, pushNull()));
    }
    for (boolean isInterface : List.of(false, true)) {
      ClassBuilder sub =
          isInterface ? classFile(USER).implementing(TARGET) : classFile(USER).extending(TARGET);
      Function<Boolean, Program> deriving =
          exported ->
              buildModuleProgram(
                  concatSteps(
                      LIB.defineModule(exported),
                      FIRST.provideClass(isInterface ? interfaceFile(TARGET) : buildTargetClass()),
                      FIRST.defineClass(sub),
                      printText(DONE)));
      addInvalid(
          tckCase(
              ACCESS_MODULE_EXPORTS,
              "a concealed " + (isInterface ? "superinterface" : "superclass")),
          REJECTED,
          deriving.apply(false),
          deriving.apply(true));
    }
    add(
        tckCase(ACCESS_PUBLIC_MEMBER, "a member inherited from a concealed class"),
        prints(DONE),
        buildModuleProgram(
            concatSteps(
                OTHER.defineModule(true),
                exportPackage(Export.THE_USER, OTHER.pushModule()),
                OTHER.addReads(LIB.pushModule()),
                FIRST.provideClass(
                    withStaticMethod(buildTargetClass(), "m", printText(DONE)),
                    classFile("other/Shown").extending(TARGET)),
                FIRST.runScript(buildScriptClass(USER, callStatic("other/Shown", "m"))))));
    add(
        tckCase(ACCESS_PUBLIC_CLASS, "a concealed class within its module"),
        prints(DONE),
        buildModuleProgram(
            concatSteps(
                LIB.defineModule(false),
                FIRST.provideClass(
                    buildTargetClass(),
                    buildInitializerOnlyClass(
                        "lib/Inside", runAndPrintDone(createAndDiscard(TARGET)))),
                initializeTarget("lib.Inside"))));
  }

  /**
   * A class that is not exported cannot be instantiated from outside, but it can be initialized.
   */
  private static ClassBuilder buildInitializerOnlyClass(String name, Consumer<Code> steps) {
    return classFile(name).initializer(appendReturn(steps));
  }

  private static Consumer<Code> initializeTarget(String name) {
    return code -> code.push(name).push(1).then(FIRST.pushLoader()).then(callForName());
  }

  private void addUnexportedPackageCases(String label, ClassBuilder target, Consumer<Code> use) {
    add(
        tckCase(ACCESS_MODULE_EXPORTS, label + " of a concealed class"),
        REJECTED,
        buildModuleProgram(
            concatSteps(
                LIB.defineModule(false),
                FIRST.provideClass(target),
                FIRST.runScript(buildScriptClass(USER, runAndPrintDone(use))))));
  }

  private void addUnnamedTargetCases() {
    Consumer<Code> use =
        FIRST.provideClass(buildTargetClass()).andThen(FIRST.runScript(buildUserClass()));
    add(
        tckCase(ACCESS_MODULE_READS, "a named module does not read its loader's unnamed one"),
        REJECTED,
        buildModuleProgram(APP.defineModule(true).andThen(use)));
    add(
        tckCase(MODULE_UNNAMED_EXPORTS, "to a named module that reads it"),
        prints(DONE),
        buildModuleProgram(
            concatSteps(
                APP.defineModule(true), APP.addReads(NamedModule.pushUnnamedModule(FIRST)), use)));
    // The module gets a class first, since a JVM's library may refuse one that it has not met.
    Consumer<Code> elsewhere =
        SECOND.defineClass(classFile("Resident")).andThen(NamedModule.pushUnnamedModule(SECOND));
    add(
        tckCase(ACCESS_MODULE_READS, "reading one unnamed module is not reading all"),
        REJECTED,
        buildModuleProgram(concatSteps(APP.defineModule(true), APP.addReads(elsewhere), use)));
    add(
        tckCase(ACCESS_MODULE_EXPORTS, "exporting to one unnamed module is not exporting to all"),
        REJECTED,
        buildModuleProgram(exportPackage(Export.THE_USER, elsewhere).andThen(use)));
    add(
        tckCase(ACCESS_MODULE_READS, "being read is not reading"),
        REJECTED,
        buildModuleProgram(
            concatSteps(
                APP.defineModule(true),
                LIB.defineModule(true),
                LIB.addReads(APP.pushModule()),
                use)));
    add(
        tckCase(ACCESS_MODULE_READS, "reading is not transitive"),
        REJECTED,
        buildModuleProgram(
            concatSteps(
                APP.defineModule(true),
                LIB.defineModule(true),
                OTHER.defineModule(true),
                APP.addReads(OTHER.pushModule()),
                OTHER.addReads(LIB.pushModule()),
                use)));
    add(
        tckCase(ARRAY_CLASS_ACCESS, "a named module uses arrays of primitives"),
        prints(DONE),
        buildModuleProgram(
            APP.defineModule(true)
                .andThen(
                    FIRST.runScript(
                        buildScriptClass(
                            USER, runAndPrintDone(pushClass("[[I").andThen(popValue())))))));
  }

  /** The reads and exports that {@code ModuleLayer} gives a module, beyond those it declares. */
  private void addImplicitEdgeCases() {
    Consumer<Code> use =
        FIRST.provideClass(buildTargetClass()).andThen(FIRST.runScript(buildUserClass()));
    add(
        tckCase(ACCESS_MODULE_EXPORTS, "an open module exports every package"),
        prints(DONE),
        buildModuleProgram(LIB.defineOpen().andThen(use)));
    add(
        tckCase(ACCESS_MODULE_EXPORTS, "an automatic module exports every package"),
        prints(DONE),
        buildModuleProgram(LIB.defineAutomatic().andThen(use)));
    add(
        tckCase(ACCESS_MODULE_READS, "an automatic module reads every unnamed one"),
        prints(DONE),
        buildModuleProgram(
            concatSteps(
                APP.defineAutomatic(),
                SECOND.provideClass(buildTargetClass()),
                FIRST.delegateClass(TARGET, SECOND),
                FIRST.runScript(buildUserClass()))));
    add(
        tckCase(ACCESS_MODULE_READS, "an automatic module does not read one of another layer"),
        REJECTED,
        buildModuleProgram(concatSteps(APP.defineAutomatic(), LIB.defineModule(true), use)));
    Consumer<Code> logging = pushClass("java/util/logging/Level").andThen(popValue());
    add(
        tckCase(ACCESS_MODULE_READS, "reading java.base is not reading the whole platform"),
        REJECTED.or(fails(NoClassDefFoundError.class)), // The library need not have that module.
        buildModuleProgram(
            APP.defineModule(true)
                .andThen(FIRST.runScript(buildScriptClass(USER, runAndPrintDone(logging))))));
  }

  /** The class that was refused stays refused, and a fresh one gets in. */
  private void addChangeCases() {
    Consumer<Code> rejected = printIfCaught(IllegalAccessError.class, FIRST.rerunScript(USER));
    Consumer<Code> fresh =
        FIRST.runScript(buildScriptClass("app/Later", runAndPrintDone(createAndDiscard(TARGET))));
    Outcome outcome =
        prints(
            formatCaught(IllegalAccessError.class), DONE, formatCaught(IllegalAccessError.class));
    Consumer<Code> classes = FIRST.provideClass(buildTargetClass(), buildUserClass());
    add(
        tckCase(MODULE_DYNAMIC, "an export added after a refusal")
            .citing(RESOLUTION_FAILURE_REMEMBERED),
        outcome,
        buildModuleProgram(
            concatSteps(
                LIB.defineModule(false),
                classes,
                rejected,
                LIB.addExports(NamedModule.pushUnnamedModule(FIRST)),
                fresh,
                rejected)));
    add(
        tckCase(MODULE_DYNAMIC, "a read added after a refusal")
            .citing(RESOLUTION_FAILURE_REMEMBERED),
        outcome,
        buildModuleProgram(
            concatSteps(
                LIB.defineModule(true),
                APP.defineModule(true),
                classes,
                rejected,
                APP.addReads(LIB.pushModule()),
                fresh,
                rejected)));
  }
}
