package org.jvmtck.tck.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jvmtck.generators.repertoire.Repertoire;
import org.jvmtck.tck.text.KitException;
import picocli.CommandLine.Option;

/** The option that restricts what generated programs use. */
final class RepertoireOptions {
  @Option(
      names = "--without",
      paramLabel = "NAME",
      split = ",",
      description =
          "Omit a feature, such as monitors or verification, or an opcode, such as jsr_w. May be repeated.")
  private List<String> names = new ArrayList<>();

  Repertoire restrict(Repertoire repertoire) {
    try {
      Repertoire restricted = repertoire;
      for (String name : names) {
        restricted = restricted.without(name.strip().toLowerCase(Locale.ROOT));
      }
      return restricted;
    } catch (IllegalArgumentException e) {
      throw new KitException("--without: " + e.getMessage(), e);
    }
  }
}
