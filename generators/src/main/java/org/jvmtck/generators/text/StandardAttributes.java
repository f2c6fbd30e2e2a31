package org.jvmtck.generators.text;

import static org.jvmtck.generators.dsl.RawClass.CLASS;
import static org.jvmtck.generators.dsl.RawClass.DOUBLE;
import static org.jvmtck.generators.dsl.RawClass.FLOAT;
import static org.jvmtck.generators.dsl.RawClass.INTEGER;
import static org.jvmtck.generators.dsl.RawClass.LONG;
import static org.jvmtck.generators.dsl.RawClass.MODULE;
import static org.jvmtck.generators.dsl.RawClass.NAME_AND_TYPE;
import static org.jvmtck.generators.dsl.RawClass.PACKAGE;
import static org.jvmtck.generators.dsl.RawClass.UTF8;
import static org.jvmtck.generators.text.AccessFlags.*;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jvmtck.generators.text.Layout.ComponentAttributes;
import org.jvmtck.generators.text.Layout.ElementValue;
import org.jvmtck.generators.text.Layout.Elements;
import org.jvmtck.generators.text.Layout.Flags;
import org.jvmtck.generators.text.Layout.Offset;
import org.jvmtck.generators.text.Layout.Range;
import org.jvmtck.generators.text.Layout.Reference;
import org.jvmtck.generators.text.Layout.Rows;
import org.jvmtck.generators.text.Layout.Sequence;
import org.jvmtck.generators.text.Layout.Text;
import org.jvmtck.generators.text.Layout.Union;
import org.jvmtck.generators.text.Layout.Unsigned;
import org.jvmtck.generators.text.Layout.Variant;

/**
 * The layout of each attribute of 4.7, and of those that the JDK adds to a module. Code and
 * StackMapTable are not here: they are written as instructions and {@code .stack} directives.
 */
final class StandardAttributes {
  private static final Layout EMPTY = sequenceOf();
  private static final Layout U1 = new Unsigned(1);
  private static final Layout U2 = new Unsigned(2);
  private static final Layout NAME = new Reference(UTF8);
  private static final Layout CLASS_NAME = new Reference(CLASS);
  private static final Layout MODULE_NAME = new Reference(MODULE);
  private static final Layout ANY_CONSTANT = new Reference(Constant.INDEX);
  private static final Layout OFFSET = new Offset();
  private static final Layout CLASS_NAMES = listOf(CLASS_NAME);
  private static final Layout ANNOTATION =
      sequenceOf(NAME, new Elements(2, true, sequenceOf(NAME, new ElementValue())));

  static final Layout ELEMENT_VALUE =
      new Union(
          List.of(
              new Variant('B', "byte", new Reference(INTEGER)),
              new Variant('C', "char", new Reference(INTEGER)),
              new Variant('D', "double", new Reference(DOUBLE)),
              new Variant('F', "float", new Reference(FLOAT)),
              new Variant('I', "int", new Reference(INTEGER)),
              new Variant('J', "long", new Reference(LONG)),
              new Variant('S', "short", new Reference(INTEGER)),
              new Variant('Z', "boolean", new Reference(INTEGER)),
              new Variant('s', "string", NAME),
              new Variant('e', "enum", sequenceOf(NAME, NAME)),
              new Variant('c', "class", NAME),
              new Variant('@', "annotation", ANNOTATION),
              new Variant('[', "array", new Elements(2, true, new ElementValue()))));

  /** The Exceptions attribute as Jasmin writes it. */
  static final Layout THROWS = new Rows(2, ".throws", CLASS_NAME);

  static final Map<String, Layout> LAYOUTS = buildLayouts();

  /** The name of each attribute, by its directive. */
  static final Map<String, String> NAMES = buildNames();

  private StandardAttributes() {}

  static String toDirective(String attributeName) {
    return "." + attributeName.toLowerCase(Locale.ROOT);
  }

  private static Map<String, String> buildNames() {
    Map<String, String> names = new HashMap<>(Map.of(".source", "SourceFile"));
    LAYOUTS.keySet().forEach(name -> names.put(toDirective(name), name));
    return names;
  }

