/**
 * Format checking (JVMS 4.1 to 4.8, and the limits of 4.11): everything about a class file that can
 * be checked without its instructions and without another class. Read {@link
 * org.jvmtck.verifier.format.FormatChecker} first.
 */
@NullMarked
package org.jvmtck.verifier.format;

import org.jspecify.annotations.NullMarked;
