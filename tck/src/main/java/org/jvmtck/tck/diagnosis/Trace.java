package org.jvmtck.tck.diagnosis;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.dsl.SupportClasses;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Opcode;
import org.jvmtck.spec.Witness;
import org.jvmtck.tck.target.ReferenceTarget.ReferenceSession;
import org.jvmtck.tck.target.Target;
import org.jvmtck.tck.text.KitException;
import org.jvmtck.verifier.classfile.ClassFile;

/** What one program does on the reference VM, and so what it needs of any JVM. */
public final class Trace {
  /** A program that runs longer repeats itself, as in a loop that fills the heap. */
  private static final long MAX_STEPS = 20_000_000;

  private static final int MAX_SAMPLES = 500;
  private static final int MAX_SAMPLES_PER_OPCODE = 40;
  private static final String ABRUPT_COMPLETION = "2.6.5";

  private final Set<String> prerequisites = new HashSet<>();
  private final Set<String> distinctiveUses = new TreeSet<>();
  private final Set<InstructionSample> samples = new LinkedHashSet<>();
  private final Set<String> thrownErrors = new HashSet<>();
  private boolean hasAlternatives;

  private Trace() {}

  /**
   * Empty unless {@code oracleSession} is the reference VM's, and that can boot.
   *
   * @param catchesLinkageErrors if false, the trace ends at the first one, as the target does
   */
  public static Optional<Trace> record(
      Target.Session oracleSession, Trial trial, boolean catchesLinkageErrors) {
    if (!(oracleSession instanceof ReferenceSession session)) {
      return Optional.empty();
    }
    Trace trace = new Trace();
    Recorder recorder = trace.new Recorder(catchesLinkageErrors);
    try {
      session.run(trial, recorder, MAX_STEPS);
    } catch (KitException _) {
      return Optional.empty();
    }
    trace.scanExecuted(trial, recorder.executedIndexes);
    trace.hasAlternatives = trial.permitted().size() > 1;
    return Optional.of(trace);
  }

  private void scanExecuted(Trial trial, Map<byte[], BitSet> executedIndexes) {
    List<byte[]> classFiles = new ArrayList<>(executedIndexes.keySet());
    classFiles.addAll(trial.classes().values());
    PrerequisiteScanner scanner = new PrerequisiteScanner(classFiles);
    // Every case has the same main method, so its instructions distinguish none.
    for (boolean isLauncher : List.of(false, true)) {
      executedIndexes.forEach((bytes, indexes) -> {
        ClassFile file = ClassFile.read(bytes);
        boolean isMain = file.getName().equals(SupportClasses.MAIN);
        scanner.scanClass(
            file,
            (method, index) ->
                indexes.get(index) && isLauncher == (isMain && method.getName().equals("main")));
      });
      prerequisites.addAll(scanner.getPrerequisites());
      if (!isLauncher) {
        prerequisites.stream()
            .filter(name -> !LibraryNames.isLibraryName(name))
            .forEach(distinctiveUses::add);
      }
    }
  }

  /** The opcodes, features and library members that the program and its harness use. */
  public Set<String> getPrerequisites() {
    Set<String> all = new HashSet<>(prerequisites);
    all.addAll(thrownErrors);
    return all;
  }

  /** Those without which it cannot pass: a case that permits several outputs needs no one error. */
  public Set<String> listRequired() {
    return hasAlternatives ? prerequisites : getPrerequisites();
  }

  /** The opcodes and features of the program itself, and the ids of the clauses that it raises. */
  public List<String> listDistinctiveUses() {
    return List.copyOf(distinctiveUses);
  }

  /** The kinds of numbers on which it executes {@code mnemonic}, such as "negative, zero". */
  public Set<String> classifyOperands(String mnemonic) {
    return samples.stream()
        .filter(sample -> Opcode.mnemonic(sample.opcode()).equals(mnemonic))
        .map(InstructionSample::classifyOperands)
        .collect(toSet());
  }

  List<InstructionSample> listSamples() {
    return List.copyOf(samples);
  }

  private final class Recorder implements Witness {
    @SuppressWarnings("IdentityHashMapUsage") // The VM passes one array for each class.
    private final Map<byte[], BitSet> executedIndexes = new IdentityHashMap<>();

    private final int[] sampleCounts = new int[256];
    private final boolean catchesLinkageErrors;
    private boolean hasEnded;

    Recorder(boolean catchesLinkageErrors) {
      this.catchesLinkageErrors = catchesLinkageErrors;
    }

    @Override
    public void performed(String section) {
      if (section.equals(ABRUPT_COMPLETION) && !hasEnded) {
        prerequisites.add(VmFeature.EXCEPTION_PROPAGATION.toString());
      }
    }

    @Override
    public void raised(Clause clause, String error) {
      distinctiveUses.add(clause.id());
      thrownErrors.addAll(List.of(VmFeature.formatThrows(error), error));
      hasEnded |=
          !catchesLinkageErrors
              && LibraryNames.findClass(error)
                  .filter(LinkageError.class::isAssignableFrom)
                  .isPresent();
    }

    @Override
    public void executed(byte[] classFile, int opcodeIndex, Supplier<List<Object>> operands) {
      if (hasEnded) {
        return;
      }
      executedIndexes.computeIfAbsent(classFile, _ -> new BitSet()).set(opcodeIndex);
      int opcode = Byte.toUnsignedInt(classFile[opcodeIndex]);
      if (samples.size() < MAX_SAMPLES && sampleCounts[opcode] < MAX_SAMPLES_PER_OPCODE) {
        InstructionSample.create(classFile, opcodeIndex, operands)
            .filter(samples::add)
            .ifPresent(_ -> sampleCounts[opcode]++);
      }
    }
  }
}
