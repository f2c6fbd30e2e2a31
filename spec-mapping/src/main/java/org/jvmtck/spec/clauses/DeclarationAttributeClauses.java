package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;
import static org.jvmtck.spec.Edition.SE_11;
import static org.jvmtck.spec.clauses.UntestableFormat.COMPILERS_DUTY;
import static org.jvmtck.spec.clauses.UntestableFormat.LIBRARY_READS;

import org.jvmtck.spec.Clause;

/**
 * The attributes that say more about a declaration (4.7.5 to 4.7.9, 4.7.15, 4.7.24, 4.7.28 to
 * 4.7.31).
 */
public final class DeclarationAttributeClauses {
  public static final Clause EXCEPTIONS_READ =
      clause(
          "4.7.5#read",
          "The Exceptions attribute gives the classes that a method declares it throws.");
  public static final Clause EXCEPTIONS_ONCE =
      clause("4.7.5#at-most-one", "A method has at most one Exceptions attribute.");
  public static final Clause EXCEPTIONS_LENGTH =
      clause("4.7.5#length", "The declared entries fill an Exceptions attribute exactly.");
  public static final Clause EXCEPTIONS_CLASS =
      clause(
          "4.7.5#class", "Each entry of an Exceptions attribute is the index of a Class constant.");
  public static final Clause EXCEPTIONS_NOT_ENFORCED =
      clause(
          "4.7.5#not-enforced",
          "A method may throw exceptions that its Exceptions attribute does not list.");

  public static final Clause INNER_CLASSES_READ =
      clause(
          "4.7.6#read",
          "The InnerClasses attribute gives a nested class's outer class, simple name"
              + " and source flags.");
  public static final Clause INNER_CLASSES_ONCE =
      clause("4.7.6#at-most-one", "A class has at most one InnerClasses attribute.");
  public static final Clause INNER_CLASSES_LENGTH =
      clause("4.7.6#length", "The declared entries fill an InnerClasses attribute exactly.");
  public static final Clause INNER_CLASSES_COMPLETE =
      clause("4.7.6#complete", "Every nested class in the constant pool has an entry.")
          .untestable(COMPILERS_DUTY);
  public static final Clause INNER_CLASS_ONE_ENTRY =
      clause("4.7.6#one-entry", "A Class constant has no more than one entry.");
  public static final Clause INNER_CLASS_INDEX =
      clause("4.7.6#inner-class", "inner_class_info_index is that of a Class constant.");
  public static final Clause INNER_CLASS_OUTER =
      clause(
          "4.7.6#outer-class",
          "outer_class_info_index is 0, or that of a Class constant for a class or interface.");
  public static final Clause INNER_CLASS_NOT_ITS_OWN_OUTER =
      clause(
              "4.7.6#not-its-own-outer",
              "outer_class_info_index differs from inner_class_info_index.")
          .since(SE_11);
  public static final Clause INNER_CLASS_NAME =
      clause("4.7.6#inner-name", "inner_name_index is 0, or that of a Utf8 constant.");
  public static final Clause INNER_CLASS_ANONYMOUS_NO_OUTER =
      clause(
              "4.7.6#anonymous-no-outer",
              "From version 51, an entry without a name has no outer class.")
          .fromVersion(51)
          .practice(
              "javac 7 and some current bytecode tools write one, so verify and exec accept that, and up to version 52 cases permit both outcomes.");
  public static final Clause INNER_CLASS_FLAGS =
      clause(
          "4.7.6#flags",
          "An entry's flags record the declaration in the source code, and have no effect on access control.");
  public static final Clause INNER_CLASS_FLAGS_UNASSIGNED =
      clause("4.7.6#unassigned-flags", "Unassigned bits of an entry's flags are ignored.");

