package org.jvmtck.tck.engine;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.expect.Expectations;
import org.jvmtck.tck.expect.TargetExpectations;
import org.jvmtck.tck.jni.CaseLibrary;
import org.jvmtck.tck.process.CompiledTarget;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.target.Profile;
import org.jvmtck.tck.target.ReferenceTarget;
import org.jvmtck.tck.target.Target;

/**
 * A target with its profile and the expectations that apply to it.
 *
 * @param isEditionChosen whether the user set the edition, and not the probe
 * @param jitWarmup set if valid cases are also to be repeated until a JIT compiles them
 */
public record ProbedTarget(
    Target target,
    Profile profile,
    boolean isEditionChosen,
    TargetExpectations expectations,
    @Nullable JitWarmupOptions jitWarmup) {

  /**
   * Probes {@code target}.
   *
   * @param edition the edition whose rules apply; null for the one that the probe detects
   */
  public static ProbedTarget probe(
      Target target, @Nullable Edition edition, Expectations expectations) {
    Profile profile = target.probe().withEdition(edition);
    return new ProbedTarget(
        target, profile, edition != null, expectations.select(target.name(), profile), null);
  }

  public ProbedTarget withJitWarmup(@Nullable JitWarmupOptions options) {
    return new ProbedTarget(target, profile, isEditionChosen, expectations, options);
  }

  public String getName() {
    return target.name();
  }

  /** The VM's name and release, as far as it reports them. */
  public String describeVm() {
    return (profile.vm() + (profile.release() == 0 ? "" : " " + profile.release())).strip();
  }

  /** Why {@code tckCase} cannot run on this target, if it cannot. */
  public Optional<Reason> getSkipReason(Case tckCase) {
    if (!tckCase.editions().contains(profile.selectEdition(tckCase))) {
      return Optional.of(new Reason.OtherEdition(profile.edition().release()));
    }
    if (profile.editionMatch() == Profile.EditionMatch.BETWEEN_EDITIONS) {
      Edition next = Edition.firstDefining(profile.edition().highestVersion() + 1);
      if (!tckCase.editions().contains(next)) {
        return Optional.of(new Reason.OtherEdition(next.release()));
      }
    }
    if (tckCase.requires().contains(Capability.JNI)) {
      Optional<String> problem = findNativeCodeProblem(tckCase);
      if (problem.isPresent()) {
        return Optional.of(new Reason.NoNativeCode(problem.get()));
      }
    }
    if (profile.capabilities().containsAll(tckCase.requires())) {
      return Optional.empty();
    }
    List<String> missing =
        tckCase.requires().stream()
            .filter(capability -> !profile.capabilities().contains(capability))
            .sorted()
            .map(Capability::toString)
            .toList();
    // It is no gap if the target's Java SE release does not have the capability.
    return Optional.of(
        Collections.disjoint(missing, profile.listInapplicableNames())
            ? new Reason.MissingCapabilities(missing)
            : new Reason.OtherEdition(profile.edition().release()));
  }

  private Optional<String> findNativeCodeProblem(Case tckCase) {
    if (target instanceof ReferenceTarget) {
      return ReferenceTarget.findNativeCodeProblem(tckCase.trial());
    }
    return CompiledTarget.unwrap(target) instanceof ReferenceTarget
        ? Optional.of("the reference VM runs no native code for a compiler's output")
        : CaseLibrary.findProblem();
  }
}
