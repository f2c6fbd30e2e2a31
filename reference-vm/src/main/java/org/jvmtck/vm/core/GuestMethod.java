package org.jvmtck.vm.core;

import static org.jvmtck.verifier.classfile.AccessFlags.ACC_ABSTRACT;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_NATIVE;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_VARARGS;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.classfile.Code;
import org.jvmtck.verifier.classfile.Member;

/** A method of a loaded class. */
public final class GuestMethod extends GuestMember {
  /** Null until the method is first invoked. */
  @Nullable MethodBody body;

  private @Nullable Object peer;

  GuestMethod(GuestClass owner, Member declaration, int index) {
    super(owner, declaration, index);
  }

  public boolean isNative() {
    return hasAnyFlag(ACC_NATIVE);
  }

  @Override
  public boolean isAbstract() {
    return hasAnyFlag(ACC_ABSTRACT);
  }

  boolean isPublicOrProtected() {
    return isPublic() || isProtected();
  }

  /** 2.9.1. */
  boolean isInstanceInitializer() {
    return name.equals("<init>");
  }

  /** 2.9.3. */
  public boolean isSignaturePolymorphic() {
    return isNative()
        && hasAnyFlag(ACC_VARARGS)
        && descriptor.startsWith("([Ljava/lang/Object;)")
        && (owner.isBootstrapClass("java/lang/invoke/MethodHandle")
            || owner.isBootstrapClass("java/lang/invoke/VarHandle"));
  }

  public List<String> getParameterDescriptors() {
    return Descriptors.getParameterTypes(descriptor);
  }

  public String getReturnDescriptor() {
    return Descriptors.getReturnType(descriptor);
  }

  /** The source line of an offset in the code array; -1 if it is not known. */
  public int getLineNumber(int offset) {
    Code code = declaration.getCode();
    return code == null ? Code.NO_LINE : code.getLineNumber(Math.max(offset, 0));
  }

  /** The library's own data about this method. */
  public @Nullable Object getPeer() {
    return peer;
  }

  public void setPeer(@Nullable Object peer) {
    this.peer = peer;
  }

  @Override
  public String toString() {
    return owner + "." + name + descriptor;
  }
}
