/**
 * The natives of core reflection: class file information (JVMS 4.7), reflective calls, and arrays.
 * Read {@link org.jvmtck.vm.binding.reflect.ClassNatives} first.
 */
@NullMarked
package org.jvmtck.vm.binding.reflect;

import org.jspecify.annotations.NullMarked;
