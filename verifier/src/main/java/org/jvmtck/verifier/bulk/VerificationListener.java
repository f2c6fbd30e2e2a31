package org.jvmtck.verifier.bulk;

import org.jvmtck.verifier.verdict.Finding;
import org.jvmtck.verifier.verdict.Verdict;

/** Receives the results of a {@link ClassPathVerifier}, in a stable order and one at a time. */
public interface VerificationListener {
  /** A finding that is not in the baseline. */
  void onFinding(Finding finding);

  /**
   * The verdict on the class file at {@code source}, before its findings.
   *
   * @param isBaselined whether it has findings, and all of them are in the baseline
   */
  default void onVerdict(String source, Verdict verdict, boolean isBaselined) {}

  /** A file cannot be read or exceeds a limit, so the check is incomplete. */
  default void onError(String message) {}
}
