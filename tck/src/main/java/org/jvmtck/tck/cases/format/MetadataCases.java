package org.jvmtck.tck.cases.format;

import static org.jvmtck.spec.clauses.AnnotationClauses.*;
import static org.jvmtck.spec.clauses.AttributeClauses.ATTRIBUTE_METADATA_OPTIONAL;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.*;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofInterface;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildAcceptedCase;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildOptionallyRejectedCase;
import static org.jvmtck.tck.cases.format.Structures.addMethod;
import static org.jvmtck.tck.cases.format.Structures.encodeU2;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_ANNOTATION;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.RawAttribute;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * Attributes that change nothing at run time (4.7.8, 4.7.9, 4.7.15 to 4.7.22, 4.7.24). Well formed,
 * they must load. Malformed, they may be refused, but must not bring the JVM down.
 */
final class MetadataCases extends CaseProvider {
  private static final String VISIBLE = "RuntimeVisibleAnnotations";

  @Override
  protected void addCases() {
    for (AttributeLocation location :
        List.of(AttributeLocation.CLASS, AttributeLocation.FIELD, AttributeLocation.METHOD)) {
      add(
          buildAcceptedCase(
              SYNTHETIC_READ,
              "twice in " + location,
              location.buildClassWithAttribute(
                  52, raw -> Collections.nCopies(2, raw.attribute("Synthetic", encodeU2())))));
      add(
          buildAcceptedCase(
              DEPRECATED_NO_EFFECT,
              "twice in " + location,
              location.buildClassWithAttribute(
                  52, raw -> Collections.nCopies(2, raw.attribute("Deprecated", encodeU2())))));
      add(
          buildOptionallyRejectedCase(
              SIGNATURE_TEXT_UNCHECKED,
              "empty signature in " + location,
              buildSignatureClass(location, "")));
      add(
          buildOptionallyRejectedCase(
              SIGNATURE_TEXT_UNCHECKED,
              "unclosed signature in " + location,
              buildSignatureClass(location, "<T:La<")));
    }
    add(
        buildAcceptedCase(
            SIGNATURE_READ,
            "class signature of missing classes",
            buildSignatureClass(
                AttributeLocation.CLASS,
                "<T:LMissing;:LOther<TT;>;U::LOther<*>;>Ljava/lang/Object;")));
    add(
        buildAcceptedCase(
            SIGNATURE_READ,
            "method signature with fewer parameters",
            buildSignatureClass(AttributeLocation.METHOD, "<E:Ljava/lang/Throwable;>()V^TE;")));
    add(
        buildAcceptedCase(
            SIGNATURE_READ,
            "component signature",
            buildSignatureClass(AttributeLocation.COMPONENT, "Lp/Outer<-[TT;>.Inner<*>;")));
    addAnnotationCases();
    addParameterAnnotationCases(
        "RuntimeVisibleParameterAnnotations",
        VISIBLE_PARAMETER_ANNOTATIONS_READ,
        VISIBLE_PARAMETER_ANNOTATIONS_COUNT);
    addParameterAnnotationCases(
        "RuntimeInvisibleParameterAnnotations",
        INVISIBLE_PARAMETER_ANNOTATIONS_HIDDEN,
        INVISIBLE_PARAMETER_ANNOTATIONS_COUNT);
    addTypeAnnotationCases("RuntimeVisibleTypeAnnotations", VISIBLE_TYPE_ANNOTATIONS_READ);
    addTypeAnnotationCases("RuntimeInvisibleTypeAnnotations", INVISIBLE_TYPE_ANNOTATIONS_READ);
    addMalformedAnnotationCases();
    addMethodParameterCases();
  }

  private static ClassUnderTest buildSignatureClass(AttributeLocation location, String signature) {
    return location.buildClassWithAttribute(52, "Signature", raw -> encodeU2(raw.utf8(signature)));
  }

