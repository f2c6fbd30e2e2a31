package org.jvmtck.tck.cli;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.result.Shard;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Converters for the option types that several commands share. */
final class OptionTypes {
  private OptionTypes() {}

  static void registerWith(CommandLine commandLine) {
    commandLine
        .registerConverter(Path.class, OptionTypes::parsePath)
        .registerConverter(Shard.class, OptionTypes::parseShard)
        .registerConverter(Duration.class, OptionTypes::parseDuration)
        .registerConverter(Edition.class, OptionTypes::parseEdition);
  }

  private static Path parsePath(String name) {
    try {
      return Path.of(name);
    } catch (InvalidPathException e) {
      throw new TypeConversionException(ErrorReporter.formatInvalidPath(e));
    }
  }

  private static Edition parseEdition(String release) {
    try {
      return Edition.ofRelease(Integer.parseInt(release));
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(
          "'" + release + "' is not a supported edition; expected 8, 11, 17, 21, 25 or 26");
    }
  }

  private static Shard parseShard(String text) {
    try {
      return Shard.parse(text);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }

  private static Duration parseDuration(String text) {
    Matcher matcher = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) ?(ms|s|m|h|)").matcher(text.strip());
    if (!matcher.matches() || Double.parseDouble(matcher.group(1)) == 0) {
      throw new TypeConversionException(
          "'" + text + "' is not a duration such as 500ms, 30s, 10m or 2h");
    }
    long unitMillis =
        switch (matcher.group(2)) {
          case "ms" -> 1;
          case "m" -> 60_000;
          case "h" -> 3_600_000;
          default -> 1_000;
        };
    return Duration.ofMillis((long) Math.ceil(Double.parseDouble(matcher.group(1)) * unitMillis));
  }
}
