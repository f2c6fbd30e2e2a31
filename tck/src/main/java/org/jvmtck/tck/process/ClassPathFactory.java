package org.jvmtck.tck.process;

import java.util.Map;

/** Creates the directory that one process of a target runs a program from. */
@FunctionalInterface
interface ClassPathFactory {
  /** The class path has the program's class files as they are. */
  ClassPathFactory CLASS_FILES = (classes, _) -> TempDirectory.create(classes);

  /**
   * Returns a directory that the caller deletes.
   *
   * @throws CompileFailedException if a compile step gave nothing that the target could run
   */
  TempDirectory createDirectory(Map<String, byte[]> classes, String main);

  /** Deletes the files that it has kept for the next call, unless another owner does. */
  default void release() {}
}
