package org.jvmtck.tck.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_INTERFACE_METHODREF;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_METHODREF;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.SupportClasses;
import org.jvmtck.tck.cases.instructions.InstructionCases;
import org.jvmtck.tck.cases.linking.LinkingCases;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.ConstantPool;

/** An incomplete JVM is not failed for a library method that a case calls without saying so. */
class LeastLibraryTest {

  /** A VM that has any of these has a whole library. */
  private static final Set<Capability> FULL_LIBRARY_CAPABILITIES =
      Set.of(
          Capability.CLASS_LOADERS,
          Capability.REFLECTION,
          Capability.METHOD_HANDLES,
          Capability.MODULES,
          Capability.CORE_LIBRARY,
          Capability.THREAD_CONTROL);

  private static final String BASE_METHODS = "<init>|println|floatToRawIntBits|doubleToRawLongBits";

  @Test
  void aCaseCallsOnlyWhatItRequires() {
    assertThat(
            Stream.concat(
                    new LinkingCases().listCases().stream(),
                    new InstructionCases().listCases().stream())
                .filter(tckCase ->
                    tckCase.requires().stream().noneMatch(FULL_LIBRARY_CAPABILITIES::contains))
                .flatMap(LeastLibraryTest::findUndeclaredCalls))
        .isEmpty();
  }

  private static Stream<String> findUndeclaredCalls(Case tckCase) {
    String allowed =
        BASE_METHODS
            + (tckCase.requires().contains(Capability.THREADS) ? "|start|join|notify" : "")
            + (tckCase.requires().contains(Capability.SYSTEM_EXIT) ? "|exit" : "");
    return tckCase.trial().classes().entrySet().stream()
        .filter(file -> !SupportClasses.isSupport(file.getKey()))
        .map(file -> ClassFile.read(file.getValue()))
        .filter(file -> file.getParseError() == null)
        .flatMap(file -> listLibraryMethods(file.getConstantPool()).stream())
        .filter(name -> !name.matches(allowed))
        .map(name -> tckCase.id() + " calls " + name);
  }

  private static List<String> listLibraryMethods(ConstantPool pool) {
    List<String> names = new ArrayList<>();
    for (int index = 1; index < pool.getCount(); index++) {
      if ((pool.getTag(index) == CONSTANT_METHODREF
              || pool.getTag(index) == CONSTANT_INTERFACE_METHODREF)
          && pool.getReferenceClassName(index).matches("java/.*|\\[.*")) {
        names.add(pool.getReferenceName(index));
      }
    }
    return names;
  }
}
