package org.jvmtck.tck.probe;

import static org.jvmtck.generators.dsl.ClassBuilder.DEFAULT_VERSION;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.cases.OwnProcess;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.probe.ProbeProgram.Kind;
import org.jvmtck.tck.probe.ProbeRunner.Question;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Profile;
import org.jvmtck.tck.target.Target;
import org.jvmtck.tck.text.KitException;

/**
 * Detects what a target can do from its behaviour. A negative answer is confirmed in a new process,
 * because a transient failure would otherwise change which cases run.
 */
public final class Probe {
  /** Only a VM that never checks the version accepts this one. */
  private static final int FAR_FUTURE_VERSION = 200;

  private static final int MAX_PROPERTY_LENGTH = 100;
  private static final int MAX_EXCERPT_LENGTH = 600;
  private static final String VERSION_REJECTED =
      UnsupportedClassVersionError.class.getName() + "\n";

  private static final String VM_NAME = "java.vm.name";
  private static final String VM_VERSION = "java.vm.version";

  private final String targetName;
  private final Target.Session session;
  private final ProbeRunner runner;
  private final Set<Capability> crashingCapabilities = EnumSet.noneOf(Capability.class);

  private Probe(String targetName, Target.Session session, ProbeRunner runner) {
    this.runner = runner;
    this.targetName = targetName;
    this.session = session;
  }

  /**
   * Runs the probe programs in {@code session}.
   *
   * @throws KitException if the target cannot run the smallest program
   */
  public static Profile detectProfile(String targetName, Target.Session session) {
    return detectProfile(targetName, session, ProbeMonitor.NONE);
  }

  /**
   * Like {@link #detectProfile(String, Target.Session)}, with each program sent through {@code
   * monitor}.
   */
  public static Profile detectProfile(
      String targetName, Target.Session session, ProbeMonitor monitor) {
    return detectProfile(targetName, session, null, monitor);
  }

  /**
   * For a target that starts a process for each program. {@code sessionFactory} opens further
   * sessions, for programs that run in parallel.
   */
  public static Profile detectProfile(
      String targetName,
      Target.Session session,
      @Nullable Supplier<Target.Session> sessionFactory,
      ProbeMonitor monitor) {
    Probe probe = new Probe(targetName, session, new ProbeRunner(session, sessionFactory, monitor));
    probe.requireSmallestProgram();
    return probe.createProfile();
  }

  /** Whether the smallest program ends within the time and output limits. */
  public static boolean isResponsive(Target.Session session) {
    return !session.run(ProbePrograms.createHello(DEFAULT_VERSION)).exceededLimit();
  }

  private Observation observe(Question question) {
    Observation actual = runner.observe(question);
    // A target that now hangs on everything must not cost a timeout for each remaining program.
    if (actual.exceededLimit()) {
      requireSmallestProgram();
    }
    return actual;
  }

  private void requireSmallestProgram() {
    Trial hello = ProbePrograms.createHello(DEFAULT_VERSION);
    Observation actual =
        runner.observe(
            Question.of(new ProbeProgram("smallest-program", Kind.SMALLEST, hello, null)));
    if (actual.passes(hello) || (!actual.exceededLimit() && lacksOneInstruction())) {
      return;
    }
    String symptom =
        switch (actual.ending()) {
          case TIMED_OUT -> "timed out (see --timeout)";
          case OUTPUT_LIMIT_EXCEEDED -> "exceeded the output limit";
          case CRASHED -> "crashed with status " + actual.exitStatus();
          case STOPPED ->
              "exited with status " + actual.exitStatus() + " before the end of the program";
          case COMPLETED -> "did not print the expected output";
        };
    throw new KitException(
        """
        target '%s' cannot run the smallest program: it %s.
        The first step is to load version 52 classes from a directory, run a static main(String[]), make static calls,
        and write System.out.println(String) to standard output. The kit appends '-cp DIRECTORY MAIN' to the command,
        unless it has {classpath} and {main}.%s%s\
        """
            .formatted(
                targetName,
                symptom,
                formatExcerpt("Its standard output", actual.output()),
                formatExcerpt("Its standard error", actual.errors())));
  }

