package org.jvmtck.tck.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Standard output that records write errors, which {@code System.out} and PrintWriter suppress. */
final class StandardOutput extends FilterOutputStream {
  private @Nullable IOException writeError;

  StandardOutput() {
    super(new FileOutputStream(FileDescriptor.out));
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      out.write(bytes, offset, length);
    } catch (IOException e) {
      writeError = e;
      throw e;
    }
  }

  /** Returns the write error, unless a reader such as {@code head} closed the pipe. */
  Optional<String> getWriteError() {
    return Optional.ofNullable(writeError)
        .map(IOException::getMessage)
        .filter(reason -> !reason.equals("Broken pipe"));
  }
}
