package org.jvmtck.vm.binding.lang;

import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.Natives;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.NativeMethod;

/**
 * Mathematical functions, delegated to the host's library. {@code StrictMath} results are fully
 * specified. {@code Math} results may differ by an ulp, so delegating makes a program's output
 * match the host's.
 */
public final class MathNatives extends Natives {
  public MathNatives(GuestRuntime guest) {
    super(guest, "java/lang/StrictMath", "java/lang/Math");
  }

  @Override
  protected @Nullable NativeMethod findImplementation(String name, GuestMethod method) {
    return findReplacement(name, method);
  }

  @Override
  protected @Nullable NativeMethod findReplacement(String name, GuestMethod method) {
    return switch (name) {
      case "StrictMath.sin" -> bindUnary(StrictMath::sin);
      case "StrictMath.cos" -> bindUnary(StrictMath::cos);
      case "StrictMath.tan" -> bindUnary(StrictMath::tan);
      case "StrictMath.asin" -> bindUnary(StrictMath::asin);
      case "StrictMath.acos" -> bindUnary(StrictMath::acos);
      case "StrictMath.atan" -> bindUnary(StrictMath::atan);
      case "StrictMath.sinh" -> bindUnary(StrictMath::sinh);
      case "StrictMath.cosh" -> bindUnary(StrictMath::cosh);
      case "StrictMath.tanh" -> bindUnary(StrictMath::tanh);
      case "StrictMath.log" -> bindUnary(StrictMath::log);
      case "StrictMath.log10" -> bindUnary(StrictMath::log10);
      case "StrictMath.log1p" -> bindUnary(StrictMath::log1p);
      case "StrictMath.expm1" -> bindUnary(StrictMath::expm1);
      case "StrictMath.sqrt", "Math.sqrt" -> bindUnary(StrictMath::sqrt);
      case "StrictMath.atan2" -> bindBinary(StrictMath::atan2);
      case "StrictMath.IEEEremainder" -> bindBinary(StrictMath::IEEEremainder);
      case "Math.sin" -> bindUnary(Math::sin);
      case "Math.cos" -> bindUnary(Math::cos);
      case "Math.tan" -> bindUnary(Math::tan);
      case "Math.log" -> bindUnary(Math::log);
      case "Math.log10" -> bindUnary(Math::log10);
      case "Math.exp" -> bindUnary(Math::exp);
      case "Math.pow" -> bindBinary(Math::pow);
      default -> null;
    };
  }

  private static NativeMethod bindUnary(DoubleUnaryOperator function) {
    return call -> function.applyAsDouble(call.getDouble(0));
  }

  private static NativeMethod bindBinary(DoubleBinaryOperator function) {
    return call -> function.applyAsDouble(call.getDouble(0), call.getDouble(1));
  }
}
