package org.jvmtck.tck.cases.format;

import static org.jvmtck.spec.clauses.AnnotationClauses.*;
import static org.jvmtck.spec.clauses.AttributeClauses.*;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.*;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.*;
import static org.jvmtck.spec.clauses.ModuleClauses.*;
import static org.jvmtck.tck.cases.format.AttributeLocation.*;
import static org.jvmtck.tck.cases.format.Structures.encodeU2;

import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;

/**
 * A predefined attribute (4.7), with a well-formed sample of its contents.
 *
 * @param length the clause on its length, unless 4.8 leaves that unchecked
 * @param once the clause against a second one, unless a table may have several
 */
record PredefinedAttribute(
    String name,
    int firstVersion,
    List<AttributeLocation> locations,
    @Nullable Clause length,
    @Nullable Clause once,
    BiFunction<RawClass, AttributeLocation, Bytes> sample) {

  private static final List<AttributeLocation> DECLARATIONS = List.of(CLASS, FIELD, METHOD);
  private static final List<AttributeLocation> WITH_COMPONENT =
      List.of(CLASS, FIELD, METHOD, COMPONENT);
  private static final List<AttributeLocation> ALL_LOCATIONS = List.of(AttributeLocation.values());

  /** Those that a JVM must read. */
  static final List<PredefinedAttribute> REQUIRED =
      List.of(
          at(
              FIELD,
              "ConstantValue",
              45,
              CONSTANT_VALUE_LENGTH,
              CONSTANT_VALUE_ONCE,
              raw -> encodeU2(ConstantKind.INTEGER.addSample(raw))),
          at(CODE, "StackMapTable", 50, null, STACK_MAP_ONCE, raw -> encodeU2(0)),
          at(
              METHOD,
              "Exceptions",
              45,
              EXCEPTIONS_LENGTH,
              EXCEPTIONS_ONCE,
              PredefinedAttribute::encodeOneClass),
          at(
              CLASS,
              "InnerClasses",
              45,
              INNER_CLASSES_LENGTH,
              INNER_CLASSES_ONCE,
              raw -> encodeU2(1, raw.classInfo("Test$In"), raw.thisClass, raw.utf8("In"), 0)),
          at(
              CLASS,
              "EnclosingMethod",
              49,
              ENCLOSING_METHOD_LENGTH,
              ENCLOSING_METHOD_ONCE,
              raw -> encodeU2(raw.classInfo("Other"), 0)),
          new PredefinedAttribute(
              "Synthetic", 45, DECLARATIONS, SYNTHETIC_LENGTH, null, (raw, location) -> encodeU2()),
          new PredefinedAttribute(
              "Signature",
              49,
              WITH_COMPONENT,
              SIGNATURE_LENGTH,
              SIGNATURE_ONCE,
              (raw, location) ->
                  encodeU2(raw.utf8(location == METHOD ? "(I)V" : "Ljava/lang/Object;"))),
          at(
              CLASS,
              "SourceFile",
              45,
              SOURCE_FILE_LENGTH,
              SOURCE_FILE_ONCE,
              raw -> encodeU2(raw.utf8("Test.java"))),
          at(CODE, "LineNumberTable", 45, LINE_NUMBERS_LENGTH, null, raw -> encodeU2(1, 0, 1)),
          at(
              CODE,
              "LocalVariableTable",
              45,
              LOCAL_VARIABLES_LENGTH,
              null,
              PredefinedAttribute::encodeOneVariable),
          at(
              CODE,
              "LocalVariableTypeTable",
              49,
              LOCAL_VARIABLE_TYPES_LENGTH,
              null,
              PredefinedAttribute::encodeOneVariable),
          at(
              CLASS,
              "BootstrapMethods",
              51,
              BOOTSTRAP_METHODS_LENGTH,
              BOOTSTRAP_METHODS_ONCE,
              raw ->
                  encodeU2(
                      1,
                      ConstantKind.METHOD_HANDLE.addSample(raw),
                      1,
                      ConstantKind.STRING.addSample(raw))),
          at(
              CLASS,
              "NestHost",
              55,
              NEST_HOST_LENGTH,
              NEST_HOST_ONCE,
              raw -> encodeU2(raw.classInfo("Other"))),
          at(
              CLASS,
              "NestMembers",
              55,
              NEST_MEMBERS_LENGTH,
              NEST_MEMBERS_ONCE,
              PredefinedAttribute::encodeOneClass),
          at(
              CLASS,
              "Record",
              60,
              RECORD_LENGTH,
              RECORD_ONCE,
              raw -> encodeU2(1, raw.utf8("f"), raw.utf8("I"), 0)),
          at(
              CLASS,
              "PermittedSubclasses",
              61,
              PERMITTED_SUBCLASSES_LENGTH,
              PERMITTED_SUBCLASSES_ONCE,
              PredefinedAttribute::encodeOneClass));

  /** Those that hold metadata, which a JVM may ignore. */
  static final List<PredefinedAttribute> METADATA =
      List.of(
          at(
              CLASS,
              "SourceDebugExtension",
              49,
              null,
              SOURCE_DEBUG_EXTENSION_ONCE,
              raw -> new Bytes().u1('a')),
          new PredefinedAttribute(
              "Deprecated",
              45,
              DECLARATIONS,
              DEPRECATED_LENGTH,
              null,
              (raw, location) -> encodeU2()),
          ofAnnotations("RuntimeVisibleAnnotations", 49, WITH_COMPONENT, VISIBLE_ANNOTATIONS_ONCE),
          ofAnnotations(
              "RuntimeInvisibleAnnotations", 49, WITH_COMPONENT, INVISIBLE_ANNOTATIONS_ONCE),
          at(
              METHOD,
              "RuntimeVisibleParameterAnnotations",
              49,
              null,
              VISIBLE_PARAMETER_ANNOTATIONS_ONCE,
              raw -> new Bytes().u1(1).u2(0)),
          at(
              METHOD,
              "RuntimeInvisibleParameterAnnotations",
              49,
              null,
              INVISIBLE_PARAMETER_ANNOTATIONS_ONCE,
              raw -> new Bytes().u1(1).u2(0)),
          ofAnnotations(
              "RuntimeVisibleTypeAnnotations", 52, ALL_LOCATIONS, VISIBLE_TYPE_ANNOTATIONS_ONCE),
          ofAnnotations(
              "RuntimeInvisibleTypeAnnotations",
              52,
              ALL_LOCATIONS,
              INVISIBLE_TYPE_ANNOTATIONS_ONCE),
          at(
              METHOD,
              "AnnotationDefault",
              49,
              null,
              ANNOTATION_DEFAULT_ONCE,
              raw -> new Bytes().u1('I').u2(ConstantKind.INTEGER.addSample(raw))),
          at(
              METHOD,
              "MethodParameters",
              52,
              METHOD_PARAMETERS_LENGTH,
              METHOD_PARAMETERS_ONCE,
              raw -> new Bytes().u1(1).u2(raw.utf8("p"), 0)));

  /** Those of a module. No class can have the constants that the first two need. */
  static final List<PredefinedAttribute> OF_MODULES =
      List.of(
          at(
              CLASS,
              "Module",
              53,
              MODULE_LENGTH,
              MODULE_ONCE,
              raw -> encodeU2(0, 0, 0, 0, 0, 0, 0, 0)),
          at(
              CLASS,
              "ModulePackages",
              53,
              MODULE_PACKAGES_LENGTH,
              MODULE_PACKAGES_ONCE,
              raw -> encodeU2(0)),
          at(
              CLASS,
              "ModuleMainClass",
              53,
              MODULE_MAIN_CLASS_LENGTH,
              MODULE_MAIN_CLASS_ONCE,
              raw -> encodeU2(raw.thisClass)));

  private static PredefinedAttribute at(
      AttributeLocation location,
      String name,
      int firstVersion,
      @Nullable Clause length,
      @Nullable Clause once,
      Function<RawClass, Bytes> sample) {
    return new PredefinedAttribute(
        name, firstVersion, List.of(location), length, once, (raw, _) -> sample.apply(raw));
  }

  private static PredefinedAttribute ofAnnotations(
      String name, int firstVersion, List<AttributeLocation> locations, Clause once) {
    return new PredefinedAttribute(
        name, firstVersion, locations, null, once, (raw, location) -> encodeU2(0));
  }

  private static Bytes encodeOneClass(RawClass raw) {
    return encodeU2(1, raw.classInfo("Other"));
  }

  private static Bytes encodeOneVariable(RawClass raw) {
    return encodeU2(1, 0, 3, raw.utf8("v"), raw.utf8("LOther;"), 1);
  }

  /** A class with some copies of the sample in one table. */
  ClassUnderTest buildRepeatedAttributeClass(int copies, AttributeLocation location, int version) {
    return location.buildClassWithAttribute(
        version,
        raw -> Collections.nCopies(copies, raw.attribute(name, sample.apply(raw, location))));
  }

  /** A class with the sample, changed. The attribute's length is that of the changed contents. */
  ClassUnderTest buildEditedAttributeClass(
      AttributeLocation location, int version, UnaryOperator<byte[]> change) {
    return location.buildClassWithAttribute(
        version, name, raw -> new Bytes().raw(change.apply(sample.apply(raw, location).toArray())));
  }
}
