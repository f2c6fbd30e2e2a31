package org.jvmtck.generators;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.generators.dsl.SupportClasses;
import org.jvmtck.generators.repertoire.Repertoire;
import org.jvmtck.spec.Edition;
import org.jvmtck.spec.Opcode;
import org.jvmtck.verifier.Verifier;
import org.jvmtck.verifier.hierarchy.ClassSource;
import org.jvmtck.verifier.verdict.Verdict;

/** Cases for the tests, and the verifier's view of them. */
public final class CaseFixtures {
  private static final ClassSource LIBRARY = ClassSource.of(ClassLoader.getPlatformClassLoader());

  private CaseFixtures() {}

  public static List<Case> generateCases(
      Repertoire repertoire, Case.Kind kind, long seed, int count) {
    return IntStream.range(0, count)
        .mapToObj(index -> new GeneratedCaseId(repertoire, kind, seed, index).generateCase())
        .toList();
  }

  /** The verdicts on those classes of a program that are not accepted. */
  public static List<Verdict> findRejections(Trial trial, Edition edition) {
    Map<String, byte[]> classes = trial.classes();
    Verifier verifier = Verifier.of(ClassSource.of(classes).or(LIBRARY)).withEdition(edition);
    return classes.values().stream()
        .map(verifier::verify)
        .filter(verdict -> verdict.status() != Verdict.Status.ACCEPTED)
        .toList();
  }

  /** The mnemonics in the code under test. */
  static Set<String> collectMnemonics(Stream<Trial> trials) {
    return trials
        .flatMap(trial -> trial.classes().entrySet().stream())
        .filter(file -> !SupportClasses.isSupport(file.getKey()))
        .flatMapToInt(file -> new RawClass(file.getValue()).opcodes())
        .mapToObj(Opcode::mnemonic)
        .collect(Collectors.toSet());
  }
}
