package org.jvmtck.verifier.source;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The kinds of ZIP file that can hold classes, by file extension. */
enum ArchiveType {
  JAR,
  WAR,
  EAR,
  AAR,
  JMOD,
  /** Any layout. A file with one of these extensions may also be unrelated data. */
  ZIP;

  private static final Pattern LIBRARY_PATH =
      Pattern.compile("(?s)(.*/)?(BOOT|WEB)-INF/lib(-provided)?/[^/]+");

  /** Null if the extension of {@code fileName}, in any letter case, is not that of an archive. */
  static @Nullable ArchiveType findByName(String fileName) {
    return switch (fileName.substring(fileName.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
      case "jar" -> JAR;
      case "war", "hpi", "jpi" -> WAR;
      case "ear" -> EAR;
      case "aar" -> AAR;
      case "jmod" -> JMOD;
      case "zip", "rar", "sar", "nar", "kar" -> ZIP;
      default -> null;
    };
  }

  /** Whether {@code path} is where a war or a Spring Boot jar bundles its dependencies. */
  static boolean isInLibraryDirectory(String path) {
    return LIBRARY_PATH.matcher(path).matches();
  }
}