  public static final Clause ENCLOSING_METHOD_READ =
      clause(
              "4.7.7#read",
              "The EnclosingMethod attribute gives the enclosing class of a local class, and its enclosing method if any.")
          .fromVersion(49);
  public static final Clause ENCLOSING_METHOD_IF_LOCAL =
      clause(
              "4.7.7#if-local",
              "Every local or anonymous class has an EnclosingMethod attribute, and no other class does.")
          .fromVersion(49)
          .untestable(COMPILERS_DUTY);
  public static final Clause ENCLOSING_METHOD_ONCE =
      clause("4.7.7#at-most-one", "A class has at most one EnclosingMethod attribute.")
          .fromVersion(49);
  public static final Clause ENCLOSING_METHOD_LENGTH =
      clause("4.7.7#length", "An EnclosingMethod attribute has length 4.").fromVersion(49);
  public static final Clause ENCLOSING_METHOD_CLASS =
      clause("4.7.7#class", "Its class_index is that of a Class constant.").fromVersion(49);
  public static final Clause ENCLOSING_METHOD_METHOD =
      clause(
              "4.7.7#method",
              "Its method_index is 0, or that of the NameAndType constant of a method.")
          .fromVersion(49);

  public static final Clause SYNTHETIC_READ =
      clause(
          "4.7.8#read",
          "A Synthetic attribute marks a class, field or method as ACC_SYNTHETIC does,"
              + " and may repeat.");
  public static final Clause SYNTHETIC_IF_GENERATED =
      clause(
              "4.7.8#if-generated",
              "A member that is not declared in the source code is marked as synthetic.")
          .untestable(COMPILERS_DUTY);
  public static final Clause SYNTHETIC_LENGTH =
      clause("4.7.8#length", "A Synthetic attribute has length 0.");

  public static final Clause SIGNATURE_READ =
      clause(
              "4.7.9#read",
              "A Signature attribute gives the generic type of a declaration, and has no"
                  + " effect on linking.")
          .fromVersion(49);
  public static final Clause SIGNATURE_ONCE =
      clause("4.7.9#at-most-one", "A declaration has at most one Signature attribute.")
          .fromVersion(49)
          .since(SE_11);
  public static final Clause SIGNATURE_LENGTH =
      clause("4.7.9#length", "A Signature attribute has length 2.").fromVersion(49);
  public static final Clause SIGNATURE_INDEX =
      clause("4.7.9#index", "signature_index is that of a Utf8 constant.").fromVersion(49);
  public static final Clause SIGNATURE_TEXT_UNCHECKED =
      clause(
              "4.7.9#text-unchecked",
              "A JVM may delegate the validation of a signature string to the class library.")
          .fromVersion(49);
  public static final Clause SIGNATURE_IF_GENERIC =
      clause(
              "4.7.9.1#if-generic",
              "A declaration that uses type variables or parameterized types has a signature.")
          .fromVersion(49)
          .untestable(COMPILERS_DUTY);
  public static final Clause SIGNATURE_GRAMMAR =
      clause("4.7.9.1#grammar", "Class, method and field signatures each follow a grammar.")
          .fromVersion(49)
          .untestable(LIBRARY_READS);

  public static final Clause DEPRECATED_NO_EFFECT =
      clause("4.7.15#no-effect", "A Deprecated attribute has no effect, and may repeat.");
  public static final Clause DEPRECATED_LENGTH =
      clause("4.7.15#length", "A Deprecated attribute has length 0.");

  public static final Clause METHOD_PARAMETERS_ONCE =
      clause("4.7.24#at-most-one", "A method has at most one MethodParameters attribute.")
          .fromVersion(52);
  public static final Clause METHOD_PARAMETERS_LENGTH =
      clause(
              "4.7.24#length",
              "A one-byte count and that many entries fill a MethodParameters attribute exactly.")
          .fromVersion(52);
  public static final Clause METHOD_PARAMETERS_COUNT =
      clause(
              "4.7.24#count",
              "parameters_count should match the descriptor, but format checking need not"
                  + " compare them.")
          .fromVersion(52);
  public static final Clause METHOD_PARAMETERS_NAME =
      clause(
              "4.7.24#name",
              "A parameter's name_index is 0, or that of a Utf8 constant with an unqualified name.")
          .fromVersion(52);
  public static final Clause METHOD_PARAMETERS_FLAGS =
      clause("4.7.24#flags", "A parameter may be final, synthetic and mandated.").fromVersion(52);

