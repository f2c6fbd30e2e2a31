package org.jvmtck.vm.binding.bridge;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.core.GuestClass;
import org.jvmtck.vm.core.GuestField;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.GuestThread;
import org.jvmtck.vm.core.Machine;

/** A class of the bootstrap loader whose fields and methods host code uses by name. */
public final class LibraryClass {
  private final Machine machine;
  private final String name;
  private final Map<String, GuestField> fields = new HashMap<>();
  private final Map<String, GuestMethod> methods = new HashMap<>();
  private @Nullable GuestClass type;

  LibraryClass(Machine machine, String name) {
    this.machine = machine;
    this.name = name;
  }

  public GuestClass getType() {
    if (type == null) {
      type = machine.getBootstrapLoader().loadClass(getThread(), name);
    }
    return type;
  }

  public GuestClass getInitializedType() {
    getType().initialize(getThread());
    return getType();
  }

  /** Whether the guest has initialized this class. This does not load it. */
  public boolean isInitialized() {
    GuestClass loaded = machine.getBootstrapLoader().findLoadedClass(name);
    return loaded != null && loaded.isInitialized();
  }

  /** Holds the static fields, for the accessors below. */
  public GuestObject getStatics() {
    return getInitializedType().getStatics();
  }

  /** Whether this release of the library declares a field. */
  public boolean hasField(String fieldName) {
    for (GuestField field : getType().getFields()) {
      if (field.getName().equals(fieldName)) {
        return true;
      }
    }
    return false;
  }

  public GuestField getField(String fieldName) {
    GuestField field = fields.get(fieldName);
    if (field == null) {
      field = findField(fieldName);
      fields.put(fieldName, field);
    }
    return field;
  }

  /** A field that this class or a superclass is known to declare. */
  private GuestField findField(String fieldName) {
    for (GuestClass owner = getType(); owner != null; owner = owner.getSuperclass()) {
      for (GuestField field : owner.getFields()) {
        if (field.getName().equals(fieldName)) {
          return field;
        }
      }
    }
    throw new IllegalStateException(name + " has no field " + fieldName);
  }

  public @Nullable GuestObject getReference(GuestObject object, String fieldName) {
    return object.getReference(getField(fieldName));
  }

  /** A field that the library never leaves null. */
  public GuestObject requireReference(GuestObject object, String fieldName) {
    return requireNonNull(getReference(object, fieldName), fieldName);
  }

  public int getInt(GuestObject object, String fieldName) {
    return object.getInt(getField(fieldName));
  }

  public long getLong(GuestObject object, String fieldName) {
    return object.getLong(getField(fieldName));
  }

  public int getIntConstant(String fieldName) {
    return getInt(getStatics(), fieldName);
  }

  public void setReference(GuestObject object, String fieldName, @Nullable GuestObject value) {
    object.setReference(getField(fieldName), value);
  }

  /** Sets a primitive field of any type, to a value that fits it. */
  public void setLong(GuestObject object, String fieldName, long value) {
    object.setLong(getField(fieldName), value);
  }

  /** An instance on which no constructor has run. */
  public GuestObject allocateInstance() {
    return machine.getHeap().newInstance(getType());
  }

  /** Runs the first constructor whose descriptor starts with {@code descriptorPrefix}. */
  public GuestObject constructInstance(String descriptorPrefix, @Nullable Object... arguments) {
    String descriptor = getMethod("<init>" + descriptorPrefix).getDescriptor();
    return getThread().constructInstance(getType(), descriptor, arguments);
  }

  /**
   * Calls a method that this class declares. For an instance method, the first argument is the
   * receiver.
   *
   * @param signature the name, followed by enough of the descriptor to distinguish overloads
   */
  public @Nullable Object callMethod(String signature, @Nullable Object... arguments) {
    GuestMethod method = getMethod(signature);
    return method.isStatic() || method.getName().equals("<init>")
        ? getThread().invoke(method, arguments)
        : getThread().invokeVirtual(method, arguments);
  }

  /** Calls a method that never returns null. */
  public GuestObject callForObject(String signature, @Nullable Object... arguments) {
    return (GuestObject) requireNonNull(callMethod(signature, arguments), signature);
  }

  private GuestMethod getMethod(String signature) {
    GuestMethod method = methods.get(signature);
    if (method == null) {
      method = findMethod(signature.contains("(") ? signature : signature + "(");
      methods.put(signature, method);
    }
    return method;
  }

  private GuestMethod findMethod(String signaturePrefix) {
    for (GuestMethod method : getType().getMethods()) {
      if (signaturePrefix.startsWith(method.getName())
          && method.getName().concat(method.getDescriptor()).startsWith(signaturePrefix)) {
        return method;
      }
    }
    throw new IllegalStateException(name + " has no method " + signaturePrefix);
  }

  private GuestThread getThread() {
    return machine.getScheduler().getCurrentThread();
  }
}
