package org.jvmtck.tck.fuzz;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.INVOKESTATIC;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.jvmtck.spec.clauses.TypeCheckingClauses.EVERY_METHOD_VERIFIED;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.generators.dsl.SupportClasses;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.text.KitException;
import org.jvmtck.verifier.Verifier;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.format.FormatChecker;
import org.jvmtck.verifier.hierarchy.ClassSource;
import org.jvmtck.verifier.source.ClassEntry;
import org.jvmtck.verifier.source.ClassPath;
import org.jvmtck.verifier.verdict.Dialect;
import org.jvmtck.verifier.verdict.RejectedException;
import org.jvmtck.verifier.verdict.Rules;
import org.jvmtck.verifier.verdict.Verdict;
import org.objectweb.asm.ClassReader;

/**
 * Cases created by mutating real classes, with the verifier as the oracle. None of their code runs:
 * initializers are removed, and a case only links the class.
 */
public final class Corpus {
  private static final String ENTRY_CLASS = "JvmtckLink";
  private static final Outcome LINKED = Outcome.prints("linked");

  /** Another verifier may load more classes (5.4.1) than the case contains. */
  private static final Outcome MISSING_CLASS = Outcome.fails(NoClassDefFoundError.class);

  private static final int MAX_ATTEMPTS = 20;
  private static final int TYPE_CHECKING_VERSION = 50;

  /** A class that needs more classes is skipped. This also bounds the recursion over supertypes. */
  private static final int MAX_CLASSES = 256;

  private final ClassPath classPath;
  private final Edition edition;
  private final List<String> classNames;

  /** A valid class, with those that linking it needs. */
  private record Original(String name, Map<String, byte[]> classes) {}

  /**
   * Reads classes from {@code classPath}, which must stay open.
   *
   * @throws KitException if {@code classPath} has no usable class
   */
  public Corpus(ClassPath classPath, Edition edition) {
    this.classPath = classPath;
    this.edition = edition;
    this.classNames =
        classPath.entries().stream()
            .map(Corpus::readClassName)
            .flatMap(Optional::stream)
            .distinct()
            .sorted()
            .toList();
    if (classNames.stream().noneMatch(name -> loadOriginal(name).isPresent())) {
      throw new KitException(
          "--corpus has no class that verifies under "
              + edition
              + "; add the jars that its classes depend on");
    }
  }

