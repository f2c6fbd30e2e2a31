package org.jvmtck.verifier.code;

import static org.jvmtck.verifier.code.VerificationType.*;
import static org.jvmtck.verifier.verdict.CodeDeviation.CHECKING_WIDENS_ARRAYS_TO_INTERFACES;
import static org.jvmtck.verifier.verdict.CodeDeviation.INFERENCE_WIDENS_PRIMITIVE_ARRAYS_TO_INTERFACES;

import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.hierarchy.HierarchyView;
import org.jvmtck.verifier.hierarchy.InterfaceUse;
import org.jvmtck.verifier.hierarchy.LoadedClass;

/**
 * Which types are assignable to which (JVMS 4.10.1.2), and what two types merge to (4.10.2.2).
 * Where the answer needs a class that is missing, it is the one that lets the code pass: the
 * hierarchy view records the name, so that the verdict is "unresolved" and never a false rejection.
 */
final class Subtyping {
  /** How many assignable pairs of classes are cached; a power of two. */
  private static final int CACHE_SIZE = 32;

  private final Environment environment;
  private final ClassNames names;
  private final HierarchyView hierarchyView;
  private final WorkLimit limit;

  /** Each branch to a frame asks about the same pairs again. */
  private final long[] assignablePairs = new long[CACHE_SIZE];

  /** By the number of its name, each class that has been found. */
  private @Nullable LoadedClass[] classes = new LoadedClass[32];

  Subtyping(Environment environment) {
    this.environment = environment;
    this.names = environment.names;
    this.hierarchyView = environment.hierarchyView;
    this.limit = environment.limit;
  }

  /** Counts one step for each slot that is checked against a frame or merged. */
  boolean isAssignable(int from, int to) {
    limit.addSteps(1);
    return from == to || to == TOP || isWideningReference(from, to);
  }

  /**
   * Reports to the listener, if there is one, that the instruction at {@code pc} widens a value.
   */
  void recordInterfaceUse(int from, int to, int pc) {
    Consumer<InterfaceUse> listener = hierarchyView.getInterfaceUseListener();
    if (listener != null
        && from > OBJECT
        && to > OBJECT
        && !isArray(from)
        && !isArray(to)
        && mayBeInterface(to)) {
      listener.accept(
          new InterfaceUse(environment.codeStart + pc, names.getName(from), names.getName(to)));
    }
  }

  private boolean isWideningReference(int from, int to) {
    if (!isInitializedReference(from) || !isInitializedReference(to) || to == NULL) {
      return false;
    }
    if (from == NULL || to == OBJECT) {
      return true;
    }
    // Arrays are covariant, so the dimensions that both types have can be taken off.
    int toElement = getElementType(to);
    if (getDimensions(from) < getDimensions(to) || !isInitializedReference(toElement)) {
      return false;
    }
    int fromComponent = getComponentType(from, getDimensions(to));
    if (isArray(fromComponent)) {
      return isArraySupertype(toElement) || isHotSpotWidening(fromComponent, toElement);
    }
    return isInitializedReference(fromComponent)
        && (toElement == OBJECT || isWideningClass(fromComponent, toElement));
  }

  private static boolean isArraySupertype(int type) {
    return type == OBJECT || type == CLONEABLE || type == SERIALIZABLE;
  }

  private boolean isHotSpotWidening(int arrayType, int classType) {
    boolean toAnyInterface =
        environment.hasCheckingDeviation(CHECKING_WIDENS_ARRAYS_TO_INTERFACES)
            || (environment.hasInferenceDeviation(INFERENCE_WIDENS_PRIMITIVE_ARRAYS_TO_INTERFACES)
                && isPrimitiveArray(arrayType));
    return toAnyInterface && mayBeInterface(classType);
  }

  private static boolean isPrimitiveArray(int arrayType) {
    return !isInitializedReference(getComponentType(arrayType, 1));
  }

  /** Whether a class type is an interface, or is missing. */
  private boolean mayBeInterface(int classType) {
    LoadedClass loaded = loadClass(classType);
    return loaded == null || loaded.isInterface();
  }

  private boolean isWideningClass(int from, int to) {
    long pair = (long) from << Integer.SIZE | to;
    int slot = (7 * from + to) & (CACHE_SIZE - 1);
    if (assignablePairs[slot] != pair && isInterfaceOrSuperclass(from, to)) {
      assignablePairs[slot] = pair;
    }
    return assignablePairs[slot] == pair;
  }

  private boolean isInterfaceOrSuperclass(int from, int to) {
    LoadedClass toClass = loadClass(to);
    if (toClass == null || toClass.isInterface()) {
      return true;
    }
    LoadedClass fromClass = loadClass(from);
    return fromClass == null
        || toClass.equals(findNearestCommon(fromClass, toClass))
        || !hierarchyView.hasAllSuperclasses(fromClass);
  }

  /** The type of a slot that held {@code existing} and is now reached with {@code incoming}. */
  int merge(int existing, int incoming) {
    if (isAssignable(incoming, existing)) {
      return existing;
    }
    if (!isInitializedReference(existing) || !isInitializedReference(incoming)) {
      return TOP;
    }
    if (existing == NULL || incoming == OBJECT) {
      return incoming;
    }
    int one = withObjectForPrimitiveArray(existing);
    int other = withObjectForPrimitiveArray(incoming);
    if (getDimensions(one) == getDimensions(other)) {
      return getArrayType(
          findCommonSuperclass(getElementType(one), getElementType(other)), getDimensions(one));
    }
    int shallower = getDimensions(one) < getDimensions(other) ? one : other;
    return isArraySupertype(getElementType(shallower))
        ? shallower
        : getArrayType(OBJECT, getDimensions(shallower));
  }

  /** An array of primitives has nothing in common with another type but that it is an Object. */
  private static int withObjectForPrimitiveArray(int type) {
    return isInitializedReference(getElementType(type))
        ? type
        : getArrayType(OBJECT, getDimensions(type) - 1);
  }

  private int findCommonSuperclass(int existing, int incoming) {
    if (existing == OBJECT || incoming == OBJECT) {
      return OBJECT;
    }
    LoadedClass existingClass = loadClass(existing);
    LoadedClass incomingClass = loadClass(incoming);
    LoadedClass common =
        existingClass == null || incomingClass == null
            ? null
            : findNearestCommon(existingClass, incomingClass);
    return common == null ? existing : names.getType(common.getName());
  }

  private @Nullable LoadedClass findNearestCommon(LoadedClass one, LoadedClass other) {
    limit.addSteps(WorkLimit.LOOKUP_COST);
    return hierarchyView.findCommonSuperclass(one, other);
  }

  private @Nullable LoadedClass loadClass(int classType) {
    int number = getClassNumber(classType);
    if (number >= classes.length) {
      classes = Arrays.copyOf(classes, 2 * number);
    }
    if (classes[number] == null) {
      limit.addSteps(WorkLimit.LOOKUP_COST);
      classes[number] = hierarchyView.loadClass(names.getName(classType));
    }
    return classes[number];
  }
}
