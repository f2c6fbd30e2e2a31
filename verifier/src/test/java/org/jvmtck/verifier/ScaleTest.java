package org.jvmtck.verifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.verifier.TestClass.OBJECT;
import static org.objectweb.asm.Opcodes.*;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvmtck.verifier.hierarchy.ClassSource;
import org.jvmtck.verifier.verdict.JavaError;
import org.jvmtck.verifier.verdict.Verdict;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * Large classes get their verdict. The verifier counts its steps, so work that grew too fast would
 * show here as a rejection, with no need for a clock.
 */
class ScaleTest {
  private static final ClassSource JDK = ClassSource.of(ClassLoader.getPlatformClassLoader());
  private static final int DEPTH = 20_000;

  private final Verifier verifier = Verifier.of(JDK);

  static Stream<Arguments> listShapesAndVersions() {
    return Stream.of(LargeMethods.values())
        .flatMap(shape ->
            (shape.hasSubroutines() ? Stream.of(V1_5) : Stream.of(V1_5, V1_8))
                .map(version -> Arguments.of(shape, version)));
  }

  @ParameterizedTest
  @MethodSource("listShapesAndVersions")
  void theLargestMethodsAreAcceptedInLittleMemory(LargeMethods shape, int version) {
    byte[] classFile = shape.generateClassFile(version, shape.maxSize);
    long before = getAllocatedBytes();
    verifier.assertAccepts(classFile);
    assertThat(getAllocatedBytes() - before).isLessThan(32 << 20);
  }

  @Test
  void manyMethodsWithTheLargestLimitsAreAccepted() {
    verifier.assertAccepts(LargeMethods.generateClassFile(V1_5, 60_000, code -> {}));
    verifier.assertAccepts(LargeMethods.generateClassFile(V1_8, 60_000, code -> {}));
  }

  @Test
  void fiveThousandLocalsMayWidenAtAsManyBranches() {
    verifier.assertAccepts(LargeMethods.generateClassFile(V1_8, 1, ScaleTest::widenAtEachBranch));
  }

  private static void widenAtEachBranch(MethodVisitor code) {
    int locals = 5000;
    code.visitInsn(RETURN);
    declareLocals(code, locals, "java/lang/Long");
    Label end = new Label();
    for (int i = 0; i < locals; i++) {
      WorkLimitClasses.changeLocal(code, 0, i);
      code.visitInsn(ICONST_0);
      code.visitJumpInsn(IFEQ, end);
    }
    code.visitLabel(end);
    declareLocals(code, locals, "java/lang/Number");
  }

  /** Local 0 is left free. */
  private static void declareLocals(MethodVisitor code, int count, String type) {
    Object[] locals = Collections.nCopies(count, type).toArray();
    locals[0] = TOP;
    code.visitFrame(F_FULL, count, locals, 0, null);
  }

  @Test
  void skipsLocalsWithoutUninitializedObjects() {
    verifier.assertAccepts(
        LargeMethods.generateClassFile(
            V1_8,
            3,
            code -> {
              WorkLimitClasses.changeLocal(code, 60_000, 0);
              for (int i = 0; i < 10_000; i++) {
                code.visitTypeInsn(NEW, OBJECT);
                code.visitMethodInsn(INVOKESPECIAL, OBJECT, "<init>", "()V", false);
              }
            }));
  }

  @Test
  void severalOfTheLongestChainsOfSubroutinesAreAccepted() {
    verifier.assertAccepts(
        LargeMethods.generateClassFile(V1_5, 4, WorkLimitClasses::emitSubroutineChain));
  }

  @Test
  void aClassUsesWhatItInheritsWithoutASearchOfItsSuperclasses() {
    String superclass = "C" + (DEPTH - 1);
    TestClass user = new TestClass(V1_8, ACC_PUBLIC, "User", superclass);
    user.addMethod(
        0,
        "use",
        "()V",
        code -> {
          for (int i = 0; i < 5000; i++) {
            code.visitVarInsn(ALOAD, 0);
            code.visitMethodInsn(INVOKEVIRTUAL, superclass, "inherited" + i, "()V", false);
          }
          code.visitInsn(RETURN);
        });
    createVerifier(DeepHierarchy.generateSubclasses(OBJECT, DEPTH)).assertAccepts(user.toBytes());
  }

  @ParameterizedTest
  @EnumSource
  void stopsAtTheWorkLimit(WorkLimitClasses shape) {
    Verdict verdict = verifier.verify(shape.generateClassFile());
    assertThat(verdict.rejections())
        .singleElement()
        .satisfies(rejection -> {
          assertThat(rejection.error()).isEqualTo(JavaError.INTERNAL);
          assertThat(rejection.message()).contains("limit", "may still be valid");
          assertThat(rejection.hotSpotTolerates()).isFalse();
        });
  }

  @Test
  void aDeepHierarchyIsReadOnceAndNeedsNoStack() {
    Map<String, byte[]> chain = new HashMap<>();
    for (int i = 0; i < DEPTH; i++) {
      chain.put("C" + i, createSubclass("C" + i, i == 0 ? "java/lang/Object" : "C" + (i - 1)));
    }
    AtomicInteger reads = new AtomicInteger();
    ClassSource source = ClassSource.of(chain).or(JDK);
    Verifier deep =
        Verifier.of(name -> {
          reads.incrementAndGet();
          return source.find(name);
        });
    deep.assertAccepts(createSubclass("Leaf", "C" + (DEPTH - 1)));
    deep.assertAccepts(createSubclass("Other", "C" + (DEPTH - 1)));
    assertThat(reads.get()).isBetween(DEPTH, DEPTH + 5);
  }

