package org.jvmtck.vm.binding.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessMode;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The files that a guest sees, and its table of descriptors. Every path belongs to the one file
 * system that the embedder gave, except that the JDK's own directory can always be read: the
 * library needs its time zones, its security settings and its image.
 */
public final class GuestFiles {
  public static final int STANDARD_INPUT = 0;
  public static final int STANDARD_OUTPUT = 1;
  public static final int STANDARD_ERROR = 2;

  private final FileSystem fileSystem;
  private final Path jdkHome;
  private final List<@Nullable OpenFile> descriptors = new ArrayList<>();

  public GuestFiles(FileSystem fileSystem, Jdk jdk) {
    this.fileSystem = fileSystem;
    this.jdkHome = jdk.getHome();
    while (descriptors.size() <= STANDARD_ERROR) {
      descriptors.add(null);
    }
  }

  public boolean isHostFileSystem() {
    return fileSystem.equals(FileSystems.getDefault());
  }

  public String getWorkingDirectory() {
    return fileSystem.getPath("").toAbsolutePath().toString();
  }

  /** The path of a file that is only to be read. */
  public Path getReadablePath(String name) throws IOException {
    Path path = getWritablePath(name);
    if (name.startsWith(jdkHome.toString())) {
      Path inJdk = jdkHome.getFileSystem().getPath(name);
      return inJdk.normalize().startsWith(jdkHome) ? inJdk : path;
    }
    return path;
  }

  /** The path of a file that is to be created, written or deleted. */
  public Path getWritablePath(String name) throws IOException {
    if (name.isEmpty()) {
      throw Errno.ENOENT.toException();
    }
    try {
      return fileSystem.getPath(name);
    } catch (InvalidPathException e) {
      throw Errno.ENOENT.toException();
    }
  }

  /** Opens a file or, for reading, a directory. */
  public OpenFile openFile(
      String name, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    boolean isWrite = options.contains(WRITE);
    Path path = isWrite ? getWritablePath(name) : getReadablePath(name);
    if (!Files.isDirectory(path)) {
      FileChannel channel = FileChannel.open(path, options, attributes);
      try {
        return new OpenFile.ChannelFile(path, channel, FileStatus.of(path));
      } catch (IOException e) {
        channel.close();
        throw e;
      }
    }
    if (isWrite) {
      throw (options.contains(CREATE_NEW) ? Errno.EEXIST : Errno.EISDIR).toException();
    }
    return new OpenFile.Directory(path, FileStatus.of(path));
  }

  /**
   * Throws unless the file exists and permits the access in {@code bits}: 4 to read, 2 to write, 1
   * to execute.
   */
  public void checkAccess(String name, int bits) throws IOException {
    List<AccessMode> modes = new ArrayList<>();
    for (AccessMode mode : AccessMode.values()) {
      if ((bits
              & switch (mode) {
                case READ -> 4;
                case WRITE -> 2;
                case EXECUTE -> 1;
              })
          != 0) {
        modes.add(mode);
      }
    }
    Path path = modes.contains(AccessMode.WRITE) ? getWritablePath(name) : getReadablePath(name);
    path.getFileSystem().provider().checkAccess(path, modes.toArray(new AccessMode[0]));
  }

  /** The names in a directory, in the file system's order. */
  public List<String> listDirectory(String directory) throws IOException {
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(getReadablePath(directory))) {
      for (Path entry : entries) {
        names.add(entry.getFileName().toString());
      }
    } catch (DirectoryIteratorException e) {
      throw requireNonNull(e.getCause());
    }
    return names;
  }

  /** Moves a file, replacing any file that has the new name. */
  public void renameFile(String from, String to) throws IOException {
    Path source = getWritablePath(from);
    Path target = getWritablePath(to);
    // Jimfs would replace a file with a directory, and a directory with a file.
    boolean directory = Files.isDirectory(source, NOFOLLOW_LINKS);
    if (Files.exists(source, NOFOLLOW_LINKS)
        && Files.exists(target, NOFOLLOW_LINKS)
        && Files.isDirectory(target, NOFOLLOW_LINKS) != directory) {
      throw (directory ? Errno.ENOTDIR : Errno.EISDIR).toException();
    }
    Files.move(source, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
  }

  /** Gives a file the lowest free descriptor after the standard ones. */
  public int allocateDescriptor(OpenFile file) {
    for (int descriptor = STANDARD_ERROR + 1; descriptor < descriptors.size(); descriptor++) {
      if (descriptors.get(descriptor) == null) {
        descriptors.set(descriptor, file);
        return descriptor;
      }
    }
    descriptors.add(file);
    return descriptors.size() - 1;
  }

  /** Connects one of the standard descriptors. */
  public void connectStream(int descriptor, OpenFile stream) {
    descriptors.set(descriptor, stream);
  }

  public OpenFile getFile(int descriptor) throws IOException {
    OpenFile file =
        descriptor >= 0 && descriptor < descriptors.size() ? descriptors.get(descriptor) : null;
    if (file == null) {
      throw Errno.EBADF.toException();
    }
    return file;
  }

  /** Writes text and, like a {@code PrintStream}, ignores I/O errors. */
  public void printText(int descriptor, String text) {
    try {
      getFile(descriptor).write(ByteBuffer.wrap(text.getBytes(UTF_8)));
    } catch (IOException _) {
      // The stream is closed, so the error cannot be reported.
    }
  }

  public void closeDescriptor(int descriptor) throws IOException {
    OpenFile file = getFile(descriptor);
    descriptors.set(descriptor, null);
    file.close();
  }

  /** Closes what the guest left open, as the end of a process would. */
  public void closeAll() throws IOException {
    for (int descriptor = 0; descriptor < descriptors.size(); descriptor++) {
      if (descriptors.get(descriptor) != null) {
        closeDescriptor(descriptor);
      }
    }
  }
}
