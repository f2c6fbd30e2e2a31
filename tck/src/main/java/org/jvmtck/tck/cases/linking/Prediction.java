package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;

import java.util.ArrayList;
import java.util.List;
import org.jvmtck.generators.cases.CaseBuilder;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.spec.Clause;

/** What a model says a step prints, with the clauses that decide it. */
record Prediction(Outcome outcome, boolean isError, List<Clause> clauses) {

  static Prediction ofValue(Object value, List<Clause> clauses) {
    return new Prediction(prints(value), false, List.copyOf(clauses));
  }

  static Prediction ofError(Class<? extends Throwable> error, Clause clause) {
    return new Prediction(fails(error), true, List.of(clause));
  }

  /** This step, which is no error, and then another. */
  Prediction then(Prediction next) {
    List<Clause> both = new ArrayList<>(next.isError ? List.of() : clauses);
    both.addAll(next.clauses);
    return new Prediction(outcome.then(next.outcome), next.isError, both);
  }

  /** Starts a case that cites the clauses, the first of the section given before the others. */
  CaseBuilder beginCase(String section, String name) {
    Clause lead = clauses.get(0);
    for (Clause clause : clauses) {
      if (clause.isUnder(section)) {
        lead = clause;
        break;
      }
    }
    return tckCase(lead, name).citing(clauses.toArray(new Clause[0]));
  }
}
