package org.jvmtck.tck.jit;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jvmtck.generators.jit.JitProgram;
import org.jvmtck.generators.jit.JitProgram.Schedule;
import org.jvmtck.tck.fuzz.OptionProfile;
import org.jvmtck.tck.fuzz.OptionProfiles;

/** The option profiles for HotSpot's compilers, and how many calls each needs. */
final class JitProfiles {
  /** The program waits for each compilation, which makes a run repeatable. */
  static final String SYNCHRONOUS_COMPILATION = "-Xbatch";

  static final String COMPILE_COMMAND = "-XX:CompileCommand=";

  /** Enough for the default thresholds of HotSpot, OpenJ9 and Graal. */
  private static final Schedule DEFAULT_THRESHOLDS = new Schedule(10_000, 10_000);

  private static final Schedule LOW_THRESHOLDS = new Schedule(540, 810);
  private static final Schedule NO_THRESHOLDS = new Schedule(8, 40);

  /** Some fifty times what a method takes. A hang is confirmed without this limit. */
  private static final Duration MAX_CPU_TIME = Duration.ofSeconds(1);

  private static final String COMMON =
      String.join(
              " " + COMPILE_COMMAND,
              SYNCHRONOUS_COMPILATION,
              "quiet",
              "exclude," + JitProgram.DISPATCH_METHOD,
              "dontinline," + JitProgram.DRIVER_METHODS,
              "dontinline," + JitProgram.OUTLINED_METHODS,
              "compileonly," + JitProgram.CODE_UNDER_TEST)
          + " ";

  /**
   * Compiling the class loader at low thresholds would take a third of the time. HotSpot 8 inlines
   * only the methods that it may compile; later releases inline the rest of the library too.
   */
  private static final String WITH_DRIVER =
      Stream.concat(Stream.of(JitProgram.DRIVER_METHODS), JitProgram.INLINED_METHODS.stream())
          .map(pattern -> COMPILE_COMMAND + "compileonly," + pattern + " ")
          .collect(joining("", COMMON, ""));

  private static final String C2_WITH_OSR =
      WITH_DRIVER + "-XX:-TieredCompilation -XX:CompileThreshold=100 ";
  private static final String C2 = C2_WITH_OSR + "-XX:-UseOnStackReplacement ";

  /** HotSpot 8 has no CompileThresholdScaling. */
  private static final String TIERED =
      WITH_DRIVER
          + "-XX:Tier3InvocationThreshold=50 -XX:Tier3MinInvocationThreshold=20 -XX:Tier3CompileThreshold=300 -XX:Tier3BackEdgeThreshold=1000"
          + " -XX:Tier4InvocationThreshold=250 -XX:Tier4MinInvocationThreshold=60 -XX:Tier4CompileThreshold=2000 -XX:Tier4BackEdgeThreshold=2000"
          + " -XX:Tier0InvokeNotifyFreqLog=5 -XX:Tier3InvokeNotifyFreqLog=6 -XX:Tier3BackedgeNotifyFreqLog=10 ";

  private static final String XCOMP =
      COMMON + COMPILE_COMMAND + "compileonly,java.lang.Object::* -Xcomp ";

  /**
   * It has the cheapest barriers to compile, and a young generation that fits the cache is faster.
   * A command that names another collector rejects it.
   */
  private static final String SERIAL = "-XX:+UseSerialGC -Xmn8m";

  private static final String OPTIONAL_LOOP_OPTIMIZATIONS =
      "-XX:+UseCMoveUnconditionally -XX:+UseVectorCmov -XX:+OptimizeFill";

  static final List<OptionProfile> HOTSPOT = listHotSpotProfiles();

  private JitProfiles() {}

