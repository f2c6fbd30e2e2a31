/**
 * A JVM that a command starts, and its processes. Read {@link org.jvmtck.tck.process.CommandTarget}
 * first.
 */
@NullMarked
package org.jvmtck.tck.process;

import org.jspecify.annotations.NullMarked;
