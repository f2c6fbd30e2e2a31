/**
 * The rules of resolution, access control and method selection (JVMS 5.4.3 to 5.4.6) that both the
 * reference VM and the static linker apply. Read {@link
 * org.jvmtck.verifier.resolution.RuntimeClass} first.
 */
@NullMarked
package org.jvmtck.verifier.resolution;

import org.jspecify.annotations.NullMarked;
