package org.jvmtck.vm.benchmark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * Measures the wall time and CPU time of {@code jvmtck exec} on real programs, and compares it with
 * other VMs. The VMs run each program alternately, and the median of the rounds is reported. A VM
 * whose output or class files differ from HotSpot's fails the benchmark.
 *
 * <p>The system properties are {@code baseline} (another checkout of the kit), {@code espresso}
 * (the launcher of examples/espresso), {@code programs} (a regular expression for program names)
 * and {@code rounds}.
 */
final class ExecBenchmark {
  private static final String JAVA = System.getProperty("java.home") + "/bin/java";
  private static final String REFERENCE = "reference";

  /** Runs its arguments, and then prints their user and system time as the last line of errors. */
  private static final List<String> CPU_TIMER = List.of("sh", "-c", "\"$@\" && times >&2", "sh");

  private static final Pattern CPU_TIME = Pattern.compile("(\\d+)m([\\d.]+)s");

  private record Run(double wallSeconds, double cpuSeconds, long checksum) {}

  private final Map<String, List<String>> vms = new LinkedHashMap<>();
  private final Path inputDirectory;
  private final Path workDirectory;
  private final Path outputDirectory;

  private ExecBenchmark(String launcher, Path inputDirectory, Path workDirectory) {
    this.inputDirectory = inputDirectory;
    this.workDirectory = workDirectory;
    this.outputDirectory = workDirectory.resolve("output");
    vms.put(REFERENCE, List.of(launcher, "exec"));
    String baseline = System.getProperty("baseline", "");
    if (!baseline.isEmpty()) {
      vms.put("baseline", List.of(Path.of(baseline, "jvmtck").toString(), "exec"));
    }
    String espresso = System.getProperty("espresso", "");
    if (!espresso.isEmpty()) {
      // Its launcher disables the host's optimizing compiler, which a long program needs.
      vms.put("Espresso", List.of("env", "_JAVA_OPTIONS=-XX:TieredStopAtLevel=4", espresso));
    }
  }

