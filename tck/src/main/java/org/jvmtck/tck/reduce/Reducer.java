package org.jvmtck.tck.reduce;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jvmtck.generators.GeneratedCaseId;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.choices.Choices;
import org.jvmtck.generators.choices.Sample;
import org.jvmtck.generators.repertoire.Repertoire;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Opcode;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.run.Examiner;
import org.jvmtck.tck.run.Oracle;
import org.jvmtck.tck.target.ReferenceTarget;
import org.jvmtck.tck.text.KitException;

/** Makes the failures of one target small. One thread at a time uses it. */
public final class Reducer {
  private final ReferenceTarget reference;
  private final Oracle oracle;
  private final Examiner examiner;
  private final BooleanSupplier outOfTime;

  public Reducer(
      ReferenceTarget reference, Oracle oracle, Examiner examiner, BooleanSupplier outOfTime) {
    this.reference = reference;
    this.oracle = oracle;
    this.examiner = examiner;
    this.outOfTime = outOfTime;
  }

  /** The program that went wrong, which may be the twin, with its choices if it is generated. */
  public Finding failingPart(Finding found) {
    Case whole = found.tckCase();
    // A case may have been edited since, or been made by another release of the kit.
    Optional<Sample<Case>> sample =
        GeneratedCaseId.parse(whole.id())
            .map(GeneratedCaseId::drawSample)
            .filter(
                remade -> ReductionLoop.digest(remade.value()).equals(ReductionLoop.digest(whole)));
    Finding own = new Finding(whole, found.result(), sample.orElse(null));
    if (whole.twin() == null) {
      return own;
    }
    // Where the twin goes wrong too, the cause is not the fault whose clause the case cites.
    Case twin = twinOf(whole);
    boolean twinFailed = found.result().note().startsWith(Examiner.TWIN);
    Result result =
        twinFailed
            ? found.result().of(twin).with(found.result().status(), "")
            : examiner.glance(twin);
    return twinFailed || result.status().isFailure()
        ? new Finding(
            twin, result, sample.map(faulty -> faulty.mapEagerly(Reducer::twinOf)).orElse(null))
        : own;
  }

  private static Case twinOf(Case faulty) {
    return new Case(
        faulty.id(),
        Case.Kind.VALID,
        List.of(),
        requireNonNull(faulty.twin()),
        null,
        faulty.editions(),
        faulty.version(),
        faulty.requires(),
        null);
  }

  /**
   * Refuses a case that the reference cannot vouch for, since it is the judge of each smaller one.
   */
  public void requireReferencePasses(Case tckCase) {
    if (!oracle.sessionFor(tckCase).run(tckCase.trial()).passes(tckCase.trial())) {
      throw new KitException(
          "the reference VM does not give a permitted output for "
              + tckCase.id()
              + " either, so it cannot judge a smaller case; see what it gives with: run --vm reference");
    }
  }

  /** The finding, if its case also goes wrong alone. */
  public Optional<Finding> confirm(Finding found) {
    Result result = examiner.examine(found.tckCase());
    return Optional.of(new Finding(found.tckCase(), result, found.sample()))
        .filter(_ -> result.status().isFailure());
  }

  /** The program that the same choices build without some instructions, if it still goes wrong. */
  public Optional<Finding> without(Set<Integer> opcodes, Finding found) {
    GeneratedCaseId recipe = GeneratedCaseId.parse(found.tckCase().id()).orElseThrow();
    Repertoire rest = recipe.repertoire();
    for (int opcode : opcodes) {
      rest = rest.without(Opcode.mnemonic(opcode));
    }
    Function<Choices, Case> generator = recipe.createGenerator(rest);
    Sample<Case> sample =
        requireNonNull(found.sample())
            .replay(
                recipe.kind() == Case.Kind.VALID ? generator : generator.andThen(Reducer::twinOf));
    return oracle
        .answer(sample.value())
        .map(answered -> new Finding(answered, examiner.glance(answered), sample))
        .filter(other -> other.result().status().isFailure());
  }

  /**
   * The smallest case that was found to fail in the same way, confirmed alone. A generated case
   * shrinks by its choices, and any other by edits to its class files.
   */
  public Finding shrink(Finding whole) {
    ReductionLoop search = new ReductionLoop(examiner, whole, outOfTime);
    Finding small =
        whole.sample() != null
            ? search.descend(this::simplerChoices)
            : search.descend(new CaseEdits(reference, whole.tckCase())::smaller);
    return confirm(small).orElse(whole);
  }

  private Stream<Supplier<Optional<ReductionLoop.Step>>> simplerChoices(Finding from) {
    return requireNonNull(from.sample())
        .streamShrinkCandidates()
        .map(candidate ->
            () ->
                candidate
                    .get()
                    .map(sample -> new ReductionLoop.Step(sample.value(), sample, oracle::answer)));
  }

  public FailureSignature signature(Finding found) {
    Case tckCase = found.tckCase();
    if (!tckCase.clauses().isEmpty()) {
      // Unverified code may print anything, crash or hang: the fault is that it ran at all.
      return new FailureSignature(
          tckCase.kind() == Case.Kind.INVALID ? Status.FAILED : found.result().status(),
          Set.of(tckCase.clauses().get(0)),
          Set.of());
    }
    ClauseAttribution blame = new ClauseAttribution(reference, tckCase);
    Set<Clause> clauses = new HashSet<>(blame.raised());
    clauses.addAll(found.sample() == null ? List.of() : found.sample().getUnusualClauses());
    return new FailureSignature(found.result().status(), clauses, blame.tellingOpcodes());
  }

  /** The finding with the clauses that it exercises, unless it has its own. It may now be known. */
  public Finding cite(Finding found) {
    if (!found.tckCase().clauses().isEmpty()) {
      return found;
    }
    Case cited =
        found
            .tckCase()
            .withClauses(
                new ClauseAttribution(reference, found.tckCase())
                    .clauses(found, new ExecutionBudget(examiner, outOfTime)));
    return new Finding(
        cited,
        examiner.candidate().knownFaults().applyTo(cited, found.result().of(cited)),
        found.sample());
  }
}
