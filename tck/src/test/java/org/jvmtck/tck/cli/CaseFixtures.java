package org.jvmtck.tck.cli;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.fails;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.cases.Outcome.returns;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.FCONST_0;
import static org.jvmtck.spec.Opcode.ICONST_0;
import static org.jvmtck.spec.Opcode.IDIV;
import static org.jvmtck.spec.Opcode.IRETURN;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Opcode;
import org.jvmtck.spec.catalogue.Catalogue;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.store.CaseDirectory;
import org.jvmtck.tck.store.OutputDirectory;
import org.jvmtck.tck.store.ResultsFile;
import org.jvmtck.tck.text.ShellWords;

/** A few cases of each shape, for tests of the runner. */
public final class CaseFixtures {
  public static final Clause OVERFLOW = Catalogue.find("6.5.idiv#overflow").orElseThrow();

  public static final Case QUOTIENT =
      tckCase(OVERFLOW, "quotient")
          .valid(
              program(
                  classFile("Test")
                      .entryPoint(
                          "()I", code -> code.push(Integer.MIN_VALUE).push(-1).op(IDIV, IRETURN))),
              returns(Integer.MIN_VALUE));

  /** Triggers the defects of {@link IncompleteVmStub}. */
  public static final Case TRAP =
      tckCase(OVERFLOW, "trap").valid(createPrinter("trap"), prints("trap"));

  public static final Case UNVERIFIABLE =
      tckCase(OVERFLOW, "unverifiable")
          .invalid(
              createReturningProgram(FCONST_0),
              fails(VerifyError.class, ClassFormatError.class),
              createReturningProgram(ICONST_0),
              prints("ran"));

  public static final Case THREADED =
      tckCase(OVERFLOW, "threaded")
          .requires(Capability.THREADS)
          .valid(createPrinter("hello"), prints("hello"));

  public static final Case ALONE =
      tckCase(OVERFLOW, "alone").ownProcess(0).valid(createPrinter("hello"), prints("hello"));

  public static final List<Case> ALL = List.of(QUOTIENT, TRAP, UNVERIFIABLE, THREADED, ALONE);

  private CaseFixtures() {}

  public static Program createPrinter(String line) {
    return program(classFile("Test").entryPoint(code -> code.print(line).op(RETURN)));
  }

  public static Trial toTrial(ClassBuilder entry) {
    return Trial.of(program(entry), new Outcome(List.of()));
  }

  public static Trial createTrial(Consumer<Code> code) {
    return toTrial(classFile("Test").entryPoint(code));
  }

  /** Prints a line, and exits with status 5. */
  public static Trial createExitingTrial() {
    return createTrial(code ->
        code.print("before")
            .push(5)
            .invoke(Opcode.INVOKESTATIC, "java/lang/System", "exit", "(I)V")
            .op(RETURN));
  }

  public static Trial createEndlessOutputTrial() {
    return createTrial(
        code -> code.label("again").print("x".repeat(60_000)).jump(Opcode.GOTO, "again"));
  }

  private static Program createReturningProgram(int opcode) {
    return program(
        classFile("Subject")
            .method(ACC_STATIC, "value", "()I", code -> code.op(opcode, IRETURN))
            .entryPoint(code -> code.print("ran").op(RETURN)));
  }

  /** Stores cases under a directory, and returns it. */
  public static Path storeCases(Path directory, List<Case> cases) {
    OutputDirectory out = new OutputDirectory(directory);
    cases.forEach(tckCase -> CaseDirectory.write(out, tckCase.id(), tckCase));
    return directory;
  }

  /** The status of each case in a directory of results, by the last part of its id. */
  public static Map<String, Status> readStatuses(Path out) {
    return ResultsFile.read(out).results().stream()
        .collect(
            Collectors.toMap(result -> result.caseId().replaceFirst(".*/", ""), Result::status));
  }

  /** The directory of the test classes. */
  public static String getTestClassPath() {
    return Path.of(
            URI.create(
                CaseFixtures.class.getProtectionDomain().getCodeSource().getLocation().toString()))
        .toString();
  }

  /** The command of an {@link IncompleteVmStub}, named {@code stub}. */
  public static String createStubCommand(String defects) {

    return String.join(
        " ",
        "stub=" + CliResult.HOTSPOT,
        "-XX:TieredStopAtLevel=1",
        "-cp",
        ShellWords.quote(getTestClassPath()),
        IncompleteVmStub.class.getName(),
        ShellWords.quote(defects));
  }
}
