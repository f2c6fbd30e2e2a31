package org.jvmtck.vm.binding.io;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.LibraryClass;
import org.jvmtck.vm.binding.host.FileStatus;
import org.jvmtck.vm.binding.host.GuestFiles;
import org.jvmtck.vm.core.Arguments;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.NativeMethod;

/** {@code java.io.File}, which reports most failures by returning false or zero. */
public final class FileNatives extends IoNatives {
  private static final int EXISTS = 1;
  private static final int REGULAR = 2;
  private static final int DIRECTORY = 4;
  private static final int WRITE_ACCESS = 2;
  private static final int OWNER_BITS = 0100;
  private static final int ALL_USERS_BITS = 0111;
  private static final long MAX_NAME_LENGTH = 255;

  public FileNatives(GuestRuntime guest, GuestFiles files) {
    super(guest, files, "java/io/UnixFileSystem");
  }

  @Override
  protected @Nullable NativeMethod findImplementation(String name, GuestMethod method) {
    // From JDK 21 all of these names end in a zero.
    return switch (method.getName().replace("0", "")) {
      case "canonicalize" ->
          bindQuery(call ->
              guest.newString(
                  canonicalizePath(files.getReadablePath(guest.getText(call, 1))).toString()));
      case "getBooleanAttributes" -> bindWithFallback(0, this::getTypeAttributes);
      case "checkAccess" ->
          bindReturningSuccess(call -> files.checkAccess(getFileName(call, 1), call.getInt(2)));
      case "getLastModifiedTime" ->
          bindWithFallback(0L, call -> Files.getLastModifiedTime(getPath(call)).toMillis());
      case "getLength" -> bindWithFallback(0L, call -> Files.size(getPath(call)));
      case "getSpace" -> bindWithFallback(0L, this::getSpace);
      case "getNameMax" -> bindConstant(MAX_NAME_LENGTH);
      case "list" ->
          bindWithFallback(
              null, call -> guest.newStringArray(files.listDirectory(getFileName(call, 1))));
      case "createFileExclusively" -> bindQuery(this::createFile);
      case "createDirectory" ->
          bindReturningSuccess(call -> Files.createDirectory(getWritablePath(call, 1)));
      case "delete" -> bindReturningSuccess(call -> Files.delete(getWritablePath(call, 1)));
      case "rename" ->
          bindReturningSuccess(
              call -> files.renameFile(getFileName(call, 1), getFileName(call, 2)));
      case "setLastModifiedTime" ->
          bindReturningSuccess(call ->
              Files.setLastModifiedTime(
                  getWritablePath(call, 1), FileTime.fromMillis(call.getLong(2))));
      case "setReadOnly" ->
          bindReturningSuccess(
              call -> setPermissionBits(call, WRITE_ACCESS * ALL_USERS_BITS, false));
      case "setPermission" ->
          bindReturningSuccess(call ->
              setPermissionBits(
                  call,
                  call.getInt(2) * (call.getBoolean(4) ? OWNER_BITS : ALL_USERS_BITS),
                  call.getBoolean(3)));
      default -> null;
    };
  }

  /** Resolves the links in as much of a path as exists. */
  private static Path canonicalizePath(Path path) throws IOException {
    Path parent = path.getParent();
    return parent == null || Files.exists(path)
        ? path.toRealPath()
        : canonicalizePath(parent).resolve(path.getFileName()).normalize();
  }

  private int getTypeAttributes(Arguments call) throws IOException {
    BasicFileAttributes file = Files.readAttributes(getPath(call), BasicFileAttributes.class);
    return EXISTS | (file.isRegularFile() ? REGULAR : 0) | (file.isDirectory() ? DIRECTORY : 0);
  }

  private long getSpace(Arguments call) throws IOException {
    FileStore store = Files.getFileStore(getPath(call));
    LibraryClass kinds = guest.getLibraryClass("java/io/FileSystem");
    if (call.getInt(2) == kinds.getIntConstant("SPACE_TOTAL")) {
      return store.getTotalSpace();
    }
    return call.getInt(2) == kinds.getIntConstant("SPACE_FREE")
        ? store.getUnallocatedSpace()
        : store.getUsableSpace();
  }

  private boolean createFile(Arguments call) throws IOException {
    try {
      Files.createFile(files.getWritablePath(guest.getText(call, 1)));
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    }
  }

  private void setPermissionBits(Arguments call, int bits, boolean granted) throws IOException {
    Path path = getWritablePath(call, 1);
    int mode = FileStatus.of(path).mode();
    FileStatus.changeMode(path, granted ? mode | bits : mode & ~bits);
  }

  private Path getPath(Arguments call) throws IOException {
    return files.getReadablePath(getFileName(call, 1));
  }

  private Path getWritablePath(Arguments call, int index) throws IOException {
    return files.getWritablePath(getFileName(call, index));
  }

  private String getFileName(Arguments call, int index) {
    return guest.getText(
        guest.getLibraryClass("java/io/File").requireReference(call.getNonNull(index), "path"));
  }
}
