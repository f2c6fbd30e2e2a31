package org.jvmtck.tck.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a UTF-8 file that a person may have edited. */
public final class TextFile {
  private static final int MAX_MEGABYTES = 64;

  private TextFile() {}

  public static String read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      // The size of a pipe is unknown in advance.
      byte[] bytes = in.readNBytes(MAX_MEGABYTES << 20);
      if (in.read() >= 0) {
        throw KitException.tooLarge(file, MAX_MEGABYTES);
      }
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.startsWith("\ufeff") ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw new KitException(file + " is not UTF-8 text; save it as UTF-8", e);
    } catch (IOException e) {
      throw KitException.cannot("read", file, e);
    }
  }

  /** Reads the resource {@code name}, relative to {@code owner}. */
  public static String readResource(Class<?> owner, String name) {
    try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
