package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;
import static org.jvmtck.spec.Edition.SE_11;
import static org.jvmtck.spec.clauses.UntestableFormat.LIBRARY_READS;

import org.jvmtck.spec.Clause;

/** The annotation attributes (4.7.16 to 4.7.22), whose contents format checking leaves alone. */
public final class AnnotationClauses {
  public static final Clause VISIBLE_ANNOTATIONS_READ =
      clause(
              "4.7.16#read",
              "RuntimeVisibleAnnotations holds a declaration's annotations for reflection,"
                  + " whether or not their interfaces exist.")
          .fromVersion(49);
  public static final Clause VISIBLE_ANNOTATIONS_ONCE =
      clause(
              "4.7.16#at-most-one",
              "A declaration has at most one RuntimeVisibleAnnotations attribute.")
          .fromVersion(49);
  public static final Clause ANNOTATION_TYPE =
      clause(
              "4.7.16#type",
              "An annotation's type_index is that of a Utf8 constant with a field descriptor.")
          .fromVersion(49)
          .untestable(LIBRARY_READS);
  public static final Clause ANNOTATION_ELEMENT_NAME =
      clause("4.7.16#element-name", "An element_name_index is that of a Utf8 constant.")
          .fromVersion(49)
          .untestable(LIBRARY_READS);
  public static final Clause ELEMENT_VALUE_TAG =
      clause(
              "4.7.16.1#tag",
              "An element_value starts with one of thirteen tags, which determines the format of the value.")
          .fromVersion(49)
          .untestable(LIBRARY_READS);
  public static final Clause ELEMENT_VALUE_CONSTANT =
      clause(
              "4.7.16.1#constant",
              "A primitive or String value is the index of a constant of the kind that its tag requires.")
          .fromVersion(49)
          .untestable(LIBRARY_READS);
  public static final Clause ELEMENT_VALUE_ENUM =
      clause("4.7.16.1#enum", "An enum value is a field descriptor and the constant's simple name.")
          .fromVersion(49)
          .untestable(LIBRARY_READS);
  public static final Clause ELEMENT_VALUE_CLASS =
      clause("4.7.16.1#class", "A class value is a return descriptor.")
          .fromVersion(49)
          .untestable(LIBRARY_READS);
  public static final Clause ELEMENT_VALUE_NESTED =
      clause("4.7.16.1#nested", "A value may be an annotation, or an array of values.")
          .fromVersion(49)
          .untestable(LIBRARY_READS);
  public static final Clause INVISIBLE_ANNOTATIONS_HIDDEN =
      clause(
              "4.7.17#hidden",
              "Reflection does not expose the annotations in RuntimeInvisibleAnnotations, unless the JVM is configured to retain them.")
          .fromVersion(49);
  public static final Clause INVISIBLE_ANNOTATIONS_ONCE =
      clause(
              "4.7.17#at-most-one",
              "A declaration has at most one RuntimeInvisibleAnnotations attribute.")
          .fromVersion(49);
  public static final Clause VISIBLE_PARAMETER_ANNOTATIONS_READ =
      clause(
              "4.7.18#read",
              "RuntimeVisibleParameterAnnotations holds the annotations of a method's"
                  + " parameters for reflection.")
          .fromVersion(49);
  public static final Clause VISIBLE_PARAMETER_ANNOTATIONS_ONCE =
      clause(
              "4.7.18#at-most-one",
              "A method has at most one RuntimeVisibleParameterAnnotations attribute.")
          .fromVersion(49);
  public static final Clause VISIBLE_PARAMETER_ANNOTATIONS_COUNT =
      clause("4.7.18#count", "Its num_parameters need not match the descriptor.")
          .fromVersion(49)
          .since(SE_11);
  public static final Clause INVISIBLE_PARAMETER_ANNOTATIONS_HIDDEN =
      clause(
              "4.7.19#hidden",
              "Reflection does not expose the annotations in RuntimeInvisibleParameterAnnotations, unless the JVM is configured to retain them.")
          .fromVersion(49);
  public static final Clause INVISIBLE_PARAMETER_ANNOTATIONS_ONCE =
      clause(
              "4.7.19#at-most-one",
              "A method has at most one RuntimeInvisibleParameterAnnotations attribute.")
          .fromVersion(49);
  public static final Clause INVISIBLE_PARAMETER_ANNOTATIONS_COUNT =
      clause("4.7.19#count", "Its num_parameters need not match the descriptor.")
          .fromVersion(49)
          .since(SE_11);
  public static final Clause VISIBLE_TYPE_ANNOTATIONS_READ =
      clause(
              "4.7.20#read",
              "RuntimeVisibleTypeAnnotations holds the annotations on the types in a"
                  + " declaration or in code.")
          .fromVersion(52);
  public static final Clause VISIBLE_TYPE_ANNOTATIONS_ONCE =
      clause(
              "4.7.20#at-most-one",
              "A declaration or a Code attribute has at most one"
                  + " RuntimeVisibleTypeAnnotations attribute.")
          .fromVersion(52);
  public static final Clause TYPE_ANNOTATION_TARGET_TYPE =
      clause(
              "4.7.20#target-type",
              "A target_type is one of the defined values, and is valid for the table that contains the attribute.")
          .fromVersion(52)
          .untestable(LIBRARY_READS);
  public static final Clause TYPE_ANNOTATION_TARGET_INFO =
      clause(
              "4.7.20.1#target-info",
              "target_info identifies a type parameter, supertype, bound, parameter, exception, variable or instruction.")
          .fromVersion(52)
          .untestable(LIBRARY_READS);
  public static final Clause TYPE_ANNOTATION_PATH =
      clause(
              "4.7.20.2#type-path",
              "A type_path is a sequence of steps through array, nested, wildcard and parameterized types.")
          .fromVersion(52)
          .untestable(LIBRARY_READS);
  public static final Clause INVISIBLE_TYPE_ANNOTATIONS_READ =
      clause(
              "4.7.21#read",
              "RuntimeInvisibleTypeAnnotations holds type annotations that have no effect"
                  + " at run time.")
          .fromVersion(52);
  public static final Clause INVISIBLE_TYPE_ANNOTATIONS_ONCE =
      clause(
              "4.7.21#at-most-one",
              "A declaration or a Code attribute has at most one"
                  + " RuntimeInvisibleTypeAnnotations attribute.")
          .fromVersion(52);
  public static final Clause ANNOTATION_DEFAULT_READ =
      clause(
              "4.7.22#read",
              "AnnotationDefault holds the default value of an annotation's element for"
                  + " reflection.")
          .fromVersion(49);
  public static final Clause ANNOTATION_DEFAULT_ONCE =
      clause(
              "4.7.22#at-most-one",
              "An element of an annotation interface has at most one AnnotationDefault attribute.")
          .fromVersion(49);

  private AnnotationClauses() {}
}
