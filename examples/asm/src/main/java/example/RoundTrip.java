package example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

/**
 * A bytecode tool that changes nothing. Put a {@code ClassVisitor} before the writer to test it.
 */
public final class RoundTrip {
  private RoundTrip() {}

  public static void main(String[] arguments) throws IOException {
    Path input = Path.of(arguments[0]);
    try (Stream<Path> paths = Files.walk(input)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(Files.readAllBytes(file)).accept(writer, 0);
        Path output = Path.of(arguments[1]).resolve(input.relativize(file));
        Files.createDirectories(output.getParent());
        Files.write(output, writer.toByteArray());
      }
    }
  }
}
