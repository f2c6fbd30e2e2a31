package org.jvmtck.tck.cli;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.spec.clauses.LoadingClauses.BOOTSTRAP_NOT_FOUND;
import static org.jvmtck.spec.clauses.LoadingClauses.USER_LOADER_NOT_FOUND;

import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.dsl.NamedErrors;
import org.jvmtck.spec.catalogue.CoverageRecorder;
import org.jvmtck.tck.engine.Execution;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.ReferenceTarget;
import org.jvmtck.tck.text.KitException;

/** Keeps a stored case that is itself broken from counting against a target unnoticed. */
final class StoredCaseCheck {
  private StoredCaseCheck() {}

  /**
   * Runs a failed case on the reference VM. A case may omit a class on purpose, so only running it
   * shows whether the class is needed.
   *
   * @return whether the reference VM passes it
   * @throws KitException if the reference VM fails it too, for a class that it cannot find
   */
  static boolean checkOnReference(Execution failure, Path directory, ReferenceTarget reference) {
    Case tckCase = failure.getCase();
    Trial trial = failure.getResult().twin() ? requireNonNull(tckCase.twin()) : tckCase.trial();
    CoverageRecorder recorder = new CoverageRecorder();
    // The session shares the thread's VM with the engine's sessions, so it stays open.
    Observation actual = reference.open(Collections.max(tckCase.editions())).run(trial, recorder);
    if (!actual.passes(trial) && lacksClass(trial, recorder, actual)) {
      List<String> missing = listMissingClasses(trial.classes());
      throw new KitException(
          "the case in %s is incomplete: the reference VM cannot find a class that %s needs%s"
              .formatted(
                  directory,
                  failure.getResult().twin() ? "its twin" : "it",
                  missing.isEmpty()
                      ? ""
                      : "; there is no class file for " + String.join(", ", missing)));
    }
    return actual.passes(trial);
  }

  private static boolean lacksClass(Trial trial, CoverageRecorder recorder, Observation actual) {
    return !trial.classes().containsKey(trial.main().replace('.', '/'))
        || !Collections.disjoint(
            recorder.getErrors().keySet(), List.of(USER_LOADER_NOT_FOUND, BOOTSTRAP_NOT_FOUND))
        || !Collections.disjoint(
            NamedErrors.shownIn(List.of(actual.output())),
            List.of(NoClassDefFoundError.class, ClassNotFoundException.class));
  }

  private static List<String> listMissingClasses(Map<String, byte[]> classes) {
    Set<String> names = new TreeSet<>();
    for (byte[] bytes : classes.values()) {
      try {
        for (PoolEntry entry : ClassFile.of().parse(bytes).constantPool()) {
          if (entry instanceof ClassEntry type) {
            names.add(type.asInternalName());
          }
        }
      } catch (IllegalArgumentException _) {
        // A malformed class adds no names to the message.
      }
    }
    return names.stream()
        .filter(name ->
            !classes.containsKey(name)
                && !name.startsWith("[")
                && ClassLoader.getPlatformClassLoader().getResource(name + ".class") == null)
        .toList();
  }
}
