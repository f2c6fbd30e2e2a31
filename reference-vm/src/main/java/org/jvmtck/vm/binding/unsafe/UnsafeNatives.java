package org.jvmtck.vm.binding.unsafe;

import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.GuestExceptions;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.LibraryClass;
import org.jvmtck.vm.binding.bridge.Mirrors;
import org.jvmtck.vm.binding.bridge.Natives;
import org.jvmtck.vm.binding.bridge.Primitive;
import org.jvmtck.vm.binding.host.NativeMemory;
import org.jvmtck.vm.binding.reflect.ReflectionMembers;
import org.jvmtck.vm.core.Arguments;
import org.jvmtck.vm.core.GuestClass;
import org.jvmtck.vm.core.GuestException;
import org.jvmtck.vm.core.GuestField;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.NativeMethod;

/** Only one thread runs at a time, so every access is atomic and ordered, and fences do nothing. */
public final class UnsafeNatives extends Natives {

  private final NativeMemory memory;
  private final UnsafeMemoryAccess addresses;

  public UnsafeNatives(GuestRuntime guest, NativeMemory memory) {
    super(
        guest,
        "jdk/internal/misc/Unsafe",
        "jdk/internal/misc/ScopedMemoryAccess",
        "jdk/internal/perf/Perf");
    this.memory = memory;
    this.addresses = new UnsafeMemoryAccess(memory);
  }

  /** The library declares these as zeros for the VM to overwrite. */
  public void setConstants() {
    LibraryClass constants = guest.getLibraryClass("jdk/internal/misc/UnsafeConstants");
    constants.setLong(constants.getStatics(), "ADDRESS_SIZE0", Long.BYTES);
    constants.setLong(constants.getStatics(), "PAGE_SIZE", NativeMemory.PAGE_SIZE);
    constants.setLong(constants.getStatics(), "UNALIGNED_ACCESS", 1);
  }

  @Override
  protected @Nullable NativeMethod findImplementation(String name, GuestMethod method) {
    return switch (name) {
      case "Unsafe.objectFieldOffset0", "Unsafe.staticFieldOffset0" ->
          call -> Offsets.of(ReflectionMembers.getField(guest, call.getNonNull(1)));
      case "Unsafe.objectFieldOffset1" ->
          call -> Offsets.of(getDeclaredField(Mirrors.toClass(call, 1), guest.getText(call, 2)));
      case "Unsafe.staticFieldBase0" ->
          call -> ReflectionMembers.getField(guest, call.getNonNull(1)).getOwner().getMirror();
      case "Unsafe.arrayBaseOffset0" -> bindConstant(Offsets.ARRAY_BASE);
      case "Unsafe.arrayIndexScale0" -> call -> getIndexScale(Mirrors.toClass(call, 1));
      case "Unsafe.shouldBeInitialized0" -> call -> !Mirrors.toClass(call, 1).isInitialized();
      case "Unsafe.ensureClassInitialized0" ->
          bindVoid(call -> Mirrors.toClass(call, 1).initialize(call.thread()));
      case "Unsafe.allocateInstance" ->
          call -> ReflectionMembers.allocateInstance(guest, Mirrors.toClass(call, 1));
      case "Unsafe.throwException" ->
          call -> {
            throw GuestException.of(call.getNonNull(1));
          };
      case "Unsafe.loadFence", "Unsafe.storeFence", "Unsafe.fullFence" -> NO_OP;
      case "Unsafe.getLoadAverage0" -> bindConstant(-1);
      case "Unsafe.allocateMemory0" -> call -> memory.allocate(call.getLong(1));
      case "Unsafe.reallocateMemory0" ->
          call -> memory.reallocate(call.getLong(1), call.getLong(2));
      case "Unsafe.freeMemory0" -> bindVoid(call -> memory.free(call.getLong(1)));
      case "Unsafe.setMemory0" -> bindVoid(this::fillMemory);
      case "Unsafe.copyMemory0" -> bindVoid(call -> copyMemory(call, 1));
      case "Unsafe.copySwapMemory0" -> bindVoid(call -> copyMemory(call, (int) call.getLong(6)));
      case "ScopedMemoryAccess.closeScope0" -> bindConstant(true);
      case "Perf.highResCounter" -> call -> call.machine().getScheduler().getNanoTime();
      case "Perf.highResFrequency" -> bindConstant(TimeUnit.SECONDS.toNanos(1));
      case "Perf.createLong" -> call -> newCounter();
      default -> name.startsWith("Unsafe.") ? findAccessor(method) : null;
    };
  }

