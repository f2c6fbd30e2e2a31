package org.jvmtck.tck.benchmark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.jvmtck.generators.Programs;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.repertoire.Repertoire;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.cases.BuiltInCases;
import org.jvmtck.tck.junit.TckTests;
import org.jvmtck.tck.run.Oracle;
import org.jvmtck.tck.target.ReferenceTarget;
import org.jvmtck.verifier.Verifier;
import org.jvmtck.verifier.source.ClassEntry;
import org.jvmtck.verifier.source.ClassPath;
import org.jvmtck.vm.Exit;
import org.jvmtck.vm.ReferenceVm;
import org.jvmtck.vm.VmSession;

/** Each use of the kit as a library that the manual shows, on the input of a system property. */
class Interfaces {
  private static final String INPUT = System.getProperty("input", "");

  private final Oracle oracle =
      new Oracle(new ReferenceTarget("reference", null, Duration.ofMinutes(1)));

  /** The overhead of JUnit itself. */
  @Test
  void measureBaseline() {}

  @Test
  void measureVerifier() throws IOException {
    try (ClassPath classes = ClassPath.open(null, List.of(), List.of(Path.of(INPUT)))) {
      Verifier verifier = Verifier.of(classes);
      for (ClassEntry entry : classes.entries()) {
        assertEquals(List.of(), verifier.verify(entry.read()).rejections());
      }
    }
  }

  @Test
  void measureReferenceVm() {
    OutputStream nullOutput = OutputStream.nullOutputStream();
    try (VmSession session = new ReferenceVm().output(nullOutput, nullOutput).openSession()) {
      for (Case tckCase : BuiltInCases.listAll()) {
        if (tckCase.isUnder(INPUT) && tckCase.trial().ownProcess() == null) {
          assertEquals(
              Exit.Kind.RETURNED,
              session.run(tckCase.trial().classes(), tckCase.trial().main()).kind());
        }
      }
    }
  }

  @TestFactory
  Stream<DynamicNode> measureTckTests() {
    return TckTests.against("java").clauses(INPUT.split(",")).tests();
  }

  @Provide
  Arbitrary<Case> providePrograms() {
    return Programs.valid(Repertoire.of(Edition.SE_17));
  }

  /** The input is the number of tries, which the script gives to jqwik. */
  @Property(seed = "1")
  void measureProperty(@ForAll("providePrograms") Case generated) {
    assertTrue(oracle.answer(generated).isPresent());
  }
}
