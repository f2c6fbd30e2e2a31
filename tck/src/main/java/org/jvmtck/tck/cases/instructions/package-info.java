/**
 * Built-in cases for the run-time structure of the JVM (JVMS 2) and for every instruction that does
 * not link to a field, method or constant (JVMS 6). Read {@link
 * org.jvmtck.tck.cases.instructions.InstructionCases} first, and then {@code EdgeTable}.
 */
@NullMarked
package org.jvmtck.tck.cases.instructions;

import org.jspecify.annotations.NullMarked;
