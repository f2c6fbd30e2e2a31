package org.jvmtck.vm.binding.io;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.LibraryClass;
import org.jvmtck.vm.binding.host.Errno;
import org.jvmtck.vm.binding.host.FileStatus;
import org.jvmtck.vm.binding.host.GuestFiles;
import org.jvmtck.vm.binding.host.NativeMemory;
import org.jvmtck.vm.core.Arguments;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.NativeMethod;

/** Reading and changing the attributes of files for {@code java.nio.file}. */
public final class AttributeNatives extends PosixNatives {
  public AttributeNatives(GuestRuntime guest, GuestFiles files, NativeMemory memory) {
    super(guest, files, memory, "sun/nio/fs/UnixNativeDispatcher", "sun/nio/fs/LinuxFileStore");
  }

  @Override
  protected @Nullable NativeMethod findImplementation(String name, GuestMethod method) {
    return switch (method.getName()) {
      case "stat0" ->
          bindWithErrno(method, call -> fillAttributes(call, FileStatus.of(getPath(call, 0))));
      case "lstat0" ->
          bindCommand(
              call -> fillAttributes(call, FileStatus.of(getPath(call, 0), NOFOLLOW_LINKS)));
      case "fstat", "fstat0" ->
          bindCommand(call -> fillAttributes(call, FileStatus.of(getOpenPath(call))));
      case "stat1" -> bindWithFallback(0, call -> FileStatus.of(getPath(call, 0)).mode());
      case "access0" ->
          bindWithErrno(method, call -> files.checkAccess(getFileName(call, 0), call.getInt(1)));
      case "exists0" -> bindWithFallback(false, call -> Files.exists(getPath(call, 0)));
      case "chmod0" ->
          bindCommand(call -> FileStatus.changeMode(getWritablePath(call, 0), call.getInt(1)));
      case "fchmod", "fchmod0" ->
          bindCommand(call -> FileStatus.changeMode(getWritableOpenPath(call), call.getInt(1)));
      case "statvfs0" -> bindCommand(this::fillStoreAttributes);
      case "fchmodatNoFollowSupported0" -> bindConstant(false);
      case "chown0" -> bindCommand(call -> changeOwner(getWritablePath(call, 0), call));
      case "lchown0" ->
          bindCommand(call -> changeOwner(getWritablePath(call, 0), call, NOFOLLOW_LINKS));
      case "fchown", "fchown0" -> bindCommand(call -> changeOwner(getWritableOpenPath(call), call));
      case "utimes0" ->
          bindCommand(
              call -> changeTimes(getWritablePath(call, 0), call, 1, TimeUnit.MICROSECONDS));
      case "futimens0" ->
          bindCommand(
              call -> changeTimes(getWritableOpenPath(call), call, 1, TimeUnit.NANOSECONDS));
      case "utimensat0" ->
          bindCommand(call ->
              changeTimes(getWritablePath(call, 1), call, 2, TimeUnit.NANOSECONDS, NOFOLLOW_LINKS));
      // No file has extended attributes, which the library asks for when it copies one.
      case "flistxattr" -> bindConstant(0);
      case "fgetxattr0", "fsetxattr0", "fremovexattr0" ->
          bindCommand(call -> {
            throw Errno.EINVAL.toException();
          });
      // There is no table of users, so the library shows an owner by number.
      case "getpwuid", "getgrgid" ->
          bindCommand(call -> {
            throw Errno.ENOENT.toException();
          });
      case "getpwnam0", "getgrnam0" -> bindConstant(-1);
      default -> null;
    };
  }

  @Override
  protected @Nullable NativeMethod findReplacement(String name, GuestMethod method) {
    // The library would search a table of mounts, which only the host's own files have.
    return name.equals("LinuxFileStore.findMountEntry")
        ? bindQuery(call -> createMountEntry(call.receiver()))
        : null;
  }