  /** Such a target gets a run, whose first root cause names the instruction. */
  private boolean lacksOneInstruction() {
    Trial printer = StartupSteps.createBarePrinter();
    return session.run(printer).passes(printer)
        || StartupSteps.findFailingOpcode(session::run).isPresent();
  }

  private static String formatExcerpt(String title, String text) {
    return text.isBlank()
        ? ""
        : "\n"
            + title
            + ":\n"
            + text.substring(0, Math.min(text.length(), MAX_EXCERPT_LENGTH))
                .indent(2)
                .stripTrailing();
  }

  private Profile createProfile() {
    int release = parseRelease(readProperty("java.specification.version"));
    int highestVersion = findHighestVersion();
    int effectiveRelease = Profile.findRelease(highestVersion, release);
    Edition edition =
        Arrays.stream(Edition.values())
            .filter(candidate -> candidate.release() <= effectiveRelease)
            .max(Comparator.naturalOrder())
            .orElse(Edition.SE_8);
    Map<Capability, Question> capabilityQuestions = createCapabilityQuestions(effectiveRelease);
    Map<Capability, Question> optionalQuestions = createOptionalQuestions();
    List<Question> linkageQuestions = createLinkageQuestions();
    runner.announce(
        Stream.of(
                capabilityQuestions.values(),
                optionalQuestions.values(),
                List.of(createExitStatusQuestion()),
                linkageQuestions,
                List.of(createPropertyQuestion(VM_NAME), createPropertyQuestion(VM_VERSION)))
            .flatMap(Collection::stream)
            .toList());
    Set<Capability> capabilities = detectCapabilities(capabilityQuestions, optionalQuestions);
    if (highestVersion == edition.highestVersion() && !isPreviewEnabled(highestVersion)) {
      capabilities.add(Capability.NO_LATER_VERSION);
    }
    Set<String> rejectionMessages = new HashSet<>();
    for (Question question : linkageQuestions) {
      Trial trial = question.program().trial();
      Observation actual = observe(question);
      if (actual.ending() == Observation.Ending.STOPPED) {
        rejectionMessages.add(RejectionMessage.of(actual, 0).normalize(trial, ProbePrograms.OTHER));
      }
    }
    return new Profile(
        readProperty(VM_NAME),
        readProperty(VM_VERSION),
        release,
        highestVersion,
        edition,
        effectiveRelease > edition.release()
            ? Profile.EditionMatch.BETWEEN_EDITIONS
            : Profile.EditionMatch.EXACT,
        capabilities,
        crashingCapabilities,
        rejectionMessages.isEmpty(),
        rejectionMessages,
        true);
  }

  private static Map<Capability, Question> createCapabilityQuestions(int release) {
    Map<Capability, Question> questions = new EnumMap<>(Capability.class);
    ProbePrograms.createCapabilityTrials()
        .forEach((capability, trial) -> {
          // An empty output is the small-heap program's regular answer for a large heap.
          ProbeProgram program =
              new ProbeProgram(
                  capability.toString(),
                  capability.existsIn(release) ? Kind.CAPABILITY : Kind.QUERY,
                  trial,
                  capability == Capability.SMALL_HEAP ? "" : null);
          questions.put(capability, Question.of(program));
        });
    return questions;
  }

  private static Map<Capability, Question> createOptionalQuestions() {
    Map<Capability, Question> questions = new EnumMap<>(Capability.class);
    OptionalFeatureProbe.createTrials()
        .forEach((capability, trial) ->
            questions.put(
                capability,
                Question.of(new ProbeProgram(capability.toString(), Kind.QUERY, trial, "0\n"))));
    return questions;
  }

  private static Question createExitStatusQuestion() {
    Trial normalExit = ProbePrograms.createHello(DEFAULT_VERSION).in(new OwnProcess(List.of(), 0));
    return Question.of(
        new ProbeProgram(Capability.SYSTEM_EXIT + "-status-0", Kind.CAPABILITY, normalExit, null));
  }

