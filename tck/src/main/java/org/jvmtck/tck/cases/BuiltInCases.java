package org.jvmtck.tck.cases;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.dsl.NamedErrors;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.catalogue.Coverage;
import org.jvmtck.tck.cases.format.FormatCases;
import org.jvmtck.tck.cases.instructions.InstructionCases;
import org.jvmtck.tck.cases.linking.LinkingCases;
import org.jvmtck.tck.cases.memory.MemoryModelCases;
import org.jvmtck.tck.cases.natives.NativeCases;
import org.jvmtck.tck.cases.support.CaseProvider;
import org.jvmtck.tck.cases.support.ResourceIntensiveCases;
import org.jvmtck.tck.cases.verification.VerificationCases;
import org.jvmtck.tck.diagnosis.PrerequisiteCases;

/** Every case that the kit ships. */
public final class BuiltInCases {
  private static final List<String> REJECTIONS =
      Outcome.fails(ClassFormatError.class, VerifyError.class).permitted();
  private static final Area INSTRUCTIONS = new Area("6.", InstructionCases::new);
  private static final List<Area> AREAS =
      List.of(
          new Area("4.", FormatCases::new),
          new Area("4.10", VerificationCases::new),
          new Area("5.", LinkingCases::new),
          new Area("5.6", NativeCases::new),
          INSTRUCTIONS,
          new Area("jls.17", MemoryModelCases::new));

  /** The cases of one package, listed lazily so that a lookup by id need not list all areas. */
  private static final class Area {
    private final String usualIdPrefix;
    private final Supplier<CaseProvider> provider;
    private final Map<String, Case> casesById = new HashMap<>();
    private @Nullable List<Case> cases;

    Area(String usualIdPrefix, Supplier<CaseProvider> provider) {
      this.usualIdPrefix = usualIdPrefix;
      this.provider = provider;
    }

    /** The lock is shared by all areas: two threads could deadlock in class initialization. */
    List<Case> listCases() {
      synchronized (AREAS) {
        if (cases == null) {
          cases =
              provider.get().listCases().stream()
                  .map(ResourceIntensiveCases::markIfListed)
                  .toList();
          cases.forEach(tckCase -> casesById.put(tckCase.id(), tckCase));
        }
        return cases;
      }
    }

    @Nullable Case findById(String id) {
      listCases();
      return casesById.get(id);
    }

    int getMatchLength(String id) {
      return id.startsWith(usualIdPrefix) ? usualIdPrefix.length() : 0;
    }
  }

  private BuiltInCases() {}

  public static List<Case> listAll() {
    List<Case> all = new ArrayList<>();
    AREAS.forEach(area -> all.addAll(area.listCases()));
    return all;
  }

  /** The area of the instructions that resolve no name, without the time to list the others. */
  public static List<Case> listInstructionCases() {
    return INSTRUCTIONS.listCases();
  }

  /** Searches the area whose prefix matches {@code id} best first, and the plainest cases last. */
  public static Optional<Case> findById(String id) {
    return AREAS.stream()
        .sorted(Comparator.comparingInt(area -> -area.getMatchLength(id)))
        .flatMap(area -> Stream.ofNullable(area.findById(id)))
        .findFirst()
        .or(() -> PrerequisiteCases.findById(id));
  }

  public static Coverage getCoverage() {
    Map<String, List<Clause>> clauses = new LinkedHashMap<>();
    Set<String> permissiveIds = new HashSet<>();
    for (Case tckCase : listAll()) {
      clauses.put(tckCase.id(), tckCase.clauses());
      if (permitsBothOutcomes(tckCase)) {
        permissiveIds.add(tckCase.id());
      }
    }
    return new Coverage(clauses, permissiveIds);
  }

  /** In a group a JVM can still fail such a case, by an inconsistent choice. */
  private static boolean permitsBothOutcomes(Case tckCase) {
    List<String> permitted = tckCase.trial().permitted();
    if (permitted.size() < 2 || tckCase.group() != null) {
      return false;
    }
    return tckCase.twin() != null
        ? permitted.containsAll(tckCase.twin().permitted())
        : permitted.stream().anyMatch(REJECTIONS::contains)
            && permitted.stream()
                .anyMatch(output -> NamedErrors.shownIn(List.of(output)).isEmpty());
  }
}
