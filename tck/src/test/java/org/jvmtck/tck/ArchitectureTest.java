package org.jvmtck.tck;

import static com.tngtech.archunit.core.domain.JavaModifier.ABSTRACT;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvmtck.tck.probe.Probe;
import org.jvmtck.tck.target.Target;

class ArchitectureTest {
  private static final JavaClasses PRODUCT_CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("org.jvmtck");

  @ParameterizedTest(name = "{0} depends only on {1}")
  @CsvSource({
    "org.jvmtck.spec, java",
    "org.jvmtck.verifier, org.jvmtck.spec",
    "org.jvmtck.vm.core, org.jvmtck.spec org.jvmtck.verifier",
    "org.jvmtck.vm, org.jvmtck.spec org.jvmtck.verifier com.google.common.jimfs",
    "org.jvmtck.generators, org.jvmtck.spec org.objectweb.asm net.jqwik",
  })
  void moduleDependsOnlyOnAllowedPackages(String packageName, String allowedPackages) {
    classes()
        .that()
        .resideInAPackage(packageName + "..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            Stream.of((packageName + " java org.jspecify " + allowedPackages).split(" "))
                .map(name -> name + "..")
                .toArray(String[]::new))
        .check(PRODUCT_CLASSES);
  }

  @Test
  void packagesHaveNoCycles() {
    slices()
        .matching("org.jvmtck.(**)")
        .should()
        .beFreeOfCycles()
        // The API's default method delegates to the probe, which runs programs through the API.
        .ignoreDependency(Target.class, Probe.class)
        .check(PRODUCT_CLASSES);
  }

  @Test
  void everyPackageHasPackageInfo() {
    assertThat(PRODUCT_CLASSES.stream().map(JavaClass::getPackage).distinct())
        // The bootstrap class is compiled by itself, for Java 8.
        .filteredOn(javaPackage -> !javaPackage.getRelativeName().equals("bootstrap"))
        .allSatisfy(javaPackage ->
            assertThat(javaPackage.isAnnotatedWith(NullMarked.class))
                .as("package-info.java of %s", javaPackage.getName())
                .isTrue());
  }

  /** A table that its index omits would compile, and never be used. */
  @ParameterizedTest(name = "{1} lists each of {0}")
  @CsvSource({
    "spec.clauses.*Clauses, Catalogue",
    "generators.invalid.*Defects, Defects",
    "vm.binding.*Natives, JdkLibrary",
    "tck.diagnosis.library.*Programs, LibraryPrograms",
    "tck.cases.format.*Cases, FormatCases",
    "tck.cases.verification.*Cases, VerificationCases",
    "tck.cases.linking.*Cases, LinkingCases",
    "tck.cases.natives.*Cases, NativeCases",
    "tck.cases.instructions.*Cases, InstructionCases",
  })
  void everyTableIsInItsIndex(String tables, String index) {
    assertThat(PRODUCT_CLASSES)
        .filteredOn(table -> table.getName().matches("org.jvmtck." + tables))
        .filteredOn(table ->
            !table.getModifiers().contains(ABSTRACT) && !table.getSimpleName().equals(index))
        .isNotEmpty()
        .allSatisfy(table ->
            assertThat(table.getDirectDependenciesToSelf())
                .as("uses of %s", table.getName())
                .extracting(use -> use.getOriginClass().getSimpleName())
                .contains(index));
  }

  /** These dependencies are optional, so a library user does not have them. */
  @Test
  void onlyTheCommandLineUsesPicocliAndTheAllureGenerator() {
    noClasses()
        .that()
        .resideOutsideOfPackage("org.jvmtck.tck.cli")
        .and()
        .doNotHaveSimpleName("AllureReport")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "picocli..",
            "io.qameta.allure.core..",
            "com.fasterxml.jackson.core..",
            "com.fasterxml.jackson.databind..")
        .check(PRODUCT_CLASSES);
  }

  @Test
  void noCodeOpensANetworkConnection() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.(net|nio\\.channels)\\..*(Socket|Connection|Http).*")
        .check(PRODUCT_CLASSES);
  }
}
