package org.jvmtck.verifier.resolution;

import static org.jvmtck.verifier.classfile.AccessFlags.ACC_PROTECTED;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_PUBLIC;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which method an invocation runs (5.4.5, 5.4.6, invokespecial). */
public final class SelectionRules {
  private SelectionRules() {}

  /** 5.4.5, for two methods of one name and descriptor. */
  public static boolean canOverride(RuntimeMember mC, RuntimeMember mA) {
    if (!mC.isVirtual() || !mA.isVirtual()) {
      return false;
    }
    RuntimeClass a = mA.getOwner();
    if (mA.hasAnyFlag(ACC_PUBLIC | ACC_PROTECTED) || a.isInRunTimePackageOf(mC.getOwner())) {
      return true;
    }
    // A chain of overriding methods can leave mA's package only at a public or protected one.
    RuntimeClass b = mC.getOwner().getSuperclass();
    for (; b != null && !b.equals(a) && b.isSubtypeOf(a); b = b.getSuperclass()) {
      RuntimeMember mB = b.findDeclaredMethod(mA.getName(), mA.getDescriptor());
      if (mB != null
          && mB.isVirtual()
          && mB.hasAnyFlag(ACC_PUBLIC | ACC_PROTECTED)
          && b.isInRunTimePackageOf(a)) {
        return true;
      }
    }
    return false;
  }

  /** 5.4.6; null if no method is selected. */
  public static @Nullable RuntimeMember selectMethod(
      RuntimeClass receiver, RuntimeMember resolved) {
    if (!resolved.isVirtual()) {
      return resolved;
    }
    for (RuntimeClass type = receiver; type != null; type = type.getSuperclass()) {
      RuntimeMember method = type.findDeclaredMethod(resolved.getName(), resolved.getDescriptor());
      if (method != null && canOverride(method, resolved)) {
        return method;
      }
    }
    return findSoleDefault(receiver, resolved);
  }

  /** The lookup of invokespecial, from the class that it calls C; null if no method is selected. */
  public static @Nullable RuntimeMember selectSpecial(RuntimeClass start, RuntimeMember resolved) {
    RuntimeMember selected = findInstanceMethod(start, resolved);
    if (selected == null && start.isInterface()) {
      selected =
          MemberLookup.findPublicInObject(start, resolved.getName(), resolved.getDescriptor());
    }
    return selected != null ? selected : findSoleDefault(start, resolved);
  }

  /**
   * The nearest instance method with the name and descriptor of {@code resolved}, of any access.
   */
  public static @Nullable RuntimeMember findInstanceMethod(
      RuntimeClass start, RuntimeMember resolved) {
    for (RuntimeClass type = start;
        type != null;
        type = type.isInterface() ? null : type.getSuperclass()) {
      RuntimeMember method = type.findDeclaredMethod(resolved.getName(), resolved.getDescriptor());
      if (method != null && !method.isStatic()) {
        return method;
      }
    }
    return null;
  }

  /**
   * The default methods that {@code type} could select for {@code resolved}. Two are a conflict.
   */
  public static List<RuntimeMember> findDefaults(RuntimeClass type, RuntimeMember resolved) {
    return MemberLookup.findConcreteMaximallySpecific(
        type, resolved.getName(), resolved.getDescriptor());
  }

  private static @Nullable RuntimeMember findSoleDefault(
      RuntimeClass type, RuntimeMember resolved) {
    List<RuntimeMember> defaults = findDefaults(type, resolved);
    return defaults.size() == 1 ? defaults.getFirst() : null;
  }
}