  @ParameterizedTest
  @ValueSource(ints = {V1_5, V1_8})
  void aSubtypeQueryDoesNotWalkADeepHierarchy(int version) {
    Verifier deep = createVerifier(DeepHierarchy.generateSubclasses(OBJECT, DEPTH));
    TestClass user = new TestClass(version, ACC_PUBLIC, "User", "C" + (DEPTH - 1));
    for (int i = 0; i < DEPTH; i += 4) {
      DeepHierarchy.widen(user, "C" + (DEPTH - 1), "C" + i);
    }
    deep.assertAccepts(user.toBytes());
  }

  @ParameterizedTest
  @ValueSource(strings = {OBJECT, "Missing"})
  void allocatesLittlePerClassOfADeepHierarchy(String top) {
    Map<String, byte[]> chain = DeepHierarchy.generateSubclasses(top, DEPTH / 4);
    Verifier deep = createVerifier(chain);
    List<String> missing = top.equals(OBJECT) ? List.of() : List.of(top);
    long before = getAllocatedBytes();
    for (byte[] classFile : chain.values()) {
      Verdict verdict = deep.verify(classFile);
      assertThat(verdict.rejections()).isEmpty();
      assertThat(verdict.missingClasses()).isEqualTo(missing);
    }
    assertThat((getAllocatedBytes() - before) / chain.size()).isLessThan(32 << 10);
  }

  @Test
  void everyMissingSupertypeIsNamedHoweverMany() {
    Map<String, byte[]> chain = new HashMap<>();
    for (int i = 0; i < 300; i++) {
      String superclass = i == 0 ? OBJECT : "C" + (i - 1);
      chain.put("C" + i, new TestClass(V1_8, 0, "C" + i, superclass, "Gone" + i).toBytes());
    }
    Verifier shared = createVerifier(chain);
    for (int i : new int[] {299, 50, 200, 299}) {
      assertThat(shared.verify(chain.get("C" + i)).missingClasses())
          .isEqualTo(IntStream.rangeClosed(0, i).mapToObj(level -> "Gone" + level).toList());
    }
  }

  private static Verifier createVerifier(Map<String, byte[]> classes) {
    return Verifier.of(ClassSource.of(classes).or(JDK));
  }

  private static long getAllocatedBytes() {
    return ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
  }

  @Test
  void findsErrorsDespiteACachedHierarchy() {
    ClassWriter root = new ClassWriter(0);
    root.visit(V1_8, ACC_PUBLIC | ACC_ABSTRACT, "C0", null, "java/lang/Object", null);
    root.visitMethod(ACC_FINAL | ACC_NATIVE, "root", "()LC0;", null, null);
    Map<String, byte[]> chain =
        Map.of(
            "C0",
            root.toByteArray(),
            "C1",
            createSubclass("C1", "C0"),
            "C2",
            createSubclass("C2", "C1"));
    Verifier shared = createVerifier(chain);

    for (int round = 0; round < 2; round++) {
      assertThat(shared.verify(createSubclass("Leaf", "C2")).explanation())
          .contains("overrides a final method of C0");
      // The source's C1 is on no cycle, but this one is.
      assertThat(shared.verify(createSubclass("C1", "C2")).rejections().get(0).error())
          .isEqualTo(JavaError.CLASS_CIRCULARITY);
    }
  }

  @Test
  void findsALongSuperclassCycle() {
    Map<String, byte[]> cycle = new HashMap<>();
    for (int i = 0; i < DEPTH; i++) {
      cycle.put("C" + i, createSubclass("C" + i, "C" + (i + 1) % DEPTH));
    }
    Verdict verdict = createVerifier(cycle).verify(createSubclass("Leaf", "C7"));
    assertThat(verdict.rejections().get(0).error()).isEqualTo(JavaError.CLASS_CIRCULARITY);
  }

  @Test
  void interfacesThatDoubleAtEveryLevelAreEachVisitedOnce() {
    Map<String, byte[]> lattice = new HashMap<>();
    for (int level = 0; level < 200; level++) {
      String[] above = level == 0 ? null : new String[] {"A" + (level - 1), "B" + (level - 1)};
      for (String name : new String[] {"A" + level, "B" + level}) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(V1_8, ACC_INTERFACE | ACC_ABSTRACT, name, null, "java/lang/Object", above);
        lattice.put(name, writer.toByteArray());
      }
    }
    createVerifier(lattice).assertAccepts(lattice.get("A199"));
  }

  /** It has a method that uses it as the root of the chain. */
  private static byte[] createSubclass(String name, String superclass) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(V1_8, ACC_PUBLIC, name, null, superclass, null);
    MethodVisitor code = writer.visitMethod(0, "root", "()LC0;", null, null);
    code.visitVarInsn(ALOAD, 0);
    code.visitInsn(ARETURN);
    code.visitMaxs(1, 1);
    return writer.toByteArray();
  }
}