  private void addAnnotationCases() {
    for (AttributeLocation location : EnumSet.complementOf(EnumSet.of(AttributeLocation.CODE))) {
      Function<RawClass, Bytes> one = raw -> encodeU2(1).raw(encodeAnnotation(raw));
      add(
          buildAcceptedCase(
              VISIBLE_ANNOTATIONS_READ,
              "every kind of value in " + location,
              location.buildClassWithAttribute(49, VISIBLE, one)));
      add(
          buildAcceptedCase(
              INVISIBLE_ANNOTATIONS_HIDDEN,
              "every kind of value in " + location,
              location.buildClassWithAttribute(49, "RuntimeInvisibleAnnotations", one)));
    }
    add(
        buildAcceptedCase(
            VISIBLE_ANNOTATIONS_READ,
            "annotations nested 100 deep",
            AttributeLocation.CLASS.buildClassWithAttribute(
                52,
                VISIBLE,
                raw -> {
                  Bytes contents = encodeU2(1);
                  for (int depth = 0; depth < 100; depth++) {
                    contents.u2(raw.utf8("LMissing;"), 1, raw.utf8("value")).u1('@');
                  }
                  return contents.u2(raw.utf8("LMissing;"), 0);
                })));
    add(
        buildAcceptedCase(
            ANNOTATION_DEFAULT_READ,
            "default that is an annotation",
            buildAnnotationDefaultClass(1)));
    add(
        buildOptionallyRejectedCase(
            ANNOTATION_DEFAULT_ONCE,
            "two defaults for an element",
            buildAnnotationDefaultClass(2)));
  }

  private static ClassUnderTest buildAnnotationDefaultClass(int copies) {
    return ofInterface(
        49,
        raw -> {
          raw.accessFlags |= ACC_ANNOTATION;
          RawAttribute value =
              raw.attribute("AnnotationDefault", new Bytes().u1('@').raw(encodeAnnotation(raw)));
          addMethod(raw, ACC_PUBLIC | ACC_ABSTRACT, "value", "()LMissing;")
              .attributes
              .addAll(Collections.nCopies(copies, value));
        });
  }

  /** An annotation of a missing interface, with an element of each kind. */
  private static byte[] encodeAnnotation(RawClass raw) {
    String tags = "BCISZFJDsec@[";
    Bytes annotation = encodeU2(raw.utf8("LMissing;"), tags.length());
    for (int i = 0; i < tags.length(); i++) {
      annotation.u2(raw.utf8("e" + i)).u1(tags.charAt(i));
      switch (tags.charAt(i)) {
        case 'F' -> annotation.u2(ConstantKind.FLOAT.addSample(raw));
        case 'J' -> annotation.u2(ConstantKind.LONG.addSample(raw));
        case 'D' -> annotation.u2(ConstantKind.DOUBLE.addSample(raw));
        case 's', 'c' -> annotation.u2(raw.utf8("V"));
        case 'e' -> annotation.u2(raw.utf8("LOther;"), raw.utf8("ONE"));
        case '@' -> annotation.u2(raw.utf8("LOther;"), 0);
        case '[' -> annotation.u2(1).u1('s').u2(raw.utf8(""));
        default -> annotation.u2(raw.constant(RawClass.INTEGER, 0, 1));
      }
    }
    return annotation.toArray();
  }

  private void addParameterAnnotationCases(String name, Clause read, Clause count) {
    add(
        buildAcceptedCase(
            read,
            "annotated parameter",
            AttributeLocation.METHOD.buildClassWithAttribute(
                49, name, raw -> new Bytes().u1(1).u2(1).raw(encodeAnnotation(raw)))));
    for (int parameters : new int[] {0, 255}) {
      add(
          buildAcceptedCase(
              count,
              parameters + " parameters for one",
              AttributeLocation.METHOD.buildClassWithAttribute(
                  52, name, raw -> new Bytes().u1(parameters).u2(new int[parameters]))));
    }
  }

  private void addTypeAnnotationCases(String name, Clause clause) {
    Map<AttributeLocation, Bytes> targets = new LinkedHashMap<>();
    targets.put(AttributeLocation.CLASS, new Bytes().u1(0x10).u2(65535));
    targets.put(AttributeLocation.FIELD, new Bytes().u1(0x13));
    targets.put(AttributeLocation.METHOD, new Bytes().u1(0x16, 0));
    targets.put(AttributeLocation.CODE, new Bytes().u1(0x40).u2(1, 0, 3, 1));
    targets.put(AttributeLocation.COMPONENT, new Bytes().u1(0x13));
    targets.forEach((location, target) ->
        add(
            buildAcceptedCase(
                clause,
                "annotated type in " + location,
                location.buildClassWithAttribute(
                    52,
                    name,
                    raw -> encodeU2(1).raw(target.toArray()).u1(0).raw(encodeAnnotation(raw))))));
  }