  /** The arguments are the kit's launcher, the input directory and the working directory. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    new ExecBenchmark(arguments[0], Path.of(arguments[1]), Path.of(arguments[2]))
        .compareAll(Integer.getInteger("rounds", 3));
  }

  private void compareAll(int rounds) throws IOException, InterruptedException {
    String hello = workDirectory.resolve("hello").toString();
    runProgram(List.of(JAVA + "c"), List.of("-d", hello, getInputPath("Hello.java")));
    // A launcher builds its kit or its class archive when it is first used.
    for (List<String> vm : vms.values()) {
      runProgram(vm, List.of("-cp", hello, "Hello"));
    }
    for (Map.Entry<String, List<String>> program : listPrograms(hello).entrySet()) {
      if (program.getKey().matches(System.getProperty("programs", ".*"))) {
        compareVms(program.getKey(), program.getValue(), rounds);
      }
    }
  }

  private Map<String, List<String>> listPrograms(String hello) throws IOException {
    List<String> sources = new ArrayList<>(List.of("-nowarn", "-proc:none", "-encoding", "UTF-8"));
    sources.addAll(List.of("-d", outputDirectory.toString()));
    for (Path file : listFiles(workDirectory.resolve("sources"))) {
      if (file.toString().endsWith(".java")) {
        sources.add(file.toString());
      }
    }
    String scala = buildClassPath("scala-compiler", "scala-library", "scala-reflect");

    Map<String, List<String>> programs = new LinkedHashMap<>();
    programs.put("Hello World", buildArguments(hello, "Hello"));
    programs.put(
        "ecj",
        concatLists(
            buildArguments(
                buildClassPath("ecj"), "org.eclipse.jdt.internal.compiler.batch.Main", "-25"),
            sources));
    programs.put("javac", concatLists(buildArguments(hello, "com.sun.tools.javac.Main"), sources));
    programs.put(
        "scalac",
        buildArguments(
            scala,
            "scala.tools.nsc.Main",
            "-usejavacp",
            "-d",
            outputDirectory.toString(),
            getInputPath("Shapes.scala")));

    programs.put(
        "Groovy",
        buildArguments(
            buildClassPath("groovy"), "groovy.ui.GroovyMain", getInputPath("report.groovy")));
    programs.put(
        "Clojure",
        buildArguments(
            buildClassPath("clojure", "spec.alpha", "core.specs.alpha"),
            "clojure.main",
            getInputPath("words.clj")));
    programs.put(
        "H2",
        buildArguments(
            buildClassPath("h2"),
            "org.h2.tools.RunScript",
            "-url",
            "jdbc:h2:mem:",
            "-showResults",
            "-script",
            getInputPath("orders.sql")));
    return programs;
  }

  private void compareVms(String name, List<String> program, int rounds)
      throws IOException, InterruptedException {
    Map<String, List<Run>> runs = new LinkedHashMap<>();
    long expectedChecksum = runProgram(List.of(JAVA), program).checksum();
    for (int round = 0; round < rounds; round++) {
      for (Map.Entry<String, List<String>> vm : vms.entrySet()) {
        Run run = runProgram(vm.getValue(), program);
        if (run.checksum() != expectedChecksum) {
          throw new IllegalStateException(
              name + ": the output on " + vm.getKey() + " differs from HotSpot's");
        }

        runs.computeIfAbsent(vm.getKey(), _ -> new ArrayList<>()).add(run);
      }
    }
    double referenceWall = getMedian(runs.get(REFERENCE), Run::wallSeconds);
    double referenceCpu = getMedian(runs.get(REFERENCE), Run::cpuSeconds);
    runs.forEach((vm, vmRuns) -> {
      double wall = getMedian(vmRuns, Run::wallSeconds);
      double cpu = getMedian(vmRuns, Run::cpuSeconds);
      System.out.printf(
          "%-12s %-10s wall %6.1f s, CPU %6.1f s; reference / this: wall %.2f, CPU %.2f%n",
          name, vm, wall, cpu, referenceWall / wall, referenceCpu / cpu);
    });
  }

  private Run runProgram(List<String> vm, List<String> program)
      throws IOException, InterruptedException {
    Files.createDirectories(outputDirectory);
    for (Path file : listFiles(outputDirectory)) {
      Files.delete(file);
    }
    Path errors = workDirectory.resolve("errors.txt");
    ProcessBuilder builder =
        new ProcessBuilder(concatLists(CPU_TIMER, concatLists(vm, program)))
            .redirectOutput(outputDirectory.resolve("standard-output.txt").toFile())
            .redirectError(errors.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("JDK25", System.getProperty("java.home"));
    long start = System.nanoTime();
    int status = builder.start().waitFor();
    double seconds = (System.nanoTime() - start) / 1e9;
    if (status != 0) {
      throw new IllegalStateException(vm + " exited with " + status + "; see " + errors);
    }
    CRC32 checksum = new CRC32();
    for (Path file : listFiles(outputDirectory)) {
      checksum.update(Files.readAllBytes(file));
    }
    double cpuSeconds =
        CPU_TIME
            .matcher(Files.readAllLines(errors).getLast())
            .results()
            .mapToDouble(
                time -> 60 * Double.parseDouble(time.group(1)) + Double.parseDouble(time.group(2)))
            .sum();
    return new Run(seconds, cpuSeconds, checksum.getValue());
  }

  private static double getMedian(List<Run> runs, ToDoubleFunction<Run> measure) {
    double[] values = runs.stream().mapToDouble(measure).sorted().toArray();
    return (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
  }

  private static List<Path> listFiles(Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      return paths.filter(Files::isRegularFile).sorted(Comparator.naturalOrder()).toList();
    }
  }

  private static List<String> buildArguments(String classPath, String... mainAndArguments) {
    return concatLists(List.of("-cp", classPath), List.of(mainAndArguments));
  }

  private static List<String> concatLists(List<String> start, List<String> rest) {
    return Stream.concat(start.stream(), rest.stream()).toList();
  }

  private String buildClassPath(String... names) {
    return Stream.of(names)
        .map(name -> workDirectory.resolve("lib").resolve(name + ".jar").toString())
        .collect(Collectors.joining(File.pathSeparator));
  }

  private String getInputPath(String name) {
    return inputDirectory.resolve(name).toString();
  }
}
