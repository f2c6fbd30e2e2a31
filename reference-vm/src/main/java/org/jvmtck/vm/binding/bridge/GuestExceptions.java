package org.jvmtck.vm.binding.bridge;

import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.core.GuestException;

/** The guest exceptions that several natives throw. */
public final class GuestExceptions {
  private GuestExceptions() {}

  public static GuestException newIllegalArgumentException(@Nullable String message) {
    return GuestException.of("java/lang/IllegalArgumentException", message);
  }

  public static GuestException newArgumentTypeMismatch() {
    return newIllegalArgumentException("argument type mismatch");
  }

  public static GuestException newNullPointerException() {
    return GuestException.of("java/lang/NullPointerException", null);
  }

  public static GuestException newArrayIndexOutOfBoundsException(@Nullable String message) {
    return GuestException.of("java/lang/ArrayIndexOutOfBoundsException", message);
  }

  public static GuestException newIncompatibleClassChangeError(String message) {
    return GuestException.of("java/lang/IncompatibleClassChangeError", message);
  }

  public static GuestException newIllegalAccessError(String message) {
    return GuestException.of("java/lang/IllegalAccessError", message);
  }

  public static GuestException newInternalError(@Nullable String message) {
    return GuestException.of("java/lang/InternalError", message);
  }

  public static GuestException newUnsupportedOperationException(String message) {
    return GuestException.of("java/lang/UnsupportedOperationException", message);
  }

  public static GuestException newIoException(@Nullable String message) {
    return GuestException.of("java/io/IOException", message);
  }
}
