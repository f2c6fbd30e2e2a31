package org.jvmtck.generators.cases;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The whole standard outputs that the specification permits for a program. */
public record Outcome(List<String> permitted) {
  /**
   * These lines and nothing else. A float or double shows as its bits in decimal, or as {@code
   * NaN}; a boolean or char as an int; an error's class as its name.
   */
  public static Outcome prints(Object... lines) {
    StringBuilder output = new StringBuilder();
    for (Object line : lines) {
      output.append(toPrintedValue(line)).append('\n');
    }
    return new Outcome(List.of(output.toString()));
  }

  /** The entry point's result. */
  public static Outcome returns(Object value) {
    return prints(value);
  }

  /** Any one of these errors. */
  public static Outcome fails(Class<?>... errors) {
    return new Outcome(Arrays.stream(errors).map(error -> error.getName() + "\n").toList());
  }

  public Outcome or(Outcome other) {
    return new Outcome(
        Stream.concat(permitted.stream(), other.permitted.stream()).distinct().toList());
  }

  /** Any of these outputs followed by any of the other's. */
  public Outcome then(Outcome next) {
    return new Outcome(
        permitted.stream()
            .flatMap(first -> next.permitted.stream().map(first::concat))
            .distinct()
            .toList());
  }

  private static Object toPrintedValue(Object value) {
    return switch (value) {
      case Float f -> f.isNaN() ? "NaN" : Float.floatToRawIntBits(f);
      case Double d -> d.isNaN() ? "NaN" : Double.doubleToRawLongBits(d);
      case Boolean b -> b ? 1 : 0;
      case Character c -> (int) c.charValue();
      case Class<?> error -> error.getName();
      case null, default -> value;
    };
  }
}