  private void addMalformedAnnotationCases() {
    Map<String, Function<RawClass, Bytes>> defects = new LinkedHashMap<>();
    defects.put("no count", raw -> encodeU2());
    defects.put("count too high", raw -> encodeU2(65535).raw(encodeAnnotation(raw)));
    defects.put("bytes left over", raw -> encodeU2(0, 0));
    defects.put("type outside the pool", raw -> encodeU2(1, 65535, 0));
    defects.put(
        "type of the wrong kind", raw -> encodeU2(1, ConstantKind.INTEGER.addSample(raw), 0));
    defects.put("element name zero", raw -> encodeU2(1, raw.utf8("LMissing;"), 1, 0).u1('s').u2(1));
    defects.put(
        "unknown tag", raw -> encodeU2(1, raw.utf8("LMissing;"), 1, raw.utf8("e")).u1('?').u2(1));
    defects.put(
        "value outside the pool",
        raw -> encodeU2(1, raw.utf8("LMissing;"), 1, raw.utf8("e")).u1('s').u2(65535));
    defects.put(
        "array cut short",
        raw -> encodeU2(1, raw.utf8("LMissing;"), 1, raw.utf8("e")).u1('[').u2(65535));
    defects.forEach((label, contents) ->
        add(
            buildOptionallyRejectedCase(
                VISIBLE_ANNOTATIONS_READ,
                label,
                AttributeLocation.METHOD.buildClassWithAttribute(52, VISIBLE, contents))));
    for (PredefinedAttribute attribute : PredefinedAttribute.METADATA) {
      if (attribute.name().contains("Annotation")) {
        add(
            buildOptionallyRejectedCase(
                ATTRIBUTE_METADATA_OPTIONAL,
                "malformed " + attribute.name(),
                AttributeLocation.METHOD.buildClassWithAttribute(
                    52, attribute.name(), raw -> new Bytes().u1(255, 255, 255))));
      }
    }
  }

  private void addMethodParameterCases() {
    for (int count : new int[] {0, 255}) {
      add(
          buildOptionallyRejectedCase(
              METHOD_PARAMETERS_COUNT,
              count + " parameters for one",
              AttributeLocation.METHOD.buildClassWithAttribute(
                  52, "MethodParameters", raw -> new Bytes().u1(count).u2(new int[2 * count]))));
    }
    add(
        buildAcceptedCase(
            METHOD_PARAMETERS_NAME, "parameter without a name", buildParameterClass(raw -> 0, 0)));
    add(
        buildAcceptedCase(
            METHOD_PARAMETERS_NAME,
            "name that is no identifier",
            buildParameterClass(raw -> raw.utf8("<1 a>"), 0)));
    add(
        buildOptionallyRejectedCase(
            METHOD_PARAMETERS_NAME,
            "name with a period",
            buildParameterClass(raw -> raw.utf8("a.b"), 0)));
    add(
        buildOptionallyRejectedCase(
            METHOD_PARAMETERS_NAME, "name outside the pool", buildParameterClass(raw -> 65535, 0)));
    add(
        buildAcceptedCase(
            METHOD_PARAMETERS_FLAGS,
            "final synthetic mandated",
            buildParameterClass(raw -> raw.utf8("p"), 0x9010)));
    add(
        buildOptionallyRejectedCase(
            METHOD_PARAMETERS_FLAGS,
            "undefined flags",
            buildParameterClass(raw -> raw.utf8("p"), 0x6fef)));
  }

  private static ClassUnderTest buildParameterClass(ToIntFunction<RawClass> name, int flags) {
    return AttributeLocation.METHOD.buildClassWithAttribute(
        52, "MethodParameters", raw -> new Bytes().u1(1).u2(name.applyAsInt(raw), flags));
  }
}
