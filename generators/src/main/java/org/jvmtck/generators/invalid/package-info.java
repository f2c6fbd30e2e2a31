/**
 * Valid programs with exactly one defect injected (JVMS 4, 5 and the linking exceptions of 6). Read
 * {@link org.jvmtck.generators.invalid.InvalidProgram} first. To add a defect, add a row to the
 * table of its area; {@code Defects} lists the tables.
 */
@NullMarked
package org.jvmtck.generators.invalid;

import org.jspecify.annotations.NullMarked;
