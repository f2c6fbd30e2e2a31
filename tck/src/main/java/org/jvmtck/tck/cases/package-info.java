/**
 * The written cases, in one package for each area of the specification. Read {@link
 * org.jvmtck.tck.cases.BuiltInCases} first.
 */
@NullMarked
package org.jvmtck.tck.cases;

import org.jspecify.annotations.NullMarked;
