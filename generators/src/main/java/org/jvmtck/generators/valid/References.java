package org.jvmtck.generators.valid;

import static org.jvmtck.generators.repertoire.Feature.ARRAYS;
import static org.jvmtck.generators.repertoire.Feature.FLOATING_POINT;
import static org.jvmtck.generators.repertoire.Feature.OBJECTS;
import static org.jvmtck.spec.Opcode.ACONST_NULL;
import static org.jvmtck.spec.Opcode.CHECKCAST;
import static org.jvmtck.spec.Opcode.INSTANCEOF;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Type.INT_TYPE;

import java.util.List;
import java.util.stream.Stream;
import org.jvmtck.generators.choices.Choices;
import org.objectweb.asm.Type;

/** Code that leaves a reference on the stack. */
final class References {
  private static final List<Type> ARRAY_TYPES =
      Stream.of(
              "[I",
              "[J",
              "[B",
              "[Z",
              "[C",
              "[S",
              "[F",
              "[D",
              "[Ljava/lang/Object;",
              "[Ljava/lang/String;",
              "[[I",
              "[[J",
              "[[Ljava/lang/Object;",
              "[[[B")
          .map(Type::getType)
          .toList();

  /** Equal literals are one object (5.1). A zero and a surrogate pair have their own encodings. */
  private static final List<String> LITERALS = List.of("", "a", "a", "\0", "\u00e9\ud83d\ude00");

  private References() {}

  /**
   * A type for a variable. It is never an interface: type inference merges to classes (4.10.2.2),
   * and the specification does not say when an array of classes is assignable to an array of
   * interfaces.
   */
  static Type chooseVariableType(MethodGenerator body) {
    Choices choices = body.choices;
    if (body.program.chooseFeature(ARRAYS, 55)) {
      return chooseArrayType(body);
    }
    if (body.program.chooseFeature(OBJECTS, 40)) {
      List<ClassModel> declared = findInstantiableClasses(body, Types.OBJECT);
      return declared.isEmpty() ? body.program.testClass.type : choices.nextElement(declared).type;
    }
    return choices.nextElement(Types.STRING, Types.OBJECT);
  }

  static Type chooseArrayType(MethodGenerator body) {
    Type array = body.choices.nextElement(ARRAY_TYPES);
    boolean missing =
        Types.isFloatingPoint(array.getElementType()) && !body.program.hasFeature(FLOATING_POINT);
    return missing ? ARRAY_TYPES.get(0) : array;
  }

  private static List<ClassModel> findInstantiableClasses(MethodGenerator body, Type supertype) {
    return body.program.loadableClasses.stream()
        .filter(declared ->
            (declared.flags & ACC_ABSTRACT) == 0
                && body.program.isSubtype(declared.type, supertype))
        .toList();
  }

  /** A new object or a literal of the type; or null, if the code is meant to throw. */
  static void emitNewReference(MethodGenerator body, Type type) {
    if (body.chooseToThrow()) {
      body.emitOpcode(ACONST_NULL, 0, type);
    } else if (type.getSort() == Type.ARRAY) {
      ArrayAccess.emitNewArray(body, type);
    } else if (type.equals(body.program.testClass.type)) {
      Instances.emitNewInstance(body, body.program.testClass);
    } else if (type.equals(Types.OBJECT) && body.program.chooseFeature(OBJECTS, 50)) {
      Instances.emitNewObject(body);
    } else if (type.equals(Types.OBJECT) || type.equals(Types.STRING)) {
      Constants.emitPoolLoad(body, body.choices.nextElement(LITERALS), Types.STRING);
    } else {
      List<ClassModel> candidates = findInstantiableClasses(body, type);
      ProductionUnavailableException.throwUnless(!candidates.isEmpty());
      Instances.emitNewInstance(body, body.choices.nextElement(candidates));
    }
  }

  /** Any reference at all, null included. */
  static void emitAnyReference(MethodGenerator body) {
    if (body.choices.nextBoolean(12)) {
      body.emitOpcode(ACONST_NULL, 0, Types.OBJECT);
    } else if (body.choices.nextBoolean(5) && body.program.version >= 49) {
      Constants.emitPoolLoad(body, chooseVariableType(body), Types.OBJECT);
    } else {
      Expressions.emitExpression(body, chooseVariableType(body));
    }
  }

  /** Pushes a literal twice: from this class's pool, and from a constant field of any class. */
  static void emitEqualLiterals(MethodGenerator body) {
    String literal = body.choices.nextElement(LITERALS);
    Constants.emitPoolLoad(body, literal, Types.STRING);
    Fields.emitConstantFieldLoad(body, Types.STRING, literal);
  }

  static void emitCast(MethodGenerator body, Type type) {
    Expressions.emitExpression(body, type);
    body.emitTypeInstruction(CHECKCAST, type, type);
  }

  /** Pops a reference and shows whether it is null. */
  static void recordNullness(MethodGenerator body) {
    body.emitTypeInstruction(INSTANCEOF, Types.OBJECT, INT_TYPE);
    ChecksumEmitter.recordValue(body, INT_TYPE);
  }
}
