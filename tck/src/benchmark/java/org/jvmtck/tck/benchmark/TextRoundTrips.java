package org.jvmtck.tck.benchmark;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jvmtck.generators.text.RoundTrips;
import org.jvmtck.tck.cases.BuiltInCases;

/**
 * Round-trips the classes of the running JDK, of the jars in the arguments and of the built-in
 * cases, and mutants of them. It fails on the first class whose bytes change.
 */
public final class TextRoundTrips {
  private static final int MUTANT_COUNT = 100_000;
  private static final int MAX_SEED_SIZE = 4000;

  /** A standard attribute, an instruction or the end of the file, printed as bytes. */
  private static final Pattern RAW_BYTES =
      Pattern.compile(
          "(?m)^ *(\\.rest |\\.u1 |\\.attribute (#\\d+|\"?(ConstantValue|Code|StackMapTable|Exceptions|InnerClasses"
              + "|EnclosingMethod|Synthetic|Signature|Source(File|DebugExtension)|LineNumberTable|LocalVariable(Type)?Table"
              + "|Deprecated|Runtime\\w+Annotations|AnnotationDefault|BootstrapMethods|MethodParameters"
              + "|Module(Packages|MainClass)?|Nest(Host|Members)|Record|PermittedSubclasses)\"?)( x\"|$))");

  private TextRoundTrips() {}

  public static void main(String[] jars) throws IOException {
    List<byte[]> jdk =
        readClasses(FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules"));
    List<byte[]> corpus = new ArrayList<>();
    for (String jar : jars) {
      try (FileSystem files = FileSystems.newFileSystem(Path.of(jar))) {
        corpus.addAll(readClasses(files.getPath("/")));
      }
    }
    List<byte[]> cases =
        BuiltInCases.listAll().stream()
            .flatMap(tckCase ->
                Stream.concat(Stream.of(tckCase.trial()), Stream.ofNullable(tckCase.twin())))
            .flatMap(trial -> trial.classes().values().stream())
            .toList();
    List<byte[]> seeds =
        Stream.of(jdk, corpus, cases)
            .flatMap(List::stream)
            .filter(bytes -> bytes.length > 0 && bytes.length <= MAX_SEED_SIZE)
            .toList();
    Random random = new Random(1);
    checkClasses("JDK " + Runtime.version(), jdk);
    checkClasses(jars.length + " jars", corpus);
    checkClasses("built-in cases", cases);
    checkClasses(
        "mutants",
        Stream.generate(
                () -> RoundTrips.mutateBytes(seeds.get(random.nextInt(seeds.size())), random))
            .limit(MUTANT_COUNT)
            .toList());
  }

  private static List<byte[]> readClasses(Path root) throws IOException {
    List<byte[]> classes = new ArrayList<>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).sorted().toList()) {
        classes.add(Files.readAllBytes(file));
      }
    }
    return classes;
  }

  private static void checkClasses(String title, List<byte[]> classes) {
    long rawCount =
        classes.stream()
            .map(RoundTrips::checkExactForm)
            .filter(text -> RAW_BYTES.matcher(text).find())
            .count();
    System.out.printf(
        "%s: %,d classes round-trip exactly; %,d need raw bytes for a standard structure%n",
        title, classes.size(), rawCount);
  }
}
