package org.jvmtck.tck.diagnosis;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.diagnosis.ProgramClasses.findDeclared;
import static org.jvmtck.tck.diagnosis.ProgramClasses.listLibrarySupertypes;
import static org.jvmtck.tck.diagnosis.VmFeature.*;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_FINAL;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_INTERFACE;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_PRIVATE;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_STATIC;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_SYNCHRONIZED;
import static org.jvmtck.verifier.classfile.ConstantTag.*;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.dsl.NamedErrors;
import org.jvmtck.generators.dsl.SupportClasses;
import org.jvmtck.generators.text.InstructionDecoder;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.Code;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.verifier.classfile.ExceptionHandler;
import org.jvmtck.verifier.classfile.Member;
import org.objectweb.asm.Type;

/**
 * Derives prerequisites from the instructions of class files. Those of {@link
 * VmFeature#SMALLEST_PROGRAM} count only as that feature.
 */
public final class PrerequisiteScanner {
  private static final int FIRST_VERSION_WITH_FRAMES = 50;
  private static final Set<String> COMMON_SUPERCLASSES =
      Set.of(
          "java/lang/Throwable",
          "java/lang/Exception",
          "java/lang/RuntimeException",
          "java/lang/Error",
          "java/lang/LinkageError");

  private final ProgramClasses classes;
  private final Set<String> found = new HashSet<>(Set.of(SMALLEST_PROGRAM.toString()));

  /** {@code classFiles} are all those of a program. Its prerequisites include their structure. */
  PrerequisiteScanner(Collection<byte[]> classFiles) {
    classes = new ProgramClasses(classFiles);
    classes.listAll().forEach(file -> scanLeniently(() -> scanStructure(file)));
  }

  /** The prerequisites of all the code in {@code trial}, executed or not. */
  public static Set<String> listContained(Trial trial) {
    PrerequisiteScanner scanner = new PrerequisiteScanner(trial.classes().values());
    scanner.classes.listAll().forEach(file -> scanner.scanClass(file, (_, _) -> true));
    NamedErrors.shownIn(trial.permitted())
        .forEach(error -> scanner.found.add(formatThrows(error.getName())));
    return scanner.found;
  }

  /** Selects instructions by their method and the index of their first byte in the class file. */
  @FunctionalInterface
  interface InstructionFilter {
    boolean includes(Member method, int opcodeIndex);
  }

  Set<String> getPrerequisites() {
    return found;
  }

  void scanClass(ClassFile file, InstructionFilter filter) {
    for (Member method : file.getMethods()) {
      Code code = method.getCode();
      if (code != null && code.getParseError() == null) {
        scanLeniently(() ->
            scanMethod(
                file, method, code, pc -> filter.includes(method, code.getCodeStart() + pc)));
      }
    }
  }

  private static void scanLeniently(Runnable scan) {
    try {
      scan.run();
    } catch (RuntimeException _) {
      // An invalid case may have any index. Its twin has the rest of this class or method.
    }
  }

  /** What resolution and selection meet in a class, even if none of its code runs. */
  private void scanStructure(ClassFile file) {
    boolean isInterface = file.hasAnyFlag(ACC_INTERFACE);
    int interfaceCount = file.getInterfaceNames().size();
    addIf(interfaceCount > 1, SEVERAL_INTERFACES);
    addIf(interfaceCount > 0 && isInterface, SUBINTERFACES);
    Set<String> names = new HashSet<>();
    for (Member method : file.getMethods()) {
      addIf(!names.add(method.getName()), OVERLOADED_METHODS);
      addIf(isInterface && method.hasAnyFlag(ACC_PRIVATE), PRIVATE_INTERFACE_METHODS);
    }
  }

  private void scanMethod(ClassFile file, Member method, Code code, IntPredicate isIncluded) {
    if (!isIncluded.test(0)) {
      return;
    }
    ByteBuffer bytes = ByteBuffer.wrap(code.copyCodeArray());
    BitSet starts = InstructionDecoder.findStarts(bytes);
    starts.stream().filter(isIncluded).forEach(pc -> scanInstruction(file, bytes, pc));
    List<ExceptionHandler> handlers = code.getHandlers();
    for (ExceptionHandler handler : handlers) {
      if (isIncluded.test(handler.handlerPc())) {
        scanHandler(file, handler);
        addIf(handler.handlerPc() != handlers.getFirst().handlerPc(), SEVERAL_HANDLERS);
      }
    }
    scanDeclaration(file, method);
  }

