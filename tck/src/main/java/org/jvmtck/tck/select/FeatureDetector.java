package org.jvmtck.tck.select;

import static org.jvmtck.generators.dsl.ClassBuilder.DEFAULT_VERSION;
import static org.jvmtck.spec.clauses.AttributeClauses.ATTRIBUTE_ELSEWHERE;
import static org.jvmtck.spec.clauses.AttributeClauses.UNKNOWN_ATTRIBUTE_IGNORED;
import static org.jvmtck.spec.clauses.ClassFileClauses.CLASS_FLAGS_UNASSIGNED;
import static org.jvmtck.spec.clauses.ClassFileClauses.LIMIT_TEXT;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.POOL_DUPLICATES;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.UTF8_LENGTH;
import static org.jvmtck.spec.clauses.MemberClauses.FIELD_FLAGS_UNASSIGNED;
import static org.jvmtck.spec.clauses.MemberClauses.FIELD_SAME_NAME;
import static org.jvmtck.spec.clauses.MemberClauses.METHOD_FLAGS_UNASSIGNED;
import static org.jvmtck.spec.clauses.NameClauses.NAME_CHARACTERS;
import static org.jvmtck.spec.clauses.ResolutionClauses.LINKING_ERROR_AT_USE;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.dsl.NamedErrors;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.generators.dsl.SupportClasses;
import org.jvmtck.generators.repertoire.Feature;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.Opcode;
import org.jvmtck.tck.diagnosis.PrerequisiteScanner;
import org.jvmtck.tck.diagnosis.VmFeature;

/**
 * Decides which opcodes and features a case and its twin need. The features that their code uses
 * come from {@link PrerequisiteScanner}; this adds those of their constants, attributes and
 * expected errors.
 */
final class FeatureDetector {
  private final Case tckCase;
  private final List<Class<? extends Throwable>> errors;
  private final List<RawClass> classes = new ArrayList<>();
  private final Set<String> prerequisites = new HashSet<>();
  private final BitSet opcodes = new BitSet();
  private boolean hasPackages;

  FeatureDetector(Case tckCase) {
    this.tckCase = tckCase;
    this.errors = NamedErrors.shownIn(tckCase.trial().permitted());
    Stream.concat(Stream.of(tckCase.trial()), Stream.ofNullable(tckCase.twin()))
        .forEach(this::addTrial);
  }

  private void addTrial(Trial trial) {
    Map<String, byte[]> files = new HashMap<>(trial.classes());
    boolean hasHarness =
        files
            .entrySet()
            .removeIf(file ->
                file.getKey().equals(SupportClasses.MAIN)
                    && SupportClasses.isSupport(file.getKey(), file.getValue()));
    // Of the harness, only the test for an expected error's class is specific to a case.
    if (hasHarness && !errors.isEmpty()) {
      IntStream.of(Opcode.ALOAD_0, Opcode.INSTANCEOF, Opcode.IFEQ).forEach(opcodes::set);
    }
    prerequisites.addAll(PrerequisiteScanner.listContained(trial.withClasses(files)));
    files.forEach((name, bytes) -> {
      hasPackages |= name.contains("/");
      try {
        classes.add(new RawClass(bytes));
        classes.getLast().opcodes().forEach(opcodes::set);
      } catch (RuntimeException _) {
        // The class is malformed on purpose, and its twin shows what the case needs.
      }
    });
  }

  IntStream streamOpcodes() {
    return opcodes.stream();
  }

