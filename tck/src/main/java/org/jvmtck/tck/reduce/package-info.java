/**
 * Shrinks a failing case while it fails in the same way, and attributes it to clauses. Read {@link
 * org.jvmtck.tck.reduce.Reducer} first.
 */
@NullMarked
package org.jvmtck.tck.reduce;

import org.jspecify.annotations.NullMarked;