  private static List<Question> createLinkageQuestions() {
    List<Question> questions = new ArrayList<>();
    for (Trial trial : ProbePrograms.createLinkageErrorTrials()) {
      String errorName = trial.permitted().getFirst().strip().replace("java.lang.", "");
      questions.add(
          new Question(
              new ProbeProgram(
                  Profile.CATCHES_LINKAGE_ERRORS + "-" + errorName, Kind.CAPABILITY, trial, null),
              first -> first.ending() == Observation.Ending.COMPLETED));
    }
    return questions;
  }

  private static Question createPropertyQuestion(String name) {
    return new Question(
        new ProbeProgram(name, Kind.QUERY, ProbePrograms.createPropertyPrinter(name), null),
        Probe::isPropertyValue);
  }

  private Set<Capability> detectCapabilities(
      Map<Capability, Question> questions, Map<Capability, Question> optionalQuestions) {
    Set<Capability> capabilities = EnumSet.noneOf(Capability.class);
    questions.forEach((capability, question) -> {
      Observation actual = observe(question);
      if (question.program().isExpected(actual)) {
        capabilities.add(capability);
      } else if (actual.ending() == Observation.Ending.CRASHED || actual.exceededLimit()) {
        crashingCapabilities.add(capability);
      }
    });
    optionalQuestions.forEach((capability, question) -> {
      if (passes(question)) {
        capabilities.add(capability);
      }
    });
    if (!passes(createExitStatusQuestion())) {
      capabilities.remove(Capability.SYSTEM_EXIT);
    }
    return capabilities;
  }

  /** Most targets end near the latest edition's version, so the search starts there. */
  private int findHighestVersion() {
    if (acceptsVersion(FAR_FUTURE_VERSION)) {
      return Profile.ANY_VERSION;
    }
    int accepted = DEFAULT_VERSION;
    int rejected = FAR_FUTURE_VERSION;
    int latest = Edition.LATEST.highestVersion();
    while (rejected - accepted > 1) {
      int guess = accepted < latest ? latest : 2 * accepted - latest + 1;
      int version = guess < rejected ? guess : (accepted + rejected) / 2;
      if (acceptsVersion(version)) {
        accepted = version;
      } else {
        rejected = version;
      }
    }
    return accepted;
  }

  /**
   * The option may come from a wrapper script, an argument file or the environment, so the VM is
   * asked.
   */
  private boolean isPreviewEnabled(int version) {
    return version > DEFAULT_VERSION
        && passes(
            new ProbeProgram(
                "version-" + version + "-preview",
                Kind.QUERY,
                ProbePrograms.createPreviewHello(version),
                VERSION_REJECTED))
        && passes(
            new ProbeProgram(
                "enable-preview-option",
                Kind.QUERY,
                ProbePrograms.createInputArgumentCheck("--enable-preview"),
                ""));
  }

  private boolean acceptsVersion(int version) {
    ProbeProgram program =
        new ProbeProgram(
            "version-" + version, Kind.QUERY, ProbePrograms.createHello(version), VERSION_REJECTED);
    // An exit that names the error is no transient failure either.
    Predicate<Observation> isRejection =
        first -> (first.output() + first.errors()).contains("UnsupportedClassVersionError");
    return passes(new Question(program, isRejection));
  }

  private boolean passes(ProbeProgram program) {
    return passes(Question.of(program));
  }

  private boolean passes(Question question) {
    return question.program().isExpected(observe(question));
  }

  private String readProperty(String name) {
    Observation actual = observe(createPropertyQuestion(name));
    String value = actual.output().strip();
    return isPropertyValue(actual) && !value.equals("null") && !value.equals(name) ? value : "";
  }

  private static boolean isPropertyValue(Observation actual) {
    return actual.ending() == Observation.Ending.COMPLETED
        && !actual.output().startsWith("java.lang.")
        && actual.output().length() <= MAX_PROPERTY_LENGTH;
  }

  private static int parseRelease(String version) {
    String number = version.replaceFirst("^1\\.", "");
    return number.matches("\\d{1,3}") ? Integer.parseInt(number) : 0;
  }
}
