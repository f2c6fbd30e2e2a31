package org.jvmtck.verifier.classfile;

import static org.jvmtck.verifier.classfile.AttributeLocation.CLASS;
import static org.jvmtck.verifier.classfile.AttributeLocation.FIELD;
import static org.jvmtck.verifier.classfile.AttributeLocation.METHOD;
import static org.jvmtck.verifier.classfile.AttributeLocation.RECORD_COMPONENT;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The predefined attributes, with the versions and locations that define them (JVMS 4.7). */
public enum AttributeKind {
  CONSTANT_VALUE("ConstantValue", "4.7.2", 45, FIELD),
  CODE("Code", "4.7.3", 45, METHOD),
  STACK_MAP_TABLE("StackMapTable", "4.7.4", 50, AttributeLocation.CODE),
  EXCEPTIONS("Exceptions", "4.7.5", 45, METHOD),
  INNER_CLASSES("InnerClasses", "4.7.6", 45, CLASS),
  ENCLOSING_METHOD("EnclosingMethod", "4.7.7", 49, CLASS),
  SYNTHETIC("Synthetic", "4.7.8", 45, CLASS, FIELD, METHOD),
  SIGNATURE("Signature", "4.7.9", 49, CLASS, FIELD, METHOD, RECORD_COMPONENT),
  SOURCE_FILE("SourceFile", "4.7.10", 45, CLASS),
  SOURCE_DEBUG_EXTENSION("SourceDebugExtension", "4.7.11", 49, CLASS),
  LINE_NUMBER_TABLE("LineNumberTable", "4.7.12", 45, AttributeLocation.CODE),
  LOCAL_VARIABLE_TABLE("LocalVariableTable", "4.7.13", 45, AttributeLocation.CODE),
  LOCAL_VARIABLE_TYPE_TABLE("LocalVariableTypeTable", "4.7.14", 49, AttributeLocation.CODE),
  DEPRECATED("Deprecated", "4.7.15", 45, CLASS, FIELD, METHOD),
  RUNTIME_VISIBLE_ANNOTATIONS(
      "RuntimeVisibleAnnotations", "4.7.16", 49, CLASS, FIELD, METHOD, RECORD_COMPONENT),
  RUNTIME_INVISIBLE_ANNOTATIONS(
      "RuntimeInvisibleAnnotations", "4.7.17", 49, CLASS, FIELD, METHOD, RECORD_COMPONENT),
  RUNTIME_VISIBLE_PARAMETER_ANNOTATIONS("RuntimeVisibleParameterAnnotations", "4.7.18", 49, METHOD),
  RUNTIME_INVISIBLE_PARAMETER_ANNOTATIONS(
      "RuntimeInvisibleParameterAnnotations", "4.7.19", 49, METHOD),
  RUNTIME_VISIBLE_TYPE_ANNOTATIONS(
      "RuntimeVisibleTypeAnnotations",
      "4.7.20",
      52,
      CLASS,
      FIELD,
      METHOD,
      AttributeLocation.CODE,
      RECORD_COMPONENT),
  RUNTIME_INVISIBLE_TYPE_ANNOTATIONS(
      "RuntimeInvisibleTypeAnnotations",
      "4.7.21",
      52,
      CLASS,
      FIELD,
      METHOD,
      AttributeLocation.CODE,
      RECORD_COMPONENT),
  ANNOTATION_DEFAULT("AnnotationDefault", "4.7.22", 49, METHOD),
  BOOTSTRAP_METHODS("BootstrapMethods", "4.7.23", 51, CLASS),
  METHOD_PARAMETERS("MethodParameters", "4.7.24", 52, METHOD),
  MODULE("Module", "4.7.25", 53, CLASS),
  MODULE_PACKAGES("ModulePackages", "4.7.26", 53, CLASS),
  MODULE_MAIN_CLASS("ModuleMainClass", "4.7.27", 53, CLASS),
  NEST_HOST("NestHost", "4.7.28", 55, CLASS),
  NEST_MEMBERS("NestMembers", "4.7.29", 55, CLASS),
  RECORD("Record", "4.7.30", 60, CLASS),
  PERMITTED_SUBCLASSES("PermittedSubclasses", "4.7.31", 61, CLASS),
  /** An attribute that the specification does not define. */
  OTHER("", "4.7.1", 0);

  private static final int MAX_NAME_LENGTH =
      RUNTIME_INVISIBLE_PARAMETER_ANNOTATIONS.attributeName.length();

  private static final AttributeKind[][] BY_NAME_LENGTH =
      IntStream.rangeClosed(0, MAX_NAME_LENGTH)
          .mapToObj(length ->
              Arrays.stream(values())
                  .filter(kind -> kind.attributeName.length() == length)
                  .toArray(AttributeKind[]::new))
          .toArray(AttributeKind[][]::new);

  private final String attributeName;
  private final String section;
  private final int firstVersion;
  private final int locations;

  AttributeKind(
      String attributeName, String section, int firstVersion, AttributeLocation... locations) {
    this.attributeName = attributeName;
    this.section = section;
    this.firstVersion = firstVersion;
    this.locations = Arrays.stream(locations).mapToInt(AttributeKind::getLocationBit).sum();
  }

  /** The kind that has the name at this index; {@link #OTHER} if the index holds no Utf8. */
  static AttributeKind findByName(ConstantPool pool, int nameIndex) {
    if (pool.getTag(nameIndex) == ConstantTag.CONSTANT_UTF8
        && pool.getUtf8Length(nameIndex) <= MAX_NAME_LENGTH) {
      for (AttributeKind kind : BY_NAME_LENGTH[pool.getUtf8Length(nameIndex)]) {
        if (pool.utf8Equals(nameIndex, kind.attributeName)) {
          return kind;
        }
      }
    }
    return OTHER;
  }

  public String getSection() {
    return section;
  }

  /** Whether the name has its predefined meaning at this location, at this major version. */
  public boolean isDefined(AttributeLocation location, int majorVersion) {
    return majorVersion >= firstVersion && (locations & getLocationBit(location)) != 0;
  }

  /** A bit of this kind's own, for sets of kinds that fit in an int. */
  @SuppressWarnings("EnumOrdinal")
  public int getMask() {
    return 1 << ordinal();
  }

  @SuppressWarnings("EnumOrdinal") // A bit set, as in EnumSet, that an enum may hold immutably.
  private static int getLocationBit(AttributeLocation location) {
    return 1 << location.ordinal();
  }
}
