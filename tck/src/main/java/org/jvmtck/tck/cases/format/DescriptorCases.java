package org.jvmtck.tck.cases.format;

import static org.jvmtck.spec.clauses.ConstantPoolClauses.CLASS_INFO_ARRAY;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.CLASS_INFO_DIMENSIONS;
import static org.jvmtck.spec.clauses.NameClauses.*;
import static org.jvmtck.tck.cases.format.ClassUnderTest.ofClass;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildRejectedCase;
import static org.jvmtck.tck.cases.format.Structures.addMethod;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;
import org.jvmtck.tck.cases.format.Utf8Location.Text;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Field and method descriptors, wherever they stand (4.3, 4.4.1). */
final class DescriptorCases extends CaseProvider {
  private static final String MAX_DEPTH = "[".repeat(255);

  /** Those that are no type even in the middle of a method descriptor or an array's name. */
  private static final List<Text> INVALID_TYPES =
      List.of(
          new Text(FIELD_TYPE_LETTER, "unknown letter", "X"),
          new Text(FIELD_TYPE_LETTER, "small letter", "i"),
          new Text(FIELD_TYPE_LETTER, "type variable", "TT;"),
          new Text(FIELD_TYPE_LETTER, "q type", "QOther;"),
          new Text(FIELD_TYPE_NOT_VOID, "array of void", "[V"),
          new Text(ARRAY_TYPE_HAS_COMPONENT, "bracket alone", "["),
          new Text(CLASS_TYPE_TERMINATED, "class without semicolon", "LOther"));

  private static final List<Text> INVALID_FIELDS =
      List.of(
          new Text(FIELD_DESCRIPTOR_NOT_EMPTY, "empty", ""),
          new Text(FIELD_TYPE_NOT_VOID, "void", "V"),
          new Text(FIELD_TYPE_LETTER, "class name alone", "java/lang/Object"),
          new Text(CLASS_TYPE_TERMINATED, "letter l alone", "L"),
          new Text(FIELD_DESCRIPTOR_ONE_TYPE, "two types", "II"),
          new Text(FIELD_DESCRIPTOR_ONE_TYPE, "text after a class", "LOther;I"),
          new Text(FIELD_DESCRIPTOR_ONE_TYPE, "two semicolons", "LOther;;"),
          new Text(FIELD_DESCRIPTOR_ONE_TYPE, "type arguments", "Ljava/util/List<LOther;>;"),
          new Text(FIELD_DESCRIPTOR_ONE_TYPE, "null character after the type", "I\0"),
          new Text(ARRAY_TYPE_DIMENSIONS, "256 dimensions", MAX_DEPTH + "[I"));

  private static final List<Text> VALID_FIELDS =
      List.of(
          new Text(FIELD_DESCRIPTOR_FORMS, "array of a missing class", "[[LNo/Such$Class;"),
          new Text(ARRAY_TYPE_DIMENSIONS, "255 dimensions", MAX_DEPTH + "J"),
          new Text(ARRAY_TYPE_DIMENSIONS, "255 dimensions of a class", MAX_DEPTH + "LOther;"));

  private static final List<Text> INVALID_METHODS =
      List.of(
          new Text(METHOD_DESCRIPTOR_CLOSES, "left parenthesis alone", "("),
          new Text(METHOD_DESCRIPTOR_CLOSES, "parameters not closed", "(I"),
          new Text(METHOD_DESCRIPTOR_HAS_RETURN, "no return type", "(I)"),
          new Text(METHOD_DESCRIPTOR_ONE_RETURN, "two voids", "()VV"),
          new Text(METHOD_DESCRIPTOR_ONE_RETURN, "two return types", "()II"),
          new Text(METHOD_DESCRIPTOR_ONE_RETURN, "throws signature", "()V^LOther;"),
          new Text(FIELD_TYPE_NOT_VOID, "void parameter", "(V)V"),
          new Text(FIELD_TYPE_NOT_VOID, "void among parameters", "(IVI)V"),
          new Text(FIELD_TYPE_LETTER, "comma", "(I,I)V"),
          new Text(FIELD_TYPE_LETTER, "nested parentheses", "(()V)V"),
          new Text(FIELD_TYPE_LETTER, "two right parentheses", "())V"),
          new Text(ARRAY_TYPE_DIMENSIONS, "parameter of 256 dimensions", "(" + MAX_DEPTH + "[I)V"),
          new Text(ARRAY_TYPE_DIMENSIONS, "result of 256 dimensions", "()" + MAX_DEPTH + "[I"),
          new Text(PARAMETER_LIMIT, "256 ints", formatDescriptor("I".repeat(256))),
          new Text(PARAMETER_LIMIT, "128 longs", formatDescriptor("J".repeat(128))));

  private static final List<Text> VALID_METHODS =
      List.of(
          new Text(METHOD_DESCRIPTOR_FORMS, "every type", "(BCDFIJSZLOther;[I[[LOther;)[LOther;"),
          new Text(
              METHOD_DESCRIPTOR_FORMS,
              "dimensions counted for each type",
              "(" + MAX_DEPTH + "I" + MAX_DEPTH + "I)" + MAX_DEPTH + "I"),
          new Text(PARAMETER_LIMIT, "254 slots of doubles", formatDescriptor("D".repeat(127))),
          new Text(PARAMETER_LIMIT, "254 arrays of long", formatDescriptor("[J".repeat(254))));

