package org.jvmtck.generators.valid;

import static org.jvmtck.generators.repertoire.Feature.ARRAYS;
import static org.jvmtck.generators.repertoire.Feature.INTERFACES;
import static org.jvmtck.spec.Opcode.AALOAD;
import static org.jvmtck.spec.Opcode.AASTORE;
import static org.jvmtck.spec.Opcode.ACONST_NULL;
import static org.jvmtck.spec.Opcode.CHECKCAST;
import static org.jvmtck.spec.Opcode.INSTANCEOF;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Type.BOOLEAN_TYPE;
import static org.objectweb.asm.Type.BYTE_TYPE;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.LONG_TYPE;

import java.util.List;
import org.jvmtck.generators.choices.Choices;
import org.objectweb.asm.Type;

/**
 * A value and a type that {@code instanceof}, {@code checkcast} or {@code aastore} tests it
 * against. The two types are related, since unrelated types always fail the test.
 */
final class TypeTest {
  private static final List<Type> ELEMENTS =
      List.of(Types.OBJECT, Types.STRING, INT_TYPE, BYTE_TYPE, BOOLEAN_TYPE, LONG_TYPE);

  private static final List<Type> ARRAY_INTERFACES =
      List.of(
          Type.getObjectType("java/lang/Cloneable"), Type.getObjectType("java/io/Serializable"));

  private final MethodGenerator body;
  private final Choices choices;
  private final List<ClassModel> programClasses;
  private final int dimensions;
  private final Type elementType;
  private final Type testedType;

  /** Chooses the two among the library's types and some of the program's own. */
  TypeTest(MethodGenerator body, List<ClassModel> programClasses) {
    this.body = body;
    this.choices = body.choices;
    this.programClasses = programClasses;
    this.dimensions =
        body.program.chooseFeature(ARRAYS, programClasses.isEmpty() ? 85 : 50)
            ? choices.nextElement(1, 1, 2, 3)
            : 0;
    this.elementType = chooseElementType();
    int dimensionDifference =
        body.program.hasFeature(ARRAYS) ? choices.nextElement(0, 0, 0, 1, 1, 2, -1) : 0;
    this.testedType =
        toReferenceType(
            choices.nextBoolean(80) ? chooseElementType() : elementType,
            dimensions - dimensionDifference);
  }

  static TypeTest of(MethodGenerator body) {
    return new TypeTest(body, body.program.loadableClasses);
  }

  private Type chooseElementType() {
    if (choices.nextBoolean(80) && !programClasses.isEmpty()) {
      return choices.nextElement(programClasses).type;
    }
    if (body.program.chooseFeature(INTERFACES, 25)) {
      return choices.nextElement(ARRAY_INTERFACES);
    }
    return choices.nextBoolean(65) ? choices.nextElement(ELEMENTS) : Types.OBJECT;
  }

  private static Type toReferenceType(Type element, int dimensions) {
    if (dimensions <= 0) {
      return Types.isReference(element) ? element : Types.OBJECT;
    }
    return Type.getType("[".repeat(dimensions) + element.getDescriptor());
  }

  private void emitValue() {
    List<ClassModel> classes =
        programClasses.stream().filter(type -> (type.flags & ACC_ABSTRACT) == 0).toList();
    if (choices.nextBoolean(10)) {
      body.emitOpcode(ACONST_NULL, 0, Types.OBJECT);
    } else if (dimensions > 0) {
      ArrayAccess.emitNewArray(body, toReferenceType(elementType, dimensions));
    } else if (!classes.isEmpty()) {
      Instances.emitNewInstance(body, choices.nextElement(classes));
    } else {
      References.emitAnyReference(body);
    }
  }

  /** Pushes the result of {@code instanceof}. */
  void emitInstanceOf() {
    emitValue();
    body.emitTypeInstruction(INSTANCEOF, testedType, INT_TYPE);
  }

  void emitCast() {
    emitValue();
    body.emitTypeInstruction(CHECKCAST, testedType, testedType);
    References.recordNullness(body);
  }

  /** The verifier cannot check this store, whatever the two types are. */
  void emitArrayStore() {
    if (choices.nextBoolean(10) && body.chooseToThrow()) {
      body.emitOpcode(ACONST_NULL, 0, Types.toArrayType(testedType));
    } else {
      ArrayAccess.emitNewArray(body, Types.toArrayType(testedType));
    }
    body.emitDup();
    Constants.emitPush(body, ArrayAccess.chooseIndex(body));
    emitValue();
    body.emitOpcode(AASTORE, 3);
    Constants.emitPush(body, choices.nextBoolean(20) ? ArrayAccess.chooseIndex(body) : 0);
    body.emitOpcode(AALOAD, 2, Types.OBJECT);
    References.recordNullness(body);
  }

  /** A statement that makes one of the three tests and records its result. */
  void emitTestStatement() {
    switch (choices.nextInt(4)) {
      case 1 ->
          Handlers.emitOptionalTryCatch(body, List.of(Handlers.CLASS_CAST), false, this::emitCast);
      case 2 ->
          Handlers.emitOptionalTryCatch(
              body, List.of(Handlers.ARRAY_STORE), false, this::emitArrayStore);
      default -> {
        emitInstanceOf();
        ChecksumEmitter.recordValue(body, INT_TYPE);
      }
    }
  }
}
