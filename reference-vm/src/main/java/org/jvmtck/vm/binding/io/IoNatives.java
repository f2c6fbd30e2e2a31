package org.jvmtck.vm.binding.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.GuestExceptions;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.LibraryClass;
import org.jvmtck.vm.binding.bridge.Natives;
import org.jvmtck.vm.binding.host.Errno;
import org.jvmtck.vm.binding.host.GuestFiles;
import org.jvmtck.vm.binding.host.OpenFile;
import org.jvmtck.vm.core.Arguments;
import org.jvmtck.vm.core.GuestException;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.NativeMethod;

/** Natives that access the guest's files, and report I/O errors to the guest. */
abstract class IoNatives extends Natives {
  /** A native that returns a value or fails. */
  interface Query {
    @Nullable Object call(Arguments call) throws IOException;
  }

  /** A native that returns {@code void} or fails. */
  interface Command extends Query {
    void run(Arguments call) throws IOException;

    @Override
    default @Nullable Object call(Arguments call) throws IOException {
      run(call);
      return null;
    }
  }

  final GuestFiles files;
  final LibraryClass descriptorClass;

  IoNatives(GuestRuntime guest, GuestFiles files, String... classNames) {
    super(guest, classNames);
    this.files = files;
    this.descriptorClass = guest.getLibraryClass("java/io/FileDescriptor");
  }

  /** The exception by which these natives report a failure. */
  GuestException toGuestException(IOException cause) {
    return GuestExceptions.newIoException(Errno.describeFailure(cause));
  }

  final NativeMethod bindQuery(Query body) {
    return call -> {
      try {
        return body.call(call);
      } catch (IOException e) {
        throw toGuestException(e);
      }
    };
  }

  final NativeMethod bindCommand(Command body) {
    return bindQuery(body);
  }

  /** A native that returns {@code onFailure} after an I/O error. */
  static NativeMethod bindWithFallback(@Nullable Object onFailure, Query body) {
    return call -> {
      try {
        return body.call(call);
      } catch (IOException e) {
        return onFailure;
      }
    };
  }

  /** A native that returns whether it succeeded. */
  static NativeMethod bindReturningSuccess(Command body) {
    return bindWithFallback(
        false,
        call -> {
          body.run(call);
          return true;
        });
  }

  /**
   * Reads while other threads run, unless the run is to be repeatable and nothing depends on them.
   */
  final int readFile(OpenFile file, ByteBuffer destination) throws IOException {
    boolean mustWait =
        file instanceof OpenFile.Input input
            && (input.isPipe() || guest.getMachine().getSettings().realTime())
            && input.getAvailableBytes() == 0;
    return mustWait
        ? BlockingCalls.runBlockingCall(guest.getThread(), () -> file.read(destination))
        : file.read(destination);
  }

  /**
   * Returns the number of bytes written. A child may stop reading until another thread reads from
   * it.
   */
  final int writeFile(OpenFile file, ByteBuffer source) throws IOException {
    boolean mustWait = file instanceof OpenFile.Output output && output.isPipe();
    return mustWait
        ? BlockingCalls.runBlockingCall(guest.getThread(), () -> file.write(source))
        : file.write(source);
  }

  /** The number in a {@code FileDescriptor}; -1 once it is closed. */
  final int getDescriptorNumber(GuestObject descriptor) {
    return descriptorClass.getInt(descriptor, "fd");
  }
}
