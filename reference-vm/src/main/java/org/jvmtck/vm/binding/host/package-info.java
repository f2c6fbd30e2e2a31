/**
 * The host services that replace an operating system for a guest: a JDK's files, a file system,
 * standard streams and off-heap memory. This package does not use guest objects, and implements no
 * JVMS section. Read {@link org.jvmtck.vm.binding.host.Jdk} first.
 */
@NullMarked
package org.jvmtck.vm.binding.host;

import org.jspecify.annotations.NullMarked;
