package org.jvmtck.generators.repertoire;

import static org.jvmtck.spec.Opcode.GETSTATIC;
import static org.jvmtck.spec.Opcode.INVOKESTATIC;
import static org.jvmtck.spec.Opcode.INVOKEVIRTUAL;
import static org.jvmtck.spec.Opcode.JSR_W;
import static org.jvmtck.spec.Opcode.NOP;
import static org.jvmtck.spec.Opcode.RETURN;

import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.spec.Edition;
import org.jvmtck.spec.Opcode;

/** What generated programs may use. A repertoire never changes; its methods return another. */
public final class Repertoire {
  /** A program cannot start, print and end without these. */
  private static final Set<Integer> REQUIRED_OPCODES =
      Set.of(INVOKESTATIC, GETSTATIC, INVOKEVIRTUAL, RETURN);

  private static final String COMPILER_CONSTRUCTS_SEGMENT = ".with-compiler-constructs";

  private final Edition edition;
  private final List<String> omitted;
  private final boolean hasCompilerConstructs;
  private final String idSegment;
  private final Set<Feature> features = EnumSet.allOf(Feature.class);
  private final BitSet missingOpcodes = new BitSet();

  private Repertoire(Edition edition, boolean hasCompilerConstructs, List<String> omitted) {
    this.hasCompilerConstructs = hasCompilerConstructs;
    this.edition = edition;
    this.omitted = omitted;
    this.idSegment =
        "se"
            + edition.release()
            + (hasCompilerConstructs ? COMPILER_CONSTRUCTS_SEGMENT : "")
            + omitted.stream().map(each -> ".no-" + each).collect(Collectors.joining());
    omitted.forEach(this::omitByName);
    if (!hasCompilerConstructs) {
      features.removeIf(Feature.COMPILER_CONSTRUCTS::includes);
    }
  }

  private void omitFeature(Feature omittedFeature) {
    for (Feature feature : Feature.values()) {
      if (omittedFeature.includes(feature)) {
        features.remove(feature);
        streamOpcodes().filter(feature::includesOpcode).forEach(missingOpcodes::set);
      }
    }
  }

  private void omitByName(String name) {
    for (Feature feature : Feature.values()) {
      if (feature.toString().equals(name)) {
        omitFeature(feature);
        return;
      }
    }
    Integer opcode = Opcode.getOpcodesByMnemonic().get(name);
    if (opcode == null) {
      throw createUnknownNameException(name);
    }
    if (!canDoWithout(opcode)) {
      throw new IllegalArgumentException(
          "cannot omit " + name + ": every program requires this opcode");
    }
    missingOpcodes.set(opcode);
  }

  private static IntStream streamOpcodes() {
    return IntStream.rangeClosed(NOP, JSR_W);
  }

  private static IllegalArgumentException createUnknownNameException(String name) {
    return new IllegalArgumentException(
        "'"
            + name
            + "' is neither an opcode, such as jsr_w, nor a feature: "
            + Arrays.stream(Feature.values())
                .map(Feature::toString)
                .collect(Collectors.joining(", ")));
  }

  /** Everything that an edition defines. */
  public static Repertoire of(Edition edition) {
    return new Repertoire(edition, false, List.of());
  }

  /**
   * Parses the text of {@link #toString}.
   *
   * @throws IllegalArgumentException if it has an unknown edition or name
   */
  public static Repertoire parse(String idSegment) {
    List<String> parts = List.of(idSegment.split("\\.no-", -1));
    String edition = parts.getFirst().replace(COMPILER_CONSTRUCTS_SEGMENT, "");
    return new Repertoire(
        Edition.ofRelease(Integer.parseInt(edition.replaceFirst("^se", ""))),
        !edition.equals(parts.getFirst()),
        parts.stream().skip(1).distinct().sorted().toList());
  }

  /**
   * Adds what a Java compiler emits and a bytecode tool must carry along: debug tables, generic
   * signatures, inner classes, annotations, records, enums and lambdas. What was left out stays
   * out.
   */
  public Repertoire withCompilerConstructs() {
    return new Repertoire(edition, true, omitted);
  }

  public Repertoire without(Feature feature) {
    return without(feature.toString());
  }

  /**
   * Leaves out a feature or an opcode by its name, such as {@code monitors} or {@code jsr_w}.
   *
   * @throws IllegalArgumentException if it is neither, or no program can do without it
   */
  public Repertoire without(String name) {
    return new Repertoire(
        edition,
        hasCompilerConstructs,
        Stream.concat(omitted.stream(), Stream.of(name)).distinct().sorted().toList());
  }

  public static boolean canDoWithout(int opcode) {
    return !REQUIRED_OPCODES.contains(opcode);
  }

  /** Leaves out whatever would require more than these capabilities. */
  public Repertoire within(Set<Capability> capabilities) {
    Repertoire rest =
        capabilities.contains(Capability.METHOD_HANDLES) ? this : without(Feature.METHOD_HANDLES);
    if (has(Feature.COMPILER_CONSTRUCTS) && !capabilities.contains(Capability.CORE_LIBRARY)) {
      rest = rest.without(Feature.ENUMS).without(Feature.RECORDS);
    }
    return capabilities.contains(Capability.THREADS) ? rest : rest.without(Feature.NOTIFY);
  }

  /** Programs that print the same each time that their entry point is called. */
  public Repertoire repeatable() {
    return without(Feature.INITIALIZERS);
  }

  public Edition edition() {
    return edition;
  }

  /** The names of the features and opcodes that were left out, in order. */
  public List<String> omitted() {
    return omitted;
  }

  /** As it stands in the id of a case, such as {@code se17.no-jsr_w.no-monitors}. */
  @Override
  public String toString() {
    return idSegment;
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }

  public boolean hasOpcode(int opcode) {
    return !missingOpcodes.get(opcode);
  }
}
