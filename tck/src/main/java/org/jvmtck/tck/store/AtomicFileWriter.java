package org.jvmtck.tck.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jvmtck.tck.text.KitException;
import org.jvmtck.tck.text.ShutdownSequence;

/**
 * Replaces a file atomically, so that a killed run or a full disk leaves the old or the new
 * contents. The new contents go first to a hidden temporary file in the same directory.
 */
public final class AtomicFileWriter {
  private static final Pattern TEMP_FILE_NAME =
      Pattern.compile("\\.jvmtck-(\\d{1,18})-\\d+\\.part");
  private static final long PID = ProcessHandle.current().pid();
  private static final AtomicLong TEMP_FILE_COUNT = new AtomicLong();

  /** Writers share it. The shutdown takes it permanently, and so waits for writes in progress. */
  private static final ReadWriteLock SHUTDOWN_LOCK = new ReentrantReadWriteLock();

  static {
    ShutdownSequence.register(
        ShutdownSequence.Phase.FINISH_WRITES, SHUTDOWN_LOCK.writeLock()::lock);
  }

  private AtomicFileWriter() {}

  /** Writes a file's bytes. */
  @FunctionalInterface
  public interface Contents {
    void writeTo(OutputStream out) throws IOException;

    static Contents of(String text) {
      return out -> out.write(text.getBytes(UTF_8));
    }
  }

  /** Replaces a file of the user's, or the one that it links to, and keeps its mode and owner. */
  public static void replaceUserFile(Path file, String text) throws IOException {
    boolean exists = Files.exists(file);
    write(exists ? file.toRealPath() : file, Contents.of(text), exists);
  }

  static void write(Path file, Contents contents) {
    write(file, contents, false);
  }

  /** Without a temporary file. The shutdown waits for it, but a killed run may leave a part. */
  static void writeInPlace(Path file, Contents contents) {
    SHUTDOWN_LOCK.readLock().lock();
    try (OutputStream out =
        Files.newOutputStream(file, CREATE, TRUNCATE_EXISTING, NOFOLLOW_LINKS)) {
      contents.writeTo(out);
    } catch (IOException e) {
      file.toFile().delete();
      throw KitException.cannot("write", file, e);
    } finally {
      SHUTDOWN_LOCK.readLock().unlock();
    }
  }

  private static void write(Path file, Contents contents, boolean keepsAttributes) {
    Path tempFile =
        file.resolveSibling(".jvmtck-" + PID + "-" + TEMP_FILE_COUNT.incrementAndGet() + ".part");
    boolean moved = false;
    SHUTDOWN_LOCK.readLock().lock();
    try {
      if (keepsAttributes) {
        Files.copy(file, tempFile, StandardCopyOption.COPY_ATTRIBUTES);
      }
      try (OutputStream out =
          new BufferedOutputStream(
              Files.newOutputStream(tempFile, CREATE, TRUNCATE_EXISTING, NOFOLLOW_LINKS))) {
        contents.writeTo(out);
      }
      Files.move(tempFile, file, ATOMIC_MOVE);
      moved = true;
    } catch (IOException e) {
      throw KitException.cannot("write", file, e);
    } finally {
      if (!moved) {
        tempFile.toFile().delete();
      }
      SHUTDOWN_LOCK.readLock().unlock();
    }
  }

  /** Deletes the temporary files that killed runs left in {@code directory}. */
  static void deleteStaleTempFiles(Path directory) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory)) {
      for (Path file : files) {
        Matcher matcher = TEMP_FILE_NAME.matcher(file.getFileName().toString());
        if (matcher.matches() && ProcessHandle.of(Long.parseLong(matcher.group(1))).isEmpty()) {
          Files.deleteIfExists(file);
        }
      }
    }
  }
}
