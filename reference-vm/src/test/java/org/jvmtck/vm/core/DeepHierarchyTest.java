package org.jvmtck.vm.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_ABSTRACT;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_FINAL;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_INTERFACE;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_NATIVE;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.*;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;

/** At this depth, a search of all supertypes for each class would not end in hours. */
final class DeepHierarchyTest {
  private static final int DEPTH = 20_000;

  private final TestMachine vm = new TestMachine(1, 256 << 20);

  @AfterEach
  void close() {
    vm.close();
  }

  @Test
  void loadsAndInitializesAChainWithAnInterfaceAndAFinalMethodAtEachLevel() {
    checkChain(false, false);
  }

  @Test
  void theInterfacesMayFormAChainToo() {
    checkChain(true, false);
  }

  @Test
  void eachLevelMayHaveItsOwnLoader() {
    checkChain(true, true);
  }

  @Test
  void theInterfacesOfAllLevelsMayDeclareOneMethod() {
    vm.runToCompletion(thread -> {
      GuestLoader loader = vm.machine.newLoader(vm.newObject(), false);
      for (int level = 0; level < DEPTH; level++) {
        loader.defineClass(thread, null, buildInterface(level, false, "shared"));
        GuestClass type = loader.defineClass(thread, null, buildClass(level, "final" + level));
        type.link(thread);
        assertThat(OverridableMethodIndex.of(type).findMethods("shared", "()V")).hasSize(1);
      }
    });
  }

  @Test
  void thousandsOfInheritedNamesMayShareAHashCode() {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(V1_8, ACC_PUBLIC, "C0", null, "java/lang/Object", null);
    for (int i = 0; i < DEPTH; i++) {
      writer.visitMethod(ACC_NATIVE | ACC_FINAL, getCollidingName(i), "()V", null, null);
    }
    vm.runToCompletion(thread -> {
      GuestLoader loader = vm.machine.newLoader(vm.newObject(), false);
      loader.defineClass(thread, null, writer.toByteArray());
      loader.defineClass(thread, null, buildInterface(1, false, "other"));
      byte[] overrider = buildClass(1, getCollidingName(DEPTH - 1));
      assertThat(
              TestMachine.getThrownClassName(
                  thread, () -> loader.defineClass(thread, null, overrider)))
          .isEqualTo("java/lang/IncompatibleClassChangeError");
      loader.defineClass(thread, null, buildClass(1, getCollidingName(DEPTH))).link(thread);
    });
  }

  /** "Aa" and "BB" have one hash code. */
  private static String getCollidingName(int number) {
    return Integer.toBinaryString(1 << 16 | number).replace("0", "Aa").replace("1", "BB");
  }

  private void checkChain(boolean interfacesChained, boolean loaderPerLevel) {
    vm.runToCompletion(thread -> {
      GuestLoader loader = vm.machine.newLoader(vm.newObject(), false);
      GuestClass first = loader.defineClass(thread, null, buildInterface(0, false, "abstract0"));
      GuestClass last = loader.defineClass(thread, null, buildClass(0, "final0"));
      for (int level = 1; level < DEPTH; level++) {
        if (loaderPerLevel) {
          loader = vm.machine.newLoader(vm.newObject(), false);
          loader.recordInitiatedClass(last);
          loader.recordInitiatedClass(last.getInterfaces().get(0));
        }
        loader.defineClass(
            thread, null, buildInterface(level, interfacesChained, "abstract" + level));
        last = loader.defineClass(thread, null, buildClass(level, "final" + level));
      }
      last.initialize(thread);
      assertThat(last.isAssignableTo(first)).isTrue();
      GuestLoader lastLoader = loader;
      assertThat(
              TestMachine.getThrownClassName(
                  thread, () -> lastLoader.defineClass(thread, null, buildClass(DEPTH, "final0"))))
          .isEqualTo("java/lang/IncompatibleClassChangeError");
    });
  }

  private static byte[] buildInterface(int level, boolean chained, String method) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(
        V1_8,
        ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT,
        "I" + level,
        null,
        "java/lang/Object",
        chained ? new String[] {"I" + (level - 1)} : null);
    writer.visitMethod(ACC_PUBLIC | ACC_ABSTRACT, method, "()V", null, null);
    return writer.toByteArray();
  }

  private static byte[] buildClass(int level, String finalMethod) {
    ClassWriter writer = new ClassWriter(0);
    String superclass = level == 0 ? "java/lang/Object" : "C" + (level - 1);
    writer.visit(V1_8, ACC_PUBLIC, "C" + level, null, superclass, new String[] {"I" + level});
    writer.visitMethod(ACC_PUBLIC | ACC_NATIVE, "overridden", "()V", null, null);
    writer.visitMethod(ACC_PUBLIC | ACC_NATIVE | ACC_FINAL, finalMethod, "()V", null, null);
    return writer.toByteArray();
  }
}
