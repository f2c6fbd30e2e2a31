package org.jvmtck.tck.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.LDC_W;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.jvmtck.tck.cli.CaseFixtures.OVERFLOW;
import static org.jvmtck.tck.cli.SmallHeapProcess.assertExit;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Opcode;
import org.jvmtck.tck.store.CaseDirectory;

/**
 * Malformed and oversized classes and jars, through each command that reads them, in a small heap.
 */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BadClassFilesTest {
  private static final int NESTING = 30_000;

  @TempDir Path temp;

  private static ClassBuilder subject() {
    return classFile("Subject").entryPoint(code -> code.print("trap").op(RETURN));
  }

  private Path stored(Case... cases) {
    return CaseFixtures.storeCases(temp.resolve("cases"), List.of(cases));
  }

  private Object[] run(Path cases) {
    return new Object[] {"run", cases, "--vm", "reference", "--no-report", "--out", temp};
  }

  private Object[] fuzz(Path corpus) {
    return new Object[] {
      "fuzz",
      "--corpus",
      corpus,
      "--vm",
      "reference",
      "--seed",
      1,
      "--count",
      4,
      "--no-report",
      "--out",
      temp
    };
  }

  @Test
  void handlesAClassTruncatedAtAnyLength() {
    int whole = subject().bytes().length;
    Path cases =
        stored(
            IntStream.range(0, whole)
                .mapToObj(length ->
                    tckCase(OVERFLOW, "cut " + length)
                        .valid(
                            program(subject().editBytes(bytes -> Arrays.copyOf(bytes, length))),
                            fails(ClassFormatError.class)))
                .toArray(Case[]::new));
    Path one = cases.resolve("6.5.idiv/cut-100");

    assertExit(1, "verify", cases).contains(whole + " rejected");
    assertThat(
            SmallHeapProcess.run("disasm", cases)
                .out()
                .lines()
                .filter(line -> line.startsWith("!! ")))
        .hasSize(whole);
    assertExit(0, run(cases)).contains(whole + " cases run");
    assertExit(0, "explain", one).contains("!! the file ends at byte 100");
    assertExit(1, "exec", "-cp", one.resolve("classes"), "Subject")
        .contains("ClassFormatError: the file ends at byte 100");
    assertExit(2, fuzz(cases)).contains("--corpus has no class that verifies");
  }

  @Test
  void reportsAFileThatIsNotAJar() throws IOException {
    Path text = Files.writeString(temp.resolve("text.jar"), "plain text");
    byte[] whole =
        Files.readAllBytes(
            ClassFiles.writeJar(
                temp.resolve("cut.jar"), Map.of("Subject.class", subject().bytes())));
    Path cut = Files.write(temp.resolve("cut.jar"), Arrays.copyOf(whole, whole.length - 30));

    Path latin = temp.resolve("latin.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(latin), ISO_8859_1)) {
      ZipEntry entry = new ZipEntry("Subject.class");
      entry.setComment("d\u00e9j\u00e0");
      zip.putNextEntry(entry);
    }

    for (Path jar : List.of(text, cut, latin)) {
      String cause = jar + ": not a class file, a jar or a jmod";
      assertExit(2, "verify", jar).contains(cause).hasLineCount(1);
      assertExit(2, "disasm", jar).contains(cause).hasLineCount(1);
      assertExit(2, fuzz(jar)).contains(cause).hasLineCount(1);
    }
    assertExit(1, "exec", "-jar", text).contains(text + ": not a jar");
  }

  /** A jar of 3 MB whose {@code Big.class} inflates to 3 GB, followed by a valid class. */
  private Path bomb(long statedSize) throws IOException {
    Deflater deflater = new Deflater(Deflater.BEST_COMPRESSION, true);
    deflater.setInput(new byte[1 << 20]);
    byte[] megabyte = new byte[2048];
    int length = deflater.deflate(megabyte, 0, megabyte.length, Deflater.FULL_FLUSH);
    deflater.end();
    ByteBuffer stream = ByteBuffer.allocate(3072 * length + 2);
    IntStream.range(0, 3072).forEach(_ -> stream.put(megabyte, 0, length));
    stream.put((byte) 3); // The last block, which is empty.

    // The stream is stored as it is, and the directory is then made to call it deflated.
    ZipEntry big = new ZipEntry("Big.class");
    CRC32 checksum = new CRC32();
    checksum.update(stream.array());
    big.setMethod(ZipEntry.STORED);
    big.setSize(stream.capacity());
    big.setCrc(checksum.getValue());
    Path jar = temp.resolve("bomb.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(big);
      zip.write(stream.array());
      zip.putNextEntry(new ZipEntry("Subject.class"));
      zip.write(subject().bytes());
    }
    byte[] bytes = Files.readAllBytes(jar);
    int directory = new String(bytes, ISO_8859_1).indexOf("PK\1\2");
    ByteBuffer.wrap(bytes)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putShort(directory + 10, (short) ZipEntry.DEFLATED)
        .putInt(directory + 24, (int) statedSize);
    return Files.write(jar, bytes);
  }

  @Test
  void rejectsAnOversizedJarEntry() throws IOException {
    Path jar = bomb(3L << 30);
    String cause = "bomb.jar!/Big.class: 3221225472 bytes is over the limit of 32 MiB";

    assertExit(2, "verify", jar).contains(cause, "1 accepted");
    assertExit(2, "disasm", jar).contains(cause, "class Subject");
    assertExit(2, "exec", "-cp", jar, "Big").contains(cause).hasLineCount(1);
    assertExit(2, fuzz(jar)).containsOnlyOnce("Big.class").contains(cause);
  }

  @Test
  void rejectsAJarEntryWithAFalseSize() throws IOException {
    Path jar = bomb(1000);
    String cause = "Big.class: the entry does not inflate to its stated 1000 bytes";

    assertExit(2, "verify", jar).contains(cause, "1 accepted");
    assertExit(2, "disasm", jar).contains(cause, "class Subject");
    assertExit(1, "exec", "-cp", jar, "Big").contains("ClassFormatError");
    assertExit(2, fuzz(jar)).contains(cause);
  }

  @Test
  void rejectsAnOversizedStoredClass() throws IOException {
    Path directory = stored(CaseFixtures.QUOTIENT).resolve(CaseFixtures.QUOTIENT.id());
    try (RandomAccessFile sparse =
        new RandomAccessFile(directory.resolve("classes/Test.class").toFile(), "rw")) {
      sparse.setLength(3L << 30);
    }
    String cause = "classes is larger than the limit of 64 MB";

    assertExit(2, run(directory)).contains(cause);
    assertExit(2, "reduce", directory, "--vm", "reference", "--out", temp).contains(cause);
    assertExit(2, "explain", directory).contains(cause);
    assertExit(2, "verify", directory).contains("over the limit of 32 MiB");
  }

  @Test
  void handlesACircularHierarchy() {
    Case cyclicCase =
        tckCase(OVERFLOW, "circle")
            .valid(
                program(subject().extending("Other"), classFile("Other").extending("Subject")),
                fails(ClassCircularityError.class));
    Path directory = stored(cyclicCase).resolve(cyclicCase.id());

    assertExit(1, "verify", directory).contains("is its own supertype", "2 rejected");
    assertExit(0, "disasm", directory).contains("class Other");
    assertExit(1, "exec", "-cp", directory.resolve("classes"), "Subject")
        .contains("ClassCircularityError");
    assertExit(0, run(directory)).contains("1 case run");
    assertExit(2, fuzz(directory)).contains("--corpus has no class that verifies");
  }

  @Test
  void reducesACaseWithTruncatedAndCircularClasses() {
    Case littered =
        tckCase(OVERFLOW, "littered")
            .valid(
                program(
                    subject(),
                    classFile("Cut").editBytes(bytes -> Arrays.copyOf(bytes, 30)),
                    classFile("Empty").editBytes(bytes -> new byte[0]),
                    classFile("Own").extending("Own")),
                prints("trap"));

    assertExit(
        0,
        "reduce",
        stored(littered),
        "--vm",
        CaseFixtures.createStubCommand("wrong"),
        "--out",
        temp);
    assertThat(
            CaseDirectory.read(CaseDirectory.search(temp.resolve("reduced")).get(0))
                .trial()
                .classes())
        .containsOnlyKeys("Main", "Subject");
  }

  @Test
  void handlesAHierarchyDeeperThanAnyStack() throws IOException {
    Map<String, byte[]> chain = new HashMap<>();
    for (int i = 0; i < 10_000; i++) {
      chain.put(
          "C" + i + ".class",
          classFile("C" + i)
              .extending(i == 0 ? "java/lang/Object" : "C" + (i - 1))
              .constructor()
              .bytes());
    }
    Path jar = ClassFiles.writeJar(temp.resolve("chain.jar"), chain);

    assertExit(0, "verify", jar).contains("10,000 accepted");
    assertExit(0, fuzz(jar)).contains("4 cases in");
  }

  /** HotSpot itself runs out of stack on visible ones. */
  private static void nestAnnotations(RawClass raw) {
    int type = raw.utf8("LNested;");
    int name = raw.utf8("value");
    Bytes annotations = new Bytes().u2(1);
    for (int i = 0; i < NESTING; i++) {
      annotations.u2(type, 1, name).u1('@');
    }
    raw.attributes.add(raw.attribute("RuntimeInvisibleAnnotations", annotations.u2(type, 0)));
  }

  /** Each constant is the argument of the next, and the method {@code main} loads the last. */
  private static void nestConstants(RawClass raw) {
    int method =
        raw.memberref(
            RawClass.METHODREF,
            "java/lang/invoke/ConstantBootstraps",
            "invoke",
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;Ljava/lang/invoke/MethodHandle;[Ljava/lang/Object;)Ljava/lang/Object;");
    int handle = raw.constant(RawClass.METHOD_HANDLE, new Bytes().u1(H_INVOKESTATIC).u2(method));
    int nameAndType = raw.nameAndType("nested", "Ljava/lang/Object;");
    Bytes bootstraps = new Bytes().u2(NESTING);
    int argument = handle;
    for (int i = 0; i < NESTING; i++) {
      bootstraps.u2(handle, 1, argument);
      argument = raw.constantPool.size();
      raw.constantPool.add(new Bytes().u1(RawClass.DYNAMIC).u2(i, nameAndType).toArray());
    }
    raw.attributes.add(raw.attribute("BootstrapMethods", bootstraps));
    byte[] load = new Bytes().u1(LDC_W).u2(argument).u1(RETURN).toArray();
    raw.editCode("main", code -> code.code = load);
  }

  @Test
  void handlesDeeplyNestedAnnotationsAndDynamicConstants() {
    ClassBuilder nested =
        subject()
            .version(55)
            .method(
                ACC_PUBLIC | ACC_STATIC,
                "main",
                "([Ljava/lang/String;)V",
                code -> code.op(Opcode.ACONST_NULL, RETURN))
            .edit(BadClassFilesTest::nestAnnotations)
            .edit(BadClassFilesTest::nestConstants);
    Case tckCase = tckCase(OVERFLOW, "nested").valid(program(nested), prints("trap"));
    Path directory = stored(tckCase).resolve(tckCase.id());

    assertExit(0, "verify", directory).contains("2 accepted");
    assertExit(1, "disasm", directory, "--no-pool").contains("nested more than 100 deep");
    assertExit(0, "explain", directory).contains("'disasm' lists the rest");
    assertExit(0, run(directory)).contains("1 case run");
    assertExit(0, fuzz(directory)).contains("4 cases in");
    assertExit(
            0, "reduce", directory, "--vm", CaseFixtures.createStubCommand("wrong"), "--out", temp)
        .contains("Reduced from");
    assertThat(CaseDirectory.search(temp.resolve("reduced"))).hasSize(1);
    // The error is the program's own, as it is on any JVM.
    assertThat(SmallHeapProcess.run("exec", "-cp", directory.resolve("classes"), "Subject"))
        .satisfies(kit -> assertThat(kit.status()).isEqualTo(1))
        .satisfies(
            kit -> assertThat(kit.out()).contains("StackOverflowError").doesNotContain("jvmtck"));
  }
}
