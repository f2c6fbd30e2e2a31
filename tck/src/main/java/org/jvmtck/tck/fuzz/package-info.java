/**
 * Differential fuzzing: runs generated cases on targets, and turns their failures into a few small
 * findings. Read {@link org.jvmtck.tck.fuzz.Fuzzer} first.
 */
@NullMarked
package org.jvmtck.tck.fuzz;

import org.jspecify.annotations.NullMarked;
