package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;
import static org.jvmtck.spec.Edition.SE_11;
import static org.jvmtck.spec.Edition.SE_25;

import org.jvmtck.spec.Clause;

/** Instructions that get and put fields (JVMS 6.5). */
public final class FieldAccessClauses {
  public static final Clause GETFIELD_VALUE =
      clause("6.5.getfield#value", "The value of the resolved field in the object is pushed.");
  public static final Clause GETFIELD_RESOLVED_FIELD =
      clause(
          "6.5.getfield#resolved-field",
          "The symbolic reference determines which field is read, even if the object's class hides that field.");
  public static final Clause GETFIELD_STATIC =
      clause("6.5.getfield#static-field", "A static field throws IncompatibleClassChangeError.");
  public static final Clause GETFIELD_NULL =
      clause(
          "6.5.getfield#null",
          "Once the field is linked, a null object throws NullPointerException.");

  public static final Clause PUTFIELD_VALUE =
      clause(
          "6.5.putfield#value",
          "The value is stored in the resolved field of that object, and no other location changes.");
  public static final Clause PUTFIELD_BOOLEAN =
      clause("6.5.putfield#boolean", "A boolean field stores only the lowest bit of the int.")
          .since(SE_11);
  public static final Clause PUTFIELD_TRUNCATES =
      clause(
              "6.5.putfield#truncates",
              "A byte, char or short field stores only the low bits of the int.")
          .since(SE_25);
  public static final Clause PUTFIELD_STATIC =
      clause("6.5.putfield#static-field", "A static field throws IncompatibleClassChangeError.");
  public static final Clause PUTFIELD_FINAL_OTHER_CLASS =
      clause(
          "6.5.putfield#final-other-class",
          "A final field of another class throws IllegalAccessError.");
  public static final Clause PUTFIELD_FINAL_OUTSIDE_INIT =
      clause(
              "6.5.putfield#final-outside-constructor",
              "The class's own final field throws IllegalAccessError outside a constructor.")
          .practice(
              "Compilers such as Clojure's emit these stores, which JVMs allow up to version 52.");
  public static final Clause PUTFIELD_FINAL_IN_INIT =
      clause(
          "6.5.putfield#final-in-constructor",
          "A constructor may store to its class's final fields, any number of times and"
              + " in any instance.");
  public static final Clause PUTFIELD_NULL =
      clause(
          "6.5.putfield#null",
          "Once the field is linked, a null object throws NullPointerException.");

  public static final Clause GETSTATIC_VALUE =
      clause("6.5.getstatic#value", "The value of the resolved static field is pushed.");
  public static final Clause GETSTATIC_INITIALIZES =
      clause(
          "6.5.getstatic#initializes",
          "The field's declaring class or interface is initialized before the field is read.");
  public static final Clause GETSTATIC_INSTANCE =
      clause(
          "6.5.getstatic#instance-field", "An instance field throws IncompatibleClassChangeError.");

  public static final Clause PUTSTATIC_VALUE =
      clause(
          "6.5.putstatic#value",
          "The value is stored in the resolved static field, and no other location changes.");
  public static final Clause PUTSTATIC_INITIALIZES =
      clause(
          "6.5.putstatic#initializes",
          "The field's declaring class or interface is initialized before the field is written.");
  public static final Clause PUTSTATIC_BOOLEAN =
      clause("6.5.putstatic#boolean", "A boolean field stores only the lowest bit of the int.")
          .since(SE_11);
  public static final Clause PUTSTATIC_TRUNCATES =
      clause(
              "6.5.putstatic#truncates",
              "A byte, char or short field stores only the low bits of the int.")
          .since(SE_25);
  public static final Clause PUTSTATIC_INSTANCE =
      clause(
          "6.5.putstatic#instance-field", "An instance field throws IncompatibleClassChangeError.");
  public static final Clause PUTSTATIC_FINAL_OTHER_CLASS =
      clause(
          "6.5.putstatic#final-other-class",
          "A final field of another class or interface throws IllegalAccessError.");
  public static final Clause PUTSTATIC_FINAL_OUTSIDE_CLINIT =
      clause(
              "6.5.putstatic#final-outside-initializer",
              "The class's own final field throws IllegalAccessError outside its initializer.")
          .practice(
              "Compilers such as Clojure's emit these stores, which JVMs allow up to version 52.");
  public static final Clause PUTSTATIC_FINAL_IN_CLINIT =
      clause(
          "6.5.putstatic#final-in-initializer",
          "An initializer may store to its class's final fields, any number of times.");

  private FieldAccessClauses() {}
}
