package org.jvmtck.tck.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.text.KitException;

/**
 * The results of a run in progress, one JSON line each after a header line. Each line reaches the
 * operating system as its result arrives, so the journal survives {@code kill -9}.
 */
public final class ResultJournal implements AutoCloseable {
  public static final String NAME = "journal.jsonl";

  private final Path file;
  private final OutputStream stream;

  /**
   * What must be equal for a run to continue another.
   *
   * @param settings a value for each name, such as "the case selection"
   */
  public record Header(Map<String, String> settings) {}

  /** Replaces the journal in {@code out} with one that starts with {@code results}. */
  public ResultJournal(OutputDirectory out, Header header, List<Result> results) {
    file = out.resolve(NAME);
    out.write(
        NAME,
        initial -> {
          initial.write(encodeLine(header));
          for (Result result : results) {
            initial.write(encodeLine(StoredResult.of(result)));
          }
        });
    try {
      stream = Files.newOutputStream(file, APPEND, NOFOLLOW_LINKS);
    } catch (IOException e) {
      throw KitException.cannot("write", file, e);
    }
  }

  /**
   * Reads the results in the journal of {@code out}; empty if it has no journal.
   *
   * @throws KitException if the journal's header differs from {@code expected}
   */
  public static Optional<List<Result>> read(OutputDirectory out, Header expected) {
    Path file = out.resolve(NAME);
    if (Files.notExists(file)) {
      return Optional.empty();
    }
    try (BufferedReader in = Files.newBufferedReader(file, ISO_8859_1)) {
      Header actual =
          ResultsFile.READER.readLine(file, requireNonNullElse(in.readLine(), ""), Header.class);
      requireSameSettings(
          file, requireNonNullElse(actual.settings(), Map.of()), expected.settings());
      List<Result> results = new ArrayList<>();
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        try {
          results.add(ResultsFile.READER.readLine(file, line, StoredResult.class).toResult());
        } catch (KitException _) {
          // A kill or a full disk truncated the line, so its case runs again.
        }
      }
      return Optional.of(results);
    } catch (IOException e) {
      throw KitException.cannot("read", file, e);
    }
  }

  private static void requireSameSettings(
      Path file, Map<String, String> before, Map<String, String> now) {
    now.forEach((name, value) -> {
      if (!value.equals(before.get(name))) {
        throw new KitException(
            "cannot resume the run in %s: %s has changed from '%s' to '%s'; restore it, or omit --resume to start again"
                .formatted(file.resolveSibling(""), name, before.getOrDefault(name, ""), value));
      }
    });
  }

  public void append(Result result) {
    try {
      stream.write(encodeLine(StoredResult.of(result)));
    } catch (IOException e) {
      throw KitException.cannot("write", file, e);
    }
  }

  private static byte[] encodeLine(Object value) {
    return (Json.toLine(value) + "\n").getBytes(UTF_8);
  }

  @Override
  public void close() {
    try {
      stream.close();
    } catch (IOException e) {
      throw KitException.cannot("write", file, e);
    }
  }
}