  @Override
  protected void addCases() {
    for (Utf8Location site : Utf8Location.FIELD_TYPES) {
      INVALID_TYPES.forEach(text -> add(site.buildRejectedCase(text)));
      INVALID_FIELDS.forEach(text -> add(site.buildRejectedCase(text)));
      VALID_FIELDS.forEach(text -> add(site.buildAcceptedCase(text)));
    }
    for (Utf8Location site : Utf8Location.METHOD_TYPES) {
      INVALID_METHODS.forEach(text -> add(site.buildRejectedCase(text)));
      VALID_METHODS.forEach(text -> add(site.buildAcceptedCase(text)));
    }
    for (Utf8Location site :
        List.of(
            Utf8Location.METHOD_TYPE.wrapText("parameter", "(", "I", ")V"),
            Utf8Location.METHOD_TYPE.wrapText("result", "()", "I", ""),
            Utf8Location.METHODREF_TYPE.wrapText("methodref parameter", "(", "I", ")V"),
            Utf8Location.METHODREF_TYPE.wrapText("methodref result", "()", "I", ""),
            Utf8Location.CLASS.wrapText("array class constant", "[", "I", ""))) {
      INVALID_TYPES.forEach(text -> add(site.buildRejectedCase(text)));
    }
    INVALID_TYPES.forEach(text -> add(Utf8Location.FIELD_TYPE.buildRejectedCase(text, 48)));
    for (char letter : "BCDFIJSZ".toCharArray()) {
      add(
          Utf8Location.CLASS.buildAcceptedCase(
              new Text(CLASS_INFO_ARRAY, "array of " + letter, "[" + letter)));
    }
    for (char letter : "AEGHKMNOPRUWY".toCharArray()) {
      add(
          Utf8Location.FIELD_TYPE.buildRejectedCase(
              new Text(FIELD_TYPE_LETTER, "letter " + letter, "" + letter)));
    }
    addKindMismatchCases();
    addArrayClassCases();
    addParameterLimitCases();
  }

  private void addKindMismatchCases() {
    add(
        Utf8Location.FIELD_TYPE.buildRejectedCase(
            new Text(FIELD_TYPE_LETTER, "method descriptor", "()I")));
    for (Utf8Location site : List.of(Utf8Location.METHOD_TYPE, Utf8Location.METHOD_TYPES.get(3))) {
      add(site.buildRejectedCase(new Text(METHOD_DESCRIPTOR_OPENS, "empty", "")));
      add(site.buildRejectedCase(new Text(METHOD_DESCRIPTOR_OPENS, "field descriptor", "I")));
      add(
          site.buildRejectedCase(
              new Text(METHOD_DESCRIPTOR_OPENS, "parameters not opened", "I)V")));
      add(
          site.buildRejectedCase(
              new Text(METHOD_DESCRIPTOR_OPENS, "type parameters", "<T:LOther;>()V")));
    }
  }

  private void addArrayClassCases() {
    Utf8Location site = Utf8Location.CLASS;
    add(site.buildAcceptedCase(new Text(CLASS_INFO_DIMENSIONS, "255 dimensions", MAX_DEPTH + "I")));
    add(
        site.buildAcceptedCase(
            new Text(CLASS_INFO_DIMENSIONS, "255 dimensions of a class", MAX_DEPTH + "LOther;")));
    add(
        site.buildRejectedCase(
            new Text(CLASS_INFO_DIMENSIONS, "256 dimensions", MAX_DEPTH + "[I")));
    add(
        site.buildRejectedCase(
            new Text(CLASS_INFO_DIMENSIONS, "257 dimensions of a class", MAX_DEPTH + "[[LOther;")));
    add(
        site.buildRejectedCase(
            new Text(FIELD_DESCRIPTOR_ONE_TYPE, "text after the component", "[II")));
    add(
        site.buildRejectedCase(
            new Text(FIELD_DESCRIPTOR_ONE_TYPE, "semicolon after a primitive", "[I;")));
    add(
        site.buildRejectedCase(
            new Text(FIELD_TYPE_LETTER, "array of a bare class name", "[java/lang/Object")));
  }

  private void addParameterLimitCases() {
    for (String one : List.of("I", "F", "Z", "LOther;", "[D")) {
      addLimitCases("slots of " + one, one.repeat(254), one);
    }
    addLimitCases("slots of long", "J".repeat(127), "I");
    addLimitCases("slots of double", "D".repeat(127), "I");
  }

  private void addLimitCases(String name, String slots254, String one) {
    for (int flags : new int[] {0, ACC_NATIVE}) {
      String kind = flags == 0 ? name : name + " native";
      add(
          buildRejectedCase(
              PARAMETER_LIMIT_WITH_THIS,
              "this and 255 " + kind,
              buildMethodClass(flags, "m", slots254 + one),
              buildMethodClass(flags, "m", slots254)));
      add(
          buildRejectedCase(
              PARAMETER_LIMIT,
              "static 256 " + kind,
              buildMethodClass(flags | ACC_STATIC, "m", slots254 + one + one),
              buildMethodClass(flags | ACC_STATIC, "m", slots254 + one)));
    }
    add(
        buildRejectedCase(
            PARAMETER_LIMIT_WITH_THIS,
            "constructor with 255 " + name,
            buildMethodClass(0, "<init>", slots254 + one),
            buildMethodClass(0, "<init>", slots254)));
  }

  private static ClassUnderTest buildMethodClass(int flags, String name, String parameters) {
    return ofClass(raw -> addMethod(raw, flags, name, formatDescriptor(parameters)));
  }

  private static String formatDescriptor(String parameters) {
    return "(" + parameters + ")V";
  }
}
