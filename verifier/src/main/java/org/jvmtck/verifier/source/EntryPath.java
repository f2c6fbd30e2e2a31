package org.jvmtck.verifier.source;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The meaning of a class file's path in an archive or a directory.
 *
 * @param className the name under which a class loader requests the file
 * @param release N for a path under {@code META-INF/versions/N}, and otherwise 0
 * @param isApplicationRoot whether the path is under {@code BOOT-INF/classes} or {@code
 *     WEB-INF/classes}
 */
record EntryPath(String className, int release, boolean isApplicationRoot) {
  static final String CLASS_SUFFIX = ".class";

  private static final Pattern ROOTS =
      Pattern.compile(
          "(?s)(?<root>(?:.*/)?(?:BOOT|WEB)-INF/classes/)?"
              + "(?:(?:.*/)?META-INF/versions/(?<release>[1-9][0-9]{0,8})/)?(?<name>.*)");

  /** Parses a relative {@code path} that ends in {@code .class}. */
  static EntryPath parse(String path) {
    String name = path.substring(0, path.length() - CLASS_SUFFIX.length());
    Matcher parts = name.contains("-INF/") ? ROOTS.matcher(name) : null;
    if (parts == null || !parts.matches()) {
      return new EntryPath(name, 0, false);
    }
    String release = parts.group("release");
    return new EntryPath(
        parts.group("name"),
        release == null ? 0 : Integer.parseInt(release),
        parts.group("root") != null);
  }
}
