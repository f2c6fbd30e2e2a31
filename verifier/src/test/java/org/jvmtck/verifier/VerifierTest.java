package org.jvmtck.verifier;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jvmtck.verifier.TestClass.OBJECT;
import static org.jvmtck.verifier.TestClass.emit;
import static org.jvmtck.verifier.verdict.Verdict.Status.*;
import static org.objectweb.asm.Opcodes.*;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.jvmtck.spec.Edition;
import org.jvmtck.verifier.hierarchy.ClassSource;
import org.jvmtck.verifier.source.ClassEntry;
import org.jvmtck.verifier.source.ClassPath;
import org.jvmtck.verifier.verdict.Dialect;
import org.jvmtck.verifier.verdict.JavaError;
import org.jvmtck.verifier.verdict.Rejection;
import org.jvmtck.verifier.verdict.Verdict;
import org.objectweb.asm.Label;

class VerifierTest {
  private static final ClassSource JDK = ClassSource.of(ClassLoader.getPlatformClassLoader());

  private final Verifier verifier = Verifier.of(JDK);

  private static Verifier createVerifier(String name, TestClass other) {
    return Verifier.of(ClassSource.of(Map.of(name, other.toBytes())).or(JDK));
  }

  private static List<String> getClauses(Verdict verdict) {
    return verdict.rejections().stream().map(rejection -> rejection.clause().id()).toList();
  }

  private static TestClass createClassReturning(String from, String to) {
    return createClassReturning(new TestClass("Demo"), from, to);
  }

  private static TestClass createClassReturning(TestClass owner, String from, String to) {
    return owner.addMethod(
        ACC_STATIC,
        "convert",
        "(" + from + ")" + to,
        code -> {
          code.visitVarInsn(ALOAD, 0);
          code.visitInsn(ARETURN);
        });
  }

  @Test
  void threadsThatShareOneVerifierAcceptAllOfJavaBase() throws IOException {
    Path home = Path.of(System.getProperty("java.home"));
    try (ClassPath jdk = ClassPath.open(null, List.of(), List.of(home))) {
      List<ClassEntry> entries =
          jdk.entries().stream().filter(entry -> entry.source().contains("java.base")).toList();
      Verifier shared = Verifier.of(jdk);
      assertThat(entries).hasSizeGreaterThan(5000);
      assertThat(entries.parallelStream().map(entry -> shared.verify(read(entry)).explanation()))
          .allMatch(String::isEmpty);
    }
  }

