/**
 * Writes the results of {@code jvmtck verify} as text, JSON or SARIF. Read {@link
 * org.jvmtck.tck.verify.VerificationReport} first.
 */
@NullMarked
package org.jvmtck.tck.verify;

import org.jspecify.annotations.NullMarked;
