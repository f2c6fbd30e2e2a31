package org.jvmtck.vm.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.V1_8;

import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;

final class MembersTest {
  @Test
  void eachOfManyOverloadsIsFoundByItsDescriptor() {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(V1_8, ACC_PUBLIC, "Many", null, "java/lang/Object", null);
    for (int i = 0; i < 100; i++) {
      writer.visitMethod(ACC_NATIVE, "m", "()LT" + i + ";", null, null);
    }
    try (TestMachine vm = new TestMachine(1)) {
      vm.runToCompletion(thread -> {
        GuestClass type =
            vm.machine.getBootstrapLoader().defineClass(thread, "Many", writer.toByteArray());
        for (int i = 0; i < 100; i++) {
          assertThat(type.findDeclaredMethod("m", "()LT" + i + ";").getIndex()).isEqualTo(i);
        }
        assertThat(type.findDeclaredMethod("m", "()LT100;")).isNull();
      });
    }
  }
}