  /** The most productive profiles come first and repeat, so that a short run uses them too. */
  private static List<OptionProfile> listHotSpotProfiles() {
    OptionProfile c2 = OptionProfile.of("c2", C2, SERIAL);
    OptionProfile vectors =
        OptionProfile.of(
            "c2-vectors",
            C2 + "-XX:LoopUnrollLimit=200",
            SERIAL + " " + OPTIONAL_LOOP_OPTIMIZATIONS);
    OptionProfile tiered = OptionProfile.of("tiered", TIERED, SERIAL);
    OptionProfile xcompC1 = OptionProfile.of("xcomp-c1", XCOMP + "-XX:TieredStopAtLevel=1", SERIAL);
    OptionProfile xcompC2 = OptionProfile.of("xcomp-c2", XCOMP + "-XX:-TieredCompilation", SERIAL);
    List<OptionProfile> others =
        new ArrayList<>(
            List.of(
                xcompC2,
                OptionProfile.of("c2-osr", C2_WITH_OSR, SERIAL),
                OptionProfile.of(
                    "stress",
                    C2 + "-XX:+UnlockDiagnosticVMOptions -XX:+StressGCM",
                    "-XX:StressSeed={seed} -XX:+StressLCM -XX:+StressIGVN -XX:+StressCCP -XX:+StressMacroExpansion -XX:+StressIncrementalInlining"),
                OptionProfile.of(
                    "c2-no-traps",
                    C2 + "-XX:PerMethodTrapLimit=0 -XX:PerBytecodeTrapLimit=0",
                    SERIAL),
                OptionProfile.of(
                    "c2-speculative",
                    C2 + "-XX:TypeProfileLevel=222",
                    "-XX:-UseCompressedOops -XX:+UnlockDiagnosticVMOptions -XX:+AlwaysIncrementalInline"),
                OptionProfile.of("c1", TIERED + "-XX:TieredStopAtLevel=1", SERIAL),
                xcompC2,
                OptionProfile.of("c2-sse", C2 + "-XX:UseAVX=0", SERIAL)));
    for (OptionProfile collector :
        OptionProfiles.HOTSPOT_COLLECTORS.subList(1, OptionProfiles.HOTSPOT_COLLECTORS.size())) {
      others.add(
          OptionProfile.of(
              "c2-" + collector.name(),
              C2 + String.join(" ", collector.required()),
              OPTIONAL_LOOP_OPTIMIZATIONS));
    }
    others.add(OptionProfiles.DEFAULT);
    List<OptionProfile> frequent =
        List.of(c2, tiered, xcompC1, vectors, tiered, vectors, c2, tiered);
    return IntStream.range(0, others.size())
        .boxed()
        .flatMap(i -> Stream.of(frequent.get(i % frequent.size()), others.get(i)))
        .toList();
  }

  /** Whether a finding keeps {@code option} even if it fails once without it. */
  static boolean isNeededForRepeatability(String option, List<String> allOptions) {
    return (option.contains("compileonly") && allOptions.contains("-Xcomp"))
        || option.matches(
            "-Xbatch|-XX:(\\+Unlock|StressSeed=|Tier\\d|CompileThreshold=|CompileCommand=quiet).*");
  }

  /** A user's profile gets the most calls and time, because its thresholds are unknown. */
  static RunSettings createSettings(OptionProfile profile, long seed) {
    List<String> options = profile.createOptions(seed);
    if (!options.contains(COMPILE_COMMAND + "exclude," + JitProgram.DISPATCH_METHOD)) {
      return new RunSettings(options, DEFAULT_THRESHOLDS, RunSettings.NO_CPU_LIMIT);
    }
    return new RunSettings(
        options, options.contains("-Xcomp") ? NO_THRESHOLDS : LOW_THRESHOLDS, MAX_CPU_TIME);
  }

  /** How many methods one process gets, so that it needs a few seconds at most. */
  static int getMethodsPerProcess(Schedule schedule) {
    return schedule.equals(DEFAULT_THRESHOLDS) ? 64 : Integer.MAX_VALUE;
  }
}
