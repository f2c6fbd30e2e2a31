/**
 * The reference VM as the oracle of generated cases. Read {@link org.jvmtck.tck.run.Oracle} first.
 */
@NullMarked
package org.jvmtck.tck.run;

import org.jspecify.annotations.NullMarked;
