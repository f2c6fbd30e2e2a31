package org.jvmtck.tck.cli;

import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jvmtck.tck.probe.ProbeMonitor;
import org.jvmtck.tck.probe.ProbeProgram;
import org.jvmtck.tck.process.CommandTarget;
import org.jvmtck.tck.process.CompiledTarget;
import org.jvmtck.tck.process.ProbeCache;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Target;
import org.jvmtck.tck.text.KitException;
import picocli.CommandLine;

/** Keeps the evidence of one target's probe, describes its progress, and caches a slow one. */
final class ProbeRecorder implements ProbeMonitor {
  /** Tests set it, so that what they observe does not depend on the machine's load. */
  static final String SLOW_PROBE_PROPERTY = "jvmtck.slowProbeSeconds";

  /** A shorter probe shows no progress, and is not worth caching. */
  private static final Duration SLOW_PROBE =
      Duration.ofSeconds(Long.getLong(SLOW_PROBE_PROPERTY, 3));

  private final Target target;
  private final boolean replacesEarlierProbe;
  private final int jobCount;
  private final ProbeCache cache;
  private final long startNanos = System.nanoTime();
  private final Map<String, Evidence> evidenceByName = new LinkedHashMap<>();
  private volatile String currentProgram = "starting";

  /** A program, and what the target did with it. */
  record Evidence(ProbeProgram program, Observation actual) {
    boolean isFailure() {
      return program.isFailure(actual);
    }
  }

  /** Receives the evidence of each target's probe, also of one that ends with an error. */
  @FunctionalInterface
  interface Listener {
    /**
     * Returns a remark for the user, or an empty string.
     *
     * @param command what runs a program on the target; empty if no single command does
     */
    String onProbeEnd(String targetName, String command, List<Evidence> evidence);
  }

  /**
   * With {@code replacesEarlierProbe}, even a quick probe is cached, so that no earlier one
   * remains.
   */
  ProbeRecorder(Target target, ProbeCache cache, boolean replacesEarlierProbe, int jobCount) {
    this.jobCount = jobCount;
    this.target = target;
    this.cache = cache;
    this.replacesEarlierProbe = replacesEarlierProbe;
  }

  /** Probes the target, which keeps its profile, and returns remarks for the user. */
  List<String> probe(CommandLine commandLine, Function<List<Evidence>, String> listener) {
    if (CompiledTarget.unwrap(target) instanceof CommandTarget command) {
      command.setProbeMonitor(this);
    }
    if (target instanceof CompiledTarget compiled) {
      compiled.setProbeMonitor(this);
    }
    try (StatusLine statusLine = new StatusLine(commandLine)) {
      statusLine.start(this::describeProgress, SLOW_PROBE);
      target.probe();
    } catch (KitException e) {
      throw new KitException(
          (e.getMessage() + "\n" + listener.apply(List.copyOf(evidenceByName.values()))).strip(),
          e);
    }
    return evidenceByName.isEmpty()
        ? List.of()
        : Stream.of(listener.apply(List.copyOf(evidenceByName.values())), updateCache())
            .filter(remark -> !remark.isEmpty())
            .toList();
  }

  @Override
  public Observation observe(ProbeProgram program, Supplier<Observation> execution) {
    currentProgram = "program " + (evidenceByName.size() + 1) + ", " + program.name();
    Observation actual = cache.observe(program, execution);
    evidenceByName.put(program.name(), new Evidence(program, actual));
    return actual;
  }

  @Override
  public int getJobCount() {
    return jobCount;
  }

  private String describeProgress() {
    return "Probing "
        + target.name()
        + " for "
        + getElapsedTime().toSeconds()
        + " s: "
        + currentProgram;
  }

  private Duration getElapsedTime() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  /** Returns what the user should know about the cache, if anything. */
  private String updateCache() {
    if (cache.isReused()) {
      return "The target's files are unchanged, so the probe's answers are cached ones; --reprobe repeats it.";
    }
    if (replacesEarlierProbe || getElapsedTime().compareTo(SLOW_PROBE) >= 0) {
      try {
        cache.save();
      } catch (IOException e) {
        return "The probe is not cached: " + KitException.describe(e);
      }
    }
    return "";
  }
}
