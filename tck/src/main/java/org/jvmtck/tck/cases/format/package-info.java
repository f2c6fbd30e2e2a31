/**
 * The built-in cases for the class-file format (JVMS 4.1 to 4.8, and 4.11). Most add one structure
 * to a class that prints a word, and ask whether it still loads. Read {@link
 * org.jvmtck.tck.cases.format.FormatCases} first, and then {@code ClassUnderTest} and {@code
 * FormatOutcomes}.
 */
@NullMarked
package org.jvmtck.tck.cases.format;

import org.jspecify.annotations.NullMarked;
