package org.jvmtck.vm.binding.io;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.host.Errno;
import org.jvmtck.vm.binding.host.FileStatus;
import org.jvmtck.vm.binding.host.GuestFiles;
import org.jvmtck.vm.binding.host.NativeMemory;
import org.jvmtck.vm.core.Arguments;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.NativeMethod;

/** Opening, listing, creating, copying and deleting files for {@code java.nio.file}. */
public final class PathNatives extends PosixNatives {
  private static final int COPY_BUFFER_BYTES = 1 << 16;

  /** The remaining entries of each open directory. */
  private final Map<Long, Iterator<String>> listings = new HashMap<>();

  private long lastListingId;

  public PathNatives(GuestRuntime guest, GuestFiles files, NativeMemory memory) {
    super(
        guest,
        files,
        memory,
        "sun/nio/fs/UnixNativeDispatcher",
        "sun/nio/fs/UnixCopyFile",
        "sun/nio/fs/UnixFileSystem",
        "sun/nio/fs/LinuxNativeDispatcher");
  }

  @Override
  protected @Nullable NativeMethod findImplementation(String name, GuestMethod method) {
    return switch (method.getName()) {
      // No optional system call is supported, so the library uses only the basic ones.
      case "init", "posix_fadvise" -> bindConstant(0);
      case "getcwd" -> call -> toByteArray(files.getWorkingDirectory());
      case "strerror" -> call -> toByteArray(describeErrno(call.getInt(0)));
      case "open0" -> bindQuery(this::openFile);
      case "close0" -> bindCommand(call -> files.closeDescriptor(call.getInt(0)));
      case "read", "read0" ->
          bindQuery(call ->
              Math.max(
                  0,
                  files
                      .getFile(call.getInt(0))
                      .read(memory.getSlice(call.getLong(1), call.getInt(2)))));
      case "transfer", "bufferedCopy0", "directCopy0" -> bindQuery(this::copyFile);
      case "opendir0" -> bindQuery(this::openListing);
      case "readdir", "readdir0" -> this::readNextName;
      case "closedir" -> bindVoid(call -> listings.remove(call.getLong(0)));
      case "mkdir0" ->
          bindCommand(call ->
              Files.createDirectory(getWritablePath(call, 0), getInitialAttributes(call, 1)));
      case "rmdir0" -> bindCommand(call -> removeFile(getWritablePath(call, 0), true));
      case "unlink0" -> bindCommand(call -> removeFile(getWritablePath(call, 0), false));
      case "rename0" ->
          bindCommand(call -> files.renameFile(getFileName(call, 0), getFileName(call, 1)));
      case "link0" ->
          bindCommand(call -> Files.createLink(getWritablePath(call, 1), getWritablePath(call, 0)));
      case "symlink0" ->
          bindCommand(
              call -> Files.createSymbolicLink(getWritablePath(call, 1), getWritablePath(call, 0)));
      case "readlink0" -> bindQuery(call -> toByteArray(Files.readSymbolicLink(getPath(call, 0))));
      case "realpath0" -> bindQuery(call -> toByteArray(getPath(call, 0).toRealPath()));
      default -> null;
    };
  }

  private String describeErrno(int number) {
    for (Errno errno : Errno.values()) {
      if (constants.hasField(errno.name()) && constants.getIntConstant(errno.name()) == number) {
        return errno.getDescription();
      }
    }
    return "Unknown error " + number;
  }

  private int openFile(Arguments call) throws IOException {
    int flags = call.getInt(1);
    Set<OpenOption> options = new HashSet<>();
    if (!hasFlag(flags, "O_WRONLY")) {
      options.add(READ);
    }
    if (hasFlag(flags, "O_WRONLY") || hasFlag(flags, "O_RDWR")) {
      options.add(WRITE);
    }
    if (hasFlag(flags, "O_APPEND")) {
      options.add(APPEND);
    } else if (hasFlag(flags, "O_TRUNC")) {
      options.add(TRUNCATE_EXISTING);
    }
    if (hasFlag(flags, "O_CREAT")) {
      options.add(hasFlag(flags, "O_EXCL") ? CREATE_NEW : CREATE);
    }
    if (hasFlag(flags, "O_NOFOLLOW")
        && !options.contains(CREATE_NEW)
        && Files.isSymbolicLink(getPath(call, 0))) {
      throw Errno.ELOOP.toException();
    }
    return files.allocateDescriptor(
        files.openFile(getFileName(call, 0), options, getInitialAttributes(call, 2)));
  }

  private boolean hasFlag(int flags, String flag) {
    return (flags & constants.getIntConstant(flag)) != 0;
  }

  /** Only the host's file system applies the umask to a mode. */
  private FileAttribute<?>[] getInitialAttributes(Arguments call, int index) throws IOException {
    return FileStatus.hasPermissions(getPath(call, 0))
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(FileStatus.toPermissions(call.getInt(index)))
        }
        : new FileAttribute<?>[0];
  }

  private int copyFile(Arguments call) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(COPY_BUFFER_BYTES);
    while (files.getFile(call.getInt(1)).read(buffer.clear()) >= 0) {
      files.getFile(call.getInt(0)).write(buffer.flip());
    }
    return 0;
  }

  private long openListing(Arguments call) throws IOException {
    listings.put(++lastListingId, files.listDirectory(getFileName(call, 0)).iterator());
    return lastListingId;
  }

  private @Nullable GuestObject readNextName(Arguments call) {
    Iterator<String> names = requireNonNull(listings.get(call.getLong(0)));
    return names.hasNext() ? toByteArray(names.next()) : null;
  }

  private static void removeFile(Path path, boolean isDirectory) throws IOException {
    if (Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS).isDirectory()
        != isDirectory) {
      throw (isDirectory ? Errno.ENOTDIR : Errno.EISDIR).toException();
    }
    Files.delete(path);
  }
}
