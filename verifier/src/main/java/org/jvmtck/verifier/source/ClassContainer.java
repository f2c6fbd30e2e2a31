package org.jvmtck.verifier.source;

import java.io.Closeable;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A directory, an archive or a runtime image that holds class files. */
public abstract sealed class ClassContainer implements Closeable
    permits Archive, ClassDirectory, LooseFiles, RuntimeImage {
  private final String location;

  /** The containers of the same application, which its classes search before the class path. */
  List<ClassContainer> scope = List.of();

  /** Whether its classes are among the {@link ClassPath#entries}. */
  boolean isInput;

  /** Whether it is part of a war or a Spring Boot jar that other inputs do not search. */
  boolean isApplicationScoped;

  boolean isBundledLibrary;
  boolean isJdk;

  /** Null for the unnamed module. */
  @Nullable ModuleDescriptor module;

  ClassContainer(String location) {
    this.location = location;
  }

  /** The path, or {@code outer.jar!/inner.jar} for a nested archive. */
  public final String getLocation() {
    return location;
  }

  public final boolean isJdk() {
    return isJdk;
  }

  public final boolean isInput() {
    return isInput;
  }

  /** Whether it is an input and not a library that an input bundles, as in {@code WEB-INF/lib}. */
  public final boolean isApplicationCode() {
    return isInput && !isBundledLibrary;
  }

  /** The value of a main attribute of the manifest; the empty string if there is none. */
  public String getManifestAttribute(String name) {
    return "";
  }

  /** All of its class files in a stable order. */
  public abstract List<ClassEntry> getEntries() throws IOException;

  /** The file that a class loader of {@code release} reads for {@code className}; null if none. */
  abstract @Nullable ClassEntry find(String className, int release);

  @Override
  public void close() throws IOException {}
}
