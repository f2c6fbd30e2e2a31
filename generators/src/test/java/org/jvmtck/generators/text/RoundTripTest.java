package org.jvmtck.generators.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvmtck.generators.CaseFixtures;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.repertoire.Repertoire;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Edition;
import org.jvmtck.spec.Opcode;

class RoundTripTest {
  private static final List<Case> GENERATED =
      Stream.of(Case.Kind.values())
          .flatMap(kind ->
              CaseFixtures.generateCases(Repertoire.of(Edition.SE_25), kind, 1, 150).stream())
          .toList();

  private static List<byte[]> readJdkClasses(String directory) throws IOException {
    List<byte[]> classes = new ArrayList<>();
    try (Stream<Path> files =
        Files.list(FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules", directory))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).sorted().toList()) {
        classes.add(Files.readAllBytes(file));
      }
    }
    return classes;
  }

  private static byte[] reassembleReadableForm(byte[] bytes) {
    return Assembler.assemble(
            "T.j", Disassembler.disassemble("T", bytes, Disassembler.Form.READABLE))
        .get("T");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "java.base",
        "java.base/java/lang/annotation",
        "java.base/java/lang/runtime",
        "java.base/java/util/stream"
      })
  void jdkClassesRoundTripWithoutRawBytes(String directory) throws IOException {
    assertThat(readJdkClasses(directory))
        .isNotEmpty()
        .allSatisfy(bytes ->
            assertThat(RoundTrips.checkExactForm(bytes))
                .doesNotContain(".attribute ", ".rest ", ".u1 "));
  }

  @Test
  void mutantsAndEveryTruncationRoundTrip() throws IOException {
    List<byte[]> seeds = new ArrayList<>(readJdkClasses("java.base/java/lang/annotation"));
    GENERATED.forEach(tckCase -> seeds.addAll(tckCase.trial().classes().values()));
    seeds.removeIf(bytes -> bytes.length == 0 || bytes.length > 2000);
    Random random = new Random(1);
    Set<String> brokenSections = new HashSet<>();

    Stream.concat(
            IntStream.range(0, 5000)
                .mapToObj(
                    _ -> RoundTrips.mutateBytes(seeds.get(random.nextInt(seeds.size())), random)),
            IntStream.range(0, seeds.getFirst().length)
                .mapToObj(length -> Arrays.copyOf(seeds.getFirst(), length)))
        .flatMap(bytes -> RoundTrips.checkExactForm(bytes).lines())
        .filter(line -> line.startsWith(".rest "))
        .forEach(line -> brokenSections.add(line.split(" ", -1)[1]));

    assertThat(brokenSections).hasSameSizeAs(Section.values());
  }

  @Test
  void onlyTheMalformedPartIsRawBytes() {
    byte[] bytes =
        ClassBuilder.classFile("T")
            .entryPoint(code -> code.op(Opcode.RETURN))
            .edit(raw -> {
              raw.attributes.add(raw.attribute("Code", new Bytes()));
              raw.attributes.add(raw.attribute("SourceFile", new Bytes().u1(1)));
              raw.attributes.add(
                  raw.attribute(
                      "AnnotationDefault",
                      new Bytes().raw("[\0\1".repeat(5000).getBytes(ISO_8859_1))));
            })
            .bytes();

    assertThat(RoundTrips.checkExactForm(bytes))
        .contains(
            "    return\n",
            ".attribute Code x\"\"\n",
            ".attribute SourceFile x\"01\"\n",
            ".attribute AnnotationDefault\n");
  }

  @Test
  void theReadableFormKeepsEachVerdict() {
    int reorderedCount = 0;
    for (Case tckCase : GENERATED) {
      Map<String, byte[]> classes = new LinkedHashMap<>(tckCase.trial().classes());
      classes.replaceAll((_, bytes) -> reassembleReadableForm(bytes));
      reorderedCount +=
          Arrays.equals(classes.get("Test"), tckCase.trial().classes().get("Test")) ? 0 : 1;

      assertThat(listViolatedClauses(tckCase.trial().withClasses(classes)))
          .as(tckCase.id())
          .isEqualTo(listViolatedClauses(tckCase.trial()));
    }
    assertThat(reorderedCount).isGreaterThan(200);
  }

  private static List<Clause> listViolatedClauses(Trial trial) {
    return CaseFixtures.findRejections(trial, Edition.SE_25).stream()
        .flatMap(verdict -> verdict.rejections().stream())
        .map(rejection -> rejection.clause())
        .toList();
  }

  /** The first two are in the style that people write, without limits or frames. */
  static List<String> listSeedTexts() throws IOException {
    List<String> seeds =
        new ArrayList<>(List.of(AssemblerTest.JASMIN_STYLE, CaseTextTest.INVALID_CASE));
    GENERATED.stream()
        .map(CaseText::format)
        .filter(text -> text.length() < 6000)
        .limit(20)
        .forEach(seeds::add);
    readJdkClasses("java.base/java/lang/annotation")
        .forEach(
            bytes -> seeds.add(Disassembler.disassemble("T", bytes, Disassembler.Form.READABLE)));
    return seeds;
  }

  @Test
  void mutatedTextGivesClassesOrASyntaxError() throws IOException {
    List<String> seeds = listSeedTexts();
    List<String> words =
        seeds.stream().flatMap(text -> Stream.of(text.split("\\s+"))).distinct().toList();
    Random random = new Random(1);
    int acceptedCount = 0;

    for (int i = 0; i < 4000; i++) {
      StringBuilder text =
          new StringBuilder(seeds.get(random.nextInt(random.nextBoolean() ? 2 : seeds.size())));
      int start = random.nextInt(text.length());
      text.replace(
          start,
          start + random.nextInt(12),
          switch (random.nextInt(3)) {
            case 0 -> "";
            case 1 -> Character.toString(random.nextInt(130));
            default -> " " + words.get(random.nextInt(words.size())) + " ";
          });
      acceptedCount += ParserFuzzTarget.checkText(text.toString()) ? 1 : 0;
    }

    assertThat(acceptedCount).isBetween(400, 3600);
  }
}