  private static Optional<String> readClassName(ClassEntry entry) {
    try {
      return Optional.ofNullable(ClassFile.read(entry.read()).findName());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Returns mutant {@code index} of {@code seed}, or empty if no attempt has a definite verdict.
   */
  public Optional<Case> createMutant(long seed, long index) {
    SplittableRandom random =
        new SplittableRandom(new SplittableRandom(seed).nextLong() + index).split();
    String id = "corpus/" + seed + "/mutant-" + index;
    return Stream.generate(() -> classNames.get(random.nextInt(classNames.size())))
        .limit(MAX_ATTEMPTS)
        .flatMap(
            name -> loadOriginal(name).flatMap(valid -> mutateOriginal(valid, random)).stream())
        .findFirst()
        .map(mutant -> mutant.withId(id));
  }

  private Optional<Original> loadOriginal(String name) {
    Map<String, byte[]> classes = new TreeMap<>();
    // Linking a class links its supertypes, and loading any class loads its own.
    Deque<String> toLink = new ArrayDeque<>(List.of(name));
    Set<String> visited = new HashSet<>();
    for (String next = toLink.poll(); next != null; next = toLink.poll()) {
      if (!collectClass(next, classes) || !classes.containsKey(name)) {
        return Optional.empty();
      }
      byte[] bytes = classes.get(next);
      if (bytes != null) {
        ClassSource collectingSource =
            requested ->
                collectClass(requested, classes)
                    ? classes.getOrDefault(requested, classPath.find(requested))
                    : null;
        if (findAgreedVerdict(collectingSource, bytes)
            .filter(verdict -> verdict.status() == Verdict.Status.ACCEPTED)
            .isEmpty()) {
          return Optional.empty();
        }
        listSupertypes(bytes).stream().filter(visited::add).forEach(toLink::add);
      }
    }
    return Optional.of(new Original(name, classes));
  }

  /**
   * Adds class {@code name} and its supertypes to {@code classes}. Returns false if one of them
   * cannot be included in a case.
   */
  private boolean collectClass(String name, Map<String, byte[]> classes) {
    if (name.startsWith("java/") || classes.containsKey(name)) {
      return true;
    }
    byte[] bytes = classPath.find(name);
    if (bytes == null
        || classes.size() == MAX_CLASSES
        || SupportClasses.isSupport(name)
        || ClassLoader.getPlatformClassLoader().getResource(name + ".class") != null
        || !isWellFormed(bytes)) {
      return false;
    }
    classes.put(name, Mutations.removeInitializer(bytes));
    return listSupertypes(bytes).stream().allMatch(supertype -> collectClass(supertype, classes));
  }

  private boolean isWellFormed(byte[] bytes) {
    ClassFile file = ClassFile.read(bytes);
    try {
      FormatChecker.check(file, Rules.of(edition, Dialect.SPEC));
      return !file.isModule();
    } catch (RejectedException e) {
      return false;
    }
  }

  private static List<String> listSupertypes(byte[] bytes) {
    ClassReader reader = new ClassReader(bytes);
    return Stream.concat(
            Stream.ofNullable(reader.getSuperName()), Stream.of(reader.getInterfaces()))
        .toList();
  }

  /** Returns the verdict, or empty if a class is missing or HotSpot has a known deviation here. */
  private Optional<Verdict> findAgreedVerdict(ClassSource source, byte[] bytes) {
    Verifier verifier = Verifier.of(source).withEdition(edition).withDialect(Dialect.SPEC);
    Verdict verdict = verifier.verify(bytes);
    return Optional.of(verdict)
        .filter(_ ->
            verdict.missingClasses().isEmpty()
                && verdict.status()
                    == verifier.withDialect(Dialect.HOTSPOT).verify(bytes).status());
  }

  private Optional<Case> mutateOriginal(Original original, SplittableRandom random) {
    byte[] bytes =
        Mutations.applyRandomMutation(
            requireNonNull(original.classes().get(original.name())), random);
    Map<String, byte[]> mutated = new TreeMap<>(original.classes());
    mutated.put(original.name(), bytes);
    return findAgreedVerdict(
            name -> name.startsWith("java/") ? classPath.find(name) : mutated.get(name), bytes)
        .filter(verdict ->
            verdict.status() == Verdict.Status.REJECTED
                || original.name().equals(verdict.className()))
        .filter(verdict ->
            verdict.rejections().stream()
                .noneMatch(rejection -> DisputedClauses.isDisputed(rejection.clause(), edition)))
        .map(verdict -> createCase(original, mutated, verdict));
  }

  private Case createCase(Original original, Map<String, byte[]> mutated, Verdict verdict) {
    Program linkProgram =
        Program.program(
            classFile(ENTRY_CLASS)
                .entryPoint(code ->
                    code.push(original.name().replace('/', '.'))
                        .invoke(
                            INVOKESTATIC,
                            "java/lang/Class",
                            "forName",
                            "(Ljava/lang/String;)Ljava/lang/Class;")
                        .print("linked")
                        .op(RETURN)));
    boolean isRejected = verdict.status() == Verdict.Status.REJECTED;
    Outcome valid = LINKED.or(MISSING_CLASS);
    // A mutation may leave unreachable ill-typed code, which type inference may reject (4.10.2).
    boolean usesTypeInference =
        Mutations.getMajorVersion(requireNonNull(mutated.get(original.name())))
            < TYPE_CHECKING_VERSION;
    Outcome acceptedOutcome =
        usesTypeInference ? valid.or(Outcome.fails(VerifyError.class)) : valid;
    // A mutation may violate several rules, and a JVM may report any of them.
    Outcome rejectedOutcome =
        new Outcome(
                verdict.rejections().stream()
                    .map(rejection -> rejection.error().className() + "\n")
                    .toList())
            .or(Outcome.fails(ClassFormatError.class, VerifyError.class))
            .or(MISSING_CLASS);
    int version =
        original.classes().values().stream()
            .mapToInt(Mutations::getMajorVersion)
            .max()
            .orElseThrow();
    return new Case(
        "",
        isRejected ? Case.Kind.INVALID : Case.Kind.VALID,
        List.of(isRejected ? verdict.rejections().get(0).clause() : EVERY_METHOD_VERIFIED),
        createTrial(linkProgram, mutated, isRejected ? rejectedOutcome : acceptedOutcome),
        isRejected ? createTrial(linkProgram, original.classes(), valid) : null,
        EnumSet.of(edition),
        Math.max(version, ClassBuilder.DEFAULT_VERSION),
        EnumSet.of(Capability.REFLECTION),
        null);
  }

  private static Trial createTrial(
      Program linkProgram, Map<String, byte[]> classes, Outcome outcome) {
    Trial linkTrial = Trial.of(linkProgram, outcome);
    Map<String, byte[]> allClasses = new LinkedHashMap<>(linkTrial.classes());
    allClasses.putAll(classes);
    return linkTrial.withClasses(allClasses);
  }
}
