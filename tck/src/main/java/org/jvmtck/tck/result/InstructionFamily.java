package org.jvmtck.tck.result;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jvmtck.spec.Opcode;

/**
 * Instructions whose bugs cases cannot tell apart: the short and wide forms of one, or a store and
 * the load that shows its effect.
 */
record InstructionFamily(String name) implements VmComponent {
  private static final String SECTION_PREFIX = "6.5.";

  private static final Map<String, InstructionFamily> BY_MNEMONIC =
      IntStream.rangeClosed(Opcode.NOP, Opcode.JSR_W)
          .boxed()
          .collect(toMap(Opcode::mnemonic, opcode -> ofSection(Opcode.section(opcode))));

  private static InstructionFamily ofSection(String section) {
    return new InstructionFamily(
        removeForm(section.substring(SECTION_PREFIX.length()))
            .replace("store", "load")
            .replace("put", "get"));
  }

  private static String removeForm(String name) {
    return name.replaceFirst("(?<=load|store)_.$|_w$", "");
  }

  static Optional<InstructionFamily> findByMnemonic(String name) {
    return Optional.ofNullable(BY_MNEMONIC.get(name));
  }

  /** That of the instruction which gave a wrong result for the operands of {@code failure}. */
  static Optional<InstructionFamily> findReplayed(Result failure) {
    return Optional.ofNullable(failure.evidence().wrongInstruction()).map(BY_MNEMONIC::get);
  }

  static Optional<InstructionFamily> findByClause(String clauseId) {
    return clauseId.startsWith(SECTION_PREFIX)
        ? Optional.of(ofSection(ClauseStatistics.getSection(clauseId)))
        : Optional.empty();
  }

  @Override
  public boolean hasClause(String clauseId) {
    return findByClause(clauseId).equals(Optional.of(this));
  }

  /** Names the members that occur in all of {@code failures}, or else those whose cases fail. */
  @Override
  public String describe(List<Result> failures) {
    List<String> exact = listCommonNames(failures, Function.identity());
    List<String> names =
        Stream.concat(
                exact.stream(),
                listCommonNames(failures, InstructionFamily::removeForm).stream()
                    .filter(base ->
                        exact.stream().noneMatch(name -> removeForm(name).equals(base))
                            // The harness may add a short form to each failure of the general one.
                            || failures.stream()
                                .anyMatch(failure -> failure.evidence().uses().contains(base))))
            .distinct()
            .sorted()
            .toList();
    if (names.isEmpty()) {
      names =
          failures.stream()
              .map(Result::getFirstClause)
              .filter(this::hasClause)
              .map(id -> ClauseStatistics.getSection(id).substring(SECTION_PREFIX.length()))
              .distinct()
              .toList();
    }
    return "`" + String.join("` or `", names.isEmpty() ? List.of(name) : names) + "`";
  }

  private List<String> listCommonNames(List<Result> failures, Function<String, String> namer) {
    List<List<String>> uses =
        failures.stream()
            .map(failure ->
                Stream.ofNullable(failure.evidence().wrongInstruction())
                    .filter(mnemonic -> equals(BY_MNEMONIC.get(mnemonic)))
                    .findFirst()
                    .map(List::of)
                    .orElse(failure.evidence().uses())
                    .stream()
                    .filter(mnemonic -> equals(BY_MNEMONIC.get(mnemonic)))
                    .map(namer)
                    .distinct()
                    .toList())
            .toList();
    return uses.getFirst().stream()
        .filter(candidate -> uses.stream().allMatch(names -> names.contains(candidate)))
        .toList();
  }
}
