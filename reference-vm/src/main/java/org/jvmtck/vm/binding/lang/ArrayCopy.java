package org.jvmtck.vm.binding.lang;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.GuestExceptions;
import org.jvmtck.vm.core.Arguments;
import org.jvmtck.vm.core.GuestClass;
import org.jvmtck.vm.core.GuestException;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.NativeMethod;

/** {@code System.arraycopy}, with HotSpot's messages. */
final class ArrayCopy implements NativeMethod {
  @Override
  public @Nullable Object call(Arguments call) {
    GuestObject source = call.getNonNull(0);
    int from = call.getInt(1);
    GuestObject destination = call.getNonNull(2);
    int to = call.getInt(3);
    int length = call.getInt(4);
    GuestClass sourceType = getComponentType(source, "source");
    GuestClass destinationType = getComponentType(destination, "destination");
    boolean isSameType = sourceType.equals(destinationType);
    if (!isSameType && (sourceType.isPrimitive() || destinationType.isPrimitive())) {
      throw newTypeMismatch(
          describeComponentType(sourceType), describeComponentType(destinationType));
    }
    if ((from | to | length) < 0
        || length > source.getLength() - from
        || length > destination.getLength() - to) {
      throw GuestExceptions.newArrayIndexOutOfBoundsException(
          "arraycopy: " + describeBoundsViolation(source, from, destination, to, length));
    }
    if (isSameType || sourceType.isAssignableTo(destinationType)) {
      System.arraycopy(source.getElements(), from, destination.getElements(), to, length);
      return null;
    }
    for (int i = 0; i < length; i++) {
      GuestObject element = source.getReferences()[from + i];
      if (element != null && !element.getType().isAssignableTo(destinationType)) {
        throw newElementMismatch(sourceType, destinationType);
      }
      destination.getReferences()[to + i] = element;
    }
    return null;
  }

  private static GuestClass getComponentType(GuestObject array, String role) {
    GuestClass component = array.getType().getComponentType();
    if (component == null) {
      throw newArrayStoreException(
          role + " type " + array.getType().getBinaryName() + " is not an array");
    }
    return component;
  }

  private static String describeBoundsViolation(
      GuestObject source, int from, GuestObject destination, int to, int length) {
    if (from < 0) {
      return describeIndex("source index ", from, source);
    } else if (to < 0) {
      return describeIndex("destination index ", to, destination);
    } else if (length < 0) {
      return "length " + length + " is negative";
    }
    return length > source.getLength() - from
        ? describeIndex("last source index ", (long) from + length, source)
        : describeIndex("last destination index ", (long) to + length, destination);
  }

  private static String describeIndex(String description, long index, GuestObject array) {
    String kind = describeComponentType(requireNonNull(array.getType().getComponentType()));
    return description + index + " out of bounds for " + kind + "[" + array.getLength() + "]";
  }

  private static String describeComponentType(GuestClass component) {
    return component.isPrimitive() ? component.getName() : "object array";
  }

  private static GuestException newElementMismatch(GuestClass source, GuestClass destination) {
    if (!destination.isAssignableTo(source)) {
      return newTypeMismatch(source.getBinaryName(), destination.getBinaryName());
    }
    return newArrayStoreException(
        "element type mismatch: can not cast one of the elements of "
            + source.getBinaryName()
            + "[] to the type of the destination array, "
            + destination.getBinaryName());
  }

  private static GuestException newTypeMismatch(String source, String destination) {
    return newArrayStoreException(
        "type mismatch: can not copy " + source + "[] into " + destination + "[]");
  }

  private static GuestException newArrayStoreException(String message) {
    return GuestException.of("java/lang/ArrayStoreException", "arraycopy: " + message);
  }
}
