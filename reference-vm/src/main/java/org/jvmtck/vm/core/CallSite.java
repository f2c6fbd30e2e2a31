package org.jvmtck.vm.core;

/** A linked invokedynamic instruction, or a linked call of a signature polymorphic method. */
record CallSite(Invoker invoker, int argumentSlotCount) {}
