package org.jvmtck.generators.jit;

import static org.jvmtck.spec.Opcode.*;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Type.INT_TYPE;

import org.objectweb.asm.Type;

/**
 * Identity functions that a compiler sees through only in a late phase. The code around one is then
 * rewritten after other optimizations have relied on it, and not while it is parsed.
 */
final class DelayedValues {
  private DelayedValues() {}

  static Snippet generateValue(Scope scope, Type type) {
    Snippet value =
        scope.choices.nextBoolean(50)
            ? Arithmetic.generateConstant(scope, type)
            : scope.generateExpression(type);
    MethodGenerator generator = scope.generator;
    String name = generator.createMemberName("identity");
    String descriptor = Type.getMethodDescriptor(type, type);
    Variable parameter = new Variable(type, 0, false);
    Snippet body =
        switch (scope.choices.nextInt(3)) {
          case 0 -> passThroughField(parameter);
          case 1 -> passThroughLoop(parameter, false);
          default -> passThroughLoop(parameter, true);
        };
    generator.addMethod(ACC_STATIC, name, descriptor, body.op(type.getOpcode(IRETURN)));
    return value.then(code -> code.invoke(INVOKESTATIC, generator.className, name, descriptor));
  }

  /** Escape analysis reveals the value, because the volatile store is a barrier until then. */
  private static Snippet passThroughField(Variable parameter) {
    Fixtures.Field field = Fixtures.findField(parameter.type());
    return Fixtures.construct(Fixtures.BASE_NAME, Numbers.pushInt(0))
        .op(DUP)
        .then(parameter.load())
        .then(field.access(PUTFIELD))
        .op(DUP, ICONST_0)
        .then(Fixtures.VOLATILE_VALUE.access(PUTFIELD))
        .then(field.access(GETFIELD));
  }

  /**
   * Unrolling reveals the value. If {@code hasComputedLimit}, an earlier loop computes the limit,
   * so that takes constant propagation first.
   */
  private static Snippet passThroughLoop(Variable parameter, boolean hasComputedLimit) {
    Variable result = new Variable(parameter.type(), 2, true);
    Variable limit = new Variable(INT_TYPE, 4, true);
    Snippet doubling =
        code ->
            code.label("double")
                .then(limit.load().op(ICONST_2, IMUL, DUP).then(limit.store()))
                .push(4)
                .jump(IF_ICMPLT, "double");
    return Numbers.pushInt(2)
        .then(limit.store())
        .then(hasComputedLimit ? doubling : Snippet.EMPTY)
        .then(Numbers.pushConstant(parameter.type(), 0))
        .then(result.store())
        .then(DriverData.repeat(5, limit.load(), parameter.load().then(result.store())))
        .then(result.load());
  }
}