  private GuestObject createMountEntry(GuestObject guestStore) throws IOException {
    GuestObject file =
        guest.getLibraryClass("sun/nio/fs/UnixFileStore").requireReference(guestStore, "file");
    FileStore store =
        Files.getFileStore(
            files.getReadablePath(
                guest.getText(
                    guest.getLibraryClass("java/lang/Object").callForObject("toString", file))));
    LibraryClass type = guest.getLibraryClass("sun/nio/fs/UnixMountEntry");
    GuestObject mount = type.constructInstance("()");
    type.setReference(mount, "name", toByteArray(store.name()));
    type.setReference(mount, "dir", toByteArray("/"));
    type.setReference(mount, "fstype", toByteArray(store.type()));
    type.setReference(mount, "opts", toByteArray(store.isReadOnly() ? "ro" : "rw"));
    return mount;
  }

  private void fillStoreAttributes(Arguments call) throws IOException {
    FileStore store = Files.getFileStore(getPath(call, 0));
    LibraryClass type = guest.getLibraryClass("sun/nio/fs/UnixFileStoreAttributes");
    GuestObject sizes = call.getNonNull(1);
    type.setLong(sizes, "f_frsize", NativeMemory.PAGE_SIZE);
    type.setLong(sizes, "f_blocks", store.getTotalSpace() / NativeMemory.PAGE_SIZE);
    type.setLong(sizes, "f_bfree", store.getUnallocatedSpace() / NativeMemory.PAGE_SIZE);
    type.setLong(sizes, "f_bavail", store.getUsableSpace() / NativeMemory.PAGE_SIZE);
  }

  /** From JDK 21 some calls return the number of their error, where before they threw it. */
  private NativeMethod bindWithErrno(GuestMethod method, Command body) {
    if (method.getReturnDescriptor().equals("V")) {
      return bindCommand(body);
    }
    return call -> {
      try {
        body.run(call);
        return 0;
      } catch (IOException e) {
        return getErrno(e);
      }
    };
  }

  private Path getWritableOpenPath(Arguments call) throws IOException {
    return files.getWritablePath(getOpenPath(call).toString());
  }

  private void fillAttributes(Arguments call, FileStatus status) {
    LibraryClass type = guest.getLibraryClass("sun/nio/fs/UnixFileAttributes");
    GuestObject attributes = call.getNonNull(1);
    type.setLong(attributes, "st_mode", status.mode());
    type.setLong(attributes, "st_dev", status.device());
    type.setLong(attributes, "st_ino", status.inode());
    type.setLong(attributes, "st_nlink", status.linkCount());
    type.setLong(attributes, "st_uid", status.userId());
    type.setLong(attributes, "st_gid", status.groupId());
    type.setLong(attributes, "st_size", status.basicAttributes().size());
    setTime(type, attributes, "st_atime", status.basicAttributes().lastAccessTime());
    setTime(type, attributes, "st_mtime", status.basicAttributes().lastModifiedTime());
    setTime(type, attributes, "st_ctime", status.basicAttributes().lastModifiedTime());
  }

  private static void setTime(
      LibraryClass type, GuestObject attributes, String field, FileTime time) {
    Instant instant = time.toInstant();
    type.setLong(attributes, field.concat("_sec"), instant.getEpochSecond());
    type.setLong(attributes, field.concat("_nsec"), instant.getNano());
  }

  private static void changeOwner(Path path, Arguments call, LinkOption... options)
      throws IOException {
    FileStatus status = FileStatus.of(path, options);
    if (!FileStatus.hasPermissions(path)) {
      return;
    }
    // -1 leaves the user or the group as it is.
    if (call.getInt(1) != -1 && call.getInt(1) != status.userId()) {
      Files.setAttribute(path, "unix:uid", call.getInt(1), options);
    }
    if (call.getInt(2) != -1 && call.getInt(2) != status.groupId()) {
      Files.setAttribute(path, "unix:gid", call.getInt(2), options);
    }
  }

  private static void changeTimes(
      Path path, Arguments call, int index, TimeUnit unit, LinkOption... options)
      throws IOException {
    FileTime accessed = FileTime.from(call.getLong(index), unit);
    FileTime modified = FileTime.from(call.getLong(index + 1), unit);
    Files.getFileAttributeView(path, BasicFileAttributeView.class, options)
        .setTimes(modified, accessed, null);
  }
}
