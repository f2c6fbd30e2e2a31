package org.jvmtck.vm.binding.io;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.OpenOption;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.host.Errno;
import org.jvmtck.vm.binding.host.GuestFiles;
import org.jvmtck.vm.binding.host.OpenFile;
import org.jvmtck.vm.core.Arguments;
import org.jvmtck.vm.core.GuestException;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.NativeMethod;

/**
 * {@code FileInputStream}, {@code FileOutputStream}, {@code RandomAccessFile} and their
 * descriptors.
 */
public final class StreamNatives extends IoNatives {
  private static final int READ_ONLY_MODE = 1;

  public StreamNatives(GuestRuntime guest, GuestFiles files) {
    super(
        guest,
        files,
        "java/io/FileInputStream",
        "java/io/FileOutputStream",
        "java/io/RandomAccessFile",
        "java/io/FileDescriptor",
        "java/io/FileCleanable");
  }

  @Override
  protected @Nullable NativeMethod findImplementation(String name, GuestMethod method) {
    return switch (name) {
      case "FileInputStream.open0" -> bindVoid(call -> openFile(call, Set.of(READ)));
      case "FileOutputStream.open0" -> bindVoid(this::openToWrite);
      case "RandomAccessFile.open0" -> bindVoid(this::openForRandomAccess);
      case "FileInputStream.read0", "RandomAccessFile.read0" -> bindQuery(this::readByte);
      case "FileInputStream.readBytes",
          "RandomAccessFile.readBytes",
          "RandomAccessFile.readBytes0" ->
          bindQuery(this::readRange);
      case "FileOutputStream.write", "RandomAccessFile.write0" ->
          bindCommand(call ->
              writeFile(getFile(call), ByteBuffer.wrap(new byte[] {(byte) call.getInt(1)})));
      case "FileOutputStream.writeBytes",
          "RandomAccessFile.writeBytes",
          "RandomAccessFile.writeBytes0" ->
          bindCommand(this::writeRange);
      case "FileInputStream.available0" ->
          bindQuery(call -> (int) Math.min(getFile(call).getAvailableBytes(), Integer.MAX_VALUE));
      case "FileInputStream.skip0" -> bindQuery(this::skipBytes);
      case "FileInputStream.isRegularFile0" -> bindQuery(call -> getFile(call).isRegular());
      case "FileInputStream.length0", "RandomAccessFile.length", "RandomAccessFile.length0" ->
          bindQuery(call -> getFile(call).isRegular() ? getFile(call).channel().size() : 0);
      case "FileInputStream.position0", "RandomAccessFile.getFilePointer" ->
          bindQuery(call -> getFile(call).isRegular() ? getFile(call).channel().position() : 0);
      case "RandomAccessFile.seek0" ->
          bindCommand(call -> getFile(call).channel().position(call.getLong(1)));
      case "RandomAccessFile.setLength", "RandomAccessFile.setLength0" ->
          bindCommand(call -> getFile(call).resize(call.getLong(1)));
      case "FileDescriptor.close0" -> bindCommand(call -> closeDescriptor(call.receiver()));
      case "FileDescriptor.sync", "FileDescriptor.sync0" ->
          bindCommand(call -> files.getFile(getDescriptorNumber(call.receiver())).force());
      case "FileDescriptor.getHandle" -> bindConstant(-1L);
      case "FileDescriptor.getAppend" -> bindConstant(false);
      case "FileCleanable.cleanupClose0" ->
          bindCommand(call -> files.closeDescriptor(call.getInt(0)));
      default -> null;
    };
  }

  private void openToWrite(Arguments call) {
    openFile(call, Set.of(WRITE, CREATE, call.getBoolean(2) ? APPEND : TRUNCATE_EXISTING));
    descriptorClass.setLong(getDescriptor(call), "append", call.getInt(2));
  }

  private void openForRandomAccess(Arguments call) {
    openFile(
        call, (call.getInt(2) & READ_ONLY_MODE) != 0 ? Set.of(READ) : Set.of(READ, WRITE, CREATE));
  }

  private void openFile(Arguments call, Set<? extends OpenOption> options) {
    String name = guest.getText(call, 1);
    try {
      OpenFile file = files.openFile(name, options);
      if (file instanceof OpenFile.Directory) {
        throw Errno.EISDIR.toException();
      }
      descriptorClass.setLong(getDescriptor(call), "fd", files.allocateDescriptor(file));
    } catch (IOException e) {
      throw GuestException.of(
          "java/io/FileNotFoundException", name + " (" + Errno.describeFailure(e) + ")");
    }
  }

  private int readByte(Arguments call) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(1);
    return readFile(getFile(call), buffer) < 0 ? -1 : Byte.toUnsignedInt(buffer.get(0));
  }

  private int readRange(Arguments call) throws IOException {
    ByteBuffer range = getArrayRange(call);
    return range.hasRemaining() ? readFile(getFile(call), range) : 0;
  }

  private void writeRange(Arguments call) throws IOException {
    ByteBuffer range = getArrayRange(call);
    if (range.hasRemaining()) {
      writeFile(getFile(call), range);
    }
  }

  private static ByteBuffer getArrayRange(Arguments call) {
    byte[] bytes = call.getNonNull(1).getBytes();
    int offset = call.getInt(2);
    int length = call.getInt(3);
    if ((offset | length) < 0 || length > bytes.length - offset) {
      throw GuestException.of("java/lang/IndexOutOfBoundsException", null);
    }
    return ByteBuffer.wrap(bytes, offset, length);
  }

  private long skipBytes(Arguments call) throws IOException {
    FileChannel channel = getFile(call).channel();
    long position = channel.position() + call.getLong(1);
    if (position < 0) {
      throw Errno.EINVAL.toException();
    }
    channel.position(position);
    return call.getLong(1);
  }

  private void closeDescriptor(GuestObject descriptor) throws IOException {
    int number = getDescriptorNumber(descriptor);
    if (number >= 0) {
      descriptorClass.setLong(descriptor, "fd", -1);
      files.closeDescriptor(number);
    }
  }

  private GuestObject getDescriptor(Arguments call) {
    return guest
        .getLibraryClass(call.method().getOwner().getName())
        .requireReference(call.receiver(), "fd");
  }

  private OpenFile getFile(Arguments call) throws IOException {
    int number = getDescriptorNumber(getDescriptor(call));
    if (number < 0) {
      throw new IOException("Stream Closed");
    }
    return files.getFile(number);
  }
}
