/**
 * Expected failures: those that a user lists, and the shipped deviations of HotSpot. Read {@link
 * org.jvmtck.tck.expect.Expectations} first.
 */
@NullMarked
package org.jvmtck.tck.expect;

import org.jspecify.annotations.NullMarked;
