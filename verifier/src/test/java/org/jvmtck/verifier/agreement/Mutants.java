package org.jvmtck.verifier.agreement;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jvmtck.verifier.classfile.ClassFile;

/** Makes a mutant of a real class from a seed. */
public final class Mutants {
  private static final int MAX_ORIGINAL_SIZE = 12_000;
  private static final int[] OTHER_VERSIONS = {45, 46, 48, 49, 49, 49, 50, 50, 50, 51, 52, 55, 61};

  private static final List<Consumer<ByteMutations>> BYTE_MUTATIONS =
      List.of(
          ByteMutations::mutateAnyByte,
          ByteMutations::mutateAnyByte,
          ByteMutations::mutateByteAfterPool,
          ByteMutations::mutateConstantItem,
          ByteMutations::mutateCodeByte,
          ByteMutations::replaceOpcode,
          ByteMutations::mutateConstantOperand,
          ByteMutations::mutateFrameLimit,
          ByteMutations::mutateHandler,
          ByteMutations::mutateStackMapByte);

  private static final List<Consumer<TreeMutations>> TREE_MUTATIONS =
      List.of(
          TreeMutations::deleteInstruction,
          TreeMutations::copyInstruction,
          TreeMutations::moveInstruction,
          TreeMutations::insertStackInstruction,
          TreeMutations::insertBranch,
          TreeMutations::insertHandler,
          TreeMutations::changeOperand,
          TreeMutations::changeOperand,
          TreeMutations::changeFrame,
          TreeMutations::changeFrame,
          TreeMutations::changeSupertype);

  private Mutants() {}

  /** Whether a class has code to change, and is small enough that a change is not lost in it. */
  public static boolean canMutate(byte[] classFile) {
    return classFile.length <= MAX_ORIGINAL_SIZE
        && ClassFile.read(classFile).getMethods().stream()
            .anyMatch(method -> method.getCode() != null);
  }

  /** One change, and for a quarter of the seeds another class-file version as well. */
  public static byte[] of(byte[] original, SplittableRandom random) {
    ByteMutations bytes;
    if (random.nextBoolean()) {
      bytes = new ByteMutations(original, random);
      BYTE_MUTATIONS.get(random.nextInt(BYTE_MUTATIONS.size())).accept(bytes);
    } else {
      TreeMutations tree = new TreeMutations(original, random);
      TREE_MUTATIONS.get(random.nextInt(TREE_MUTATIONS.size())).accept(tree);
      bytes = new ByteMutations(tree.getResult(), random);
    }
    if (random.nextInt(4) == 0) {
      bytes.setVersion(OTHER_VERSIONS[random.nextInt(OTHER_VERSIONS.length)]);
    }
    return bytes.getResult();
  }
}
