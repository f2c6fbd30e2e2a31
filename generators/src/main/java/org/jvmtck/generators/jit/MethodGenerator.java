package org.jvmtck.generators.jit;

import static org.jvmtck.spec.Opcode.*;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STRICT;
import static org.objectweb.asm.Type.INT_TYPE;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.choices.Choices;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.generators.repertoire.Repertoire;
import org.jvmtck.generators.valid.Types;
import org.jvmtck.spec.Edition;
import org.jvmtck.spec.Opcode;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;

/** Generates one method under test, its helper methods and classes, and its inputs. */
public final class MethodGenerator {
  /** The name of each generated class starts with this. */
  static final String CLASS_PREFIX = "JitTest";

  private static final int VERSION_WITH_SUBROUTINES = 49;

  final Choices choices;
  final Repertoire repertoire;
  final Weights weights;
  final String className;
  final Type elementType;
  final Type thirdElementType;
  final int otherTypePercent;

  /** The integer constants in the code, near which inputs are chosen. */
  final List<Long> constants = new ArrayList<>();

  boolean usesArrays;
  boolean hasLongLoop;
  boolean hasSubroutine;
  int stringChainCount;

  private final boolean hasLibrary;
  private final ClassBuilder testClass;
  private final List<ClassBuilder> otherClasses = new ArrayList<>();
  private final SortedSet<String> constructs = new TreeSet<>();
  private final List<Variable> assignedVariables = new ArrayList<>();
  private final Variable thirdArray;
  private boolean usesThirdArray;
  private Edition firstEdition = Edition.SE_8;
  private int nextSlot = Parameter.REFERENCE.toVariable().slot() + 1;
  private int memberCount;

  private MethodGenerator(Choices choices, Repertoire repertoire, boolean hasLibrary, long number) {
    this.choices = choices;
    this.repertoire = repertoire;
    this.hasLibrary = hasLibrary;
    this.weights = new Weights(choices);
    this.className = CLASS_PREFIX + number;
    this.testClass = Fixtures.createSubclass(className, Fixtures.KERNEL);
    this.elementType =
        Fixtures.ELEMENT_TYPES.get(choices.nextWeightedIndex(weights.typeMix.mainWeights()));
    this.thirdElementType =
        Fixtures.ELEMENT_TYPES.get(choices.nextWeightedIndex(weights.typeMix.thirdWeights()));
    this.otherTypePercent =
        choices.nextUnrecordedInt(100) < weights.typeMix.mixedPercent()
            ? 45
            : weights.isPlain ? 1 : 8;
    this.thirdArray =
        new Variable(
            Types.toArrayType(thirdElementType), Parameter.THIRD_ARRAY.toVariable().slot(), false);
  }

  /**
   * Generates a method.
   *
   * @param hasLibrary whether it may call the class library, as of the repertoire's edition
   * @param number distinguishes its classes from those of the other methods in one program
   */
  public static JitMethod generate(
      Choices choices, Repertoire repertoire, boolean hasLibrary, long number) {
    return new MethodGenerator(choices, repertoire, hasLibrary, number).generateMethod();
  }

  private JitMethod generateMethod() {
    Type arrayType = Types.toArrayType(elementType);
    List<Variable> parameters = new ArrayList<>();
    Parameter.NUMBERS.forEach(parameter -> parameters.add(parameter.toVariable()));
    Collections.addAll(
        parameters,
        new Variable(Fixtures.BASE, 0, false),
        Parameter.RECEIVER.toVariable(),
        Parameter.REFERENCE.toVariable(),
        new Variable(arrayType, 1, true),
        new Variable(arrayType, 2, true));
    Snippet body =
        new Scope(this, parameters, true)
            .generateBlock(weights.minOuterCount, weights.maxOuterCount);
    addMethod(
        ACC_PUBLIC,
        Fixtures.TEST_METHOD,
        Parameter.buildMethodDescriptor(elementType),
        createPrologue().then(body).then(createEpilogue()));
    if (hasSubroutine) {
      testClass.version(VERSION_WITH_SUBROUTINES);
    }
    Map<String, byte[]> classes = new LinkedHashMap<>();
    Stream.concat(Stream.of(testClass), otherClasses.stream())
        .forEach(builder -> classes.put(builder.name(), builder.bytes()));
    classes.values().forEach(this::recordOperators);
    Inputs inputs = Inputs.generate(this, usesThirdArray);
    return new JitMethod(
        className,
        classes,
        inputs.buildClass(this, listLibraryClasses(classes.values())),
        inputs.describe(),
        Set.copyOf(constructs),
        firstEdition);
  }

