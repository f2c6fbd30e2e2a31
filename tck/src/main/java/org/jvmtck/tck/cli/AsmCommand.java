package org.jvmtck.tck.cli;

import static org.jvmtck.tck.text.ControlCharacterEscaper.escapeLine;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jvmtck.generators.text.Assembler;
import org.jvmtck.generators.text.SyntaxException;
import org.jvmtck.tck.store.OutputDirectory;
import org.jvmtck.tck.text.KitException;
import org.jvmtck.tck.text.TextFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "asm",
    description = "Assemble text, such as 'disasm --format asm' prints, into class files.",
    footerHeading = "%nExample:%n",
    footer = "  jvmtck asm Hello.j --out classes")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class AsmCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "Text files, each with one or more classes.")
  private List<Path> files;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "Each class goes to DIR/NAME.class.")
  private Path directory;

  @Override
  public Integer call() {
    // Nothing is written unless every file assembles.
    Map<String, byte[]> classes = new LinkedHashMap<>();
    Map<String, Path> sources = new HashMap<>();
    for (Path file : files) {
      assembleFile(file)
          .forEach((name, bytes) -> {
            Path other = sources.put(name, file);
            if (other != null) {
              throw new KitException(
                  "class " + escapeLine(name) + " is defined in both " + other + " and " + file);
            }
            classes.put(name + ".class", bytes);
          });
    }
    new OutputDirectory(directory).writeFiles(classes);
    spec.commandLine()
        .getOut()
        .println(
            "Wrote "
                + classes.size()
                + (classes.size() == 1 ? " class to " : " classes to ")
                + escapeLine(directory.toString()));
    return Jvmtck.EXIT_SUCCESS;
  }

  private static Map<String, byte[]> assembleFile(Path file) {
    try {
      return Assembler.assemble(file.toString(), TextFile.read(file));
    } catch (SyntaxException e) {
      throw new KitException(String.valueOf(e.getMessage()), e);
    }
  }
}
