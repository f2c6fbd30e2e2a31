package org.jvmtck.tck.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvmtck.tck.text.ShellWords;

class CommandTest {
  private static List<String> buildCommandLine(String command) {
    return Command.parse(command).buildCommandLine(Path.of("/work dir"), "Main", List.of("arg"));
  }

  @Test
  void appendsOrSubstitutesClassPathAndMainClass() {
    assertThat(buildCommandLine("vm -Xint"))
        .containsExactly("vm", "-Xint", "-cp", "/work dir", "Main", "arg");
    assertThat(buildCommandLine("vm --cp={classpath} {main} --"))
        .containsExactly("vm", "--cp=/work dir", "Main", "--", "arg");
  }

  @Test
  void splitsShellWordsWithoutExpansion() {
    assertThat(ShellWords.split(" a\\ b 'c \"d' \"e \\\" $HOME\" '' ; $(x) *"))
        .containsExactly("a b", "c \"d", "e \" $HOME", "", ";", "$(x)", "*");
    assertThatThrownBy(() -> ShellWords.split("vm 'open")).hasMessageContaining("unclosed ' quote");
  }

  @Test
  void preservesArgumentsAndListsReferencedFiles() {
    String command = "vm --mode src -javaagent:pom.xml=x absent.jar";

    assertThat(buildCommandLine(command))
        .startsWith("vm", "--mode", "src", "-javaagent:pom.xml=x", "absent.jar");
    assertThat(Command.parse(command).listReferencedFiles())
        .contains(Path.of("src").toAbsolutePath(), Path.of("pom.xml").toAbsolutePath());
    assertThat(Command.parse(command).needsCurrentDirectory()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-cp .", "-cp lib:./", "-jar ../vm.jar", "-cp '*'", "-Dhome=.."})
  void unlinkablePathRequiresCurrentDirectory(String arguments) {
    assertThat(Command.parse("vm " + arguments).needsCurrentDirectory()).isTrue();
  }

  @Property(seed = "1", tries = 300)
  void quoteAndSplitRoundTrip(
      @ForAll @Size(max = 4)
          List<
                  @Chars({'a', ' ', '\'', '"', '\\', '\n', '#', '$', 'é'}) @StringLength(max = 6)
                  String>
              words) {
    assertThat(
            ShellWords.split(
                words.stream().map(ShellWords::quote).collect(Collectors.joining(" "))))
        .isEqualTo(words);
  }
}
