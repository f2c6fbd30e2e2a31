package org.jvmtck.verifier.bulk;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jvmtck.spec.catalogue.Catalogue;
import org.jvmtck.verifier.verdict.CodeLocation;
import org.jvmtck.verifier.verdict.Finding;

/**
 * The findings that a build accepts. Each is a line with its clause, its class and method, and its
 * target. A line has no path or line number, so it still matches after an unrelated change.
 */
public final class Baseline {
  public static final Baseline EMPTY = new Baseline(Set.of());

  private static final long MAX_FILE_SIZE = 64 << 20;
  private static final String HEADER =
      "# Findings that jvmtck verify accepts: the clause, the class and method, and the target.";

  private final Set<String> keys;

  private Baseline(Set<String> keys) {
    this.keys = keys;
  }

  public static Baseline of(Collection<Finding> findings) {
    return new Baseline(findings.stream().map(Baseline::getKey).collect(Collectors.toSet()));
  }

  /** Reads a UTF-8 file. Blank lines, and lines that start with {@code #}, are ignored. */
  public static Baseline read(Path file) throws IOException {
    if (Files.isDirectory(file) || Files.size(file) > MAX_FILE_SIZE) {
      throw new IOException(
          file + ": a baseline must be a file of at most " + (MAX_FILE_SIZE >> 20) + " MiB");
    }
    List<String> lines;
    try {
      lines = Files.readAllLines(file);
    } catch (CharacterCodingException e) {
      throw new IOException(file + ": a baseline must be in UTF-8", e);
    }
    Set<String> keys = new HashSet<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).replace("\ufeff", "").strip();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      String[] fields = line.split("\\s+", -1);
      fields[0] = fields[0].toLowerCase(Locale.ROOT);
      if (fields.length < 2 || fields.length > 3 || Catalogue.find(fields[0]).isEmpty()) {
        throw new IOException(
            file + ":" + (i + 1) + ": expected a clause id, a class and an optional target");
      }
      keys.add(String.join(" ", fields));
    }
    return new Baseline(keys);
  }

  /** The contents of the file for this baseline, sorted. */
  public String format() {
    return keys.stream()
        .sorted()
        .collect(Collectors.joining("\n", HEADER + "\n", keys.isEmpty() ? "" : "\n"));
  }

  public int size() {
    return keys.size();
  }

  public boolean contains(Finding finding) {
    return !keys.isEmpty() && keys.contains(getKey(finding));
  }

  /** The line that identifies {@code finding}. */
  public static String getKey(Finding finding) {
    CodeLocation location = finding.location();
    String source = location.source().replace(File.separatorChar, '/');
    String owner =
        requireNonNullElse(location.className(), source.substring(source.lastIndexOf('/') + 1));
    return finding.clause().id()
        + " "
        + escape(location.method() == null ? owner : owner + "." + location.method())
        + (finding.target().isEmpty() ? "" : " " + escape(finding.target()));
  }

  /** A name can contain any character, so all but printable ASCII are escaped. */
  private static String escape(String name) {
    StringBuilder escaped = new StringBuilder(name.isEmpty() ? "\\" : "");
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      escaped.append(c > ' ' && c <= '~' && c != '\\' ? c : "\\u" + HexFormat.of().toHexDigits(c));
    }
    return escaped.toString();
  }
}