  /** Whether the case needs {@code feature} for more than the opcodes that belong to it. */
  boolean uses(Feature feature) {
    return switch (feature) {
      case FLOATING_POINT -> hasConstant(RawClass.FLOAT) || hasConstant(RawClass.DOUBLE);
      case ARRAYS, OBJECTS, SWITCHES, SUBROUTINES -> false;
      case INTERFACES -> hasClass(type -> (type.accessFlags & ACC_INTERFACE) != 0);
      case PACKAGES -> hasPackages;
      case INITIALIZERS -> needs(VmFeature.CLASS_INITIALIZERS);
      case EXCEPTIONS ->
          !errors.isEmpty()
              || tckCase.kind() == Case.Kind.INVALID
              || needs(VmFeature.EXCEPTION_HANDLERS);
      case MONITORS -> uses(Feature.NOTIFY) || needs(VmFeature.SYNCHRONIZED_METHODS);
      case NOTIFY ->
          prerequisites.stream().anyMatch(name -> name.startsWith("java.lang.Object.notify"));
      case IRREDUCIBLE_LOOPS -> hasClass(type -> IrreducibleLoops.existIn(type.bytes()));
      case OLD_VERSIONS -> hasClass(type -> type.majorVersion < DEFAULT_VERSION);
      case NESTS -> hasText(text -> text.equals("NestHost") || text.equals("NestMembers"));
      case SEALED_CLASSES -> hasText("PermittedSubclasses"::equals);
      case METHOD_HANDLES ->
          tckCase.requires().contains(Capability.METHOD_HANDLES)
              || hasConstant(RawClass.METHOD_HANDLE)
              || hasConstant(RawClass.METHOD_TYPE)
              || hasText(text -> text.startsWith("java/lang/invoke/"));
      case CALL_SITES -> hasConstant(RawClass.INVOKE_DYNAMIC);
      case DYNAMIC_CONSTANTS -> hasConstant(RawClass.DYNAMIC);
      case FORMAT_CHECKS -> isAboutFormat();
      case VERIFICATION ->
          errors.equals(List.of(VerifyError.class))
              || (isInvalid() && isAboutCode())
              || (isInvalid() && !isAboutFormat() && errors.contains(VerifyError.class));
      case LINKAGE_CHECKS ->
          !(isInvalid() && tckCase.isUnder("4"))
              && errors.stream().anyMatch(FeatureDetector::isLinkageCheck);
      case UNUSUAL_CONSTRUCTS, COMPILER_CONSTRUCTS ->
          Stream.of(Feature.values())
              .anyMatch(part -> part != feature && feature.includes(part) && uses(part));
      case UNRESOLVABLE_REFERENCES -> cites(LINKING_ERROR_AT_USE);
      case OVERLOADED_FIELDS -> cites(FIELD_SAME_NAME);
      case UNASSIGNED_FLAGS ->
          cites(CLASS_FLAGS_UNASSIGNED, FIELD_FLAGS_UNASSIGNED, METHOD_FLAGS_UNASSIGNED);
      case NON_IDENTIFIER_NAMES -> cites(NAME_CHARACTERS);
      case UNKNOWN_ATTRIBUTES -> cites(UNKNOWN_ATTRIBUTE_IGNORED, ATTRIBUTE_ELSEWHERE);
      case UNUSED_CONSTANTS -> cites(POOL_DUPLICATES, UTF8_LENGTH, LIMIT_TEXT);
      case DEAD_CODE -> hasClass(type -> DeadCode.existsIn(type.bytes()));
      case LINE_NUMBERS -> hasText("LineNumberTable"::equals);
      case LOCAL_VARIABLE_TABLES -> hasText(text -> text.matches("LocalVariable(Type)?Table"));
      case SIGNATURES -> hasText("Signature"::equals);
      case INNER_CLASSES -> hasText(text -> text.matches("InnerClasses|EnclosingMethod"));
      case ANNOTATIONS -> hasText(text -> text.matches("Runtime\\w+Annotations|AnnotationDefault"));
      case RECORDS -> hasText(text -> text.matches("(java/lang/)?Record"));
      case ENUMS -> hasText("java/lang/Enum"::equals);
      case LAMBDAS -> hasText("java/lang/invoke/LambdaMetafactory"::equals);
    };
  }

  private boolean needs(VmFeature feature) {
    return prerequisites.contains(feature.toString());
  }

  private boolean cites(Clause... clauses) {
    return Stream.of(clauses).anyMatch(tckCase.clauses()::contains);
  }

  private boolean isInvalid() {
    return tckCase.kind() == Case.Kind.INVALID;
  }

  private boolean isAboutFormat() {
    return isInvalid() && tckCase.isUnder("4") && !isAboutCode();
  }

  private boolean isAboutCode() {
    return Stream.of("4.9", "4.10", "6.2").anyMatch(tckCase::isUnder);
  }

  private static boolean isLinkageCheck(Class<?> error) {
    return LinkageError.class.isAssignableFrom(error)
        && error != VerifyError.class
        && error != ExceptionInInitializerError.class;
  }

  private boolean hasClass(Predicate<RawClass> test) {
    return classes.stream().anyMatch(test);
  }

  private boolean hasConstant(int tag) {
    return hasClass(type -> streamIndexes(type, tag).findAny().isPresent());
  }

  private boolean hasText(Predicate<String> test) {
    return hasClass(type -> streamIndexes(type, RawClass.UTF8).mapToObj(type::text).anyMatch(test));
  }

  private static IntStream streamIndexes(RawClass type, int tag) {
    return IntStream.range(1, type.constantPool.size())
        .filter(i -> type.constantPool.get(i).length > 0 && type.constantPool.get(i)[0] == tag);
  }
}
