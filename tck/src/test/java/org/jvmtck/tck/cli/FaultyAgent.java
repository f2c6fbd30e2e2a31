package org.jvmtck.tck.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.jvmtck.tck.text.ShellWords;

/** A Java agent that gives HotSpot the bugs that its argument lists, separated by {@code +}. */
public final class FaultyAgent implements ClassFileTransformer {
  private static final ClassDesc SYSTEM = ClassDesc.of("java.lang.System");
  private static final ClassDesc INTERNAL_ERROR = ClassDesc.of("java.lang.InternalError");

  private final List<String> bugs;
  private int classCount;

  private FaultyAgent(List<String> bugs) {
    this.bugs = bugs;
  }

  /**
   * Writes the agent's jar to {@code directory}, and returns the command of a target named {@code
   * faulty}.
   */
  static String createCommand(Path directory, String bugs) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", FaultyAgent.class.getName());
    manifest
        .getMainAttributes()
        .put(
            Attributes.Name.CLASS_PATH,
            Path.of(CaseFixtures.getTestClassPath()).toUri().toString());
    Path jar = directory.resolve("agent.jar");
    if (Files.notExists(jar)) {
      new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    }
    return "faulty="
        + CliResult.HOTSPOT
        + " -XX:TieredStopAtLevel=1 "
        + ShellWords.quote("-javaagent:" + jar + "=" + bugs);
  }

  public static void premain(String argument, Instrumentation instrumentation) {
    instrumentation.addTransformer(new FaultyAgent(List.of(argument.split("\\+", -1))));
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    if (loader == null || name.startsWith("org/jvmtck/")) {
      return null;
    }
    classCount++;
    if (bugs.contains("dies-at-60") && classCount == 60) {
      System.err.println("out of class table slots");
      Runtime.getRuntime().halt(134);
    }
    if ((bugs.contains("hangs-at-60") && classCount == 60)
        || bugs.stream().anyMatch(bug -> takePause(bug, bytes))) {
      LockSupport.parkNanos(
          bugs.contains("hangs-at-60") ? Long.MAX_VALUE : Duration.ofSeconds(5).toNanos());
    }
    if (bugs.contains("only-class-path") && !loader.equals(ClassLoader.getSystemClassLoader())) {
      return null;
    }
    if (bugs.contains("gc-crashes") && new String(bytes, ISO_8859_1).contains("WeakReference")) {
      Runtime.getRuntime().halt(139);
    }
    if (bugs.contains("java-26")) {
      // Version 70.0 becomes the 69.0 that this HotSpot supports.
      byte[] lowered = bytes.clone();
      lowered[7] = 69;
      return ByteBuffer.wrap(bytes).getInt(4) == 70 ? lowered : null;
    }
    if (bugs.contains("rejects-56") && ClassFile.of().parse(bytes).majorVersion() > 55) {
      return new byte[] {-54, -2, -70, -66, 0, 0, 1, 0};
    }
    return rewrite(bytes);
  }

  /** For {@code pause=FILE}: once in all processes, on the probe's class of a version above 55. */
  private static boolean takePause(String bug, byte[] bytes) {
    return bug.startsWith("pause=")
        && bytes[7] > 55
        && bytes[7] < 70
        && new File(bug.substring("pause=".length())).delete();
  }

  /** Returns null for a class without an affected instruction. */
  private byte[] rewrite(byte[] bytes) {
    AtomicBoolean changed = new AtomicBoolean();
    CodeTransform transform =
        (code, element) -> {
          if (element instanceof Instruction instruction && replace(code, instruction.opcode())) {
            changed.set(true);
          } else {
            code.with(element);
          }
        };
    byte[] rewritten =
        ClassFile.of()
            .transformClass(
                ClassFile.of().parse(bytes), ClassTransform.transformingMethodBodies(transform));
    return changed.get() ? rewritten : null;
  }

  private boolean replace(CodeBuilder code, Opcode opcode) {
    if (opcode == Opcode.INVOKEDYNAMIC && bugs.contains("indy-aborts")) {
      Runtime.getRuntime().halt(134);
    }
    if (opcode != Opcode.IDIV) {
      return false;
    }
    if (bugs.contains("idiv-wrong") || (bugs.contains("idiv-wrong-after-10") && classCount > 10)) {
      code.idiv().iconst_1().iadd();
    } else if (bugs.contains("idiv-exits")) {
      code.iconst_1().invokestatic(SYSTEM, "exit", MethodTypeDesc.ofDescriptor("(I)V")).idiv();
    } else if (bugs.contains("idiv-unimplemented")) {
      code.new_(INTERNAL_ERROR)
          .dup()
          .invokespecial(INTERNAL_ERROR, "<init>", MethodTypeDesc.ofDescriptor("()V"))
          .athrow();
    } else {
      return false;
    }
    return true;
  }
}
