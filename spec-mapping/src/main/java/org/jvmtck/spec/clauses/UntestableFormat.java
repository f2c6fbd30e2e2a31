package org.jvmtck.spec.clauses;

/** The reasons, each shared by many rules of the class-file format, why no program can test one. */
final class UntestableFormat {
  static final String NEVER_LOADED =
      "A JVM never loads a module declaration as a class, whether or not it is well"
          + " formed. The verifier checks it.";
  static final String COMPILERS_DUTY =
      "It applies to compilers: a JVM has no access to the source code.";
  static final String LIBRARY_READS =
      "A JVM need not inspect the contents: the class library or a tool reads it.";

  private UntestableFormat() {}
}
