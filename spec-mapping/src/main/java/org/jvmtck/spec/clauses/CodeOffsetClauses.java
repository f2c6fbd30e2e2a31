package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;

import org.jvmtck.spec.Clause;

/** The rules of 4.7 that can be checked only beside the instructions, and so at verification. */
public final class CodeOffsetClauses {
  public static final Clause HANDLER_START_AT_INSTRUCTION =
      clause("4.7.3#start-at-instruction", "A handler's range starts at an instruction.");
  public static final Clause HANDLER_END_AT_INSTRUCTION =
      clause(
          "4.7.3#end-at-instruction",
          "A handler's range ends at an instruction or at the end of the code.");
  public static final Clause HANDLER_PC_AT_INSTRUCTION =
      clause("4.7.3#handler-at-instruction", "A handler's code starts at an instruction.");

  public static final Clause STACK_MAP_LENGTH =
      clause(
              "4.7.4#length",
              "A StackMapTable contains its count and that many complete frames; a JVM need not detect trailing bytes.")
          .fromVersion(50);
  public static final Clause STACK_MAP_RESERVED_FRAME_TYPE =
      clause("4.7.4#reserved-frame-type", "No frame has a type from 128 to 246.").fromVersion(50);
  public static final Clause STACK_MAP_TYPE_TAG =
      clause("4.7.4#type-tag", "A verification type has a tag from 0 to 8.").fromVersion(50);
  public static final Clause STACK_MAP_OBJECT_CLASS =
      clause("4.7.4#object-class", "An Object item in a frame names a Class constant.")
          .fromVersion(50);
  public static final Clause STACK_MAP_UNINITIALIZED_AT_NEW =
      clause(
              "4.7.4#uninitialized-at-new",
              "An Uninitialized item in a frame gives the offset of a new instruction.")
          .fromVersion(50);
  public static final Clause STACK_MAP_CHOP =
      clause("4.7.4#chop", "A chop frame removes no more locals than the previous frame has.")
          .fromVersion(50);

  public static final Clause LOCAL_VARIABLE_AT_INSTRUCTIONS =
      clause(
          "4.7.13#range-at-instructions", "A LocalVariableTable range covers whole instructions.");
  public static final Clause LOCAL_VARIABLE_TYPE_AT_INSTRUCTIONS =
      clause(
              "4.7.14#range-at-instructions",
              "A LocalVariableTypeTable range covers whole instructions.")
          .fromVersion(49);

  private CodeOffsetClauses() {}
}
