package org.jvmtck.tck.diagnosis;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * Names the classes and members of the library as prerequisites, such as {@code
 * java.lang.String.charAt-int} and {@code java.lang.Error.new}. The kit's own JDK says which exist,
 * since cases also refer to members that must be missing.
 */
public final class LibraryNames {
  private static final Map<String, Optional<String>> NAMES_BY_REFERENCE = new ConcurrentHashMap<>();

  private LibraryNames() {}

  static boolean isLibraryName(String prerequisite) {
    return prerequisite.startsWith("java.");
  }

  /** The public class of {@code java.*} that has this binary or internal name. */
  static Optional<Class<?>> findClass(String name) {
    String binaryName = name.replace('/', '.');
    if (!isLibraryName(binaryName)) {
      return Optional.empty();
    }
    try {
      Class<?> type = Class.forName(binaryName, false, ClassLoader.getPlatformClassLoader());
      return Modifier.isPublic(type.getModifiers()) ? Optional.of(type) : Optional.empty();
    } catch (ClassNotFoundException | LinkageError _) {
      return Optional.empty();
    }
  }

  /** The prerequisite of the member that a symbolic reference resolves to. */
  public static Optional<String> findMemberName(String owner, String name, String descriptor) {
    return NAMES_BY_REFERENCE.computeIfAbsent(
        owner + "." + name + descriptor,
        _ ->
            findClass(owner).stream()
                .flatMap(type -> name.equals("<init>") ? Stream.of(type) : streamSupertypes(type))
                .flatMap(LibraryNames::streamMembers)
                .filter(member ->
                    getStoredName(member).equals(name) && getDescriptor(member).equals(descriptor))
                .findFirst()
                .map(LibraryNames::formatName));
  }

  /** The inverse of {@link #findMemberName}. */
  static Optional<Member> findMember(String prerequisite) {
    return findClass(prerequisite.replaceFirst("\\.[^.]*$", "")).stream()
        .flatMap(LibraryNames::streamMembers)
        .filter(member -> formatName(member).equals(prerequisite))
        .findFirst();
  }

  /**
   * A short name for a summary, such as {@code String.charAt} or {@code PrintStream.println(int)}.
   */
  static String describe(String prerequisite) {
    return findMember(prerequisite)
        .map(member -> {
          String owner = member.getDeclaringClass().getSimpleName();
          String name = member instanceof Constructor ? "<init>" : member.getName();
          long overloadCount =
              streamMembers(member.getDeclaringClass())
                  .filter(other -> getStoredName(other).equals(name))
                  .count();
          return owner
              + "."
              + name
              + (overloadCount > 1
                  ? streamParameterNames(member).collect(joining(", ", "(", ")"))
                  : "");
        })
        .orElse(prerequisite);
  }

  static String getStoredName(Member member) {
    return member instanceof Constructor ? "<init>" : member.getName();
  }

  static String getDescriptor(Member member) {
    return switch (member) {
      case Method method -> Type.getMethodDescriptor(method);
      case Constructor<?> constructor -> Type.getConstructorDescriptor(constructor);
      default -> Type.getDescriptor(((Field) member).getType());
    };
  }

  private static String formatName(Member member) {
    return member.getDeclaringClass().getName()
        + "."
        + (member instanceof Constructor ? "new" : member.getName())
        + streamParameterNames(member)
            .map(name -> "-" + name.replace("[]", "Array"))
            .collect(joining());
  }

  private static Stream<String> streamParameterNames(Member member) {
    return member instanceof Executable executable
        ? Arrays.stream(executable.getParameterTypes()).map(Class::getSimpleName)
        : Stream.empty();
  }

  private static Stream<Class<?>> streamSupertypes(Class<?> type) {
    return Stream.concat(
        Stream.of(type),
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()))
            .flatMap(LibraryNames::streamSupertypes));
  }

  private static Stream<Member> streamMembers(Class<?> type) {
    return Stream.<Member[]>of(
            type.getDeclaredMethods(), type.getDeclaredConstructors(), type.getDeclaredFields())
        .flatMap(Arrays::stream)
        .filter(member ->
            (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                && !member.isSynthetic());
  }
}
