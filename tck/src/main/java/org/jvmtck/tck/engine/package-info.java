/**
 * Runs cases on targets and evaluates them, for the command line, JUnit, fuzzing and reduction.
 * Read {@link org.jvmtck.tck.engine.SuiteRunner} first.
 */
@NullMarked
package org.jvmtck.tck.engine;

import org.jspecify.annotations.NullMarked;
