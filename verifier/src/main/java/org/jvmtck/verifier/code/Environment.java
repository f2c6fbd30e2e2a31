package org.jvmtck.verifier.code;

import static org.jvmtck.verifier.classfile.AccessFlags.ACC_INTERFACE;
import static org.jvmtck.verifier.verdict.CodeDeviation.INFERENCE_GIVES_INTERFACES_NO_SUPERCLASS;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.verifier.hierarchy.HierarchyView;
import org.jvmtck.verifier.hierarchy.LoadedClass;
import org.jvmtck.verifier.hierarchy.SuperclassChain;
import org.jvmtck.verifier.verdict.CodeDeviation;
import org.jvmtck.verifier.verdict.Rules;

/** What the rules for all methods of one class share (JVMS 4.10.1.1). */
final class Environment {
  final ClassFile file;
  final ConstantPool pool;
  final Rules rules;
  final HierarchyView hierarchyView;
  final WorkLimit limit = new WorkLimit();
  final ClassNames names = new ClassNames(limit);
  final ConstantTypes constants;
  final Subtyping subtyping;
  final ProtectedCheck protectedCheck;
  final int thisType;

  /** Top if there is no superclass. */
  final int superType;

  /** The file offset of the code array of the current method. */
  int codeStart;

  private final Strategy strategy;

  private int @Nullable [] superinterfaces;

  Environment(ClassFile file, HierarchyView hierarchyView, Rules rules, Strategy strategy) {
    this.file = file;
    this.pool = file.getConstantPool();
    this.rules = rules;
    this.hierarchyView = hierarchyView;
    this.strategy = strategy;
    this.constants = new ConstantTypes(pool, names);
    this.subtyping = new Subtyping(this);
    this.thisType = constants.getClassType(file.getThisClass());
    boolean hasSuperclass =
        file.getSuperClass() != 0
            && !(file.hasAnyFlag(ACC_INTERFACE)
                && hasInferenceDeviation(INFERENCE_GIVES_INTERFACES_NO_SUPERCLASS));
    this.superType =
        hasSuperclass ? constants.getClassType(file.getSuperClass()) : VerificationType.TOP;
    this.protectedCheck = new ProtectedCheck(this);
  }

  boolean usesInference() {
    return strategy == Strategy.TYPE_INFERENCE;
  }

  boolean hasDeviation(CodeDeviation deviation) {
    return deviation.appliesUnder(rules);
  }

  boolean hasCheckingDeviation(CodeDeviation deviation) {
    return !usesInference() && hasDeviation(deviation);
  }

  boolean hasInferenceDeviation(CodeDeviation deviation) {
    return usesInference() && hasDeviation(deviation);
  }

  /** The flags with which a class declares the member that a reference names, if it does. */
  int getMemberFlags(LoadedClass declarer, int reference) {
    String name = pool.getReferenceName(reference);
    String descriptor = pool.getReferenceDescriptor(reference);
    limit.addSteps(
        WorkLimit.LOOKUP_COST + (name.length() + descriptor.length()) / WorkLimit.SLOTS_PER_STEP);
    return declarer.getMemberFlags(name, descriptor);
  }

  boolean isDirectSuperinterface(int type) {
    if (superinterfaces == null) {
      superinterfaces =
          Arrays.stream(file.getInterfaces()).map(constants::getClassType).sorted().toArray();
    }
    return Arrays.binarySearch(superinterfaces, type) >= 0;
  }

  /** The chain of the superclass that has the name of a type, if there is one. */
  @Nullable SuperclassChain findSuperclass(int type) {
    return type == thisType || superType == VerificationType.TOP || VerificationType.isArray(type)
        ? null
        : hierarchyView.findSuperclass(names.getName(type));
  }
}
