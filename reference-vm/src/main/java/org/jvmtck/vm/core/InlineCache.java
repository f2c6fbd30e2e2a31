package org.jvmtck.vm.core;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The resolved method of one invoke instruction, and the method that it last selected. */
final class InlineCache {
  final GuestMethod resolvedMethod;

  /** The class or interface that the method reference names. */
  final GuestClass referencedClass;

  final boolean isStatic;
  final boolean isSignaturePolymorphic;

  /** The operand stack slots of the arguments, including the receiver. */
  final int argumentSlotCount;

  /** The class of the receiver for which {@link #selectedBody} was selected. */
  @Nullable GuestClass receiverClass;

  @Nullable MethodBody selectedBody;

  /** How the class library implements this call, if the method is signature polymorphic. */
  @Nullable CallSite callSite;

  InlineCache(GuestThread thread, RunTimePool pool, int index) {
    this.resolvedMethod = (GuestMethod) pool.resolveMember(thread, index);
    this.referencedClass = pool.resolveReferencedClass(thread, index);
    this.isStatic = resolvedMethod.isStatic();
    this.isSignaturePolymorphic = resolvedMethod.isSignaturePolymorphic();
    String descriptor = pool.constants.getReferenceDescriptor(index);
    this.argumentSlotCount = Slots.countSlots(Descriptors.getArgumentKinds(descriptor, !isStatic));
  }

  void update(GuestClass newReceiverClass, GuestMethod selected) {
    selectedBody = MethodBody.of(selected);
    receiverClass = newReceiverClass;
  }

  MethodBody getSelectedBody() {
    return requireNonNull(selectedBody);
  }
}
