package org.jvmtck.tck.process;

import static java.util.stream.Collectors.toSet;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.ALOAD_0;
import static org.jvmtck.spec.Opcode.ANEWARRAY;
import static org.jvmtck.spec.Opcode.ARRAYLENGTH;
import static org.jvmtck.spec.Opcode.ICONST_0;
import static org.jvmtck.spec.Opcode.IF_ICMPGT;
import static org.jvmtck.spec.Opcode.RETURN;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.tck.target.Observation;

/**
 * Many programs, relocated behind one main method that calls each between two markers. That method
 * needs the same instructions and library as the launcher of a single program.
 */
final class PackedProgram {

  /** The launcher of a single program has this name too, so a stack trace reads the same. */
  static final String MAIN = "JvmtckLauncher";

  /** Keeps the main method below 32 KB. */
  static final int MAX_PROGRAMS = 512;

  private static final String TAG_PREFIX = "_pk";
  private static final Pattern TAG = Pattern.compile(TAG_PREFIX + "(\\d{4})_");

  private final List<RelocatableProgram> programs;
  private final List<Set<String>> keptNames = new ArrayList<>();
  private final PackOptions options;
  private final List<String> mainClasses = new ArrayList<>();
  private final Map<String, byte[]> classes = new LinkedHashMap<>();

  /** Packs up to {@link #MAX_PROGRAMS} programs, in order, and relocates every class. */
  PackedProgram(List<RelocatableProgram> programs, PackOptions options) {
    this(programs, options, _ -> false);
  }

  /** Likewise, but one program keeps each class name that {@code isKept} accepts. */
  PackedProgram(List<RelocatableProgram> programs, PackOptions options, Predicate<String> isKept) {
    this.programs = List.copyOf(programs);
    this.options = options;
    // Two names that differ in letter case are one file on some systems.
    Set<String> usedNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (RelocatableProgram program : programs) {
      // An incomplete JVM is unlikely to pass a program that expects an error.
      Set<String> kept =
          program.getNames().stream()
              .sorted()
              .filter(name ->
                  isKept.test(name)
                      && program.getShape().expectedErrors().isEmpty()
                      && usedNames.add(name))
              .collect(toSet());
      keptNames.add(kept);
      mainClasses.add(program.relocateInto(classes, formatTag(mainClasses.size()), kept));
    }
  }

  private void emitCalls(Code code, int startIndex) {
    emitPadding(code);
    for (int index = startIndex; index < mainClasses.size(); index++) {
      String next = code.freshLabel();
      if (options.isResumable()) {
        code.op(ALOAD_0, ARRAYLENGTH).push(index).jump(IF_ICMPGT, next);
        code.print(Markers.BEGIN).op(ICONST_0).type(ANEWARRAY, "java/lang/String");
        // If the target skips a wrong program, the tag of another index remains in the output.
        code.invokeMain(mainClasses.get(index)).print(formatTag(index) + Markers.END);
      } else {
        code.print(Markers.BEGIN).op(ALOAD_0).invokeMain(mainClasses.get(index)).print(Markers.END);
      }
      emitPadding(code);
      code.label(next);
    }
    code.op(RETURN);
  }

  private void emitPadding(Code code) {
    int length = options.flush().getPaddingLength();
    if (length > 0) {
      code.print(Markers.PADDING + ".".repeat(length));
    }
  }

  PackOptions getOptions() {
    return options;
  }

  int getSize() {
    return programs.size();
  }

  Trial getTrial(int index) {
    return programs.get(index).getTrial();
  }

  /** The class names that the program at {@code index} has without relocation. */
  Set<String> getKeptNames(int index) {
    return keptNames.get(index);
  }

  /**
   * The class files, by internal name. With {@link #createArguments}, they start at the program at
   * {@code startIndex}.
   */
  Map<String, byte[]> getClasses(int startIndex) {
    int firstCall = options.isResumable() ? 0 : startIndex;
    Map<String, byte[]> all = new LinkedHashMap<>(classes);
    all.put(MAIN, classFile(MAIN).mainMethod(code -> emitCalls(code, firstCall)).bytes());
    return all;
  }

  List<String> createArguments(int startIndex) {
    return Collections.nCopies(options.isResumable() ? startIndex : 0, "skip");
  }

  /** The indexes of the programs whose classes {@code text}, such as an error message, names. */
  SortedSet<Integer> findMentionedPrograms(String text) {
    SortedSet<Integer> indexes = new TreeSet<>();
    TAG.matcher(text).results().forEach(tag -> indexes.add(Integer.valueOf(tag.group(1))));
    return indexes.headSet(getSize());
  }

  /**
   * What the program at {@code index} printed, with its classes under their own names.
   *
   * @param raw the output from the end of the previous program to the end marker of this one
   */
  static Observation extractObservation(Observation raw, int index) {
    String output = Markers.extractProgramOutput(raw).output();
    // Standard error has no markers, so no part of it is known to be this program's.
    return Observation.completed(output.replace(formatTag(index), ""));
  }

  /**
   * How the program at {@code index} ended the process, with its classes under their own names.
   * Empty for a hang, and if an output buffer has lost which program it was.
   */
  static Optional<Observation> extractExit(Observation raw, int index) {
    if (raw.exceededLimit() || !raw.output().contains(Markers.BEGIN)) {
      return Optional.empty();
    }
    Observation own = Markers.extractProgramOutput(raw);
    String tag = formatTag(index);
    return Optional.of(
        own.withOutput(own.output().replace(tag, "")).withErrors(own.errors().replace(tag, "")));
  }

  static String formatTag(int index) {
    return TAG_PREFIX + Integer.toString(10_000 + index).substring(1) + "_";
  }

  /** The tag in the name of a relocated class; empty for any other name. */
  static String findTag(String className) {
    return TAG.matcher(className).results().map(MatchResult::group).findFirst().orElse("");
  }

  static boolean containsTag(String text) {
    return text.contains(TAG_PREFIX);
  }
}
