package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;

import org.jvmtck.spec.Clause;

/** The attributes for debuggers (4.7.10 to 4.7.14). A JVM of SE 8 may ignore them all. */
public final class DebugAttributeClauses {
  public static final Clause SOURCE_FILE_READ =
      clause(
          "4.7.10#read",
          "A SourceFile attribute gives the name of the source file, which may be any string.");
  public static final Clause SOURCE_FILE_ONCE =
      clause("4.7.10#at-most-one", "A class has at most one SourceFile attribute.");
  public static final Clause SOURCE_FILE_LENGTH =
      clause("4.7.10#length", "A SourceFile attribute has length 2.");
  public static final Clause SOURCE_FILE_INDEX =
      clause("4.7.10#index", "sourcefile_index is that of a Utf8 constant.");

  public static final Clause SOURCE_DEBUG_EXTENSION_NO_EFFECT =
      clause(
              "4.7.11#no-effect",
              "A SourceDebugExtension attribute contains text of any length, even above 65535 bytes, and has no effect.")
          .fromVersion(49);
  public static final Clause SOURCE_DEBUG_EXTENSION_ONCE =
      clause("4.7.11#at-most-one", "A class has at most one SourceDebugExtension attribute.")
          .fromVersion(49);

  public static final Clause LINE_NUMBERS_READ =
      clause(
          "4.7.12#read",
          "An entry of a LineNumberTable gives the source line that starts at an offset.");
  public static final Clause LINE_NUMBERS_ANY_ARRANGEMENT =
      clause(
          "4.7.12#any-arrangement",
          "Line numbers may be split across any number of tables, in any order.");
  public static final Clause LINE_NUMBERS_LENGTH =
      clause("4.7.12#length", "The declared entries fill a LineNumberTable exactly.");
  public static final Clause LINE_NUMBER_START =
      clause(
          "4.7.12#start-in-code",
          "An entry's start_pc is less than code_length, and need not be that of an"
              + " instruction.");

  public static final Clause LOCAL_VARIABLES_ANY_ARRANGEMENT =
      clause(
          "4.7.13#any-arrangement",
          "Local variables may be split across any number of LocalVariableTables, in any order.");
  public static final Clause LOCAL_VARIABLE_ONCE =
      clause("4.7.13#one-table-each", "No local variable is in two LocalVariableTables.");
  public static final Clause LOCAL_VARIABLES_LENGTH =
      clause("4.7.13#length", "The declared entries fill a LocalVariableTable exactly.");
  public static final Clause LOCAL_VARIABLE_START =
      clause("4.7.13#start-in-code", "A LocalVariableTable range starts inside the code.");
  public static final Clause LOCAL_VARIABLE_END =
      clause(
          "4.7.13#end-in-code",
          "A LocalVariableTable range does not extend past the end of the code.");
  public static final Clause LOCAL_VARIABLE_NAME =
      clause(
          "4.7.13#name",
          "A local variable's name_index is that of a Utf8 constant with an unqualified name.");
  public static final Clause LOCAL_VARIABLE_DESCRIPTOR =
      clause(
          "4.7.13#descriptor",
          "A local variable's descriptor_index is that of a Utf8 constant with a field"
              + " descriptor.");
  public static final Clause LOCAL_VARIABLE_INDEX =
      clause("4.7.13#index", "A local variable's index is less than max_locals.");
  public static final Clause LOCAL_VARIABLE_SECOND_SLOT =
      clause("4.7.13#second-slot", "Both slots of a long or double variable are below max_locals.");

  public static final Clause LOCAL_VARIABLE_TYPES_ANY_ARRANGEMENT =
      clause(
              "4.7.14#any-arrangement",
              "Local variables may be split across any number of LocalVariableTypeTables, in any order.")
          .fromVersion(49);
  public static final Clause LOCAL_VARIABLE_TYPE_ONCE =
      clause("4.7.14#one-table-each", "No local variable is in two LocalVariableTypeTables.")
          .fromVersion(49);
  public static final Clause LOCAL_VARIABLE_TYPE_IN_BOTH_TABLES =
      clause(
              "4.7.14#in-both-tables",
              "A variable of generic type is expected in the LocalVariableTable too, though"
                  + " no rule requires it.")
          .fromVersion(49);
  public static final Clause LOCAL_VARIABLE_TYPES_LENGTH =
      clause("4.7.14#length", "The declared entries fill a LocalVariableTypeTable exactly.")
          .fromVersion(49);
  public static final Clause LOCAL_VARIABLE_TYPE_START =
      clause("4.7.14#start-in-code", "A LocalVariableTypeTable range starts inside the code.")
          .fromVersion(49);
  public static final Clause LOCAL_VARIABLE_TYPE_END =
      clause(
              "4.7.14#end-in-code",
              "A LocalVariableTypeTable range does not extend past the end of the code.")
          .fromVersion(49);
  public static final Clause LOCAL_VARIABLE_TYPE_NAME =
      clause(
              "4.7.14#name",
              "A generic variable's name_index is that of a Utf8 constant with an"
                  + " unqualified name.")
          .fromVersion(49);
  public static final Clause LOCAL_VARIABLE_TYPE_SIGNATURE =
      clause("4.7.14#signature", "A generic variable's signature_index is that of a Utf8 constant.")
          .fromVersion(49);
  public static final Clause LOCAL_VARIABLE_TYPE_INDEX =
      clause("4.7.14#index", "A generic variable's index is less than max_locals.").fromVersion(49);

  private DebugAttributeClauses() {}
}
