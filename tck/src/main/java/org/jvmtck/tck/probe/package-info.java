/**
 * Small programs that detect a target's edition and capabilities. Read {@link
 * org.jvmtck.tck.probe.Probe} first.
 */
@NullMarked
package org.jvmtck.tck.probe;

import org.jspecify.annotations.NullMarked;
