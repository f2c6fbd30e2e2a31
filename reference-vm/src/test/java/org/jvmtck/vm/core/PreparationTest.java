package org.jvmtck.vm.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.jvmtck.verifier.resolution.SelectionRules;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/** Preparation imposes few constraints, which must imply exactly those that 5.4.2 lists. */
final class PreparationTest {
  private static final int LOADER_COUNT = 6;
  private static final int TYPE_COUNT = 9;
  private static final String OBJECT = "java/lang/Object";
  private static final List<Integer> CLASS_FLAGS =
      List.of(ACC_PUBLIC, ACC_PROTECTED, 0, 0, ACC_PRIVATE, ACC_PUBLIC | ACC_STATIC);
  private static final List<Integer> INTERFACE_FLAGS =
      List.of(ACC_PUBLIC, ACC_PUBLIC, ACC_PUBLIC | ACC_ABSTRACT, ACC_PRIVATE);

  /**
   * It has a class name for each pair of loaders, with which to test whether a constraint connects
   * them.
   */
  private static final String DESCRIPTOR =
      IntStream.range(0, LOADER_COUNT * LOADER_COUNT)
          .mapToObj(pair -> "LX" + pair + ";")
          .collect(Collectors.joining("", "(", ")V"));

  private final TestMachine vm = new TestMachine(1, 256 << 20);
  private final Random random = new Random(5);

  @AfterEach
  void close() {
    vm.close();
  }

  @Test
  void constrainsTheSameLoadersAsASearchOfAllSupertypes() {
    vm.runToCompletion(thread -> {
      for (int round = 0; round < 1000; round++) {
        checkOneHierarchy(thread);
      }
    });
  }

  private void checkOneHierarchy(GuestThread thread) {
    List<GuestLoader> loaders = new ArrayList<>();
    Map<GuestLoader, Set<GuestLoader>> constrainedLoaders = new HashMap<>();
    while (loaders.size() < LOADER_COUNT) {
      GuestLoader loader = vm.machine.newLoader(vm.newObject(), false);
      loaders.add(loader);
      constrainedLoaders.put(loader, new HashSet<>(Set.of(loader)));
    }
    List<GuestClass> types = new ArrayList<>();
    while (types.size() < TYPE_COUNT) {
      GuestClass type = pickRandom(loaders).defineClass(thread, null, buildSubtype(types));
      loaders.forEach(loader -> loader.recordInitiatedClass(type));
      type.link(thread);
      prepareAsSpecified(type, constrainedLoaders);
      types.add(type);
    }
    for (int one = 0; one < LOADER_COUNT; one++) {
      for (int other = 0; other < one; other++) {
        byte[] probe =
            newClassWriter(ACC_PUBLIC, "X" + (one * LOADER_COUNT + other), OBJECT).toByteArray();
        GuestLoader second = loaders.get(other);
        loaders.get(one).defineClass(thread, null, probe);
        assertThat(catchThrowable(() -> second.defineClass(thread, null, probe)) != null)
            .isEqualTo(constrainedLoaders.get(loaders.get(one)).contains(second));
      }
    }
  }

  private static void prepareAsSpecified(
      GuestClass type, Map<GuestLoader, Set<GuestLoader>> constrainedLoaders) {
    GuestMethod declared = type.findDeclaredMethod("m", DESCRIPTOR);
    for (GuestClass supertype : getSupertypes(type)) {
      assertThat(type.isAssignableTo(supertype)).isTrue();
      GuestMethod inherited = supertype.findDeclaredMethod("m", DESCRIPTOR);
      if (inherited == null || !inherited.isVirtual()) {
        continue;
      }
      GuestMethod selected =
          supertype.isInterface() ? MethodSelection.selectWithoutCache(type, inherited) : null;
      GuestMethod constrainedMethod =
          declared != null && SelectionRules.canOverride(declared, inherited) ? declared : selected;
      if (constrainedMethod != null) {
        Set<GuestLoader> joined = constrainedLoaders.get(supertype.loader);
        joined.addAll(constrainedLoaders.get(constrainedMethod.owner.loader));
        joined.forEach(loader -> constrainedLoaders.put(loader, joined));
      }
    }
  }

  private static Set<GuestClass> getSupertypes(GuestClass type) {
    List<GuestClass> direct = new ArrayList<>(type.getInterfaces());
    if (type.superclass != null) {
      direct.add(type.superclass);
    }
    Set<GuestClass> all = new HashSet<>(direct);
    direct.forEach(supertype -> all.addAll(getSupertypes(supertype)));
    return all;
  }

  private byte[] buildSubtype(List<GuestClass> earlier) {
    boolean isInterface = random.nextBoolean();
    String superclass = OBJECT;
    List<String> interfaces = new ArrayList<>();
    for (GuestClass type : earlier) {
      if (type.isInterface() && random.nextInt(3) == 0) {
        interfaces.add(type.name);
      } else if (!type.isInterface() && !isInterface && random.nextBoolean()) {
        superclass = type.name;
      }
    }
    ClassWriter writer =
        newClassWriter(
            ACC_PUBLIC | (isInterface ? ACC_INTERFACE | ACC_ABSTRACT : 0),
            "T" + earlier.size(),
            superclass,
            interfaces.toArray(String[]::new));
    if (random.nextBoolean()) {
      int flags = pickRandom(isInterface ? INTERFACE_FLAGS : CLASS_FLAGS);
      MethodVisitor method = writer.visitMethod(flags, "m", DESCRIPTOR, null, null);
      if ((flags & ACC_ABSTRACT) == 0) {
        method.visitInsn(RETURN);
        method.visitMaxs(0, 1 + LOADER_COUNT * LOADER_COUNT);
      }
    }
    return writer.toByteArray();
  }

  private static ClassWriter newClassWriter(
      int flags, String name, String superclass, String... interfaces) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(V1_8, flags, name, null, superclass, interfaces);
    return writer;
  }

  private <T> T pickRandom(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
