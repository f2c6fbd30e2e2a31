package org.jvmtck.vm.binding.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.LibraryClass;
import org.jvmtck.vm.binding.host.Errno;
import org.jvmtck.vm.binding.host.GuestFiles;
import org.jvmtck.vm.binding.host.NativeMemory;
import org.jvmtck.vm.core.Arguments;
import org.jvmtck.vm.core.GuestException;
import org.jvmtck.vm.core.GuestObject;

/** The system calls under {@code java.nio.file}. Names arrive as C strings in native memory. */
abstract class PosixNatives extends IoNatives {
  final NativeMemory memory;

  /** The JDK's own numbers for flags and errors, which differ from one Unix to another. */
  final LibraryClass constants;

  PosixNatives(GuestRuntime guest, GuestFiles files, NativeMemory memory, String... classNames) {
    super(guest, files, classNames);
    this.memory = memory;
    this.constants = guest.getLibraryClass("sun/nio/fs/UnixConstants");
  }

  @Override
  final GuestException toGuestException(IOException cause) {
    return GuestException.of(
        guest
            .getLibraryClass("sun/nio/fs/UnixException")
            .constructInstance("(I)", getErrno(cause)));
  }

  final int getErrno(IOException cause) {
    String name = Errno.of(cause).name();
    return constants.getIntConstant(constants.hasField(name) ? name : Errno.EINVAL.name());
  }

  final String getFileName(Arguments call, int index) {
    return memory.readCString(call.getLong(index));
  }

  final Path getPath(Arguments call, int index) throws IOException {
    return files.getReadablePath(getFileName(call, index));
  }

  final Path getWritablePath(Arguments call, int index) throws IOException {
    return files.getWritablePath(getFileName(call, index));
  }

  /** The file that is open under the descriptor in the first argument. */
  final Path getOpenPath(Arguments call) throws IOException {
    Path path = files.getFile(call.getInt(0)).path();
    if (path == null) {
      throw Errno.EBADF.toException();
    }
    return path;
  }

  final GuestObject toByteArray(Object text) {
    return guest.newByteArray(text.toString().getBytes(UTF_8));
  }
}
