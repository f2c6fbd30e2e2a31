/**
 * The outcome of a case on a target, and of a whole run. Read {@link org.jvmtck.tck.result.Result}
 * first.
 */
@NullMarked
package org.jvmtck.tck.result;

import org.jspecify.annotations.NullMarked;
