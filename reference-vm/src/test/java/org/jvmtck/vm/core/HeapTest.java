package org.jvmtck.vm.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.vm.core.TestMachine.emitHostCall;
import static org.jvmtck.vm.core.TestMachine.getThrownClassName;
import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

final class HeapTest {
  private final TestMachine vm = new TestMachine(1);

  @AfterEach
  void close() {
    vm.close();
  }

  private final Heap heap = vm.machine.getHeap();

  @Test
  void garbageDoesNotCountAgainstTheLimit() {
    vm.runToCompletion(thread -> {
      for (int i = 0; i < 100; i++) {
        assertThat(allocateHalfOfHeap().getLength()).isEqualTo(TestMachine.HEAP_BYTES / 2);
      }
      vm.library.roots.add(allocateHalfOfHeap());
      assertThat(getThrownClassName(thread, this::allocateHalfOfHeap))
          .isEqualTo("java/lang/OutOfMemoryError");
    });
  }

  @Test
  void allSubarraysCountAgainstTheLimit() {
    vm.runToCompletion(thread -> {
      GuestClass cube =
          vm.machine.getPrimitiveType('J').getArrayType().getArrayType().getArrayType();
      int max = Integer.MAX_VALUE;
      assertThat(heap.newArrays(cube, 0, max, max).getLength()).isZero();
      for (int[] counts : List.of(new int[] {100, 100, 100}, new int[] {max, max, max})) {
        assertThat(getThrownClassName(thread, () -> heap.newArrays(cube, counts)))
            .isEqualTo("java/lang/OutOfMemoryError");
      }
    });
  }

  @Test
  void aSoftReferenceIsClearedOnlyWhenTheHeapIsFull() {
    vm.runToCompletion(thread -> {
      GuestObject referent = allocateHalfOfHeap();
      GuestObject soft = newReference(Heap.Strength.SOFT, referent);
      GuestObject weak = newReference(Heap.Strength.WEAK, referent);
      GuestObject phantom = newReference(Heap.Strength.PHANTOM, vm.newObject());
      heap.collectGarbage(thread);
      assertThat(vm.library.cleared).containsExactly(phantom);
      allocateHalfOfHeap();
      assertThat(vm.library.cleared).containsExactlyInAnyOrder(phantom, soft, weak);
      assertThat(soft.getReferences()).containsOnlyNulls();
    });
  }

  @Test
  void aSlotKeepsItsObjectUntilAnythingElseIsStoredInIt() {
    List<Integer> clearedCounts = new ArrayList<>();
    vm.bindHostMethod(thread -> {
      heap.collectGarbage(thread);
      clearedCounts.add(vm.library.cleared.size());
    });
    vm.runToCompletion(thread -> {
      GuestMethod run =
          vm.defineMethod(
              "(Ljava/lang/Object;)V",
              code -> {
                emitHostCall(code);
                code.visitVarInsn(ALOAD, 0);
                code.visitInsn(ICONST_0);
                code.visitVarInsn(ISTORE, 0);
                emitHostCall(code); // The operand stack still holds it.
                code.visitInsn(POP);
                code.visitInsn(ICONST_0);
                emitHostCall(code);
                code.visitInsn(RETURN);
              });
      GuestObject object = vm.newObject();
      newReference(Heap.Strength.WEAK, object);
      thread.invoke(run, object);
    });
    assertThat(clearedCounts).containsExactly(0, 0, 1);
  }

  @Test
  void aLoaderLivesAsLongAsAnInstanceOfItsClasses() {
    vm.runToCompletion(thread -> {
      GuestClass type = vm.defineMethod("()V", code -> code.visitInsn(RETURN)).getOwner();
      GuestObject weak = newReference(Heap.Strength.WEAK, type.getLoader().getObject());
      GuestObject instance = heap.newInstance(type);
      vm.library.roots.add(instance);
      heap.collectGarbage(thread);
      assertThat(vm.library.cleared).isEmpty();
      long used = heap.getUsedBytes();
      vm.library.roots.remove(instance);
      heap.collectGarbage(thread);
      assertThat(vm.library.cleared).containsExactly(weak);
      assertThat(heap.getUsedBytes()).isLessThan(used - type.getClassFile().getBytes().length);
    });
  }

  @Test
  void smallFieldsCountForAQuarterOfTheirHostSize() {
    Layout layout = new Layout();
    layout.addField('I');
    layout.addField('L');
    assertThat(layout.instanceBytes).isEqualTo(24);
    for (int i = 0; i < 100; i++) {
      layout.addField('Z');
    }
    assertThat(layout.instanceBytes).isGreaterThan(100 * Long.BYTES / 4);
  }

  private GuestObject allocateHalfOfHeap() {
    return heap.newArray(
        vm.machine.getPrimitiveType('B').getArrayType(), TestMachine.HEAP_BYTES / 2);
  }

  private GuestObject newReference(Heap.Strength strength, GuestObject referent) {
    GuestObject reference = vm.library.newInstance("java/" + strength + "Reference");
    GuestField field = reference.getType().lookupField("referent", "Ljava/lang/Object;");
    heap.declareReferenceType(reference.getType(), field, strength);
    reference.setReference(field, referent);
    vm.library.roots.add(reference);
    return reference;
  }
}
