package org.jvmtck.tck.diagnosis.library;

import static org.jvmtck.generators.cases.Capability.*;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Capability;

/** The index of the programs that check members of the library. */
public final class LibraryPrograms {
  private static final List<LibraryProgram> PROGRAMS =
      Stream.of(
              streamPrograms(CorePrograms.class, CORE_LIBRARY),
              streamPrograms(ThreadPrograms.class, THREAD_CONTROL),
              streamPrograms(ReferencePrograms.class, WEAK_REFERENCES),
              streamPrograms(ReflectionPrograms.class, REFLECTION),
              streamPrograms(LoaderPrograms.class, CLASS_LOADERS),
              streamPrograms(ValuePrograms.class, METHOD_HANDLES),
              streamPrograms(HandlePrograms.class, METHOD_HANDLES),
              streamPrograms(ModulePrograms.class, MODULES))
          .flatMap(programs -> programs)
          .toList();

  private LibraryPrograms() {}

  /** The programs of the most basic parts of the library come first. */
  public static List<LibraryProgram> listAll() {
    return PROGRAMS;
  }

  private static Stream<LibraryProgram> streamPrograms(Class<?> source, Capability capability) {
    return Arrays.stream(source.getDeclaredMethods())
        .flatMap(method ->
            Stream.ofNullable(method.getAnnotation(Checks.class))
                .map(checks ->
                    new LibraryProgram(
                        "java." + checks.value(),
                        capability,
                        checks.since(),
                        source,
                        method.getName())))
        .sorted(Comparator.comparing(LibraryProgram::member));
  }
}
