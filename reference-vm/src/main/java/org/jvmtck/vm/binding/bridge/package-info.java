/**
 * Support for native methods: the library's layout of strings, boxes and {@code Class} objects, and
 * access to its fields and methods from host code. Read {@link
 * org.jvmtck.vm.binding.bridge.GuestRuntime} first, then {@link
 * org.jvmtck.vm.binding.bridge.Natives} (JVMS 5.6).
 */
@NullMarked
package org.jvmtck.vm.binding.bridge;

import org.jspecify.annotations.NullMarked;
