package org.jvmtck.vm.binding.bridge;

/** Validates the class names that a program passes to reflection or to a class loader. */
public final class ClassNames {
  public static final int MAX_DIMENSIONS = 255;

  private ClassNames() {}

  /** Whether a name is one that {@code Class.getName} could give for a class or an interface. */
  public static boolean isBinaryName(String name) {
    return !name.isEmpty()
        && name.indexOf('/') < 0
        && name.indexOf(';') < 0
        && name.indexOf('[') < 0
        && !name.startsWith(".")
        && !name.endsWith(".")
        && !name.contains("..");
  }

  /** Likewise, for an array class. */
  public static boolean isArrayName(String name) {
    int dimensions = 0;
    while (name.startsWith("[", dimensions)) {
      dimensions++;
    }
    if (dimensions == 0 || dimensions > MAX_DIMENSIONS) {
      return false;
    }
    String element = name.substring(dimensions);
    return (element.startsWith("L") && element.endsWith(";"))
        ? isBinaryName(element.substring(1, element.length() - 1))
        : (element.length() == 1 && Primitive.of(element) != null);
  }
}
