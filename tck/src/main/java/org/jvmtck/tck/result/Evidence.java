package org.jvmtck.tck.result;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the kit learned about a result beyond its outputs. {@link RootCauses} is computed from it.
 *
 * @param cause set if a failed prerequisite explains the result
 * @param wrongInstruction the mnemonic of one that gives a wrong result for operands of this case
 * @param twinFails true if the valid twin of a failed case fails too
 * @param uses the opcodes and features that the program uses, and the clauses that it raises
 */
public record Evidence(
    @Nullable Cause cause,
    @Nullable String wrongInstruction,
    @Nullable Boolean twinFails,
    List<String> uses) {
  public static final Evidence NONE = new Evidence(null, null, null, List.of());

  public Evidence {
    uses = List.copyOf(requireNonNullElse(uses, List.of()));
  }

  /** The clause ids among {@link #uses}. */
  List<String> listRaisedClauses() {
    return uses.stream().filter(use -> use.contains("#")).toList();
  }

  public static Evidence ofCause(Cause cause) {
    return new Evidence(cause, null, null, List.of());
  }
}
