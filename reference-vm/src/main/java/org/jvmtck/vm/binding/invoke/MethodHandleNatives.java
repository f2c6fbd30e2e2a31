package org.jvmtck.vm.binding.invoke;

import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.Mirrors;
import org.jvmtck.vm.binding.bridge.Natives;
import org.jvmtck.vm.binding.reflect.ReflectionMembers;
import org.jvmtck.vm.binding.unsafe.Offsets;
import org.jvmtck.vm.core.Arguments;
import org.jvmtck.vm.core.GuestException;
import org.jvmtck.vm.core.GuestField;
import org.jvmtck.vm.core.GuestMember;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.NativeMethod;

/** The calls from {@code java.lang.invoke} into the VM. */
public final class MethodHandleNatives extends Natives {
  private final MemberNames memberNames;

  public MethodHandleNatives(GuestRuntime guest) {
    super(guest, "java/lang/invoke/MethodHandleNatives");
    this.memberNames = new MemberNames(guest);
  }

  @Override
  protected @Nullable NativeMethod findImplementation(String name, GuestMethod method) {
    return switch (method.getName()) {
      case "init" -> bindVoid(this::initMemberName);
      case "expand" -> bindVoid(call -> memberNames.expandMemberName(call.getNonNull(0)));
      case "resolve" -> this::resolveMemberName;
      case "objectFieldOffset", "staticFieldOffset" ->
          call -> Offsets.of((GuestField) MemberNames.getMember(call.getNonNull(0)));
      case "staticFieldBase" ->
          call -> MemberNames.getMember(call.getNonNull(0)).getOwner().getMirror();
      case "setCallSiteTargetNormal", "setCallSiteTargetVolatile" ->
          bindVoid(call ->
              guest
                  .getLibraryClass("java/lang/invoke/CallSite")
                  .setReference(call.getNonNull(0), "target", call.getReference(1)));
      case "clearCallSiteContext" -> NO_OP;
      default -> null;
    };
  }

  private void initMemberName(Arguments call) {
    GuestMember member = ReflectionMembers.getMember(guest, call.getNonNull(1));
    // The library recognizes a signature polymorphic method by its uninitialized MemberName.
    if (!(member instanceof GuestMethod method && method.isSignaturePolymorphic())) {
      memberNames.initMemberName(call.getNonNull(0), member);
    }
  }

  private @Nullable GuestObject resolveMemberName(Arguments call) {
    GuestObject caller = call.getReference(1);
    try {
      memberNames.resolveMemberName(
          call.getNonNull(0), caller == null ? null : Mirrors.toClass(caller), call.getInt(2));
      return call.getNonNull(0);
    } catch (GuestException failure) {
      boolean isSpeculative = call.getBoolean(3);
      if (isSpeculative) {
        return null;
      }
      throw failure;
    }
  }
}
