package org.jvmtck.vm.binding.host;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The target of a file descriptor. An unsupported operation fails as in POSIX. */
public interface OpenFile extends Closeable {
  /** Returns the number of bytes read, or -1 at the end. */
  default int read(ByteBuffer destination) throws IOException {
    throw Errno.EBADF.toException();
  }

  /** Writes all the bytes, and returns their number. */
  default int write(ByteBuffer source) throws IOException {
    throw Errno.EBADF.toException();
  }

  default long getAvailableBytes() throws IOException {
    return 0;
  }

  /** The channel of a file that has a size and a position. */
  default FileChannel channel() throws IOException {
    throw new IOException("Illegal seek");
  }

  /** Whether this is a regular file, rather than a stream, a device or a directory. */
  default boolean isRegular() {
    return false;
  }

  /** Truncates the file, or extends it with zeros. */
  default void resize(long size) throws IOException {
    throw Errno.EINVAL.toException();
  }

  /** Writes what the host has buffered to the disk. */
  default void force() throws IOException {}

  /** The status of the file when it was opened. It may have been deleted or renamed since. */
  default FileStatus initialStatus() throws IOException {
    throw Errno.EBADF.toException();
  }

  /** Null for a stream. */
  default @Nullable Path path() {
    return null;
  }

  @Override
  default void close() throws IOException {}

  /** A file or a device of a file system. */
  record ChannelFile(Path path, FileChannel channel, FileStatus initialStatus) implements OpenFile {
    @Override
    public boolean isRegular() {
      return initialStatus.basicAttributes().isRegularFile();
    }

    @Override
    public void resize(long size) throws IOException {
      try {
        if (size < 0) {
          throw Errno.EINVAL.toException();
        } else if (size > channel.size()) {
          channel.write(ByteBuffer.allocate(1), size - 1);
        }
        channel.truncate(size);
      } catch (NonWritableChannelException e) {
        throw Errno.EINVAL.toException();
      }
    }

    @Override
    public void force() throws IOException {
      channel.force(true);
    }

    @Override
    public int read(ByteBuffer destination) throws IOException {
      try {
        return channel.read(destination);
      } catch (NonReadableChannelException e) {
        throw Errno.EBADF.toException();
      }
    }

    @Override
    public int write(ByteBuffer source) throws IOException {
      int length = source.remaining();
      try {
        while (source.hasRemaining()) {
          channel.write(source);
        }
        return length;
      } catch (NonWritableChannelException e) {
        throw Errno.EBADF.toException();
      }
    }

    @Override
    public long getAvailableBytes() throws IOException {
      return isRegular() ? Math.max(0, channel.size() - channel.position()) : 0;
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }

  /** A directory, which POSIX lets a program open in order to read its attributes. */
  record Directory(Path path, FileStatus initialStatus) implements OpenFile {
    @Override
    public int read(ByteBuffer destination) throws IOException {
      throw Errno.EISDIR.toException();
    }
  }

  /** A pipe from a child process; or standard input, which is the embedder's to close. */
  record Input(InputStream stream, boolean isPipe) implements OpenFile {
    @Override
    public void close() throws IOException {
      if (isPipe) {
        stream.close();
      }
    }

    @Override
    public int read(ByteBuffer destination) throws IOException {
      byte[] bytes = new byte[destination.remaining()];
      int count = stream.read(bytes);
      destination.put(bytes, 0, Math.max(count, 0));
      return count;
    }

    @Override
    public long getAvailableBytes() throws IOException {
      return stream.available();
    }
  }

  /** A pipe to a child process; or standard output or error, which is the embedder's to close. */
  record Output(OutputStream stream, boolean isPipe) implements OpenFile {
    @Override
    public int write(ByteBuffer source) throws IOException {
      byte[] bytes = new byte[source.remaining()];
      source.get(bytes);
      stream.write(bytes);
      stream.flush();
      return bytes.length;
    }

    @Override
    public void close() throws IOException {
      if (isPipe) {
        stream.close();
      }
    }
  }
}
