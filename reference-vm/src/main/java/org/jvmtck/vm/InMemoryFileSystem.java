package org.jvmtck.vm;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A file system in memory, with a directory for class files and one for temporary files. */
final class InMemoryFileSystem implements AutoCloseable {
  static final String CLASS_DIRECTORY = "/classes";

  /** Most classes of a case are a few hundred bytes. */
  private static final int BLOCK_BYTES = 1024;

  private final FileSystem fileSystem =
      Jimfs.newFileSystem(Configuration.unix().toBuilder().setBlockSize(BLOCK_BYTES).build());

  /** The classes are named in internal form. */
  InMemoryFileSystem(Map<String, byte[]> classes) {
    try {
      Files.createDirectory(fileSystem.getPath("/tmp"));
      for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
        Path file = fileSystem.getPath(CLASS_DIRECTORY, entry.getKey().concat(".class"));
        Files.createDirectories(file.getParent());
        Files.write(file, entry.getValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  FileSystem getFileSystem() {
    return fileSystem;
  }

  @Override
  public void close() {
    try {
      fileSystem.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
