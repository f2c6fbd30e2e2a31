package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;
import static org.jvmtck.spec.Edition.SE_11;
import static org.jvmtck.spec.Edition.SE_17;

import org.jvmtck.spec.Clause;

/** Fields (4.5) and methods (4.6). */
public final class MemberClauses {
  public static final Clause FIELD_UNIQUE =
      clause(
          "4.5#unique",
          "No two fields of a class have both the same name and the same descriptor.");
  public static final Clause FIELD_SAME_NAME =
      clause("4.5#same-name", "Fields that share a name but differ in descriptor are distinct.");
  public static final Clause FIELD_FLAGS_ALLOWED =
      clause(
          "4.5#flags",
          "A field of a class may have any combination of the field flags that no other"
              + " rule forbids.");
  public static final Clause FIELD_ONE_ACCESS =
      clause("4.5#one-access", "A field is at most one of public, private and protected.");
  public static final Clause FIELD_NOT_FINAL_AND_VOLATILE =
      clause("4.5#final-and-volatile", "A field is not both final and volatile.");
  public static final Clause INTERFACE_FIELD_PUBLIC =
      clause("4.5#interface-public", "A field of an interface is public.");
  public static final Clause INTERFACE_FIELD_STATIC =
      clause("4.5#interface-static", "A field of an interface is static.");
  public static final Clause INTERFACE_FIELD_FINAL =
      clause("4.5#interface-final", "A field of an interface is final.");
  public static final Clause INTERFACE_FIELD_NO_OTHER_FLAG =
      clause(
          "4.5#interface-no-other-flag",
          "Apart from public, static and final, a field of an interface can only be synthetic.");
  public static final Clause FIELD_FLAGS_UNASSIGNED =
      clause("4.5#unassigned-flags", "Bits of a field's flags that have no meaning are ignored.");
  public static final Clause FIELD_NAME =
      clause(
          "4.5#name", "A field's name_index refers to a Utf8 constant with an unqualified name.");
  public static final Clause FIELD_DESCRIPTOR =
      clause(
          "4.5#descriptor",
          "A field's descriptor_index refers to a Utf8 constant with a field descriptor.");

