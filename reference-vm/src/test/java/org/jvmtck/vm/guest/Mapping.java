package org.jvmtck.vm.guest;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that is mapped into memory, which only the host's file system can do. */
public final class Mapping extends Scenario {
  @Override
  void run() throws Throwable {
    Path file = Files.createTempFile("mapped", null);
    try (FileChannel channel = FileChannel.open(file, READ, WRITE)) {
      MappedByteBuffer mapped = channel.map(FileChannel.MapMode.READ_WRITE, 5_000, 8);
      mapped.putLong(0x0102030405060708L);
      mapped.force();
      printValues(channel.size(), Files.readAllBytes(file)[5_001], channel.tryLock().isValid());
    } finally {
      Files.delete(file);
    }
  }
}