  private static Map<String, Layout> buildLayouts() {
    Map<String, Layout> layouts = new HashMap<>();
    layouts.put("ConstantValue", ANY_CONSTANT);
    layouts.put("Exceptions", CLASS_NAMES);
    layouts.put(
        "InnerClasses", rowsOf("class", CLASS_NAME, CLASS_NAME, NAME, new Flags(OF_INNER_CLASS)));
    layouts.put("EnclosingMethod", sequenceOf(CLASS_NAME, new Reference(NAME_AND_TYPE)));
    layouts.put("Synthetic", EMPTY);
    layouts.put("Signature", NAME);
    layouts.put("SourceFile", NAME);
    layouts.put("SourceDebugExtension", new Text());
    layouts.put("LineNumberTable", rowsOf("line", OFFSET, U2));
    layouts.put("LocalVariableTable", rowsOf("var", new Range(), NAME, NAME, U2));
    layouts.put("LocalVariableTypeTable", rowsOf("var", new Range(), NAME, NAME, U2));
    layouts.put("Deprecated", EMPTY);
    Layout typePath = new Elements(1, true, sequenceOf(U1, U1));
    for (String prefix : List.of("RuntimeVisible", "RuntimeInvisible")) {
      layouts.put(prefix + "Annotations", rowsOf("annotation", ANNOTATION));
      layouts.put(
          prefix + "ParameterAnnotations",
          new Rows(1, "parameter", rowsOf("annotation", ANNOTATION)));
      layouts.put(
          prefix + "TypeAnnotations", rowsOf("annotation", buildTarget(), typePath, ANNOTATION));
    }
    layouts.put("AnnotationDefault", ELEMENT_VALUE);
    layouts.put("BootstrapMethods", rowsOf("bootstrap", ANY_CONSTANT, listOf(ANY_CONSTANT)));
    layouts.put(
        "MethodParameters", new Rows(1, "parameter", sequenceOf(NAME, new Flags(OF_PARAMETER))));
    Layout export = sequenceOf(new Reference(PACKAGE), new Flags(OF_EXPORTS), listOf(MODULE_NAME));
    layouts.put(
        "Module",
        sequenceOf(
            MODULE_NAME,
            new Flags(OF_MODULE),
            NAME,
            rowsOf("requires", MODULE_NAME, new Flags(OF_REQUIRES), NAME),
            rowsOf("exports", export),
            rowsOf("opens", export),
            rowsOf("uses", CLASS_NAME),
            rowsOf("provides", CLASS_NAME, CLASS_NAMES)));
    layouts.put("ModulePackages", listOf(new Reference(PACKAGE)));
    layouts.put("ModuleMainClass", CLASS_NAME);
    layouts.put("ModuleTarget", NAME);
    layouts.put("ModuleResolution", U2);
    layouts.put("ModuleHashes", sequenceOf(NAME, rowsOf("hash", MODULE_NAME, listOf(U1))));
    layouts.put("NestHost", CLASS_NAME);
    layouts.put("NestMembers", CLASS_NAMES);
    layouts.put("Record", rowsOf("component", NAME, NAME, new ComponentAttributes()));
    layouts.put("PermittedSubclasses", CLASS_NAMES);
    return layouts;
  }

  /** {@code target_type} and {@code target_info} (4.7.20). */
  private static Layout buildTarget() {
    Layout variableRanges = new Elements(2, true, sequenceOf(new Range(), U2));
    Layout typeArgument = sequenceOf(OFFSET, U1);
    return new Union(
        List.of(
            new Variant(0x00, "class_type_parameter", U1),
            new Variant(0x01, "method_type_parameter", U1),
            new Variant(0x10, "supertype", U2),
            new Variant(0x11, "class_type_parameter_bound", sequenceOf(U1, U1)),
            new Variant(0x12, "method_type_parameter_bound", sequenceOf(U1, U1)),
            new Variant(0x13, "field", EMPTY),
            new Variant(0x14, "return", EMPTY),
            new Variant(0x15, "receiver", EMPTY),
            new Variant(0x16, "parameter", U1),
            new Variant(0x17, "throws", U2),
            new Variant(0x40, "local", variableRanges),
            new Variant(0x41, "resource", variableRanges),
            new Variant(0x42, "catch", U2),
            new Variant(0x43, "instanceof", OFFSET),
            new Variant(0x44, "new", OFFSET),
            new Variant(0x45, "constructor_reference", OFFSET),
            new Variant(0x46, "method_reference", OFFSET),
            new Variant(0x47, "cast", typeArgument),
            new Variant(0x48, "constructor_argument", typeArgument),
            new Variant(0x49, "method_argument", typeArgument),
            new Variant(0x4a, "constructor_reference_argument", typeArgument),
            new Variant(0x4b, "method_reference_argument", typeArgument)));
  }

  private static Layout sequenceOf(Layout... items) {
    return new Sequence(List.of(items));
  }

  private static Layout rowsOf(String keyword, Layout... items) {
    return new Rows(2, keyword, sequenceOf(items));
  }

  private static Layout listOf(Layout element) {
    return new Elements(2, false, element);
  }
}
