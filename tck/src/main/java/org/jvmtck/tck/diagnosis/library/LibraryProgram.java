package org.jvmtck.tck.diagnosis.library;

import java.util.List;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.dsl.ClassBuilder;

/**
 * A static method without parameters that returns true if a member of the library works.
 *
 * @param member its name as a prerequisite, such as {@code java.lang.String.charAt-int}
 * @param capability a target that has it most likely has the member too
 * @param firstRelease the first Java SE release that can run the method
 */
public record LibraryProgram(
    String member, Capability capability, int firstRelease, Class<?> source, String methodName) {

  /** The class {@code className} with only this method, and then the classes that it uses. */
  public List<ClassBuilder> extractClasses(String className) {
    return new MethodExtractor(source, className).extractClasses(methodName);
  }
}