  private void scanDeclaration(ClassFile file, Member method) {
    boolean isInitializer = method.getName().equals("<clinit>");
    boolean isStatic = method.hasAnyFlag(ACC_STATIC);
    addIf(Type.getArgumentCount(method.getDescriptor()) > 1, SEVERAL_ARGUMENTS);
    boolean isInterface = file.hasAnyFlag(ACC_INTERFACE);
    if (isInitializer) {
      add(CLASS_INITIALIZERS);
      addIf(isInterface, INTERFACE_INITIALIZERS);
      addIf(isInterface && classes.isInitializedWithAClass(file), SUPERINTERFACE_INITIALIZERS);
    } else {
      addIf(method.hasAnyFlag(ACC_SYNCHRONIZED), SYNCHRONIZED_METHODS);
      addIf(method.hasAnyFlag(ACC_SYNCHRONIZED) && isStatic, STATIC_SYNCHRONIZED_METHODS);
      addIf(isInterface, isStatic ? STATIC_INTERFACE_METHODS : DEFAULT_METHODS);
    }
    addIf(file.getMajorVersion() < FIRST_VERSION_WITH_FRAMES, OLD_VERSIONS);
    addIf(file.getName().contains("/"), PACKAGES);
    List<ClassFile> hierarchy = classes.listHierarchy(file.getName());
    addIf(
        !isStatic
            && !method.getName().startsWith("<")
            && hierarchy.stream()
                .skip(1)
                .filter(supertype -> !supertype.hasAnyFlag(ACC_INTERFACE))
                .anyMatch(supertype ->
                    findDeclared(supertype, method.getName(), method.getDescriptor()).isPresent()),
        OVERRIDING_METHODS);
    listLibrarySupertypes(hierarchy).forEach(name -> addClass(file, name));
  }

  private void scanHandler(ClassFile file, ExceptionHandler handler) {
    add(EXCEPTION_HANDLERS);
    if (handler.catchType() == 0) {
      add(HANDLERS_OF_ANY_CLASS);
    } else {
      String catchType = file.getConstantPool().getClassName(handler.catchType());
      addIf(COMMON_SUPERCLASSES.contains(catchType), HANDLERS_OF_SUPERCLASSES);
      addClass(file, catchType);
    }
  }

  private void scanInstruction(ClassFile file, ByteBuffer code, int pc) {
    int opcode = Byte.toUnsignedInt(code.get(pc));
    ConstantPool pool = file.getConstantPool();
    switch (opcode) {
      case RETURN -> {}
      case WIDE -> {
        addOpcode(WIDE);
        addOpcode(Byte.toUnsignedInt(code.get(pc + 1)));
      }
      case INVOKEDYNAMIC -> {
        addOpcode(opcode);
        scanHandles(pool);
      }
      case LDC -> scanConstant(file, opcode, Byte.toUnsignedInt(code.get(pc + 1)));
      case LDC_W, LDC2_W -> scanConstant(file, opcode, code.getChar(pc + 1));
      case NEW, ANEWARRAY, CHECKCAST, INSTANCEOF -> {
        addOpcode(opcode);
        addClass(file, pool.getClassName(code.getChar(pc + 1)));
      }
      case GETSTATIC,
          PUTSTATIC,
          GETFIELD,
          PUTFIELD,
          INVOKEVIRTUAL,
          INVOKESPECIAL,
          INVOKESTATIC,
          INVOKEINTERFACE -> {
        int index = code.getChar(pc + 1);
        scanReference(
            file,
            opcode,
            pool.getReferenceClassName(index),
            pool.getReferenceName(index),
            pool.getReferenceDescriptor(index));
      }
      default -> addOpcode(opcode);
    }
  }

  private void scanConstant(ClassFile file, int opcode, int index) {
    int tag = file.getConstantPool().getTag(index);
    if (opcode != LDC || tag == CONSTANT_INTEGER) {
      addOpcode(opcode);
    }
    if (tag == CONSTANT_METHOD_HANDLE || tag == CONSTANT_DYNAMIC) {
      scanHandles(file.getConstantPool());
    }
    switch (tag) {
      case CONSTANT_LONG -> add(LONG_VALUES);
      case CONSTANT_FLOAT -> add(FLOAT_VALUES, FLOAT_CONSTANTS);
      case CONSTANT_DOUBLE -> add(DOUBLE_VALUES, DOUBLE_CONSTANTS);
      case CONSTANT_METHOD_TYPE -> add(METHOD_TYPE_CONSTANTS);
      case CONSTANT_METHOD_HANDLE -> add(METHOD_HANDLE_CONSTANTS);
      case CONSTANT_DYNAMIC -> add(DYNAMIC_CONSTANTS);
      case CONSTANT_CLASS -> {
        add(CLASS_CONSTANTS);
        addClass(file, file.getConstantPool().getClassName(index));
      }
      default -> {}
    }
  }

