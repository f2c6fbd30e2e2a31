package org.jvmtck.tck.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.tck.cli.ClassFiles.createIllTypedClass;
import static org.jvmtck.tck.cli.ClassFiles.writeDirectory;
import static org.jvmtck.tck.cli.ClassFiles.writeJar;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DisasmCommandTest {
  @TempDir Path temp;

  @Test
  void codeIsListedWhetherOrNotItVerifies() throws IOException {
    CliResult kit = CliResult.run("disasm", writeDirectory(temp, createIllTypedClass("Bad", "m")));
    assertThat(kit.status()).isZero();
    assertThat(kit.out()).contains("Bad.class", "Utf8", "0: fconst_0", "1: ireturn");
  }

  @Test
  void oneClassCanBePickedOutWithoutItsPool() throws IOException {
    writeDirectory(temp, createIllTypedClass("p/A", "wanted"), createIllTypedClass("q/A", "other"));
    assertThat(CliResult.run("disasm", temp, "--class", "p.A", "--no-pool").out())
        .contains("wanted")
        .doesNotContain("other", "Utf8");
    assertThat(CliResult.run("disasm", temp, "--class", "A").err()).contains("no class file of A");
  }

  @Test
  void aCutFileIsListedAsFarAsItReads() throws IOException {
    byte[] whole = createIllTypedClass("Bad", "first", "second").bytes();
    Files.write(temp.resolve("Bad.class"), Arrays.copyOf(whole, whole.length - 10));
    CliResult kit = CliResult.run("disasm", temp);
    assertThat(kit.status()).isEqualTo(1);
    assertThat(kit.out()).contains("first", "1: ireturn");
    assertThat(kit.err()).isEmpty();
  }

  @Test
  void oddNamesStayText() throws IOException {
    String odd = "a\u001b]0\u0007";
    Path jar = writeJar(temp.resolve("odd.jar"), Map.of(odd + ".class", classFile(odd).bytes()));
    assertThat(CliResult.run("disasm", jar).out()).contains("a\\u001b").doesNotContain("\u001b");
  }
}
