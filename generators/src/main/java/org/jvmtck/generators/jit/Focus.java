package org.jvmtck.generators.jit;

import static org.jvmtck.generators.jit.Expression.*;
import static org.jvmtck.generators.jit.Statement.*;

import java.util.List;

/**
 * The kinds of statement and expression that one family of optimizations works on. An optimization
 * applies only if a method has little else, so each method has one focus. A kind that is listed
 * twice is twice as likely.
 *
 * @param outerStatements those of the method's own block
 * @param innerStatements those of nested blocks
 * @param maxOuterCount the most statements in the method's own block
 */
record Focus(
    int weight,
    int maxOuterCount,
    List<Statement> outerStatements,
    List<Statement> innerStatements,
    List<Expression> expressions,
    TypeMix typeMix) {

  private Focus(
      int weight,
      int maxOuterCount,
      List<Statement> outerStatements,
      List<Statement> innerStatements,
      List<Expression> expressions) {
    this(weight, maxOuterCount, outerStatements, innerStatements, expressions, TypeMix.USUAL);
  }

  /** Whether the method is just a loop over arrays. */
  boolean isVectorizable() {
    return outerStatements.size() == 1 && !hasIndependentStatements();
  }

  /** Whether the method is just a list of expressions, so that many can share one compilation. */
  boolean hasIndependentStatements() {
    return outerStatements.equals(List.of(OBSERVE));
  }

  static final List<Focus> ALL =
      List.of(
          // Algebraic identities
          new Focus(
              7,
              12,
              List.of(OBSERVE),
              List.of(ACCUMULATE),
              List.of(IDENTITY, IDENTITY, IDENTITY, IDENTITY, OPERATOR, BOUNDED, DELAYED),
              TypeMix.EXPRESSIONS),
          // Constant folding and the ranges of values
          new Focus(
              7,
              10,
              List.of(OBSERVE),
              List.of(ACCUMULATE),
              List.of(
                  OPERATOR,
                  OPERATOR,
                  BOUNDED,
                  BOUNDED,
                  INTRINSIC,
                  INTRINSIC,
                  CONDITIONAL,
                  SELECTION,
                  DELAYED,
                  ELEMENT),
              TypeMix.EXPRESSIONS),
          // The same, where one statement uses the result of another
          new Focus(
              8,
              4,
              List.of(STORE_STATIC, ACCUMULATE, ACCUMULATE, DECLARE, IF),
              List.of(ACCUMULATE, ACCUMULATE, STORE_STATIC, IF),
              List.of(
                  OPERATOR,
                  OPERATOR,
                  OPERATOR,
                  BOUNDED,
                  BOUNDED,
                  IDENTITY,
                  IDENTITY,
                  CONDITIONAL,
                  SELECTION,
                  INTRINSIC)),
          // Intrinsics
          new Focus(
              4,
              3,
              List.of(STORE_STATIC, ACCUMULATE, DECLARE, DISCARD, IF),
              List.of(ACCUMULATE, IF, DISCARD),
              List.of(INTRINSIC, INTRINSIC, INTRINSIC, BOUNDED, OPERATOR, CONDITIONAL)),
          // Vectorization of each operation
          new Focus(
              9,
              1,
              List.of(ARRAY_LOOP),
              List.of(STORE_ELEMENT),
              List.of(
                  ELEMENT, ELEMENT, ELEMENT, ELEMENT, ELEMENT, OPERATOR, OPERATOR, INTRINSIC,
                  INTRINSIC, INTRINSIC),
              TypeMix.VECTORS),
          // Vectorization of conditional moves
          new Focus(
              3,
              1,
              List.of(ARRAY_LOOP),
              List.of(STORE_ELEMENT),
              List.of(
                  ELEMENT, ELEMENT, ELEMENT, ELEMENT, ELEMENT, SELECTION, SELECTION, CONDITIONAL),
              TypeMix.FLOATING_POINT_VECTORS),
          // Vectorization of narrow elements that are combined into wide ones
          new Focus(
              3,
              1,
              List.of(ARRAY_LOOP),
              List.of(STORE_ELEMENT, STORE_ELEMENT, UPDATE_ELEMENT, ACCUMULATE),
              List.of(COMBINED_ELEMENTS, COMBINED_ELEMENTS),
              TypeMix.WIDENING_VECTORS),
          // Aliasing, and dependences between iterations
          new Focus(
              10,
              1,
              List.of(OVERLAPPING_LOOP),
              List.of(STORE_ELEMENT, STORE_ELEMENT, STORE_ELEMENT, UPDATE_ELEMENT),
              List.of(ELEMENT, ELEMENT, ELEMENT, ELEMENT, ELEMENT, ELEMENT, OPERATOR),
              TypeMix.OVERLAPPING_VECTORS),
          // Reductions
          new Focus(
              4,
              1,
              List.of(ARRAY_LOOP),
              List.of(ACCUMULATE, ACCUMULATE, ACCUMULATE, STORE_ELEMENT),
              List.of(
                  ELEMENT,
                  ELEMENT,
                  ELEMENT,
                  ELEMENT,
                  OPERATOR,
                  OPERATOR,
                  INTRINSIC,
                  SELECTION,
                  COMBINED_ELEMENTS),
              TypeMix.VECTORS),
          // Range checks, predication and unswitching
          new Focus(
              4,
              1,
              List.of(ARRAY_LOOP, OVERLAPPING_LOOP, COUNTED_LOOP, TRY),
              List.of(STORE_ELEMENT, ACCUMULATE, IF, JUMP, COUNTED_LOOP, ARRAY_LOOP, STORE_FIELD),
              List.of(ELEMENT, ELEMENT, OPERATOR, FIELD)),
          // Unrolling, peeling, empty loops and on-stack replacement
          new Focus(
              12,
              1,
              List.of(COUNTED_LOOP, COUNTED_LOOP, WRAPPING_LOOP),
              List.of(
                  ACCUMULATE,
                  ACCUMULATE,
                  ASSIGN,
                  STORE_STATIC,
                  INCREMENT_FIELD,
                  IF,
                  JUMP,
                  COUNTED_LOOP,
                  DISCARD,
                  STORE_ELEMENT),
              List.of(OPERATOR, OPERATOR, BOUNDED, STATIC_FIELD, CONDITIONAL)),
          // Loop nests, and operations that must stay below the test that makes them safe
          new Focus(
              7,
              1,
              List.of(COUNTED_LOOP, COUNTED_LOOP, ARRAY_LOOP),
              List.of(
                  COUNTED_LOOP,
                  COUNTED_LOOP,
                  COUNTED_LOOP,
                  IF,
                  IF,
                  JUMP,
                  ASSIGN,
                  ACCUMULATE,
                  STORE_STATIC,
                  STORE_ELEMENT,
                  STORE_FIELD,
                  DISCARD,
                  TRY,
                  SWITCH),
              List.of(GUARDED, GUARDED, DELAYED, OPERATOR, ELEMENT, FIELD, STATIC_FIELD)),
          // Store merging, load elimination and adjacent range checks
          new Focus(
              7,
              5,
              List.of(
                  STORE_ADJACENT,
                  STORE_ELEMENT,
                  UPDATE_ELEMENT,
                  STORE_FIELD,
                  STORE_STATIC,
                  ACCUMULATE,
                  IF),
              List.of(STORE_ADJACENT, STORE_ELEMENT, STORE_FIELD, ACCUMULATE),
              List.of(ELEMENT, ELEMENT, FIELD, STATIC_FIELD, COMBINED_ELEMENTS, OPERATOR)),
          // Escape analysis and lock elision
          new Focus(
              7,
              2,
              List.of(
                  LOCAL_OBJECT,
                  LOCAL_OBJECT,
                  LOCAL_OBJECT,
                  LOCAL_ARRAY,
                  SYNCHRONIZED,
                  COUNTED_LOOP),
              List.of(
                  STORE_FIELD,
                  STORE_FIELD,
                  STORE_REFERENCE,
                  STORE_REFERENCE,
                  ACCUMULATE,
                  IF,
                  IF,
                  SYNCHRONIZED,
                  LOCAL_OBJECT,
                  COUNTED_LOOP,
                  STORE_ELEMENT),
              List.of(FIELD, FIELD, FIELD, ELEMENT, OPERATOR, BOXED, VIRTUAL_CALL)),
          // Allocation, copying and filling of arrays
          new Focus(
              8,
              2,
              List.of(LOCAL_ARRAY, LOCAL_ARRAY, LOCAL_ARRAY, COPY_ARRAY),
              List.of(COPY_ARRAY, COPY_ARRAY, STORE_ELEMENT, STORE_ADJACENT, ACCUMULATE, IF),
              List.of(ELEMENT, ELEMENT, ARRAY_QUERY, OPERATOR)),
          // Type tests and type profiles
          new Focus(
              6,
              5,
              List.of(OBSERVE, ACCUMULATE, STORE_STATIC, IF, STORE_REFERENCE),
              List.of(ACCUMULATE, STORE_REFERENCE),
              List.of(TYPE_TEST, TYPE_TEST, TYPE_TEST, TYPE_TEST, VIRTUAL_CALL)),
          // Inlining and class initialization
          new Focus(
              6,
              3,
              List.of(ACCUMULATE, ACCUMULATE, DECLARE, IF, STORE_STATIC),
              List.of(ACCUMULATE, STORE_STATIC, INCREMENT_FIELD, IF),
              List.of(
                  HELPER_CALL,
                  VIRTUAL_CALL,
                  INITIALIZATION,
                  INITIALIZATION,
                  STATIC_FIELD,
                  STATIC_FIELD,
                  STATIC_FIELD,
                  OPERATOR)),
          // The order of exceptions and side effects
          new Focus(
              5,
              3,
              List.of(TRY, TRY, DISCARD, INCREMENT_FIELD, COUNTED_LOOP),
              List.of(
                  DISCARD,
                  INCREMENT_FIELD,
                  ACCUMULATE,
                  STORE_ELEMENT,
                  STORE_FIELD,
                  THROW,
                  TRY,
                  SYNCHRONIZED,
                  LOCAL_ARRAY),
              List.of(ELEMENT, FIELD, OPERATOR, OPERATOR, INTRINSIC, TYPE_TEST, HELPER_CALL)),
          // Branches, switches and conditional moves
          new Focus(
              5,
              3,
              List.of(IF, IF, SWITCH, DECLARE),
              List.of(IF, SWITCH, ASSIGN, ACCUMULATE, JUMP, INCREMENT_FIELD),
              List.of(CONDITIONAL, SELECTION, BOUNDED, OPERATOR)),
          // Strings and boxes
          new Focus(
              3,
              2,
              List.of(ACCUMULATE, DISCARD, IF),
              List.of(ACCUMULATE, INCREMENT_FIELD),
              List.of(STRING, STRING, STRING, BOXED, CONDITIONAL, SIDE_EFFECT)),
          // What javac never emits
          new Focus(
              7,
              2,
              List.of(
                  IRREDUCIBLE_LOOP,
                  RETRY_LOOP,
                  OPERAND_LOOP,
                  SUBROUTINE,
                  SHUFFLE_STACK,
                  COUNTED_LOOP,
                  IF),
              List.of(ACCUMULATE, INCREMENT_FIELD, STORE_ELEMENT, SHUFFLE_STACK, IF, JUMP),
              List.of(SIDE_EFFECT, SIDE_EFFECT, OPERATOR, CONDITIONAL, HELPER_CALL, STATIC_FIELD)));
}