  /** The library members behind all handles of a class, such as its bootstrap methods. */
  private void scanHandles(ConstantPool pool) {
    IntStream.range(1, pool.getCount())
        .filter(index -> pool.getTag(index) == CONSTANT_METHOD_HANDLE)
        .map(pool::getReferenceIndex)
        .mapToObj(index ->
            LibraryNames.findMemberName(
                pool.getReferenceClassName(index),
                pool.getReferenceName(index),
                pool.getReferenceDescriptor(index)))
        .forEach(name -> name.ifPresent(found::add));
  }

  private void scanReference(
      ClassFile file, int opcode, String owner, String name, String descriptor) {
    boolean isPrintln = owner.equals("java/io/PrintStream") && name.equals("println");
    if ((owner.equals("java/lang/System") && name.equals("out"))
        || (isPrintln && descriptor.equals("(Ljava/lang/String;)V"))) {
      return;
    }
    if (!isPrintln && !(opcode == INVOKESTATIC && descriptor.startsWith("()"))) {
      addOpcode(opcode);
    }
    addIf(
        owner.equals("java/lang/invoke/MethodHandle") && name.matches("invoke(Exact)?"),
        SIGNATURE_POLYMORPHIC_METHODS);
    List<ClassFile> hierarchy = classes.listHierarchy(owner);
    for (ClassFile declarer : hierarchy) {
      Optional<Member> member = findDeclared(declarer, name, descriptor);
      if (member.isPresent()) {
        addIf(
            !declarer.getName().equals(owner),
            opcode <= PUTFIELD ? INHERITED_FIELDS : INHERITED_METHODS);
        scanMemberUse(file, opcode, declarer, member.get());
        return;
      }
    }
    Stream.concat(
            Stream.of(owner.startsWith("[") ? "java/lang/Object" : owner),
            listLibrarySupertypes(hierarchy).stream())
        .filter(type -> type.startsWith("java/"))
        .flatMap(type -> LibraryNames.findMemberName(type, name, descriptor).stream())
        .findFirst()
        .ifPresent(found::add);
  }

  private void scanMemberUse(ClassFile user, int opcode, ClassFile declarer, Member member) {
    if (opcode == GETSTATIC && member.getConstantValueIndex() != 0) {
      add(CONSTANT_VALUES);
      addIf(!member.hasAnyFlag(ACC_FINAL), NON_FINAL_CONSTANT_VALUES);
    }
    addIf(
        opcode == INVOKEVIRTUAL
            && member.hasAnyFlag(ACC_PRIVATE)
            && !member.hasAnyFlag(ACC_STATIC)
            && declarer.getName().equals(user.getName()),
        PRIVATE_VIRTUAL_CALLS);
    addIf(
        member.hasAnyFlag(ACC_PRIVATE)
            && !declarer.getName().equals(user.getName())
            && (user.getNestHostIndex() != 0 || declarer.getNestHostIndex() != 0),
        NESTMATES);
  }

  /** {@code Main} tolerates a library without some of the errors that it tests for. */
  private void addClass(ClassFile user, String name) {
    if (name.startsWith("java/")
        && !name.equals("java/lang/Object")
        && !user.getName().equals(SupportClasses.MAIN)) {
      found.add(name.replace('/', '.'));
    }
  }

  private void addOpcode(int opcode) {
    if (!isDefined(opcode)) {
      return;
    }
    String mnemonic = mnemonic(opcode);
    found.add(mnemonic);
    if (opcode != LDC && opcode != LDC_W && opcode != LDC2_W && opcode != LOOKUPSWITCH) {
      boolean isConversion = opcode >= I2L && opcode <= I2S;
      String types = mnemonic.substring(0, isConversion ? 3 : 1);
      addIf(types.contains("l"), LONG_VALUES);
      addIf(types.contains("f"), FLOAT_VALUES);
      addIf(types.contains("d") && !mnemonic.startsWith("dup"), DOUBLE_VALUES);
    }
  }

  private void addIf(boolean condition, VmFeature feature) {
    if (condition) {
      add(feature);
    }
  }

  private void add(VmFeature... features) {
    for (VmFeature feature : features) {
      found.add(feature.toString());
    }
  }
}
