package org.jvmtck.tck.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;

/** Requires a target to make one choice in all cases of a group. It is not thread-safe. */
final class ConsistencyGroupChecker {
  private final Map<String, Long> groupSizes;
  private final Map<List<String>, List<Execution>> pendingByTargetAndGroup = new HashMap<>();

  ConsistencyGroupChecker(Map<String, Long> groupSizes) {
    this.groupSizes = groupSizes;
  }

  /**
   * Returns the executions that are now final: none while the group of {@code execution} is
   * incomplete.
   */
  List<Execution> addExecution(ProbedTarget target, Execution execution) {
    String group = execution.getCase().group();
    if (group == null) {
      return List.of(execution);
    }
    List<Execution> members =
        pendingByTargetAndGroup.computeIfAbsent(
            List.of(target.getName(), group), _ -> new ArrayList<>());
    members.add(execution);
    return members.size() < groupSizes.getOrDefault(group, 1L)
        ? List.of()
        : checkGroup(target, group, members);
  }

  /** Fails the cases whose choice differs from the majority's. */
  private static List<Execution> checkGroup(
      ProbedTarget target, String group, List<Execution> members) {
    boolean majorityChoseFirst =
        members.stream()
                .map(Execution::getResult)
                .filter(ConsistencyGroupChecker::hadChoice)
                .mapToInt(result -> choseFirst(result) ? 1 : -1)
                .sum()
            >= 0;
    return members.stream()
        .map(member -> {
          Result result = member.getResult();
          if (!hadChoice(result) || choseFirst(result) == majorityChoseFirst) {
            return member;
          }
          List<String> expected = result.expected();
          Result inconsistent =
              result
                  .withExpected(
                      majorityChoseFirst
                          ? expected.subList(0, 1)
                          : expected.subList(1, expected.size()))
                  .withStatus(Status.FAILED, new Reason.InconsistentChoice(group));
          return member.withResult(target.expectations().apply(member.getCase(), inconsistent));
        })
        .toList();
  }

  private static boolean hadChoice(Result result) {
    return result.status() == Status.PASSED && result.expected().size() > 1;
  }

  private static boolean choseFirst(Result result) {
    return result.expected().getFirst().equals(result.actual());
  }
}
