package org.jvmtck.verifier.verdict;

/** The error with which a JVM rejects a class or a symbolic reference. */
public enum JavaError {
  CLASS_FORMAT("java.lang.ClassFormatError"),
  UNSUPPORTED_CLASS_VERSION("java.lang.UnsupportedClassVersionError"),
  VERIFY("java.lang.VerifyError"),
  INCOMPATIBLE_CLASS_CHANGE("java.lang.IncompatibleClassChangeError"),
  ILLEGAL_ACCESS("java.lang.IllegalAccessError"),
  CLASS_CIRCULARITY("java.lang.ClassCircularityError"),
  NO_CLASS_DEF_FOUND("java.lang.NoClassDefFoundError"),
  NO_SUCH_FIELD("java.lang.NoSuchFieldError"),
  NO_SUCH_METHOD("java.lang.NoSuchMethodError"),
  ABSTRACT_METHOD("java.lang.AbstractMethodError"),
  INSTANTIATION("java.lang.InstantiationError"),
  BOOTSTRAP_METHOD("java.lang.BootstrapMethodError"),
  STACK_OVERFLOW("java.lang.StackOverflowError"),
  /** The class is past a limit of the verifier. That says nothing of whether it is valid. */
  INTERNAL("java.lang.InternalError");

  private final String className;

  JavaError(String className) {
    this.className = className;
  }

  /** The binary name, such as {@code java.lang.VerifyError}. */
  public String className() {
    return className;
  }
}
