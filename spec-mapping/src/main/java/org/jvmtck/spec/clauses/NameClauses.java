package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;

import org.jvmtck.spec.Clause;

/** Names (4.2) and descriptors (4.3). */
public final class NameClauses {
  public static final Clause NAMES =
      clause(
              "4.2#names",
              "Classes, members, modules and packages each have their own form of name.")
          .untestable("It only introduces its subsections.");
  public static final Clause CLASS_NAME_CHARACTERS =
      clause(
          "4.2.1#any-character",
          "The parts of a class name may contain any character that an unqualified name may.");
  public static final Clause CLASS_NAME_NOT_EMPTY =
      clause("4.2.1#not-empty", "A class name is not empty.");
  public static final Clause CLASS_NAME_PARTS_NOT_EMPTY =
      clause("4.2.1#parts-not-empty", "A slash in a class name separates two non-empty parts.");
  public static final Clause CLASS_NAME_NO_PERIOD =
      clause("4.2.1#no-period", "A class name has slashes, never periods, between its parts.");
  public static final Clause CLASS_NAME_NO_SEMICOLON =
      clause(
          "4.2.1#no-semicolon",
          "A class name contains no semicolon, so a descriptor is not a class name.");
  public static final Clause CLASS_NAME_NO_BRACKET =
      clause("4.2.1#no-bracket", "A class name contains no left square bracket.");
  public static final Clause NAME_CHARACTERS =
      clause(
          "4.2.2#any-character",
          "An unqualified name may contain any character that is not forbidden, and need"
              + " not be a Java identifier.");
  public static final Clause NAME_NOT_EMPTY =
      clause("4.2.2#not-empty", "An unqualified name is not empty.");
  public static final Clause NAME_NO_PERIOD =
      clause("4.2.2#no-period", "An unqualified name contains no period.");
  public static final Clause NAME_NO_SEMICOLON =
      clause("4.2.2#no-semicolon", "An unqualified name contains no semicolon.");
  public static final Clause NAME_NO_BRACKET =
      clause("4.2.2#no-bracket", "An unqualified name contains no left square bracket.");
  public static final Clause NAME_NO_SLASH =
      clause("4.2.2#no-slash", "An unqualified name contains no slash.");
  public static final Clause METHOD_NAME_NO_ANGLE_BRACKET =
      clause(
          "4.2.2#no-angle-bracket",
          "No method name other than <init> and <clinit> contains < or >.");
  public static final Clause FIELD_NAME_ANGLE_BRACKETS =
      clause(
          "4.2.2#field-angle-brackets",
          "The name of a field or a local variable may contain < and >, and may be <init>.");
  public static final Clause MODULE_NAME_NO_CONTROL =
      clause("4.2.3#no-control", "A module name contains no character below U+0020.")
          .fromVersion(53);
  public static final Clause MODULE_NAME_BACKSLASH =
      clause(
              "4.2.3#backslash",
              "A backslash in a module name escapes a backslash, a colon or an at-sign.")
          .fromVersion(53);
  public static final Clause MODULE_NAME_RESERVED =
      clause("4.2.3#reserved", "A colon or an at-sign in a module name is escaped.")
          .fromVersion(53);

  public static final Clause DESCRIPTOR_CHARACTERS =
      clause(
          "4.3#any-character",
          "A descriptor is modified UTF-8, and the class names in it are not limited to ASCII.");
  public static final Clause GRAMMAR_NOTATION =
      clause("4.3.1#notation", "Descriptors are defined by a grammar.")
          .untestable("It only explains a notation.");
  public static final Clause FIELD_DESCRIPTOR_FORMS =
      clause(
          "4.3.2#forms",
          "A field descriptor is one of eight letters, a class name between L and a"
              + " semicolon, or [ followed by a field descriptor.");
  public static final Clause FIELD_DESCRIPTOR_NOT_EMPTY =
      clause("4.3.2#not-empty", "A field descriptor is not empty.");
  public static final Clause FIELD_TYPE_LETTER =
      clause(
          "4.3.2#type-letter", "A field type starts with one of B, C, D, F, I, J, S, Z, L and [.");
  public static final Clause FIELD_TYPE_NOT_VOID =
      clause("4.3.2#not-void", "V is not a valid type for a field, parameter or array component.");
  public static final Clause CLASS_TYPE_TERMINATED =
      clause("4.3.2#class-terminated", "The class name after an L ends at a semicolon.");
  public static final Clause ARRAY_TYPE_HAS_COMPONENT =
      clause("4.3.2#array-component", "Each [ is followed by a component type.");
  public static final Clause FIELD_DESCRIPTOR_ONE_TYPE =
      clause("4.3.2#one-type", "Nothing follows the type in a field descriptor.");
  public static final Clause ARRAY_TYPE_DIMENSIONS =
      clause("4.3.2#dimensions", "An array type in a descriptor has at most 255 dimensions.");
  public static final Clause METHOD_DESCRIPTOR_FORMS =
      clause(
          "4.3.3#forms",
          "A method descriptor is zero or more field types in parentheses, followed by a"
              + " field type or V.");
  public static final Clause METHOD_DESCRIPTOR_OPENS =
      clause("4.3.3#opens", "A method descriptor starts with a left parenthesis.");
  public static final Clause METHOD_DESCRIPTOR_CLOSES =
      clause("4.3.3#closes", "A right parenthesis ends the parameters.");
  public static final Clause METHOD_DESCRIPTOR_HAS_RETURN =
      clause("4.3.3#has-return", "A return descriptor follows the parameters.");
  public static final Clause METHOD_DESCRIPTOR_ONE_RETURN =
      clause("4.3.3#one-return", "Nothing follows the return descriptor.");
  public static final Clause PARAMETER_LIMIT =
      clause(
          "4.3.3#parameter-limit",
          "The parameters take at most 255 slots, two for a long or double and one for"
              + " any other.");
  public static final Clause PARAMETER_LIMIT_WITH_THIS =
      clause(
          "4.3.3#parameter-limit-with-this",
          "For an instance method, this takes one of the 255 slots.");

  private NameClauses() {}
}