  public static final Clause NEST_HOST_READ =
      clause(
              "4.7.28#read",
              "A NestHost attribute only names a nest host, which need not exist until access is checked.")
          .fromVersion(55);
  public static final Clause NEST_HOST_ONCE =
      clause("4.7.28#at-most-one", "A class has at most one NestHost attribute.").fromVersion(55);
  public static final Clause NEST_HOST_LENGTH =
      clause("4.7.28#length", "A NestHost attribute has length 2.").fromVersion(55);
  public static final Clause NEST_HOST_CLASS =
      clause("4.7.28#class", "host_class_index is that of a Class constant.").fromVersion(55);
  public static final Clause NEST_MEMBERS_READ =
      clause(
              "4.7.29#read",
              "A NestMembers attribute may be empty, or list classes that are duplicated, are missing or belong to another nest.")
          .fromVersion(55);
  public static final Clause NEST_MEMBERS_ONCE =
      clause("4.7.29#at-most-one", "A class has at most one NestMembers attribute.")
          .fromVersion(55);
  public static final Clause NEST_MEMBERS_LENGTH =
      clause("4.7.29#length", "The declared entries fill a NestMembers attribute exactly.")
          .fromVersion(55);
  public static final Clause NEST_MEMBERS_CLASS =
      clause(
              "4.7.29#class",
              "Each entry of a NestMembers attribute is the index of a Class constant.")
          .fromVersion(55);
  public static final Clause NEST_MEMBERS_NOT_WITH_HOST =
      clause(
              "4.7.29#not-with-host",
              "A class does not have both a NestMembers and a NestHost attribute.")
          .fromVersion(55);

  public static final Clause RECORD_READ =
      clause(
              "4.7.30#read",
              "The Record attribute gives a record's components in order, each with its own"
                  + " attributes.")
          .fromVersion(60);
  public static final Clause RECORD_ONCE =
      clause("4.7.30#at-most-one", "A class has at most one Record attribute.").fromVersion(60);
  public static final Clause RECORD_LENGTH =
      clause("4.7.30#length", "The declared components fill a Record attribute exactly.")
          .fromVersion(60);
  public static final Clause RECORD_COMPONENT_NAME =
      clause(
              "4.7.30#component-name",
              "A component's name_index is that of a Utf8 constant with an unqualified name.")
          .fromVersion(60);
  public static final Clause RECORD_COMPONENT_DESCRIPTOR =
      clause(
              "4.7.30#component-descriptor",
              "A component's descriptor_index is that of a Utf8 constant with a field descriptor.")
          .fromVersion(60);

  public static final Clause PERMITTED_SUBCLASSES_READ =
      clause(
              "4.7.31#read",
              "A PermittedSubclasses attribute may be empty, or list classes that are duplicated, are missing or are not subclasses.")
          .fromVersion(61);
  public static final Clause PERMITTED_SUBCLASSES_ONCE =
      clause("4.7.31#at-most-one", "A class has at most one PermittedSubclasses attribute.")
          .fromVersion(61);
  public static final Clause PERMITTED_SUBCLASSES_LENGTH =
      clause("4.7.31#length", "The declared entries fill a PermittedSubclasses attribute exactly.")
          .fromVersion(61);
  public static final Clause PERMITTED_SUBCLASSES_CLASS =
      clause(
              "4.7.31#class",
              "Each entry of a PermittedSubclasses attribute is the index of a Class constant.")
          .fromVersion(61);
  public static final Clause PERMITTED_SUBCLASSES_NOT_FINAL =
      clause("4.7.31#not-final", "A final class has no PermittedSubclasses attribute.")
          .fromVersion(61);

  private DeclarationAttributeClauses() {}
}
