package org.jvmtck.vm.binding.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The result of POSIX's {@code stat}. */
public record FileStatus(
    int mode,
    long device,
    long inode,
    int linkCount,
    int userId,
    int groupId,
    BasicFileAttributes basicAttributes) {
  private static final int DIRECTORY = 0040000;
  private static final int REGULAR = 0100000;
  private static final int LINK = 0120000;
  private static final int OWNER_READ = 0400;

  /** On a file system without Unix attributes, every file has mode 755 and the owner root. */
  public static FileStatus of(Path path, LinkOption... options) throws IOException {
    BasicFileAttributes basic = Files.readAttributes(path, BasicFileAttributes.class, options);
    if (!path.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      int kind = basic.isDirectory() ? DIRECTORY : basic.isSymbolicLink() ? LINK : REGULAR;
      return new FileStatus(kind | 0755, 0, Objects.hashCode(basic.fileKey()), 1, 0, 0, basic);
    }
    Map<String, Object> unix =
        Files.readAttributes(path, "unix:mode,dev,ino,nlink,uid,gid", options);
    // Jimfs leaves the kind of file out of its mode.
    int kind =
        basic.isDirectory()
            ? DIRECTORY
            : basic.isSymbolicLink() ? LINK : basic.isOther() ? 0 : REGULAR;
    return new FileStatus(
        kind | getNumber(unix, "mode").intValue(),
        getNumber(unix, "dev").longValue(),
        getNumber(unix, "ino").longValue(),
        getNumber(unix, "nlink").intValue(),
        getNumber(unix, "uid").intValue(),
        getNumber(unix, "gid").intValue(),
        basic);
  }

  private static Number getNumber(Map<String, Object> attributes, String name) {
    return (Number) Objects.requireNonNull(attributes.get(name));
  }

  /** The permissions that the low nine bits of a mode represent. */
  public static Set<PosixFilePermission> toPermissions(int mode) {
    Set<PosixFilePermission> permissions = EnumSet.noneOf(PosixFilePermission.class);
    int bit = OWNER_READ;
    for (PosixFilePermission permission : PosixFilePermission.values()) {
      if ((mode & bit) != 0) {
        permissions.add(permission);
      }
      bit >>= 1;
    }
    return permissions;
  }

  public static boolean hasPermissions(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  /** Sets the permissions, if the file system keeps any. */
  public static void changeMode(Path path, int mode) throws IOException {
    if (hasPermissions(path)) {
      Files.setPosixFilePermissions(path, toPermissions(mode));
    }
  }
}
