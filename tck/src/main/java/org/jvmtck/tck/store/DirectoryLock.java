package org.jvmtck.tck.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jvmtck.tck.text.KitException;

/** Keeps a second run out of an output directory. The system releases it when the process ends. */
public final class DirectoryLock implements AutoCloseable {
  private static final String NAME = ".jvmtck-lock";

  private final Path directory;
  private final FileChannel channel;

  /** Creates {@code directory} if necessary, and locks it without waiting. */
  public DirectoryLock(Path directory) {
    this.directory = directory;
    try {
      if (!Files.isDirectory(directory)) {
        Files.createDirectories(directory);
      }
      channel = FileChannel.open(directory.resolve(NAME), CREATE, WRITE, NOFOLLOW_LINKS);
      if (!tryLock(channel)) {
        channel.close();
        throw new KitException(
            "another jvmtck is writing to " + directory + "; wait for it, or choose another --out");
      }
    } catch (IOException e) {
      throw KitException.cannot("write to", directory, e);
    }
  }

  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException _) {
      return false;
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw KitException.cannot("unlock", directory, e);
    }
  }
}
