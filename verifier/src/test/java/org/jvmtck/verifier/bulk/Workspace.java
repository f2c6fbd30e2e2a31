package org.jvmtck.verifier.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.*;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;
import org.jvmtck.verifier.source.ClassPath;
import org.jvmtck.verifier.verdict.Finding;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/** Writes class files and archives into a temporary directory, and checks them. */
record Workspace(Path root) {
  private static final Pattern TYPE_NAME = Pattern.compile("(?:class|interface) (\\w+)");

  /** The findings of one run, with everything else that it reported. */
  record Result(List<Finding> findings, List<String> errors, VerificationSummary summary) {
    /** Each finding as its clause and, if it has one, its target. */
    List<String> getCauses() {
      return findings.stream()
          .map(finding -> (finding.clause() + " " + finding.target()).strip())
          .toList();
    }
  }

  static Result check(ClassPath classPath, UnaryOperator<ClassPathVerifier> options)
      throws IOException {
    List<Finding> findings = new ArrayList<>();
    List<String> errors = new ArrayList<>();
    try (classPath) {
      VerificationSummary summary =
          options
              .apply(ClassPathVerifier.of(classPath))
              .verify(
                  new VerificationListener() {
                    @Override
                    public void onFinding(Finding finding) {
                      findings.add(finding);
                    }

                    @Override
                    public void onError(String message) {
                      errors.add(message);
                    }
                  });
      return new Result(findings, errors, summary);
    }
  }

  static Result verify(Path... inputs) throws IOException {
    return check(ClassPath.open(null, List.of(), List.of(inputs)), options -> options);
  }

  static Result link(Path input, Path... libraries) throws IOException {
    return check(
        ClassPath.open(null, List.of(libraries), List.of(input)), options -> options.link(true));
  }

  static byte[] createClass(int version, String name, String superclass) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(version, ACC_PUBLIC, name, null, superclass, null);
    return writer.toByteArray();
  }

  static byte[] createClass(String name) {
    return createClass(V1_8, name, "java/lang/Object");
  }

  /** A class whose only method, {@code static void run()}, has the instructions of {@code body}. */
  static byte[] createClass(int flags, String name, Consumer<MethodVisitor> body) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(V11, ACC_PUBLIC | flags, name, null, "java/lang/Object", null);
    MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "()V", null, null);
    body.accept(code);
    code.visitInsn(RETURN);
    code.visitMaxs(4, 0);
    return writer.toByteArray();
  }

  static byte[] createInvalidClass(String name) {
    return createClass(0, name, code -> code.visitInsn(POP));
  }

  /** {@code namesAndContents} alternates entry names with their bytes or text. */
  static byte[] createZip(Object... namesAndContents) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (int i = 0; i < namesAndContents.length; i += 2) {
        zip.putNextEntry(new ZipEntry((String) namesAndContents[i]));
        Object contents = namesAndContents[i + 1];
        zip.write(contents instanceof String text ? text.getBytes(UTF_8) : (byte[]) contents);
      }
    }
    return bytes.toByteArray();
  }

  Path writeFile(String path, byte[] bytes) throws IOException {
    Path file = root.resolve(path);
    Files.createDirectories(file.getParent());
    return Files.write(file, bytes);
  }

  Path writeZip(String path, Object... namesAndContents) throws IOException {
    return writeFile(path, createZip(namesAndContents));
  }

  /** Compiles {@code sources}, each of which is one file, into the directory {@code name}. */
  Path compile(String name, List<Object> options, String... sources) throws IOException {
    Path output = root.resolve(name);
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", output.toString()));
    options.forEach(option -> arguments.add(option.toString()));
    for (String source : sources) {
      Matcher type = TYPE_NAME.matcher(source);
      String fileName = type.find() ? type.group(1) : "module-info";
      arguments.add(
          writeFile("src/" + name + "/" + fileName + ".java", source.getBytes(UTF_8)).toString());
    }
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, messages, messages, arguments.toArray(String[]::new));
    assertThat(status).as(messages.toString(UTF_8)).isZero();
    return output;
  }

  Path compile(String name, String... sources) throws IOException {
    return compile(name, List.of("-cp", root.resolve(name)), sources);
  }

  Path compileAgainst(Path library, String name, String... sources) throws IOException {
    return compile(name, List.of("-cp", library), sources);
  }
}
