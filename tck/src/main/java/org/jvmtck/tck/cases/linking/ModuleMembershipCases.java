package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.CLASS_LOADERS;
import static org.jvmtck.generators.cases.Capability.MODULES;
import static org.jvmtck.generators.cases.Capability.REFLECTION;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.LoadingClauses.*;
import static org.jvmtck.tck.cases.linking.ModuleCases.LIB;
import static org.jvmtck.tck.cases.linking.ModuleCases.TARGET;
import static org.jvmtck.tck.cases.linking.ModuleCases.VERSION;
import static org.jvmtck.tck.cases.linking.ModuleCases.buildModuleProgram;
import static org.jvmtck.tck.cases.linking.ModuleCases.buildTargetClass;
import static org.jvmtck.tck.cases.linking.UserLoader.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Which run-time module a class is in (5.3.6). */
final class ModuleMembershipCases extends CaseProvider {
  ModuleMembershipCases() {
    super(CLASS_LOADERS, REFLECTION, MODULES);
  }

  @Override
  protected void addCases() {
    Consumer<Code> moduleOf = NamedModule.pushModuleOfClass();
    for (String name : List.of(TARGET, "lib/sub/Target", "Target")) {
      boolean inside = name.equals(TARGET);
      add(
          tckCase(inside ? MODULE_MEMBERSHIP : MODULE_UNNAMED, "the module of " + name),
          prints("same"),
          buildModuleProgram(
              concatSteps(
                  LIB.defineModule(true),
                  FIRST.provideClass(classFile(name)),
                  FIRST.loadNamedClass(name),
                  moduleOf,
                  inside ? LIB.pushModule() : NamedModule.pushUnnamedModule(FIRST),
                  printSameOrDifferent())));
    }
    add(
        tckCase(MODULE_UNNAMED, "the package of a named module under another loader"),
        prints("same"),
        buildModuleProgram(
            concatSteps(
                LIB.defineModule(true),
                SECOND.provideClass(buildTargetClass()),
                SECOND.loadNamedClass(TARGET),
                moduleOf,
                NamedModule.pushUnnamedModule(SECOND),
                printSameOrDifferent())));
    add(
        tckCase(MODULE_JAVA_BASE, "the module of Object"),
        prints("java.base"),
        buildTestClass(
                concatSteps(
                    pushClass(OBJECT),
                    moduleOf,
                    code ->
                        code.invoke(
                                INVOKEVIRTUAL,
                                "java/lang/Module",
                                "getName",
                                "()" + STRING_DESCRIPTOR)
                            .printValue(STRING_DESCRIPTOR)))
            .version(VERSION));
  }
}