  private static List<String> listLibraryClasses(Collection<byte[]> classFiles) {
    SortedSet<String> names = new TreeSet<>();
    for (byte[] bytes : classFiles) {
      ClassReader reader = new ClassReader(bytes);
      char[] buffer = new char[reader.getMaxStringLength()];
      for (int index = 1; index < reader.getItemCount(); index++) {
        int offset = reader.getItem(index);
        if (offset > 0 && reader.readByte(offset - 1) == RawClass.CLASS) {
          names.add(reader.readUTF8(offset, buffer));
        }
      }
    }
    return names.stream().filter(name -> name.startsWith("java/")).toList();
  }

  private Snippet createPrologue() {
    return usesThirdArray
        ? thirdArray
            .load()
            .then(code -> code.type(CHECKCAST, thirdArray.type().getDescriptor()))
            .then(thirdArray.store())
        : Snippet.EMPTY;
  }

  /** Stores the final value of each assigned parameter where the driver checks it. */
  private Snippet createEpilogue() {
    return Snippet.concat(
            Parameter.NUMBERS.stream()
                .filter(parameter -> assignedVariables.contains(parameter.toVariable()))
                .map(parameter ->
                    parameter
                        .toVariable()
                        .load()
                        .then(Fixtures.Field.of(parameter).access(PUTSTATIC)))
                .toList())
        .op(RETURN);
  }

  Type getMainType() {
    return Types.isReference(elementType) ? INT_TYPE : Types.toStackType(elementType);
  }

  boolean isThirdArray(@Nullable Variable array) {
    return thirdArray.equals(array);
  }

  Variable useThirdArray() {
    usesThirdArray = true;
    return thirdArray;
  }

  Variable allocateVariable(Type type, boolean isAssignable) {
    Variable variable = new Variable(type, nextSlot, isAssignable);
    nextSlot += type.getSize();
    return variable;
  }

  Snippet assignVariable(Variable variable) {
    assignedVariables.add(variable);
    return variable.store();
  }

  /** Whether the rules of {@code edition} apply. If so, the method requires them from now on. */
  boolean requireEdition(Edition edition) {
    if (repertoire.edition().compareTo(edition) < 0) {
      return false;
    }
    firstEdition = Collections.max(List.of(firstEdition, edition));
    return true;
  }

  /** Likewise, for the class library of {@code edition}. */
  boolean requireLibrary(Edition edition) {
    return hasLibrary && requireEdition(edition);
  }

  void recordConstruct(Object name) {
    constructs.add(name.toString().toLowerCase(Locale.ROOT).replace('_', '-'));
  }

  /**
   * Sums are left out, because nearly every method has some. Float and double count as one type.
   */
  private void recordOperators(byte[] classFile) {
    new RawClass(classFile)
        .opcodes()
        .filter(opcode -> opcode >= ISUB && opcode <= DCMPG && opcode != IINC)
        .mapToObj(Opcode::mnemonic)
        .map(mnemonic ->
            mnemonic.replaceFirst("^[fd](sub|mul|div|rem|neg|cmp).?", "floating-point-$1"))
        .forEach(this::recordConstruct);
  }

  String createMemberName(String prefix) {
    return prefix + memberCount++;
  }

  /** Before SE 17, only a strict method has exactly one floating-point result (2.8.2). */
  void addMethod(int flags, String name, String descriptor, Snippet body) {
    testClass.method(flags | ACC_STRICT, name, descriptor, body);
  }

  void addClass(ClassBuilder builder) {
    otherClasses.add(builder);
  }
}
