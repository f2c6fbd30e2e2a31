package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.tck.cases.linking.UserLoader.buildProgramWithLoaders;

import java.util.function.Consumer;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** A family whose cases use the three {@link UserLoader}s. */
abstract class LoaderCaseProvider extends CaseProvider {
  LoaderCaseProvider(Capability... required) {
    super(required);
  }

  final void addWithLoaders(
      Clause clause, String name, Outcome outcome, Consumer<Code> steps, ClassBuilder... others) {
    add(tckCase(clause, name), outcome, buildProgramWithLoaders(steps, others));
  }
}
