/**
 * The cases as JUnit tests, for a JVM author's own build. Read {@link
 * org.jvmtck.tck.junit.TckTests} first.
 */
@NullMarked
package org.jvmtck.tck.junit;

import org.jspecify.annotations.NullMarked;
