package org.jvmtck.generators.dsl;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Classes that run together. */
public final class Program {
  private final Supplier<List<ClassBuilder>> source;
  private final int version;
  private final String explicitMain;

  private Program(Supplier<List<ClassBuilder>> source, int version, String explicitMain) {
    this.source = source;
    this.version = Math.max(version, ClassBuilder.DEFAULT_VERSION);
    this.explicitMain = explicitMain;
  }

  private static Program of(List<ClassBuilder> classes, String explicitMain) {
    int version = 0;
    for (ClassBuilder builder : classes) {
      version = Math.max(version, builder.majorVersion());
    }
    return new Program(() -> classes, version, explicitMain);
  }

  /**
   * One class has an entry point. A {@code Main} is added that calls it and shows what it throws.
   */
  public static Program program(ClassBuilder... classes) {
    return program(List.of(classes));
  }

  public static Program program(List<ClassBuilder> classes) {
    return of(List.copyOf(classes), "");
  }

  /** For large families: the classes, of at most this version, are described only when needed. */
  public static Program deferred(int version, Supplier<List<ClassBuilder>> classes) {
    return new Program(classes, version, "");
  }

  /** A program that a JVM starts at one of its own classes, for cases about start-up and exit. */
  public static Program startingAt(String mainClass, ClassBuilder... classes) {
    return of(List.of(classes), mainClass);
  }

  /** The binary name of the class that a JVM is told to run. */
  public String main() {
    return explicitMain.isEmpty() ? SupportClasses.MAIN : explicitMain.replace('/', '.');
  }

  /** The highest major version among the classes. */
  public int version() {
    return version;
  }

  /**
   * Assembles the class files, by internal name.
   *
   * @param permitted the outputs expected, so that {@code Main} can tell the errors among them
   */
  public Map<String, byte[]> classFiles(List<String> permitted) {
    List<ClassBuilder> classes = source.get();
    Map<String, byte[]> files = new LinkedHashMap<>();
    if (explicitMain.isEmpty()) {
      ClassBuilder entry = findEntryClass(classes);
      files.put(
          SupportClasses.MAIN,
          SupportClasses.buildMain(entry.storedName(), entry.isInterface(), permitted));
    }
    for (ClassBuilder builder : classes) {
      ClassBuilder.Assembly assembly = builder.assemble();
      if (files.put(builder.storedName(), builder.applyEdits(assembly)) != null) {
        throw new IllegalStateException("duplicate class file name " + builder.storedName());
      }
      if (assembly.showsFloatingPoint) {
        files.computeIfAbsent(SupportClasses.SHOW, _ -> SupportClasses.getShowBytes());
      }
    }
    return files;
  }

  private static ClassBuilder findEntryClass(List<ClassBuilder> classes) {
    List<ClassBuilder> entries = classes.stream().filter(ClassBuilder::hasEntryPoint).toList();
    if (entries.size() != 1) {
      throw new IllegalStateException("expected exactly one entry point, found " + entries.size());
    }
    return entries.get(0);
  }
}
