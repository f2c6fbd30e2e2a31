package org.jvmtck.verifier.agreement;

import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;

/** Asks the JVM that runs the tests to load and link a class. None of the class's code runs. */
public final class HostJvm extends ClassLoader {
  private final Map<String, byte[]> classes;

  /** A fresh loader, which prefers these classes to the JDK's. */
  public HostJvm(Map<String, byte[]> classes) {
    super(getPlatformClassLoader());
    this.classes = classes;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    byte[] bytes = classes.get(name.replace('.', '/'));
    if (bytes == null) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
  }

  /** The error with which the JVM rejects a class of this loader, given in internal form. */
  public Optional<Throwable> findLinkError(String name) {
    try {
      return link(loadClass(name.replace('/', '.')));
    } catch (LinkageError | ClassNotFoundException e) {
      return Optional.of(e);
    }
  }

  /** The same for a file that replaces whichever class it names. */
  Optional<Throwable> findLinkErrorOfFile(byte[] classFile) {
    try {
      return link(defineClass(null, classFile, 0, classFile.length));
    } catch (LinkageError | SecurityException e) {
      return Optional.of(e);
    }
  }

  /** A JVM links the supertypes first, and then gives their error as this class's own. */
  boolean rejectsSupertypeOf(byte[] classFile) {
    ClassReader header = new ClassReader(classFile);
    return Stream.concat(Stream.of(header.getSuperName()), Stream.of(header.getInterfaces()))
        .anyMatch(name -> classes.containsKey(name) && findLinkError(name).isPresent());
  }

  /** To look for a member, HotSpot links the class. Reflection would load other classes too. */
  private static Optional<Throwable> link(Class<?> loaded) {
    try {
      MethodHandles.privateLookupIn(loaded, MethodHandles.lookup())
          .findStaticGetter(loaded, "no such field", int.class);
      throw new AssertionError("found a field that does not exist");
    } catch (NoSuchFieldException linked) {
      return Optional.empty();
    } catch (IllegalAccessException e) {
      return Optional.of(e.getCause());
    }
  }
}
