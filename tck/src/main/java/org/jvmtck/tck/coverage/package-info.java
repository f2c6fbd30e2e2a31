/**
 * The check behind {@code coverage --check}: that each case exercises the clauses that it cites.
 * Read {@link org.jvmtck.tck.coverage.CaseValidator} first.
 */
@NullMarked
package org.jvmtck.tck.coverage;

import org.jspecify.annotations.NullMarked;
