/**
 * The machine of JVMS chapters 2, 5 and 6. It is independent of any JDK, and uses a class library
 * only through {@link org.jvmtck.vm.core.Library}.
 *
 * <p>Read {@link org.jvmtck.vm.core.Machine} first. Chapter 5 runs from {@code GuestLoader} and
 * {@code Derivation} through {@code Linking} and {@code Resolution} to {@code Initialization}. For
 * chapter 6 read {@code Frame}, and then {@code Interpreter}, which names the method of each
 * instruction.
 */
@NullMarked
package org.jvmtck.vm.core;

import org.jspecify.annotations.NullMarked;
