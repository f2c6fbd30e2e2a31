package org.jvmtck.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.SystemStreamLog;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The other modules of this build run the plugin in Maven itself. */
class VerifyMojoTest {
  @TempDir Path project;

  private final VerifyMojo mojo = new VerifyMojo();
  private final List<String> loggedErrors = new ArrayList<>();

  private void compile(String className, String source, String output) throws IOException {
    Path file =
        Files.writeString(
            Files.createDirectories(project.resolve("src")).resolve(className + ".java"), source);
    String[] arguments = {
      "-proc:none",
      "-cp",
      project.resolve("lib").toString(),
      "-d",
      project.resolve(output).toString(),
      file.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
  }

  @BeforeEach
  void createProject() throws IOException {
    compile("Lib", "class Lib { static void run() {} }", "lib");
    compile("App", "class App {\n  void start() {\n    Lib.run();\n  }\n}", "classes");
    mojo.classesDirectory = project.resolve("classes").toFile();
    mojo.runtimeClassPath = List.of(project.resolve("lib").toString());
    mojo.sourceRoots = List.of(project.resolve("src").toString());
    mojo.baseline = project.resolve("jvmtck-baseline.txt").toFile();
    mojo.setLog(
        new SystemStreamLog() {
          @Override
          public void error(CharSequence content) {
            loggedErrors.add(content.toString());
          }
        });
  }

  @Test
  void failsWithTheFileAndLineOfALinkageError() throws Exception {
    mojo.execute();
    compile("Lib", "class Lib {}", "lib");
    assertThatThrownBy(mojo::execute).isInstanceOf(MojoFailureException.class);
    assertThat(loggedErrors.getFirst())
        .startsWith(
            project.resolve("src/App.java") + ":3: java.lang.NoSuchMethodError: Lib.run()V");
  }

  @Test
  void acceptsTheFindingsOfAWrittenBaseline() throws Exception {
    compile("Lib", "class Lib {}", "lib");
    mojo.writeBaseline = true;
    mojo.execute();
    mojo.writeBaseline = false;
    mojo.execute();
    assertThat(mojo.baseline).content().contains("App.start()V Lib.run()V");
    assertThat(loggedErrors).isEmpty();
  }

  @Test
  void verifiesThePackagedArtifact() throws IOException {
    mojo.artifact = project.resolve("app.jar").toFile();
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(mojo.artifact.toPath()))) {
      zip.putNextEntry(new ZipEntry("shaded/App.class"));
      zip.write(Files.readAllBytes(project.resolve("classes/App.class")));
    }
    assertThatThrownBy(mojo::execute)
        .isInstanceOf(MojoFailureException.class)
        .hasMessageContaining("app.jar");
    assertThat(loggedErrors.getFirst()).contains("5.3.5#wrong-name");
  }

  @Test
  void rejectsAnUnknownEdition() {
    mojo.edition = 9;
    assertThatThrownBy(mojo::execute)
        .isInstanceOf(MojoExecutionException.class)
        .hasMessageContaining("edition 9");
  }
}