  public static final Clause METHOD_UNIQUE =
      clause(
          "4.6#unique",
          "No two methods of a class have both the same name and the same descriptor.");
  public static final Clause METHOD_SAME_NAME =
      clause(
          "4.6#same-name",
          "Methods that share a name but differ in descriptor, even if only in the return"
              + " type, are distinct.");
  public static final Clause METHOD_FLAGS_ALLOWED =
      clause(
          "4.6#flags",
          "A method may have any combination of the method flags that no other rule forbids.");
  public static final Clause METHOD_ONE_ACCESS =
      clause("4.6#one-access", "A method is at most one of public, private and protected.");
  public static final Clause INTERFACE_METHOD_NOT_PROTECTED =
      clause("4.6#interface-not-protected", "A method of an interface is not protected.");
  public static final Clause INTERFACE_METHOD_NOT_FINAL =
      clause("4.6#interface-not-final", "A method of an interface is not final.");
  public static final Clause INTERFACE_METHOD_NOT_SYNCHRONIZED =
      clause("4.6#interface-not-synchronized", "A method of an interface is not synchronized.");
  public static final Clause INTERFACE_METHOD_NOT_NATIVE =
      clause("4.6#interface-not-native", "A method of an interface is not native.");
  public static final Clause OLD_INTERFACE_METHOD_PUBLIC =
      clause("4.6#old-interface-public", "Before version 52, a method of an interface is public.")
          .versions(45, 51);
  public static final Clause OLD_INTERFACE_METHOD_ABSTRACT =
      clause(
              "4.6#old-interface-abstract",
              "Before version 52, a method of an interface is abstract.")
          .versions(45, 51);
  public static final Clause INTERFACE_METHOD_PUBLIC_OR_PRIVATE =
      clause(
              "4.6#interface-public-or-private",
              "From version 52, a method of an interface is either public or private.")
          .fromVersion(52);
  public static final Clause ABSTRACT_NOT_PRIVATE =
      clause("4.6#abstract-not-private", "An abstract method is not private.");
  public static final Clause ABSTRACT_NOT_STATIC =
      clause("4.6#abstract-not-static", "An abstract method is not static.");
  public static final Clause ABSTRACT_NOT_FINAL =
      clause("4.6#abstract-not-final", "An abstract method is not final.");
  public static final Clause ABSTRACT_NOT_SYNCHRONIZED =
      clause("4.6#abstract-not-synchronized", "An abstract method is not synchronized.");
  public static final Clause ABSTRACT_NOT_NATIVE =
      clause("4.6#abstract-not-native", "An abstract method is not native.");
  public static final Clause ABSTRACT_NOT_STRICT =
      clause(
              "4.6#abstract-not-strict",
              "An abstract method does not have ACC_STRICT, in the versions that have that flag.")
          .versions(45, 60);
  public static final Clause STRICT_UNASSIGNED =
      clause(
              "4.6#strict-unassigned",
              "The bit of ACC_STRICT has no meaning in version 45, or from version 61.")
          .since(SE_17);
  public static final Clause INIT_NOT_STATIC =
      clause("4.6#init-not-static", "<init> is not static.");
  public static final Clause INIT_NOT_FINAL = clause("4.6#init-not-final", "<init> is not final.");
  public static final Clause INIT_NOT_SYNCHRONIZED =
      clause("4.6#init-not-synchronized", "<init> is not synchronized.");
  public static final Clause INIT_NOT_BRIDGE =
      clause("4.6#init-not-bridge", "<init> is not a bridge method.");
  public static final Clause INIT_NOT_NATIVE =
      clause("4.6#init-not-native", "<init> is not native.");
  public static final Clause INIT_NOT_ABSTRACT =
      clause("4.6#init-not-abstract", "<init> is not abstract.");
  public static final Clause INIT_FLAGS_ALLOWED =
      clause(
          "4.6#init-flags",
          "<init> may have any one access flag, and be varargs, strict and synthetic.");
  public static final Clause INIT_NOT_IN_INTERFACE =
      clause("4.6#init-not-in-interface", "An interface has no method named <init>.").since(SE_11);
  public static final Clause INIT_IS_VOID =
      clause("4.6#init-void", "A method named <init> returns void.").since(SE_11);
  public static final Clause CLINIT_IS_STATIC =
      clause("4.6#clinit-static", "From version 51, a method named <clinit> is static.")
          .fromVersion(51)
          .since(SE_11);
  public static final Clause CLINIT_FLAGS_IGNORED =
      clause(
          "4.6#clinit-flags-ignored",
          "The rules on method flags do not apply to a class initializer, and its other"
              + " flags have no effect.");
  public static final Clause CLINIT_IS_VOID =
      clause("4.6#clinit-void", "A method named <clinit> returns void.").since(SE_11);
  public static final Clause CLINIT_TAKES_NOTHING =
      clause(
              "4.6#clinit-no-parameters",
              "From version 51, a method named <clinit> has no parameters.")
          .fromVersion(51)
          .since(SE_11);
  public static final Clause VARARGS_ANY_DESCRIPTOR =
      clause(
          "4.6#varargs-any-descriptor",
          "ACC_VARARGS does not require the last parameter to be an array.");
  public static final Clause METHOD_FLAGS_UNASSIGNED =
      clause("4.6#unassigned-flags", "Bits of a method's flags that have no meaning are ignored.");
  public static final Clause METHOD_NAME =
      clause("4.6#name", "A method's name_index refers to a Utf8 constant with a method name.");
  public static final Clause METHOD_DESCRIPTOR =
      clause(
          "4.6#descriptor",
          "A method's descriptor_index refers to a Utf8 constant with a method descriptor.");

  private MemberClauses() {}
}
