package org.jvmtck.vm.binding.reflect;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.verifier.classfile.ConstantTag.*;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_CLASS;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_DOUBLE;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_FLOAT;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_INTEGER;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_LONG;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_STRING;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_UTF8;

import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.vm.binding.bridge.GuestExceptions;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.Mirrors;
import org.jvmtck.vm.binding.bridge.Natives;
import org.jvmtck.vm.core.Arguments;
import org.jvmtck.vm.core.GuestClass;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.NativeMethod;

/** The view of a constant pool through which the library parses annotations. */
public final class ConstantPoolNatives extends Natives {
  private static final String POOL = "jdk/internal/reflect/ConstantPool";

  public ConstantPoolNatives(GuestRuntime guest) {
    super(guest, "java/lang/Class", POOL);
  }

  @Override
  protected @Nullable NativeMethod findImplementation(String name, GuestMethod method) {
    return switch (name) {
      case "Class.getConstantPool" -> call -> newPool(Mirrors.toClass(call, 0));
      case "ConstantPool.getSize0" -> call -> getPool(call).getCount();
      case "ConstantPool.getIntAt0" ->
          call -> getPool(call).getInt(getIndex(call, CONSTANT_INTEGER));
      case "ConstantPool.getLongAt0" ->
          call -> getPool(call).getLong(getIndex(call, CONSTANT_LONG));
      case "ConstantPool.getFloatAt0" ->
          call -> getPool(call).getFloat(getIndex(call, CONSTANT_FLOAT));
      case "ConstantPool.getDoubleAt0" ->
          call -> getPool(call).getDouble(getIndex(call, CONSTANT_DOUBLE));
      case "ConstantPool.getUTF8At0" ->
          call -> guest.newString(getPool(call).getUtf8(getIndex(call, CONSTANT_UTF8)));
      case "ConstantPool.getStringAt0" -> call -> resolveEntry(call, CONSTANT_STRING);
      case "ConstantPool.getClassAt0" -> call -> resolveEntry(call, CONSTANT_CLASS);
      default -> null;
    };
  }

  static void checkEntry(ConstantPool pool, int index, int tag) {
    if (index <= 0 || index >= pool.getCount()) {
      throw GuestExceptions.newIllegalArgumentException("Constant pool index out of bounds");
    }
    if (pool.getTag(index) != tag) {
      throw GuestExceptions.newIllegalArgumentException("Wrong type at constant pool index");
    }
  }

  /** The class is the object's peer: from JDK 25 the library has no field for it. */
  private @Nullable GuestObject newPool(GuestClass type) {
    if (type.getClassFile() == null) {
      return null;
    }
    GuestObject pool = guest.getLibraryClass(POOL).constructInstance("()");
    pool.setPeer(type);
    return pool;
  }

  private static GuestClass getOwner(Arguments call) {
    return (GuestClass) requireNonNull(call.receiver().getPeer());
  }

  private static ConstantPool getPool(Arguments call) {
    return requireNonNull(getOwner(call).getClassFile()).getConstantPool();
  }

  private static int getIndex(Arguments call, int tag) {
    checkEntry(getPool(call), call.getInt(2), tag);
    return call.getInt(2);
  }

  private static @Nullable Object resolveEntry(Arguments call, int tag) {
    return getOwner(call).resolveConstant(call.thread(), getIndex(call, tag));
  }
}
