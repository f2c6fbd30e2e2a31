package org.jvmtck.tck.jit;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.jvmtck.tck.result.Status;

/** Finds the fewest and most specific HotSpot options under which a failure disappears. */
final class DisablingOptions {
  static final List<String> INTERPRETER = List.of("-Xint");

  private static final String UNLOCK = "-XX:+UnlockDiagnosticVMOptions";

  /** Each turns off one optimization. One that others depend on comes after them. */
  private static final List<String> OPTIMIZATIONS =
      List.of(
          "-XX:-SuperWordReductions",
          "-XX:-UseSuperWord",
          "-XX:-OptimizeFill",
          "-XX:-OptimizeStringConcat",
          "-XX:-MergeStores",
          "-XX:-EliminateAutoBox",
          "-XX:-ReduceAllocationMerges",
          "-XX:-EliminateLocks",
          "-XX:-EliminateAllocations",
          "-XX:-DoEscapeAnalysis",
          "-XX:-ReduceBulkZeroing",
          "-XX:ArrayCopyLoadStoreMaxElem=0",
          "-XX:-UseOnStackReplacement",
          "-XX:-PartialPeelLoop",
          "-XX:-LoopUnswitching",
          "-XX:-UseLoopPredicate",
          "-XX:-RangeCheckElimination",
          "-XX:LoopMaxUnroll=0",
          "-XX:LoopUnrollLimit=0",
          "-XX:-SplitIfBlocks",
          "-XX:ConditionalMoveLimit=0",
          "-XX:-UseJumpTables",
          "-XX:-UseTypeProfile",
          "-XX:-InlineNatives",
          "-XX:-Inline");

  private static final List<String> FIRST_TIER =
      List.of("-XX:+TieredCompilation", "-XX:TieredStopAtLevel=1");

  private @Nullable List<String> acceptedOptimizations;

  /** Empty if {@code failure} also occurs in the interpreter. */
  List<String> find(MethodRunner runner, MethodRun failure) {
    Predicate<List<String>> passes =
        options ->
            runner.runAlone(failure.method(), addOptions(failure.settings(), options)).status()
                == Status.PASSED;
    if (!passes.test(INTERPRETER)) {
      return List.of();
    }
    List<String> optimizations = getAcceptedOptimizations(runner);
    // One run with all of them saves a run with each, for a bug that none of them avoids.
    if (optimizations.isEmpty() || !passes.test(optimizations)) {
      return passes.test(FIRST_TIER) ? FIRST_TIER : INTERPRETER;
    }
    // The shortest prefix that avoids the failure ends with an option that it needs.
    int prefixLength = optimizations.size();
    for (int tooShort = 0; prefixLength - tooShort > 1; ) {
      int middle = (tooShort + prefixLength) / 2;
      if (passes.test(optimizations.subList(0, middle))) {
        prefixLength = middle;
      } else {
        tooShort = middle;
      }
    }
    List<String> prefix = optimizations.subList(0, prefixLength);
    if (passes.test(List.of(prefix.getLast()))) {
      return List.of(prefix.getLast());
    }
    for (String option : optimizations.subList(prefixLength, optimizations.size())) {
      if (passes.test(List.of(option))) {
        return List.of(option);
      }
    }
    List<String> needed = new ArrayList<>(prefix);
    for (String option : prefix) {
      List<String> fewer = needed.stream().filter(other -> !other.equals(option)).toList();
      if (!fewer.isEmpty() && passes.test(fewer)) {
        needed.remove(option);
      }
    }
    return List.copyOf(needed);
  }

  /** Whether {@code options} turn off less than a whole compiler. */
  static boolean isSpecific(List<String> options) {
    return !options.isEmpty() && OPTIMIZATIONS.containsAll(options);
  }

  /** Some of the options are diagnostic ones in some releases. */
  static RunSettings addOptions(RunSettings settings, List<String> options) {
    return settings.withExtraOptions(Stream.concat(Stream.of(UNLOCK), options.stream()).toList());
  }

  /** {@code options} as a user must give them to this target. */
  static List<String> toCommandLine(MethodRunner runner, MethodRun failure, List<String> options) {
    if (options.equals(FIRST_TIER)
        && !failure.settings().vmOptions().contains("-XX:-TieredCompilation")) {
      return List.of(FIRST_TIER.getLast());
    }
    return runner.acceptsOptions(options)
        ? options
        : Stream.concat(Stream.of(UNLOCK), options.stream()).toList();
  }

  private List<String> getAcceptedOptimizations(MethodRunner runner) {
    if (acceptedOptimizations == null) {
      acceptedOptimizations = selectAccepted(runner, OPTIMIZATIONS);
    }
    return acceptedOptimizations;
  }

  /** A build rejects few of them, so whole ranges are tried first. */
  private static List<String> selectAccepted(MethodRunner runner, List<String> options) {
    if (runner.acceptsOptions(Stream.concat(Stream.of(UNLOCK), options.stream()).toList())) {
      return options;
    }
    int half = options.size() / 2;
    return half == 0
        ? List.of()
        : Stream.of(options.subList(0, half), options.subList(half, options.size()))
            .flatMap(part -> selectAccepted(runner, part).stream())
            .toList();
  }
}