  private static byte[] read(ClassEntry entry) {
    try {
      return entry.read();
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void explainsAnErrorWithLocationTypesAndOrigin() {
    TestClass demo =
        new TestClass("Demo")
            .addMethod(
                ACC_STATIC,
                "sum",
                "(J)I",
                code -> {
                  Label start = new Label();
                  code.visitLabel(start);
                  code.visitLineNumber(7, start);
                  emit(code, FCONST_1, ICONST_2, IADD, IRETURN);
                });
    assertThatThrownBy(() -> verifier.assertAccepts(demo.toBytes()))
        .isInstanceOf(AssertionError.class)
        .hasMessageStartingWith(
            """
            java.lang.VerifyError: Demo.sum(J)I at 2 (iadd): expected int, found float \
            [4.10.1.9#iadd-operands]
              source: Demo.java:7
                    0: fconst_1
                    1: iconst_2
              >     2: iadd
                    3: ireturn
              locals: [long, top]
              stack:  [float, int]
              the value was pushed at 0: fconst_1
            """)
        .hasMessageEndingWith("/se26/html/jvms-4.html#jvms-4.10.1.9");
  }

  @Test
  void showsAMismatchedFrameWithTheConflictingStore() {
    TestClass demo =
        new TestClass("Demo")
            .addMethod(
                ACC_STATIC,
                "loop",
                "(I)V",
                code -> {
                  Label loop = new Label();
                  code.visitLabel(loop);
                  code.visitFrame(F_SAME, 0, null, 0, null);
                  code.visitInsn(FCONST_0);
                  code.visitVarInsn(FSTORE, 0);
                  code.visitJumpInsn(GOTO, loop);
                });
    assertThat(verifier.verify(demo.toBytes()).explanation())
        .contains(
            "at 2 (goto): expected int in local 0 for the frame at 0, found float",
            "the frame at 0 has\n    locals: [int]",
            "the value was stored at 1: fstore_0");
  }

  @Test
  void reportsEveryInvalidMethod() {
    TestClass demo =
        new TestClass("Demo")
            .addMethod(ACC_STATIC, "first", "()V", POP, RETURN)
            .addMethod(ACC_STATIC, "sound", "()V", RETURN)
            .addMethod(ACC_STATIC, "third", "()V", NOP, NOP);
    Verdict verdict = verifier.verify(demo.toBytes());
    assertThat(verdict.rejections())
        .extracting(Rejection::method)
        .containsExactly("first()V", "third()V");
    assertThat(verdict.rejections()).extracting(Rejection::offset).containsExactly(0, 1);
    assertThat(getClauses(verdict))
        .containsExactly("4.10.1.4#stack-underflow", "4.9.2#falls-off-end");
  }

  @Test
  void reportsAMissingClassAsUnresolved() {
    byte[] demo = createClassReturning("LGone;", "Ljava/lang/Number;").toBytes();
    assertThat(verifier.verify(demo).status()).isEqualTo(UNRESOLVED);
    assertThatThrownBy(() -> verifier.assertAccepts(demo)).hasMessageContaining("Gone");
    assertThat(createVerifier("Gone", new TestClass("Gone")).verify(demo).status())
        .isEqualTo(REJECTED);
    createVerifier("Gone", new TestClass(V1_8, 0, "Gone", "java/lang/Number")).assertAccepts(demo);
  }

  @Test
  void reportsAnUnloadableClassAsUnresolved() {
    TestClass face =
        new TestClass(V1_8, ACC_INTERFACE | ACC_ABSTRACT, "Face", OBJECT, "Gone", "Demo");
    Verdict verdict =
        createVerifier("Face", face).verify(createClassReturning("LOther;", "LFace;").toBytes());
    assertThat(verdict.missingClasses()).containsExactly("Gone");
  }

  @Test
  void hotSpotInferenceRejectsInvokespecialOfObjectInAnInterface() {
    byte[] face =
        new TestClass(V1_5, ACC_INTERFACE | ACC_ABSTRACT, "Face", OBJECT)
            .addMethod(
                ACC_STATIC,
                "<clinit>",
                "()V",
                code -> {
                  code.visitInsn(ACONST_NULL);
                  code.visitMethodInsn(INVOKESPECIAL, OBJECT, "notify", "()V", false);
                  code.visitInsn(RETURN);
                })
            .toBytes();
    verifier.assertAccepts(face);
    assertThat(getClauses(verifier.withDialect(Dialect.HOTSPOT).verify(face)))
        .containsExactly("4.10.1.9#invokespecial-class");
  }

  @Test
  void continuesAfterAMissingClass() {
    TestClass demo =
        createClassReturning("LGone;", "Ljava/lang/Number;")
            .addMethod(0, "bad", "()V", POP, RETURN);
    Verdict verdict = verifier.verify(demo.toBytes());
    assertThat(verdict.status()).isEqualTo(REJECTED);
    assertThat(verdict.missingClasses()).containsExactly("Gone");
  }

  @Test
  void loadsOnlyRequiredClasses() {
    verifier.assertAccepts(createClassReturning("LGone;", "LGone;").toBytes());
    verifier.assertAccepts(createClassReturning("LGone;", "Ljava/lang/Runnable;").toBytes());
  }

  @Test
  void reportsWhetherHotSpotToleratesARejection() {
    byte[] old =
        createClassReturning("[I", "Ljava/lang/Runnable;")
            .addMethod(0, "bad", "()V", POP, RETURN)
            .toBytes();
    old[7] = V1_5;
    Verdict verdict = verifier.verify(old);
    assertThat(verdict.rejections())
        .extracting(Rejection::hotSpotTolerates)
        .containsExactly(true, false);
    assertThat(verdict.explanation()).containsOnlyOnce("HotSpot tolerates this");
    assertThat(verifier.withDialect(Dialect.HOTSPOT).verify(old).rejections())
        .extracting(Rejection::method)
        .containsExactly("bad()V");
  }

  @Test
  void theErrorForAFinalSuperclassDependsOnTheEdition() {
    byte[] demo = new TestClass(V1_8, 0, "Demo", "java/lang/String").toBytes();
    assertThat(verifier.verify(demo).rejections().get(0).error())
        .isEqualTo(JavaError.INCOMPATIBLE_CLASS_CHANGE);
    assertThat(getClauses(verifier.withEdition(Edition.SE_11).verify(demo)))
        .containsExactly("4.10#final-superclass");
  }

  @Test
  void onlyAFinalMethodThatIsInheritedCannotBeOverridden() {
    Verifier withBase =
        createVerifier("p/Base", new TestClass("p/Base").addMethod(ACC_FINAL, "m", "()V", RETURN));
    byte[] near =
        new TestClass(V1_8, 0, "p/Demo", "p/Base").addMethod(0, "m", "()V", RETURN).toBytes();
    byte[] far =
        new TestClass(V1_8, 0, "q/Demo", "p/Base").addMethod(0, "m", "()V", RETURN).toBytes();
    assertThat(withBase.verify(near).rejections())
        .extracting(Rejection::method)
        .containsExactly("m()V");
    withBase.assertAccepts(far);
  }

  @Test
  void detectsACycleThroughTheCurrentClass() {
    Verifier withOther = createVerifier("Other", new TestClass(V1_8, 0, "Other", "Demo"));
    assertThat(withOther.verify(new TestClass(V1_8, 0, "Demo", "Other").toBytes()).rejections())
        .extracting(Rejection::error)
        .containsExactly(JavaError.CLASS_CIRCULARITY);
  }

  @Test
  void continuesASuperclassChainThroughTheCurrentClass() {
    byte[] sub = new TestClass(V1_8, 0, "Sub", "Demo").toBytes();
    byte[] namesake = new TestClass(V1_8, 0, "Demo", "java/lang/Number").toBytes();
    for (Map<String, byte[]> source :
        List.of(Map.of("Sub", sub), Map.of("Sub", sub, "Demo", namesake))) {
      Verifier shared = Verifier.of(ClassSource.of(source).or(JDK));
      shared.assertAccepts(createThreadSubclass("Demo"));
      shared.assertAccepts(createThreadSubclass("java/lang/Thread"));
      assertThat(shared.verify(createThreadSubclass("java/lang/Number")).status())
          .isEqualTo(REJECTED);
      assertThat(shared.verify(new TestClass(V1_8, 0, "Demo", "Sub").toBytes()).rejections())
          .extracting(Rejection::error)
          .containsExactly(JavaError.CLASS_CIRCULARITY);
    }
  }

  private static byte[] createThreadSubclass(String type) {
    return createClassReturning(
            new TestClass(V1_8, 0, "Demo", "java/lang/Thread"), "LSub;", "L" + type + ";")
        .toBytes();
  }

  @Test
  void treatsAClassWithCyclicSupertypesAsMissing() {
    Verifier withLoop = createVerifier("Loop", new TestClass(V1_8, 0, "Loop", "Loop"));
    assertThat(
            withLoop
                .verify(createClassReturning("LLoop;", "Ljava/lang/Number;").toBytes())
                .missingClasses())
        .containsExactly("Loop");
  }

  @Test
  void rejectsAnUnlistedSubclassOfASealedClass() {
    TestClass sealed = new TestClass(V17, ACC_PUBLIC, "Sealed", OBJECT);
    sealed.writer.visitPermittedSubclass("Listed");
    Verifier withSealed = createVerifier("Sealed", sealed);
    withSealed.assertAccepts(new TestClass(V17, 0, "Listed", "Sealed").toBytes());
    assertThat(withSealed.verify(new TestClass(V17, 0, "Other", "Sealed").toBytes()).status())
        .isEqualTo(REJECTED);
  }

  @Test
  void treatsAMalformedOrMisnamedSuperclassAsMissing() {
    byte[] demo = new TestClass(V1_8, 0, "Demo", "Base").toBytes();
    for (byte[] base : List.of(new byte[3], new TestClass("Another").toBytes())) {
      Verdict verdict = Verifier.of(ClassSource.of(Map.of("Base", base)).or(JDK)).verify(demo);
      assertThat(verdict.missingClasses()).containsExactly("Base");
    }
  }

  @Test
  void treatsASuperclassWithAnUnencodableNameAsMissing() {
    String placeholder = "x".repeat(30_000);
    String decoded = "\ufffd".repeat(30_000);
    UnaryOperator<byte[]> damaged =
        file ->
            new String(file, ISO_8859_1)
                .replace(placeholder, "\u00ff".repeat(30_000))
                .getBytes(ISO_8859_1);
    Map<String, byte[]> classes =
        Map.of(
            decoded,
            damaged.apply(new TestClass(placeholder).toBytes()),
            "Middle",
            damaged.apply(new TestClass(V1_8, 0, "Middle", placeholder).toBytes()));

    Verdict verdict =
        Verifier.of(ClassSource.of(classes).or(JDK))
            .verify(createClassReturning("LMiddle;", "Ljava/lang/Number;").toBytes());

    assertThat(verdict.missingClasses()).containsExactly(decoded);
  }
}
