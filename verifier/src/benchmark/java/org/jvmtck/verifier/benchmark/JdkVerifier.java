package org.jvmtck.verifier.benchmark;

import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.constant.ClassDesc;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The JDK's {@code ClassFile.verify}, with a cache of the hierarchy. */
final class JdkVerifier {
  private final ClassFile context;

  /** {@code classFiles} opens the class file of a class, or returns null if it has none. */
  JdkVerifier(Function<ClassDesc, InputStream> classFiles) {
    ClassHierarchyResolver resolver =
        ClassHierarchyResolver.ofResourceParsing(classFiles).cached(ConcurrentHashMap::new);
    context = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(resolver));
  }

  static String getName(ClassDesc type) {
    String descriptor = type.descriptorString();
    return descriptor.substring(1, descriptor.length() - 1);
  }

  boolean accepts(byte[] bytes) {
    return context.verify(bytes).isEmpty();
  }
}
