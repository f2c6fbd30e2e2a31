package org.jvmtck.generators.jit;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.repertoire.Feature;

/** The kinds of statement. Shrinking moves toward the first. */
@SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
enum Statement {
  STORE_STATIC(Assignments::generateStaticStore),
  ASSIGN(Assignments::generateAssignment),
  OBSERVE(Assignments::generateObservation),
  ACCUMULATE(Assignments::generateAccumulation),
  STORE_ELEMENT(ArrayAccess::generateStore),
  STORE_FIELD(References::generateFieldStore),
  UPDATE_ELEMENT(ArrayAccess::generateUpdate),
  INCREMENT_FIELD(Assignments::generateFieldIncrement),
  DISCARD(Assignments::generateUnusedResult),
  STORE_ADJACENT(ArrayAccess::generateAdjacentStores),
  STORE_REFERENCE(References::generateReferenceStore),
  COPY_ARRAY(ArrayCopies::generateCopy),
  SHUFFLE_STACK(BytecodeShapes::generateStackShuffle),
  // Those from here on may not run while operands are on the stack.
  JUMP(Branches::generateJump),
  THROW(Handlers::generateThrow),
  // Those from here on contain statements.
  IF(Branches::generateIf),
  DECLARE(Assignments::generateDeclaration),
  ARRAY_LOOP(scope -> ArrayLoops.generateLoop(scope, false)),
  OVERLAPPING_LOOP(scope -> ArrayLoops.generateLoop(scope, true)),
  COUNTED_LOOP(Loops::generateCountedLoop),
  WRAPPING_LOOP(Loops::generateWrappingLoop),
  SWITCH(Branches::generateSwitch, Feature.SWITCHES),
  TRY(Handlers::generateTry),
  SYNCHRONIZED(Handlers::generateSynchronized, Feature.MONITORS),
  LOCAL_OBJECT(References::generateLocalObject),
  LOCAL_ARRAY(ArrayCopies::generateLocalArray),
  IRREDUCIBLE_LOOP(BytecodeShapes::generateIrreducibleLoop, Feature.IRREDUCIBLE_LOOPS),
  RETRY_LOOP(BytecodeShapes::generateRetryLoop),
  OPERAND_LOOP(BytecodeShapes::generateLoopWithOperand),
  SUBROUTINE(BytecodeShapes::generateSubroutine, Feature.SUBROUTINES);

  private final Function<Scope, Snippet> production;
  private final @Nullable Feature feature;

  Statement(Function<Scope, Snippet> production) {
    this(production, null);
  }

  Statement(Function<Scope, Snippet> production, @Nullable Feature feature) {
    this.production = production;
    this.feature = feature;
  }

  boolean isSimple() {
    return compareTo(JUMP) < 0;
  }

  Snippet generate(Scope scope) {
    if ((scope.isInExpression && !isSimple())
        || (feature != null && !scope.generator.repertoire.has(feature))) {
      return Snippet.EMPTY;
    }
    // Which variable or field receives a value says little about a bug.
    if (compareTo(ACCUMULATE) > 0) {
      scope.generator.recordConstruct(
          switch (this) {
            case UPDATE_ELEMENT -> STORE_ELEMENT;
            case OVERLAPPING_LOOP -> ARRAY_LOOP;
            default -> this;
          });
    }
    return production.apply(scope);
  }
}
