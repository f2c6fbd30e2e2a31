package org.jvmtck.vm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jvmtck.spec.Edition;
import org.jvmtck.vm.guest.Scenario;

/** The classes of the {@code guest} package, and a VM whose output a test can read. */
final class GuestRunner {
  private static final int MAJOR_VERSION_OFFSET = 6;

  static final Path CLASS_DIRECTORY = findClassDirectory();

  /** With the class-file version of SE 17, so that they also run under older editions. */
  static final Map<String, byte[]> CLASSES = readClasses(Edition.SE_17);

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  final ReferenceVm vm = new ReferenceVm().output(out, err);

  Exit run(Class<?> main, String... arguments) {
    return vm.run(CLASSES, main.getName(), List.of(arguments));
  }

  /** What was printed since the last call. */
  String takeOutput() {
    String text = out.toString(UTF_8);
    out.reset();
    return text;
  }

  String getErrorOutput() {
    return err.toString(UTF_8);
  }

  private static Path findClassDirectory() {
    return Path.of(
        java.net.URI.create(
            Scenario.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  /** The classes, with their class-file version replaced by that of an edition. */
  static Map<String, byte[]> readClasses(Edition edition) {
    Map<String, byte[]> classes = new HashMap<>();
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(CLASS_DIRECTORY.resolve("org/jvmtck/vm/guest"))) {
      for (Path file : files) {
        byte[] classFile = Files.readAllBytes(file);
        ByteBuffer.wrap(classFile).putChar(MAJOR_VERSION_OFFSET, (char) edition.highestVersion());
        classes.put(CLASS_DIRECTORY.relativize(file).toString().replace(".class", ""), classFile);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return classes;
  }
}
