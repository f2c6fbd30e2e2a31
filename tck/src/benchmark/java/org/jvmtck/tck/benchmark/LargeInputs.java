package org.jvmtck.tck.benchmark;

import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.jvmtck.spec.Opcode.INVOKESTATIC;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.BuiltInCases;
import org.jvmtck.tck.result.Reason;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.result.RunResults;
import org.jvmtck.tck.result.Shard;
import org.jvmtck.tck.result.Status;
import org.jvmtck.tck.store.OutputDirectory;
import org.jvmtck.tck.store.ResultsFile;
import org.jvmtck.verifier.DeepHierarchy;
import org.jvmtck.verifier.LargeMethods;

/**
 * Writes an input named {@code SHAPE-SIZE} in the current directory for each argument of that form.
 */
public final class LargeInputs {
  /** Enough copies of a large method that verification takes longer than start-up. */
  private static final int COPY_COUNT = 200;

  private LargeInputs() {}

  public static void main(String[] names) throws IOException {
    for (String name : names) {
      int size = Integer.parseInt(name.substring(name.indexOf('-') + 1));
      Path path = Path.of(name);
      switch (name.substring(0, name.indexOf('-'))) {
        case "classes" -> writeJar(path, createHierarchies(size, 4));
        case "depth" -> writeJar(path, createHierarchies(size, size));
        case "subtypes" ->
            writeJar(path, DeepHierarchy.generateSubclasses("java/lang/Object", size));
        case "orphans" -> writeJar(path, DeepHierarchy.generateSubclasses("Missing", size));
        case "interfaces" -> writeJar(path, createOverrideChain(size, "java/lang/Object", true));
        case "library", "loaders" ->
            writeJar(path, createOverrideChain(size, "java/util/ArrayList", false));
        case "instructions" ->
            writeJar(path, createMethodCopies(LargeMethods.INSTRUCTIONS, size / 2));
        case "handlers" -> writeJar(path, createMethodCopies(LargeMethods.HANDLERS_IN_A_ROW, size));
        case "locals" -> writeJar(path, createMethodCopies(LargeMethods.LOCALS, size));
        case "frames" -> writeJar(path, createMethodCopies(LargeMethods.FRAMES_AND_LOCALS, size));
        case "results" -> ResultsFile.write(new OutputDirectory(path), createResults(size));
        default -> throw new IllegalArgumentException("unknown shape in argument " + name);
      }
    }
  }

  /** Chains of subclasses. {@code Main} instantiates the last. */
  private static Map<String, byte[]> createHierarchies(int classes, int depth) {
    Map<String, byte[]> files = new HashMap<>();
    for (int i = 0; i < classes; i++) {
      String superclass = i % depth == 0 ? "java/lang/Object" : "C" + (i - 1);
      files.put("C" + i, classFile("C" + i).extending(superclass).constructor().bytes());
    }
    files.put("Main", createMainClass(code -> code.construct("C" + (classes - 1))));
    return files;
  }

  /**
   * A chain in which each class overrides one method and implements the method of an interface of
   * its own. {@code Main} instantiates the last.
   */
  private static Map<String, byte[]> createOverrideChain(
      int depth, String root, boolean interfacesChained) {
    String descriptor = "(Ljava/lang/String;)V";
    Consumer<Code> empty = code -> code.op(RETURN);
    Map<String, byte[]> files = new HashMap<>();
    for (int i = 0; i < depth; i++) {
      ClassBuilder superinterface =
          interfaceFile("I" + i).method(ACC_PUBLIC, "m" + i, descriptor, empty);
      if (interfacesChained && i > 0) {
        superinterface.implementing("I" + (i - 1));
      }
      files.put("I" + i, superinterface.bytes());
      files.put(
          "C" + i,
          classFile("C" + i)
              .extending(i == 0 ? root : "C" + (i - 1))
              .implementing("I" + i)
              .constructor()
              .method(ACC_PUBLIC, "overridden", descriptor, empty)
              .method(ACC_PUBLIC, "m" + i, descriptor, empty)
              .bytes());
    }
    files.put("Main", createMainClass(code -> code.construct("C" + (depth - 1))));
    return files;
  }

  /** {@code Main} calls one copy of the method. */
  private static Map<String, byte[]> createMethodCopies(LargeMethods shape, int size) {
    byte[] large = shape.generateClassFile(ClassBuilder.DEFAULT_VERSION, size);
    Map<String, byte[]> files = new HashMap<>();
    for (int i = 0; i < COPY_COUNT; i++) {
      files.put(i == 0 ? "Large" : i + "/Large", large);
    }
    files.put("Main", createMainClass(code -> code.invoke(INVOKESTATIC, "Large", "m0", "()V")));
    return files;
  }

  private static byte[] createMainClass(Consumer<Code> body) {
    return classFile("Main")
        .method(
            ACC_PUBLIC | ACC_STATIC,
            "main",
            "([Ljava/lang/String;)V",
            code -> code.then(body).op(RETURN))
        .bytes();
  }

  private static void writeJar(Path file, Map<String, byte[]> classes) throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey() + ".class"));
        zip.write(entry.getValue());
      }
    }
  }

  /** Repeats the built-in cases under new ids. Every tenth result is a failure. */
  private static RunResults createResults(int count) {
    List<Case> cases = BuiltInCases.listAll();
    List<Result> results = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Case tckCase = cases.get(i % cases.size());
      String id = tckCase.id() + "-" + i / cases.size();
      List<String> permitted = tckCase.trial().permitted();
      boolean failed = i % 10 == 0;
      results.add(
          new Result(
              id,
              tckCase.clauses().stream().map(Clause::id).toList(),
              "mine",
              failed ? Status.FAILED : Status.PASSED,
              new Reason.None(),
              permitted,
              failed ? i + "\n" : permitted.get(0),
              false,
              "",
              null,
              failed ? "./jvmtck run --vm mine --case " + id : "",
              1));
    }
    return RunResults.of(true, Shard.WHOLE, "", List.of(), List.of(), results);
  }
}
