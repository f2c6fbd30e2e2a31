package org.jvmtck.vm.binding.reflect;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.ClassNames;
import org.jvmtck.vm.binding.bridge.GuestExceptions;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.Mirrors;
import org.jvmtck.vm.binding.bridge.Natives;
import org.jvmtck.vm.binding.bridge.Primitive;
import org.jvmtck.vm.core.Arguments;
import org.jvmtck.vm.core.GuestClass;
import org.jvmtck.vm.core.GuestException;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.NativeMethod;

/** {@code java.lang.reflect.Array}. */
public final class ArrayNatives extends Natives {

  public ArrayNatives(GuestRuntime guest) {
    super(guest, "java/lang/reflect/Array");
  }

  @Override
  protected @Nullable NativeMethod findImplementation(String name, GuestMethod method) {
    return switch (name) {
      case "Array.getLength" -> call -> getArray(call).getLength();
      case "Array.get" -> this::getElement;
      case "Array.set" -> bindVoid(this::setElement);
      case "Array.newArray" -> call -> newArray(Mirrors.toClass(call, 0), call.getInt(1));
      case "Array.multiNewArray" ->
          call -> newArray(Mirrors.toClass(call, 0), (int[]) call.getNonNull(1).getElements());
      default ->
          name.startsWith("Array.get")
              ? createGetter(requireNonNull(Primitive.of(method.getReturnDescriptor())))
              : createSetter(requireNonNull(Primitive.of(method.getParameterDescriptors().get(2))));
    };
  }

  private @Nullable GuestObject getElement(Arguments call) {
    GuestObject array = getArray(call);
    Primitive type = Primitive.ofElements(array.getType());
    return type == null
        ? array.getReferences()[getIndex(call)]
        : guest.boxValue(type, type.getElement(array, getIndex(call)));
  }

  private void setElement(Arguments call) {
    GuestObject array = getArray(call);
    GuestObject value = call.getReference(2);
    Primitive type = Primitive.ofElements(array.getType());
    if (type != null) {
      type.setElement(array, getIndex(call), guest.unboxValue(value, type));
      return;
    }
    int index = getIndex(call);
    if (value != null
        && !value.getType().isAssignableTo(requireNonNull(array.getType().getComponentType()))) {
      throw GuestExceptions.newIllegalArgumentException("array element type mismatch");
    }
    array.getReferences()[index] = value;
  }

  private static NativeMethod createGetter(Primitive resultType) {
    return call -> {
      Primitive type = getElementType(call);
      return resultType.toValue(
          resultType.widenBits(type, type.getElement(getArray(call), getIndex(call))));
    };
  }

  private static NativeMethod createSetter(Primitive valueType) {
    return bindVoid(call -> {
      Primitive type = getElementType(call);
      type.setElement(
          getArray(call),
          getIndex(call),
          type.widenBits(valueType, valueType.getArgumentBits(call, 2)));
    });
  }

  private static GuestObject getArray(Arguments call) {
    GuestObject array = call.getNonNull(0);
    if (!array.getType().isArray()) {
      throw GuestExceptions.newIllegalArgumentException("Argument is not an array");
    }
    return array;
  }

  private static Primitive getElementType(Arguments call) {
    Primitive type = Primitive.ofElements(getArray(call).getType());
    if (type == null) {
      throw GuestExceptions.newIllegalArgumentException(
          "Argument is not an array of primitive type");
    }
    return type;
  }

  private static int getIndex(Arguments call) {
    int index = call.getInt(1);
    if (index < 0 || index >= getArray(call).getLength()) {
      throw GuestExceptions.newArrayIndexOutOfBoundsException(null);
    }
    return index;
  }

  private GuestObject newArray(GuestClass component, int... lengths) {
    for (int length : lengths) {
      if (length < 0) {
        throw GuestException.of("java/lang/NegativeArraySizeException", Integer.toString(length));
      }
    }
    int dimensions = lengths.length;
    for (GuestClass inner = component.getComponentType();
        inner != null;
        inner = inner.getComponentType()) {
      dimensions++;
    }
    if (lengths.length == 0
        || dimensions > ClassNames.MAX_DIMENSIONS
        || component.equals(guest.getMachine().getPrimitiveType('V'))) {
      throw GuestExceptions.newIllegalArgumentException(null);
    }
    GuestClass type = component;
    for (int i = 0; i < lengths.length; i++) {
      type = type.getArrayType();
    }
    return guest.getHeap().newArrays(type, lengths);
  }
}