  /** The accessors all take a base, an offset, and then values of one type. */
  private @Nullable NativeMethod findAccessor(GuestMethod method) {
    if (!method.getDescriptor().startsWith("(Ljava/lang/Object;J")) {
      return null;
    }
    String name = method.getName();
    if (name.startsWith("get")) {
      return createGetter(Primitive.of(method.getReturnDescriptor()));
    }
    Primitive type = Primitive.of(method.getParameterDescriptors().get(2));
    if (name.startsWith("put")) {
      return createSetter(type);
    }
    return name.startsWith("compareAnd")
        ? createCompareAndSwap(type, name.startsWith("compareAndSet"))
        : null;
  }

  private NativeMethod createGetter(@Nullable Primitive type) {
    if (type == null) {
      return call -> addresses.getReference(call.getNonNull(1), call.getLong(2));
    }
    if (type == Primitive.BOOLEAN) {
      return call -> readValue(call, Primitive.BYTE) != 0;
    }
    return call -> type.toValue(readValue(call, type));
  }

  private NativeMethod createSetter(@Nullable Primitive type) {
    return call -> {
      writeValue(call, type, 3);
      return null;
    };
  }

  private NativeMethod createCompareAndSwap(@Nullable Primitive type, boolean returnsSuccess) {
    if (type == null) {
      return call -> {
        GuestObject actual = addresses.getReference(call.getNonNull(1), call.getLong(2));
        boolean isExpected = Objects.equals(actual, call.getReference(3));
        if (isExpected) {
          writeValue(call, null, 4);
        }
        return returnsSuccess ? isExpected : actual;
      };
    }
    return call -> {
      long actual = readValue(call, type);
      boolean isExpected = actual == type.getArgumentBits(call, 3);
      if (isExpected) {
        writeValue(call, type, 4);
      }
      return returnsSuccess ? isExpected : type.toValue(actual);
    };
  }

  private long readValue(Arguments call, Primitive type) {
    return type.narrowBits(
        addresses.getBits(call.getReference(1), call.getLong(2), type.getSize()));
  }

  private void writeValue(Arguments call, @Nullable Primitive type, int valueIndex) {
    if (type == null) {
      addresses.putReference(call.getNonNull(1), call.getLong(2), call.getReference(valueIndex));
    } else {
      long bits = type.getArgumentBits(call, valueIndex);
      addresses.putBits(call.getReference(1), call.getLong(2), type.getSize(), bits);
    }
  }

  private void fillMemory(Arguments call) {
    addresses.fillBytes(
        call.getReference(1), call.getLong(2), call.getLong(3), (byte) call.getInt(4));
  }

  private void copyMemory(Arguments call, int swapSize) {
    addresses.copyBytes(
        call.getReference(1),
        call.getLong(2),
        call.getReference(3),
        call.getLong(4),
        call.getLong(5),
        swapSize);
  }

  private static GuestField getDeclaredField(GuestClass type, String name) {
    for (GuestField field : type.getFields()) {
      if (field.getName().equals(name)) {
        return field;
      }
    }
    throw GuestExceptions.newInternalError(name);
  }

  private static int getIndexScale(GuestClass arrayType) {
    if (!arrayType.isArray()) {
      throw GuestExceptions.newIllegalArgumentException(
          "not an array class: " + arrayType.getBinaryName());
    }
    Primitive type = Primitive.ofElements(arrayType);
    return type == null ? Offsets.REFERENCE_SIZE : type.getSize();
  }

  /** Only the guest reads its performance counters, so a heap buffer is sufficient. */
  private GuestObject newCounter() {
    return guest.getLibraryClass("java/nio/ByteBuffer").callForObject("allocate", Long.BYTES);
  }
}
