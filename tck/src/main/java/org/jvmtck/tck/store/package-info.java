/**
 * The files that the kit reads and writes: cases, results and the journal. Read {@link
 * org.jvmtck.tck.store.OutputDirectory} first.
 */
@NullMarked
package org.jvmtck.tck.store;

import org.jspecify.annotations.NullMarked;
