package org.jvmtck.vm.core;

import org.jspecify.annotations.Nullable;

/**
 * The library's implementation of a dynamic or signature polymorphic call: an ordinary method to
 * invoke on the same arguments. That method receives as many of them as it has parameters.
 */
public interface Invoker {
  /**
   * Selects the method for one call.
   *
   * @param first the call's first argument; undefined unless that is a reference
   * @param last its last argument; likewise
   */
  GuestMethod selectTarget(
      GuestThread thread, @Nullable GuestObject first, @Nullable GuestObject last);

  /** An argument to pass after the call's own, if any. */
  default @Nullable GuestObject appendix() {
    return null;
  }

  static Invoker of(GuestMethod method, @Nullable GuestObject appendix) {
    return new Fixed(method, appendix);
  }

  /** Invokes the same method each time. */
  record Fixed(GuestMethod method, @Nullable GuestObject appendix) implements Invoker {
    @Override
    public GuestMethod selectTarget(
        GuestThread thread, @Nullable GuestObject first, @Nullable GuestObject last) {
      return method;
    }
  }
}
