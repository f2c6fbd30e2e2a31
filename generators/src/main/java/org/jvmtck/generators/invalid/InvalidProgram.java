package org.jvmtck.generators.invalid;

import static org.jvmtck.generators.repertoire.Feature.CALL_SITES;
import static org.jvmtck.generators.repertoire.Feature.DYNAMIC_CONSTANTS;
import static org.jvmtck.generators.repertoire.Feature.FORMAT_CHECKS;
import static org.jvmtck.generators.repertoire.Feature.INTERFACES;
import static org.jvmtck.generators.repertoire.Feature.LINKAGE_CHECKS;
import static org.jvmtck.generators.repertoire.Feature.METHOD_HANDLES;
import static org.jvmtck.generators.repertoire.Feature.NESTS;
import static org.jvmtck.generators.repertoire.Feature.PACKAGES;
import static org.jvmtck.generators.repertoire.Feature.SEALED_CLASSES;
import static org.jvmtck.generators.repertoire.Feature.VERIFICATION;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.CaseBuilder;
import org.jvmtck.generators.cases.Outcome;
import org.jvmtck.generators.choices.ChoiceNodeKind;
import org.jvmtck.generators.choices.Choices;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.generators.repertoire.Feature;
import org.jvmtck.generators.repertoire.Repertoire;
import org.jvmtck.generators.valid.ValidProgram;

/** Injects one defect into a valid program. The twin is the same program without the defect. */
public final class InvalidProgram {
  /** The program around a defect only varies its context, and seldom runs. */
  private static final int PROGRAM_SIZE = 30;

  private static final int INSERTION_POINT_COUNT = 64;

  private InvalidProgram() {}

  /** Whether a repertoire has any area to inject a defect into. */
  public static boolean isPossible(Repertoire repertoire) {
    return repertoire.has(FORMAT_CHECKS)
        || repertoire.has(VERIFICATION)
        || repertoire.has(LINKAGE_CHECKS);
  }

  /**
   * A case with the next defect in round-robin order that the repertoire allows.
   *
   * @throws IllegalArgumentException if it has none
   */
  public static Case generateCase(Choices choices, Repertoire repertoire, String id) {
    choices.enterNode(ChoiceNodeKind.DEFECT, 0);
    int firstIndex = choices.nextRoundRobin(Defects.ALL.size());
    InjectionContext.Variant variant =
        new InjectionContext.Variant(
            choices.nextRoundRobinVariant(Defects.ALL.size(), InjectionContext.VARIANT_COUNT),
            choices.nextInt(InjectionContext.VARIANT_COUNT));
    int pointIndex = choices.nextInt(INSERTION_POINT_COUNT);
    choices.exitNode();
    for (int skipped = 0; skipped < Defects.ALL.size(); skipped++) {
      Defect defect = Defects.ALL.get((firstIndex + skipped) % Defects.ALL.size());
      List<Integer> versions =
          ValidProgram.listVersions(repertoire, defect.firstVersion(), defect.lastVersion());
      if (versions.isEmpty()
          || !repertoire.has(defect.area())
          || !defect.clause().holdsFor(repertoire.edition())) {
        continue;
      }
      int version = ValidProgram.chooseVersion(choices, versions);
      InjectionContext valid = new InjectionContext(defect, false, version, variant);
      if (isWithinRepertoire(valid, repertoire)) {
        ValidProgram program = new ValidProgram(choices, repertoire, version, PROGRAM_SIZE);
        CaseBuilder builder = CaseBuilder.tckCase(defect.clause(), "").since(repertoire.edition());
        Stream.concat(program.getRequiredCapabilities().stream(), valid.requires.stream())
            .forEach(builder::requires);
        return builder
            .invalid(
                Program.program(
                    new InjectionContext(defect, true, version, variant)
                        .injectInto(program, pointIndex)),
                Outcome.fails(defect.errors().toArray(new Class<?>[0])),
                Program.program(valid.injectInto(program, pointIndex)),
                new Outcome(List.of()))
            .withId(id);
      }
    }
    throw new IllegalArgumentException(
        "no defect can be injected into a repertoire that omits "
            + String.join(", ", repertoire.omitted()));
  }

  private static boolean isWithinRepertoire(InjectionContext valid, Repertoire repertoire) {
    return repertoire.omitted().isEmpty()
        || valid.buildStandalone().stream()
            .allMatch(
                type -> isWithinRepertoire(new RawClass(type.bytes()), type.name(), repertoire));
  }

  private static boolean isWithinRepertoire(RawClass type, String name, Repertoire repertoire) {
    List<String> attributes =
        type.attributes.stream().map(attribute -> type.text(attribute.nameIndex)).toList();
    List<Integer> tags =
        type.constantPool.stream()
            .filter(entry -> entry.length > 0)
            .map(entry -> (int) entry[0])
            .toList();
    Map<Feature, Boolean> uses =
        Map.of(
            PACKAGES, name.contains("/"),
            INTERFACES, (type.accessFlags & ACC_INTERFACE) != 0,
            NESTS, attributes.contains("NestHost") || attributes.contains("NestMembers"),
            SEALED_CLASSES, attributes.contains("PermittedSubclasses"),
            METHOD_HANDLES,
                tags.contains(RawClass.METHOD_HANDLE) || tags.contains(RawClass.METHOD_TYPE),
            CALL_SITES, tags.contains(RawClass.INVOKE_DYNAMIC),
            DYNAMIC_CONSTANTS, tags.contains(RawClass.DYNAMIC));
    return uses.entrySet().stream().allMatch(use -> !use.getValue() || repertoire.has(use.getKey()))
        && type.opcodes().allMatch(repertoire::hasOpcode);
  }
}
