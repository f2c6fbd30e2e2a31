package org.jvmtck.generators.jit;

import static org.objectweb.asm.Type.INT_TYPE;

import java.util.function.BiFunction;
import java.util.function.Function;
import org.objectweb.asm.Type;

/** The kinds of numeric expression. Shrinking moves toward the first. */
@SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
enum Expression {
  CONSTANT(Arithmetic::generateConstant),
  VARIABLE(Arithmetic::generateVariable),
  STATIC_FIELD(Assignments::generateStaticLoad),
  ELEMENT(ArrayAccess::generateLoad),
  FIELD(References::generateFieldLoad),
  // Those from here on contain expressions.
  OPERATOR(Arithmetic::generateOperation),
  BOUNDED(Arithmetic::generateBoundedValue),
  IDENTITY(Identities::generateIdentity),
  CONDITIONAL(Branches::generateConditional),
  SELECTION(Branches::generateSelection),
  INTRINSIC(Intrinsics::generateCall),
  GUARDED(Guards::generateOperation),
  DELAYED(DelayedValues::generateValue),
  COMBINED_ELEMENTS(ArrayAccess::generateCombinedLoad),
  ARRAY_QUERY(ofInt(ArrayCopies::generateQuery)),
  HELPER_CALL(Calls::generateHelperCall),
  VIRTUAL_CALL(ofInt(Calls::generateVirtualCall)),
  INITIALIZATION(ofInt(Calls::generateInitialization)),
  TYPE_TEST(ofInt(TypeTests::generateTest)),
  BOXED(Intrinsics::generateBoxing),
  STRING(ofInt(Strings::generateQuery)),
  SIDE_EFFECT(BytecodeShapes::generateSideEffect);

  private final BiFunction<Scope, Type, Snippet> production;

  Expression(BiFunction<Scope, Type, Snippet> production) {
    this.production = production;
  }

  private static BiFunction<Scope, Type, Snippet> ofInt(Function<Scope, Snippet> production) {
    return (scope, type) -> production.apply(scope).then(Numbers.convert(INT_TYPE, type));
  }

  boolean isLeaf() {
    return compareTo(OPERATOR) < 0;
  }

  Snippet generate(Scope scope, Type type) {
    // The first few are in nearly every method, and operators are read from the code.
    if (compareTo(IDENTITY) > 0) {
      scope.generator.recordConstruct(this);
    }
    return production.apply(scope, type);
  }
}
