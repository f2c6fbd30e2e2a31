/**
 * The API of a JVM under test, and the reference VM as one. Read {@link
 * org.jvmtck.tck.target.Target} first.
 */
@NullMarked
package org.jvmtck.tck.target;

import org.jspecify.annotations.NullMarked;
