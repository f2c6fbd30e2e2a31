package org.jvmtck.tck.process;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The environment variables from which a JVM reads options. They are meant for the target, so the
 * {@code jvmtck} script hides them from the kit's own JVM under a prefix, and they are restored
 * here.
 */
final class OptionVariables {
  private static final List<String> NAMES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");
  private static final String PREFIX = "JVMTCK_TARGET_";

  /** The line in which HotSpot echoes such a variable. */
  static final Pattern ECHO =
      Pattern.compile("(NOTE: )?Picked up (" + String.join("|", NAMES) + "): .*\n?");

  static final Map<String, String> VALUES = readValues();

  private OptionVariables() {}

  private static Map<String, String> readValues() {
    Map<String, String> values = new LinkedHashMap<>();
    for (String name : NAMES) {
      Optional.ofNullable(System.getenv(name))
          .or(() -> Optional.ofNullable(System.getenv(PREFIX + name)))
          .ifPresent(value -> values.put(name, value));
    }
    return values;
  }

  /** The options in all of the variables. HotSpot splits them at white space outside quotes. */
  static List<String> listOptions() {
    return VALUES.values().stream()
        .flatMap(value -> Pattern.compile("(?:\"[^\"]*\"|'[^']*'|\\S)+").matcher(value).results())
        .map(option -> option.group().replaceAll("\"([^\"]*)\"|'([^']*)'", "$1$2"))
        .toList();
  }
}
