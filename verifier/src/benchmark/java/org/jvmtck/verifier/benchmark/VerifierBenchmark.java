package org.jvmtck.verifier.benchmark;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.constant.ClassDesc;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jvmtck.verifier.Verifier;
import org.jvmtck.verifier.agreement.HostJvm;
import org.jvmtck.verifier.agreement.Library;
import org.jvmtck.verifier.hierarchy.ClassSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.SimpleVerifier;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Classes verified per second, warm, on one thread, with all bytes in memory. One operation is a
 * pass over the classes of the corpus that HotSpot can link. Each pass starts knowing nothing of
 * their hierarchy, as a fresh class loader must.
 */
@State(Scope.Benchmark)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xms2g", "-Xmx2g", "--add-opens=java.base/java.lang=ALL-UNNAMED"})
@Warmup(iterations = 5, time = 3)
@Measurement(iterations = 5, time = 3)
@OutputTimeUnit(TimeUnit.SECONDS)
public class VerifierBenchmark {
  /** The row of the results that compares. */
  @State(Scope.Thread)
  @AuxCounters
  public static class Count {
    public long classes;
    public long rejectedCount;

    void add(boolean accepted) {
      classes++;
      rejectedCount += accepted ? 0 : 1;
    }
  }

  private final Map<String, byte[]> corpus = new TreeMap<>();

  /** Also those classes of the jars that HotSpot cannot link. */
  private final Map<String, byte[]> inMemory = new HashMap<>();

  /** The JDK's class files that have been asked for. */
  private final Map<String, byte[]> jdk = new HashMap<>();

  private Method declaredConstructors;

  @Setup
  public void readCorpus() throws IOException, NoSuchMethodException {
    try (Stream<Path> jars = Files.list(Path.of(System.getProperty("corpus")))) {
      jars.sorted().forEach(jar -> corpus.putAll(Library.ofJar(jar).classes()));
    }
    inMemory.putAll(corpus);
    HostJvm host = new HostJvm(inMemory);
    corpus.keySet().removeIf(name -> host.findLinkError(name).isPresent());
    // The cheapest way to have HotSpot link a class and do no more.
    declaredConstructors = Class.class.getDeclaredMethod("getDeclaredConstructors0", boolean.class);
    declaredConstructors.setAccessible(true);
  }

  private byte[] find(String name) {
    byte[] bytes = inMemory.get(name);
    return bytes != null
        ? bytes
        : jdk.computeIfAbsent(name, ClassSource.of(ClassLoader.getPlatformClassLoader())::find);
  }

  @Benchmark
  public void jvmtck(Count count) {
    Verifier verifier = Verifier.of(this::find);
    for (byte[] bytes : corpus.values()) {
      count.add(verifier.verify(bytes).rejections().isEmpty());
    }
  }

  @Benchmark
  public void hotSpotDefineAndLink(Count count) throws ReflectiveOperationException {
    ClassLoader loader = new HostJvm(inMemory);
    for (String name : corpus.keySet()) {
      Class<?> loaded = loader.loadClass(name.replace('/', '.'));
      try {
        declaredConstructors.invoke(loaded, true);
      } catch (InvocationTargetException e) {
        // The class is linked, as in the setup, but a parameter's class is missing.
      }
      count.add(true);
    }
  }

  @Benchmark
  public void classFileVerify(Count count) {
    JdkVerifier verifier = new JdkVerifier(this::open);
    for (byte[] bytes : corpus.values()) {
      count.add(verifier.accepts(bytes));
    }
  }

  private ByteArrayInputStream open(ClassDesc type) {
    byte[] bytes = find(JdkVerifier.getName(type));
    return bytes == null ? null : new ByteArrayInputStream(bytes);
  }

  @Benchmark
  public void asmAnalyzer(Count count) {
    ClassLoader loader = new HostJvm(inMemory);
    for (byte[] bytes : corpus.values()) {
      ClassNode type = new ClassNode();
      new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      count.add(analyzes(type, loader));
    }
  }

  private static boolean analyzes(ClassNode type, ClassLoader loader) {
    List<Type> interfaces = type.interfaces.stream().map(Type::getObjectType).toList();
    SimpleVerifier verifier =
        new SimpleVerifier(
            Type.getObjectType(type.name),
            Type.getObjectType(type.superName),
            interfaces,
            (type.access & Opcodes.ACC_INTERFACE) != 0);
    verifier.setClassLoader(loader);
    try {
      for (MethodNode method : type.methods) {
        new Analyzer<>(verifier).analyze(type.name, method);
      }
      return true;
    } catch (AnalyzerException | LinkageError e) {
      return false;
    }
  }
}
