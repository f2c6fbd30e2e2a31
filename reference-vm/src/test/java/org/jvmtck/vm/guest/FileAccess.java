package org.jvmtck.vm.guest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;
import java.util.zip.Adler32;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Files through both of the library's interfaces, channels and archives. */
public final class FileAccess extends Scenario {
  @Override
  void run() throws Throwable {
    Path directory = Files.createTempDirectory("scenario");
    Path text =
        Files.writeString(
            Files.createDirectories(directory.resolve("a/b")).resolve("text"), "one\n");
    try (OutputStream appender = new FileOutputStream(text.toFile(), true)) {
      appender.write("two\n".getBytes(UTF_8));
    }
    printValues(Files.readAllLines(text), text.toFile().length(), text.getParent().toFile().list());
    printResult(() -> Files.createFile(text));
    printResult(() -> Files.readString(directory.resolve("absent")));
    printResult(() -> Files.deleteIfExists(text.getParent()));
    printResult(() -> new FileInputStream(directory.toFile()));
    Path copy = Files.move(Files.copy(text, directory.resolve("copy")), directory.resolve("moved"));
    Files.setLastModifiedTime(copy, FileTime.fromMillis(86_400_000));
    Path link = Files.createSymbolicLink(directory.resolve("link"), copy.getFileName());
    printValues(
        copy.toFile().lastModified(),
        Files.readSymbolicLink(link),
        Files.isSameFile(link, copy),
        link.toFile().getCanonicalFile().getName());
    try (RandomAccessFile file = new RandomAccessFile(copy.toFile(), "rw")) {
      file.setLength(12);
      file.seek(6);
      file.writeShort(0x4142);
      ByteBuffer[] halves = {ByteBuffer.allocate(4), ByteBuffer.allocate(16)};
      printValues(
          file.getFilePointer(),
          file.getChannel().position(0).read(halves),
          halves[1].array(),
          file.read());
    }
    printValues(
        Files.getFileStore(directory).getTotalSpace() > 0,
        Files.getFileStore(directory).isReadOnly());
    Path duplicate = Files.copy(text, directory.resolve("twin"), COPY_ATTRIBUTES);
    printValues(
        Files.getLastModifiedTime(duplicate).to(SECONDS)
            == Files.getLastModifiedTime(text).to(SECONDS),
        text.getParent().toFile().renameTo(duplicate.toFile()),
        duplicate.toFile().renameTo(Files.createDirectory(directory.resolve("empty")).toFile()));
    testChannels(Files.write(duplicate, new byte[20_000]), directory.resolve("passing"));
    testArchive(directory.resolve("archive.zip").toFile());
    try (Stream<Path> all = Files.walk(directory)) {
      for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
        printValues(directory.relativize(path), path.toFile().delete());
      }
    }
  }

  private void testChannels(Path source, Path destination) throws IOException {
    try (FileChannel in = FileChannel.open(source);
        FileChannel out = FileChannel.open(destination, CREATE, WRITE, DELETE_ON_CLOSE)) {
      printValues(in.transferTo(0, in.size(), out), out.transferFrom(in, 1, in.size()), out.size());
      printValues(out.lock().isValid());
    }
  }

  private void testArchive(File file) throws IOException {
    byte[] contents = "again and ".repeat(300).getBytes(UTF_8);
    try (ZipOutputStream zip = new ZipOutputStream(new FileOutputStream(file))) {
      zip.setLevel(9);
      zip.putNextEntry(new ZipEntry("entry"));
      zip.write(contents);
    }
    try (ZipFile zip = new ZipFile(file)) {
      ZipEntry entry = zip.getEntry("entry");
      printValues(
          entry.getCrc(),
          entry.getCompressedSize(),
          Arrays.equals(contents, zip.getInputStream(entry).readAllBytes()));
    }
    Adler32 adler = new Adler32();
    adler.update(contents);
    adler.update(7);
    printValues(adler.getValue());
    printResult(() -> new InflaterInputStream(new ByteArrayInputStream(contents)).read());
  }
}
