package org.jvmtck.vm.binding.reflect;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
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

/**
 * {@code Method.invoke} and {@code Constructor.newInstance}, where the library leaves them to the
 * VM.
 */
public final class InvocationNatives extends Natives {
  public InvocationNatives(GuestRuntime guest) {
    super(
        guest,
        "jdk/internal/reflect/NativeMethodAccessorImpl",
        "jdk/internal/reflect/NativeConstructorAccessorImpl",
        "jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor",
        "jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor");
  }

  @Override
  protected @Nullable NativeMethod findImplementation(String name, GuestMethod method) {
    return switch (method.getName()) {
      case "invoke0" -> this::invokeMethod;
      case "newInstance0" -> this::newInstance;
      default -> null;
    };
  }

  private @Nullable Object invokeMethod(Arguments call) {
    GuestMethod method = (GuestMethod) ReflectionMembers.getMember(guest, call.getNonNull(0));
    method.getOwner().initialize(call.thread());
    GuestObject receiver = method.isStatic() ? null : call.getNonNull(1);
    if (receiver != null && !receiver.getType().isAssignableTo(method.getOwner())) {
      throw GuestExceptions.newIllegalArgumentException(
          "object is not an instance of declaring class");
    }
    if (method.isSignaturePolymorphic()) {
      throw wrapException(
          GuestExceptions.newUnsupportedOperationException(
              "MethodHandle." + method.getName() + " cannot be invoked reflectively"));
    }
    Object result = invokeExecutable(method, receiver, call.getNonNull(0), call.getReference(2));
    Primitive type = Primitive.of(method.getReturnDescriptor());
    return type == null ? result : guest.boxValue(type, type.toBits(requireNonNull(result)));
  }

  private GuestObject newInstance(Arguments call) {
    GuestMethod constructor = (GuestMethod) ReflectionMembers.getMember(guest, call.getNonNull(0));
    GuestObject instance = ReflectionMembers.allocateInstance(guest, constructor.getOwner());
    invokeExecutable(constructor, instance, call.getNonNull(0), call.getReference(1));
    return instance;
  }

  private @Nullable Object invokeExecutable(
      GuestMethod method,
      @Nullable GuestObject receiver,
      GuestObject executable,
      @Nullable GuestObject arguments) {
    GuestObject types =
        guest
            .getLibraryClass(executable.getType().getName())
            .requireReference(executable, "parameterTypes");
    if (types.getLength() != (arguments == null ? 0 : arguments.getLength())) {
      throw GuestExceptions.newIllegalArgumentException("wrong number of arguments");
    }
    List<@Nullable Object> values = new ArrayList<>();
    if (receiver != null) {
      values.add(receiver);
    }
    for (int i = 0; arguments != null && i < types.getLength(); i++) {
      GuestClass type = Mirrors.toClass(requireNonNull(types.getReferences()[i]));
      values.add(convertArgument(arguments.getReferences()[i], type));
    }
    try {
      return receiver == null || method.getName().equals("<init>")
          ? guest.getThread().invoke(method, values.toArray())
          : guest.getThread().invokeVirtual(method, values.toArray());
    } catch (GuestException thrown) {
      throw wrapException(thrown);
    }
  }

  private @Nullable Object convertArgument(@Nullable GuestObject argument, GuestClass type) {
    Primitive primitive = Primitive.of(type.getDescriptor());
    if (primitive != null) {
      return primitive.toValue(guest.unboxValue(argument, primitive));
    }
    if (argument != null && !argument.getType().isAssignableTo(type)) {
      throw GuestExceptions.newArgumentTypeMismatch();
    }
    return argument;
  }

  private GuestException wrapException(GuestException thrown) {
    return GuestException.of(
        guest
            .getLibraryClass("java/lang/reflect/InvocationTargetException")
            .constructInstance("(Ljava/lang/Throwable;)", thrown.getThrowable(guest.getThread())));
  }
}
