package org.jvmtck.tck.result;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import java.util.Optional;

/** Why a result has its status, where the outputs do not show it. Code tests the type. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind", defaultImpl = Reason.None.class)
public sealed interface Reason {
  /** The outputs show it all. */
  @JsonTypeName("none")
  record None() implements Reason {}

  /** The note of a stored result that has no typed reason. */
  @JsonTypeName("note")
  record Note(String text) implements Reason {}

  /** The case does not hold for the edition of this Java SE release. */
  @JsonTypeName("other-edition")
  record OtherEdition(int release) implements Reason {}

  /** The case requires these capabilities, which the target lacks. */
  @JsonTypeName("missing-capabilities")
  record MissingCapabilities(List<String> names) implements Reason {
    public MissingCapabilities {
      names = List.copyOf(requireNonNullElse(names, List.of()));
    }
  }

  /** The case uses {@code prerequisite}, whose plainest case fails for {@code cause}. */
  @JsonTypeName("blocked")
  record Blocked(String prerequisite, Cause cause) implements Reason {}

  /** The kit cannot give the case its C library, for a {@code cause} that is not the target's. */
  @JsonTypeName("no-native-code")
  record NoNativeCode(String cause) implements Reason {
    public NoNativeCode {
      cause = requireNonNullElse(cause, "");
    }
  }

  /** The user excluded the case with {@code option}, such as {@code --without monitors}. */
  @JsonTypeName("excluded")
  record Excluded(String option) implements Reason {
    public Excluded {
      option = requireNonNullElse(option, "");
    }
  }

  /** The program ran without a failure, but the condition that it tests never arose. */
  @JsonTypeName("untested")
  record Untested(String cause) implements Reason {}

  /** The circuit breaker opened before the case ran. */
  @JsonTypeName("target-unresponsive")
  record TargetUnresponsive() implements Reason {}

  /** An invalid case printed what its twin prints. */
  @JsonTypeName("invalid-class-accepted")
  record InvalidClassAccepted() implements Reason {}

  /** The reference VM fails this stored case too. */
  @JsonTypeName("reference-fails-too")
  record ReferenceFailsToo() implements Reason {}

  /** The VM exited, or an exception left {@code main}, before the end of the program. */
  @JsonTypeName("exited-early")
  record ExitedEarly() implements Reason {}

  /** A target that cannot catch linkage errors exited at the expected one. */
  @JsonTypeName("exited-at-linkage-error")
  record ExitedAtLinkageError() implements Reason {}

  /** Such a target exited there, but with no sign that it rejected the class. */
  @JsonTypeName("unrecognized-exit")
  record UnrecognizedExit() implements Reason {}

  /** The compile step rejected an invalid case, which passes. */
  @JsonTypeName("rejected-by-compiler")
  record RejectedByCompiler() implements Reason {}

  /** The compile step failed on a valid program. One bug gives one {@code cause}. */
  @JsonTypeName("compiler-failed")
  record CompilerFailed(String cause) implements Reason {}

  /** The compile step turned valid classes into one that violates this clause. */
  @JsonTypeName("invalid-compiler-output")
  record InvalidCompilerOutput(String clause, String message) implements Reason {}

  /** A bytecode tool rewrote the classes of an invalid case, which may no longer be invalid. */
  @JsonTypeName("defect-rewritten")
  record DefectRewritten() implements Reason {}

  /** The program's output was right and its exit status was not. */
  @JsonTypeName("wrong-exit-status")
  record WrongExitStatus(int expected) implements Reason {}

  /** The target printed more than the kit reads. */
  @JsonTypeName("output-limit-exceeded")
  record OutputLimitExceeded() implements Reason {}

  /** The target threw a {@code VirtualMachineError} that the case does not permit. */
  @JsonTypeName("virtual-machine-error")
  record UnexpectedVmError(boolean isOutOfMemory) implements Reason {}

  /** The case is inconclusive, and the expectations file does not list it. */
  @JsonTypeName("unlisted-inconclusive")
  record UnlistedInconclusive() implements Reason {}

  /** The status and the reason of the first run, before the case passed in a new process. */
  @JsonTypeName("flaky")
  record Flaky(Status status, Reason cause) implements Reason {}

  /** The target chose another permitted output than in most cases of the group. */
  @JsonTypeName("inconsistent-choice")
  record InconsistentChoice(String group) implements Reason {}

  /** The case fails only when it is repeated; {@code iteration} is 0 if it is not known. */
  @JsonTypeName("fails-when-repeated")
  record FailsWhenRepeated(int iteration) implements Reason {}

  /**
   * An expectations file lists the result, which would otherwise have this status and cause.
   *
   * @param shipped whether the entry is one of the kit's own HotSpot deviations
   */
  @JsonTypeName("known")
  record Known(String comment, boolean shipped, Status status, Reason cause) implements Reason {}

  /** What the failures of one bug in a compile step share; empty for any other reason. */
  default Optional<String> findCompilerCause() {
    return switch (this) {
      case CompilerFailed(String cause) -> Optional.of(cause);
      case InvalidCompilerOutput(String clause, _) -> Optional.of("its output violates " + clause);
      case Known known -> known.cause().findCompilerCause();
      default -> Optional.empty();
    };
  }

  /** The reason as text for a report; empty if there is nothing to add. */
  default String describe() {
    return switch (this) {
      case None _ -> "";
      case Note(String text) -> text;
      case OtherEdition(int release) -> "does not hold for SE " + release;
      case MissingCapabilities(List<String> names) -> "requires " + String.join(", ", names);
      case Blocked blocked -> "not run, for this cause: " + blocked.cause().summary();
      case NoNativeCode(String cause) -> "not run, because " + cause;
      case Excluded(String option) -> "excluded by " + option;
      case Untested(String cause) -> "could not be tested, because " + cause;
      case TargetUnresponsive _ -> "not run: the target stopped responding";
      case InvalidClassAccepted _ -> "the JVM accepted the invalid class, and ran the program";
      case ReferenceFailsToo _ ->
          "the reference VM fails this case too, so the case itself may be wrong";
      case ExitedEarly _ -> "the VM exited before the end of the program";
      case ExitedAtLinkageError _ -> "the VM exited at the expected LinkageError";
      case UnrecognizedExit _ ->
          "the VM exited without naming an expected error, and with another message than for the probe's invalid classes";
      case RejectedByCompiler _ -> "the compiler rejected the invalid class";
      case CompilerFailed(String cause) -> "the compiler failed: " + cause;
      case InvalidCompilerOutput(String clause, String message) ->
          "the compiler wrote an invalid class: " + message + " [" + clause + "]";
      case DefectRewritten _ -> "the tool rewrote the invalid class, so its defect may be gone";
      case WrongExitStatus(int expected) -> "expected exit status " + expected;
      case OutputLimitExceeded _ -> "the output exceeded the limit of 4 MB";
      case UnexpectedVmError _ -> "unexpected VirtualMachineError";
      case UnlistedInconclusive _ ->
          "unexpected VirtualMachineError, and the expectations file does not list the case as inconclusive";
      case Flaky(Status status, Reason cause) ->
          status
              + " on the first run"
              + (cause.describe().isEmpty() ? "" : " (" + cause.describe() + ")")
              + ", but passed alone in a new process";
      case InconsistentChoice(String group) ->
          "a JVM must make one choice in all cases of the group '"
              + group
              + "', and this output differs from the majority";
      case FailsWhenRepeated(int iteration) ->
          "passes when run once, and fails when repeated"
              + (iteration == 0 ? "" : ", here in iteration " + iteration);
      case Known known -> known.comment();
    };
  }
}
