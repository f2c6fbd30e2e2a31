package org.jvmtck.tck.process;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jvmtck.tck.text.KitException;
import org.jvmtck.tck.text.Secrets;
import org.jvmtck.tck.text.ShellWords;

/** The words that start a target, with placeholders for a class path and a main class. */
record Command(List<String> words, boolean hasImplicitMain) {
  private static final String CLASSPATH = "{classpath}";
  private static final String MAIN = "{main}";
  private static final String OUT = "{out}";

  /** Separates the paths inside one word, as in {@code -javaagent:a.jar=b} or {@code a:b}. */
  private static final Pattern PATH_SEPARATOR = Pattern.compile("[:=,@\\s]");

  private static final Pattern CURRENT_OR_PARENT_DIRECTORY =
      Pattern.compile("(\\./)*(\\.|\\./|\\*|\\.\\.(/.*)?)");

  private static List<String> splitWords(String text, String owner) {
    List<String> words = new ArrayList<>(ShellWords.split(text));
    if (words.isEmpty()) {
      throw new KitException("the command of " + owner + " is empty");
    }
    // A placeholder becomes an absolute path.
    String program = words.getFirst();
    if (!program.startsWith(CLASSPATH)
        && (program.contains("/") || program.contains(File.separator))) {
      words.set(0, new File(program).getAbsolutePath());
    }
    return words;
  }

  /** The command of a compile step, to which nothing is appended. */
  static Command parseCompiler(String text) {
    List<String> words = splitWords(text, "--compile");
    if (!text.contains(CLASSPATH) || !text.contains(OUT)) {
      throw new KitException(
          "the command of --compile needs %s for its input and %s for its output: %s"
              .formatted(CLASSPATH, OUT, Secrets.redactCommand(text)));
    }
    return new Command(List.copyOf(words), false);
  }

  Command withOutputDirectory(Path directory) {
    return new Command(
        words.stream().map(word -> word.replace(OUT, directory.toString())).toList(),
        hasImplicitMain);
  }

  /** This command as the argument of another, which starts with {@code prefix}. */
  Command withPrefix(String... prefix) {
    return new Command(Stream.concat(Stream.of(prefix), words.stream()).toList(), hasImplicitMain);
  }

  /** This command without the main class that {@link #parse} appended, if it did. */
  Command withoutImplicitMain() {
    return hasImplicitMain ? new Command(words.subList(0, words.size() - 1), false) : this;
  }

  static Command parse(String text) {
    List<String> words = splitWords(text, "a target");
    if (!text.contains(CLASSPATH) && !text.contains(MAIN)) {
      words.addAll(List.of("-cp", CLASSPATH));
    }
    if (!text.contains(MAIN)) {
      words.add(MAIN);
    } else if (!text.contains(CLASSPATH)) {
      throw new KitException(
          "the command has " + MAIN + " but no " + CLASSPATH + ": " + Secrets.redactCommand(text));
    }
    return new Command(List.copyOf(words), !text.contains(MAIN));
  }

  /** This command with {@code vmOptions} before its {@code -cp}, or else before the main class. */
  Command withVmOptions(List<String> vmOptions) {
    if (vmOptions.isEmpty()) {
      return this;
    }
    List<String> extended = new ArrayList<>(words);
    int index = Collections.lastIndexOfSubList(words, List.of("-cp", CLASSPATH, MAIN));
    index = index < 0 ? words.lastIndexOf(MAIN) : index;
    if (index >= 0) {
      extended.addAll(index, vmOptions);
    } else {
      // The main class is inside a word, as in the script of sh -c.
      String quoted = String.join(" ", vmOptions.stream().map(ShellWords::quote).toList());
      extended.replaceAll(word -> word.replace(MAIN, quoted + " " + MAIN));
    }
    return new Command(List.copyOf(extended), hasImplicitMain);
  }

  /** The program's file name, restricted to the characters of a target name. */
  String getProgramName() {
    return new File(words.getFirst()).getName().replaceAll("[^A-Za-z0-9_-]", "-");
  }

  /** The arguments, followed by the options that a JVM reads from the environment. */
  List<String> listOptions() {
    return Stream.concat(words.stream().skip(1), OptionVariables.listOptions().stream()).toList();
  }

  /** A checksum of the options, those from the environment included. */
  String computeOptionChecksum() {
    return Integer.toHexString(Secrets.redactWords(listOptions()).hashCode());
  }

  /** Whether an argument names the current directory itself or a path above it. */
  boolean needsCurrentDirectory() {
    return listOptions().stream()
        .flatMap(PATH_SEPARATOR::splitAsStream)
        .anyMatch(CURRENT_OR_PARENT_DIRECTORY.asMatchPredicate());
  }

  /** The entries of the current directory whose names occur in an option, as absolute paths. */
  List<Path> listReferencedFiles() {
    String options = String.join("\0", listOptions());
    return Stream.ofNullable(new File(".").list())
        .flatMap(Arrays::stream)
        .filter(options::contains)
        .map(name -> Path.of(name).toAbsolutePath())
        .toList();
  }

  /** The executables, scripts and jars that the command names. */
  List<File> listProgramFiles() {
    return words.stream()
        .flatMap(PATH_SEPARATOR::splitAsStream)
        .map(File::new)
        .filter(file ->
            file.isFile() && (file.canExecute() || file.getName().matches(".*\\.(jar|sh|py|js)")))
        .toList();
  }

  List<String> buildCommandLine(Path classPath, String main, List<String> arguments) {
    return Stream.concat(
            words.stream()
                .map(word -> word.replace(MAIN, main).replace(CLASSPATH, classPath.toString())),
            arguments.stream())
        .toList();
  }
}
