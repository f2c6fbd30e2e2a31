package org.jvmtck.tck.process;

import static org.jvmtck.tck.process.ClassRelocator.readUtf8;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_UTF8;

import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.dsl.NamedErrors;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.ConstantPool;

/**
 * A program that means the same under other class names, and after other programs in one process.
 * This is derived from its bytes, and a doubtful program is not relocatable.
 */
final class RelocatableProgram {

  /** Why a program needs a process of its own. */
  enum Obstacle {
    /** It tests how a JVM starts or exits, or needs options. */
    OWN_PROCESS,
    /** It may exhaust the heap or the stack. */
    RESOURCES,
    /** A constant pool cannot be read, so its names are unknown. */
    UNREADABLE_POOL,
    /** A class name is malformed, or is one that a JVM might treat differently from others. */
    UNUSUAL_NAME,
    /** A constant is too long to grow, or is a class name and a descriptor in an invalid class. */
    FIXED_CONSTANT,
    /** It uses a part of the library that sees names or has state. */
    LIBRARY
  }

  private static final Pattern ORDINARY_NAME =
      Pattern.compile("(?:[a-z]{1,16}/){0,4}[A-Z][\\w$]{0,23}");

  /** The attribute names that {@link #ORDINARY_NAME} matches. */
  private static final Pattern ATTRIBUTE_NAME =
      Pattern.compile(
          "Code|ConstantValue|StackMapTable|Exceptions|InnerClasses|EnclosingMethod|Synthetic"
              + "|Signature|SourceFile|LineNumberTable|Deprecated|BootstrapMethods"
              + "|LocalVariable(Type)?Table|SourceDebugExtension|AnnotationDefault"
              + "|PermittedSubclasses|MethodParameters|Module|ModulePackages|ModuleMainClass|Nest(Host|Members)|Record");

  private static final Pattern ARRAY_NAME = Pattern.compile("\\[+(?:[BCDFIJSZ]|L(.+);)");
  private static final int MAX_U2 = 65535;

  private final Trial trial;
  private final Map<String, ClassFile> files = new LinkedHashMap<>();

  /** The classes that it defines, and the missing ones that it refers to. */
  private final Set<String> names = new HashSet<>();

  private @Nullable ProgramShape shape;

  private RelocatableProgram(Trial trial) {
    this.trial = trial;
    trial.classes().forEach((name, bytes) -> files.put(name, ClassFile.read(bytes)));
  }

  /** Empty if {@code trial} needs a process of its own. */
  static Optional<RelocatableProgram> of(Trial trial) {
    RelocatableProgram program = new RelocatableProgram(trial);
    return program.analyze().isEmpty() ? Optional.of(program) : Optional.empty();
  }

  static Optional<Obstacle> findObstacle(Trial trial) {
    return new RelocatableProgram(trial).analyze();
  }

  Trial getTrial() {
    return trial;
  }

  Set<String> getNames() {
    return names;
  }

  ProgramShape getShape() {
    if (shape == null) {
      shape = ProgramShape.of(trial);
    }
    return shape;
  }

  /** Whether a class has a name such as {@code I}, which is also the descriptor of a type. */
  boolean hasBaseTypeName() {
    return names.stream().anyMatch(ClassRelocator::isBaseType);
  }

  /**
   * Adds the class files to {@code classes}, and returns the main class's name there. All names are
   * relocated except {@code keptNames}.
   */
  String relocateInto(Map<String, byte[]> classes, String tag, Set<String> keptNames) {
    Set<String> relocatedNames = new HashSet<>(names);
    relocatedNames.removeAll(keptNames);
    ClassRelocator relocator = new ClassRelocator(relocatedNames, tag);
    files.forEach(
        (name, file) -> classes.put(relocator.relocateName(name), relocator.relocateClass(file)));
    return relocator.relocateName(trial.main().replace('.', '/'));
  }

  private Optional<Obstacle> analyze() {
    if (trial.ownProcess() != null || !files.containsKey(trial.main().replace('.', '/'))) {
      return Optional.of(Obstacle.OWN_PROCESS);
    }
    if (NamedErrors.showVirtualMachineError(trial.permitted())) {
      return Optional.of(Obstacle.RESOURCES);
    }
    if (!files.values().stream().allMatch(ClassFile::hasHeader)) {
      return Optional.of(Obstacle.UNREADABLE_POOL);
    }
    if (!collectNames()) {
      return Optional.of(Obstacle.UNUSUAL_NAME);
    }
    if (!files.values().stream().allMatch(this::areConstantsRelocatable)) {
      return Optional.of(Obstacle.FIXED_CONSTANT);
    }
    return files.values().stream().allMatch(StatelessLibrary::containsAllUsesOf)
        ? Optional.empty()
        : Optional.of(Obstacle.LIBRARY);
  }

  /** Fills {@link #names}, and returns whether all are ordinary. */
  private boolean collectNames() {
    names.addAll(files.keySet());
    for (ClassFile file : files.values()) {
      ConstantPool pool = file.getConstantPool();
      for (int index : ClassRelocator.findClassNameIndexes(pool).stream().toArray()) {
        String text = readUtf8(pool, index);
        Matcher array = ARRAY_NAME.matcher(text);
        String name = array.matches() ? array.group(1) : text;
        if (name != null && !StatelessLibrary.isLibraryName(name)) {
          names.add(name);
        }
      }
      ClassRelocator.streamDescriptorNames(pool)
          .filter(RelocatableProgram::isOrdinaryName)
          .forEach(names::add);
    }
    // A case may test a JVM's table of classes with two names of one hash code.
    return names.stream().allMatch(RelocatableProgram::isOrdinaryName)
        && names.stream().map(String::hashCode).distinct().count() == names.size();
  }

  private static boolean isOrdinaryName(String name) {
    return ORDINARY_NAME.matcher(name).matches()
        && !ATTRIBUTE_NAME.matcher(name).matches()
        && !StatelessLibrary.isLibraryName(name);
  }

  private boolean areConstantsRelocatable(ClassFile file) {
    ConstantPool pool = file.getConstantPool();
    BitSet classNameIndexes = ClassRelocator.findClassNameIndexes(pool);
    ClassRelocator relocator = new ClassRelocator(names, PackedProgram.formatTag(0));
    // One more constant could make an index that is out of range valid.
    boolean mayAppend =
        pool.getCount() + names.size() <= MAX_U2
            && NamedErrors.shownIn(trial.permitted()).stream()
                .noneMatch(error -> error == ClassFormatError.class || error == VerifyError.class);
    for (int index = 1; index < pool.getCount(); index++) {
      if (pool.getTag(index) == CONSTANT_UTF8) {
        String text = readUtf8(pool, index);
        boolean isClassName = classNameIndexes.get(index);
        if (PackedProgram.containsTag(text)
            || relocator.relocateText(text, isClassName).length() > MAX_U2
            || (isClassName && !mayAppend && ClassRelocator.needsOwnConstant(file, index))) {
          return false;
        }
      }
    }
    return true;
  }
}
