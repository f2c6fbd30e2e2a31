package org.jvmtck.tck.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.tck.cli.ClassFiles.createIllTypedClass;
import static org.jvmtck.tck.cli.ClassFiles.writeDirectory;
import static org.jvmtck.tck.cli.ClassFiles.writeJar;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Opcode;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class VerifyCommandTest {
  @TempDir Path temp;

  private static List<JsonNode> parseLines(CliResult result) throws IOException {
    List<JsonNode> lines = new ArrayList<>();
    for (String line : result.out().lines().toList()) {
      lines.add(new ObjectMapper().readTree(line));
    }
    return lines;
  }

  private static List<String> getColumn(CliResult result, String key) throws IOException {
    return parseLines(result).stream().map(line -> line.path(key).asString()).toList();
  }

  @Test
  void printsOnlyASummaryForValidClasses() throws IOException {
    CliResult result =
        CliResult.run(
            "verify", writeDirectory(temp, classFile("p/A"), classFile("B").extending("p/A")));
    assertThat(result.status()).isZero();
    assertThat(result.out().lines())
        .containsExactly("2 classes: 2 accepted, 0 rejected, 0 unresolved.");
  }

  @Test
  void explainsEveryInvalidMethod() throws IOException {
    CliResult result =
        CliResult.run("verify", writeDirectory(temp, createIllTypedClass("Bad", "one", "two")));
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out())
        .contains(
            "rejected " + temp.resolve("Bad.class"),
            "Bad.one()I at 1 (ireturn): expected int, found float [4.10.1.9#ireturn-operands]",
            "Bad.two()I at 1",
            "jvms-4.html#jvms-4.10.1.9");
  }

  @Test
  void jsonHasALineForEachClassAndNothingElse() throws IOException {
    Path jar =
        writeJar(
            temp.resolve("a b.jar"),
            Map.of(
                "A.class", classFile("A").bytes(),
                "Bad.class", createIllTypedClass("Bad", "one", "two").bytes(),
                "C.class", classFile("C").extending("Absent").bytes()));
    CliResult result = CliResult.run("verify", jar, "--format", "json");
    assertThat(getColumn(result, "verdict")).containsExactly("accepted", "rejected", "unresolved");
    JsonNode bad = parseLines(result).get(1);
    assertThat(List.of("source", "class", "error", "clause", "method", "offset"))
        .map(key -> bad.get(key).asString())
        .containsExactly(
            jar + "!/Bad.class",
            "Bad",
            "java.lang.VerifyError",
            "4.10.1.9#ireturn-operands",
            "one()I",
            "1");
    assertThat(bad.get("message").asString()).contains("found float");
    assertThat(bad.get("rejections")).hasSize(2);
    assertThat(parseLines(result).get(2).get("missing").get(0).asString()).isEqualTo("Absent");
    assertThat(result.err()).startsWith("3 classes: 1 accepted, 1 rejected, 1 unresolved.");
  }

  @Test
  void aMissingClassIsNoRejectionAndCanBeSupplied() throws IOException {
    Path classes = writeDirectory(temp.resolve("in"), classFile("C").extending("Absent"));
    CliResult alone = CliResult.run("verify", classes);
    assertThat(alone.status()).isZero();
    assertThat(alone.out()).contains("needs Absent", "--class-path");

    Path lib = Files.createDirectory(temp.resolve("lib"));
    writeJar(lib.resolve("x.jar"), Map.of("Absent.class", classFile("Absent").bytes()));
    assertThat(CliResult.run("verify", classes, "--class-path", lib + "/*").out())
        .contains("1 accepted");
  }

  @Test
  void theClassPathComesBeforeThePathsExceptForTheCurrentClass() throws IOException {
    Path lib = writeDirectory(temp.resolve("lib"), classFile("A").access(ACC_PUBLIC | ACC_FINAL));
    Path in =
        writeDirectory(
            temp.resolve("in"), createIllTypedClass("A", "m"), classFile("B").extending("A"));
    CliResult result = CliResult.run("verify", in, "--class-path", lib, "--format", "json");
    assertThat(getColumn(result, "clause"))
        .containsExactly("4.10.1.9#ireturn-operands", "5.3.5#superclass-is-final");
    assertThat(result.err())
        .contains("A class of the same name shadows 1 of the rejected classes.");
  }

  @Test
  void theHotSpotDialectAcceptsWhatHotSpotTolerates() throws IOException {
    ClassBuilder widening =
        classFile("A")
            .version(49)
            .method(
                ACC_STATIC,
                "m",
                "([I)Ljava/lang/Runnable;",
                code -> code.op(Opcode.ALOAD_0, Opcode.ARETURN));
    CliResult result = CliResult.run("verify", writeDirectory(temp, widening));
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).contains("HotSpot tolerates this", "--dialect hotspot");
    assertThat(CliResult.run("verify", temp, "--dialect", "hotspot").status()).isZero();
  }

  @Test
  void anEditionNarrowsTheVersions() throws IOException {
    writeDirectory(temp, classFile("A").version(69));
    assertThat(CliResult.run("verify", temp).status()).isZero();
    assertThat(
            getColumn(CliResult.run("verify", temp, "--edition", 21, "--format", "json"), "error"))
        .containsExactly("java.lang.UnsupportedClassVersionError");
  }

  @Test
  void theOrderDoesNotDependOnTheThreads() throws IOException {
    Map<String, byte[]> entries = new HashMap<>();
    for (int i = 0; i < 400; i++) {
      String name = "C" + i;
      entries.put(
          name + ".class", (i % 7 == 0 ? createIllTypedClass(name, "m") : classFile(name)).bytes());
    }
    Path jar = writeJar(temp.resolve("many.jar"), entries);
    CliResult several = CliResult.run("verify", jar, "--format", "json", "--jobs", 8);
    assertThat(several).isEqualTo(CliResult.run("verify", jar, "--format", "json", "--jobs", 1));
    assertThat(getColumn(several, "source")).hasSize(400).isSorted();
  }

  @Test
  void rejectsAClassTruncatedAtAnyLength() throws IOException {
    byte[] whole = classFile("A").constructor().bytes();
    for (int length = 0; length < whole.length; length++) {
      Files.write(temp.resolve(length + ".class"), Arrays.copyOf(whole, length));
    }
    CliResult result = CliResult.run("verify", temp, "--format", "json");
    assertThat(result.status()).isEqualTo(1);
    assertThat(getColumn(result, "error"))
        .hasSize(whole.length)
        .containsOnly("java.lang.ClassFormatError");
  }

  @Test
  void aCircularHierarchyIsRejected() throws IOException {
    writeDirectory(
        temp,
        classFile("A").extending("B"),
        classFile("B").extending("A"),
        classFile("Below").extending("A"),
        interfaceFile("I").implementing("I"));
    assertThat(getColumn(CliResult.run("verify", temp, "--format", "json"), "error"))
        .hasSize(4)
        .containsOnly("java.lang.ClassCircularityError");
  }

  @ParameterizedTest
  @CsvSource({
    "text.jar, 'not a class file, a jar or a jmod'",
    "absent.jar, no such file",
    "empty, found no class file"
  })
  void aPathWithoutClassesIsAnError(String name, String reason) throws IOException {
    Files.writeString(temp.resolve("text.jar"), "plain text");
    Files.createDirectory(temp.resolve("empty"));
    for (String command : List.of("verify", "disasm")) {
      CliResult result = CliResult.run(command, temp.resolve(name));
      assertThat(result.status()).isEqualTo(2);
      assertThat(result.err()).contains(name, reason).hasLineCount(1);
    }
  }

  @ParameterizedTest
  @CsvSource({"3000000000, over the limit of 32 MiB", "100, does not inflate to its stated 100"})
  void continuesAfterAnOversizedEntry(long statedSize, String reason) throws IOException {
    Path bomb = writeJar(temp.resolve("bomb.jar"), Map.of("Big.class", new byte[1 << 20]));
    byte[] zip = Files.readAllBytes(bomb);
    int sizeInDirectory = new String(zip, US_ASCII).indexOf("PK\1\2") + 24;
    ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN).putInt(sizeInDirectory, (int) statedSize);
    Files.write(bomb, zip);
    writeDirectory(temp, classFile("A"), classFile("Sub").extending("Big"));

    CliResult result = CliResult.run("verify", temp);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err())
        .contains("bomb.jar!/Big.class", reason, "Sub.class needs")
        .hasLineCount(2);
    assertThat(result.out()).contains("1 accepted", "2 not verified");
  }

  @Test
  void aLargeSuperclassIsNotHeldOnceForEachThread() throws IOException, InterruptedException {
    Map<String, byte[]> entries = new HashMap<>();
    Bytes filler = new Bytes().raw(new byte[31 << 20]);
    entries.put(
        "Large.class",
        classFile("Large").edit(raw -> raw.attributes.add(raw.attribute("X", filler))).bytes());
    for (int i = 0; i < 400; i++) {
      entries.put("C" + i + ".class", classFile("C" + i).extending("Large").bytes());
    }
    Path jar = writeJar(temp.resolve("large.jar"), entries);
    Process result =
        CliResult.process("verify", jar, "--jobs", 20).redirectErrorStream(true).start();
    assertThat(new String(result.getInputStream().readAllBytes(), US_ASCII))
        .contains("401 accepted");
    assertThat(result.waitFor()).isZero();
  }

  @Test
  void doesNotRejectAClassOverTheWorkLimit() throws IOException {
    ClassBuilder slow = classFile("Slow").version(49);
    for (int i = 0; i < 20; i++) {
      slow.method(ACC_STATIC, "m" + i, "()V", VerifyCommandTest::emitSlowInferenceLoop);
    }
    CliResult result = CliResult.run("verify", writeDirectory(temp, slow));
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("Slow.class", "limit");
    assertThat(result.out()).contains("0 rejected", "1 not verified");
  }

  private Path writeUnlinkableJar() throws IOException {
    ClassBuilder caller =
        classFile("p/Caller")
            .method(
                ACC_STATIC,
                "run",
                "([I)V",
                code ->
                    code.invoke(Opcode.INVOKESTATIC, "java/lang/Math", "absent", "()V")
                        .op(Opcode.RETURN));
    return writeJar(
        temp.resolve("a b.jar"),
        Map.of(
            "p/Caller.class", caller.bytes(),
            "Bad.class", createIllTypedClass("Bad", "one").bytes(),
            "C.class", classFile("C").extending("Absent").bytes()));
  }

  @Test
  void reportsLinkageErrorsAsTextAndJson() throws IOException {
    Path jar = writeUnlinkableJar();
    CliResult text = CliResult.run("verify", jar, "--link");
    assertThat(text.status()).isEqualTo(1);
    assertThat(text.out())
        .contains(
            "unlinked java.lang.NoSuchMethodError: java/lang/Math.absent()V is not found [5.4.3.3#no-such-method]",
            "  at p/Caller.run([I)V in " + jar,
            "Linking: 2 errors, 0 optional references, 0 duplicate classes.");
    assertThat(parseLines(CliResult.run("verify", jar, "--link", "--format", "json")))
        .filteredOn(line -> line.get("verdict").asString().equals("unlinked"))
        .map(line -> line.get("class").asString() + " " + line.get("target").asString())
        .containsExactly("C Absent", "p/Caller java/lang/Math.absent()V");
  }

  @Test
  void failsOnAnUnresolvedClassOnlyIfStrict() throws IOException {
    writeDirectory(temp, classFile("C").extending("Absent"));
    assertThat(CliResult.run("verify", temp).status()).isZero();
    assertThat(CliResult.run("verify", temp, "--strict").status()).isEqualTo(1);
  }

  @Test
  void overwritesOnlyABaseline() throws IOException {
    Path jar = writeUnlinkableJar();
    byte[] expected = Files.readAllBytes(jar);
    assertThat(CliResult.run("verify", jar, "--write-baseline", jar).status()).isEqualTo(2);
    assertThat(jar).hasBinaryContent(expected);
    Path baseline = Files.writeString(temp.resolve("baseline.txt"), "5.3.2#not-found A B\n");
    assertThat(CliResult.run("verify", jar, "--write-baseline", baseline).status()).isZero();
  }

  @Test
  void acceptsOnlyTheFindingsOfTheBaseline() throws IOException {
    Path jar = writeUnlinkableJar();
    Path baseline = temp.resolve("baseline.txt");
    assertThat(CliResult.run("verify", jar, "--link", "--write-baseline", baseline).status())
        .isZero();
    assertThat(Files.readAllLines(baseline))
        .endsWith(
            "4.10.1.9#ireturn-operands Bad.one()I",
            "5.3.2#not-found C Absent",
            "5.4.3.3#no-such-method p/Caller.run([I)V java/lang/Math.absent()V");
    Files.writeString(baseline, "\ufeff" + Files.readString(baseline).replace("\n", " \r\n\r\n"));
    Path moved = Files.move(jar, temp.resolve("moved.jar"));
    CliResult accepted =
        CliResult.run("verify", moved, "--link", "--strict", "--baseline", baseline);
    assertThat(accepted.status()).isZero();
    assertThat(accepted.out()).contains("The baseline accepts 3 findings.").doesNotContain("Error");

    Path changed =
        writeDirectory(temp.resolve("changed"), createIllTypedClass("Bad", "one", "two"));
    CliResult failed = CliResult.run("verify", changed, "--link", "--baseline", baseline);
    assertThat(failed.status()).isEqualTo(1);
    assertThat(failed.err()).contains("no finding matches 2 lines of the baseline");
  }

  @Test
  void rejectsAMalformedOrMissingBaseline() throws IOException {
    Path baseline = Files.writeString(temp.resolve("baseline.txt"), "\nnot a finding\n");
    writeDirectory(temp, classFile("A"));
    for (Path file : List.of(baseline, temp.resolve("absent.txt"), temp)) {
      CliResult result = CliResult.run("verify", temp, "--baseline", file);
      assertThat(result.status()).isEqualTo(2);
      assertThat(result.err())
          .contains(file + (file.equals(baseline) ? ":2:" : ":"))
          .hasLineCount(1);
    }
  }

  @Test
  void writesSarifThatMatchesItsSchema() throws IOException {
    Path source =
        Files.writeString(
            temp.resolve("App.java"), "class App {\n Object o = new Gone(); }\nclass Gone {}");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();
    Files.delete(temp.resolve("Gone.class"));
    Files.writeString(temp.resolve("malformed.jar"), "text");
    writeUnlinkableJar();
    CliResult result =
        CliResult.run("verify", temp, "--link", "--format", "sarif", "--source-path", temp);

    Schema schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
            .getSchema(getClass().getResourceAsStream("/schema/sarif-schema-2.1.0.json"));
    assertThat(schema.validate(result.out(), InputFormat.JSON)).isEmpty();
    assertThat(schema.validate(result.out().replace("\"error\"", "\"fatal\""), InputFormat.JSON))
        .isNotEmpty();
    JsonNode run = new ObjectMapper().readTree(result.out()).at("/runs/0");
    assertThat(run.get("results")).hasSize(4);
    assertThat(run.at("/results/0/ruleId").asString()).isEqualTo("5.3.2#not-found");
    JsonNode location = run.at("/results/0/locations/0/physicalLocation");
    assertThat(location.at("/artifactLocation/uri").asString()).endsWith("/App.java");
    assertThat(location.at("/region/startLine").asInt()).isEqualTo(2);
    assertThat(run.at("/invocations/0/executionSuccessful").asBoolean(true)).isFalse();
  }

  /** Inference needs a pass over all blocks for each local. */
  private static void emitSlowInferenceLoop(Code code) {
    int last = 1800;
    code.maxs(1, last + 1);
    for (int i = 0; i <= last; i++) {
      code.op(Opcode.ACONST_NULL).local(Opcode.ASTORE, i);
    }
    for (int i = 0; i < last; i++) {
      code.label("L" + i).local(Opcode.ALOAD, i + 1).local(Opcode.ASTORE, i);
      code.jump(Opcode.GOTO, "L" + (i + 1));
    }
    code.label("L" + last).push("").local(Opcode.ASTORE, last).jump(Opcode.GOTO, "L0");
  }

  @Test
  void escapesControlCharactersInNames() throws IOException {
    String odd = "é \u001b]0\u0007\"\n1 class: 1 accepted";
    Path jar =
        writeJar(
            temp.resolve("odd.jar"),
            Map.of(
                "../" + odd + ".class",
                createIllTypedClass(odd, odd).bytes(),
                "B.class",
                classFile("B").extending("no" + odd).bytes()));
    CliResult text = CliResult.run("verify", jar);
    assertThat(text.out()).contains("é \\u001b").doesNotContain("\u001b", "\u0007", "\n1 class");
    assertThat(getColumn(CliResult.run("verify", jar, "--format", "json"), "class"))
        .containsExactly(odd, "B");
  }
}
