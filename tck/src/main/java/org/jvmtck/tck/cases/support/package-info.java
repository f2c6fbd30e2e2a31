/**
 * What all built-in cases are written with: the base class of a family of cases, and the snippets
 * of bytecode that families share. Read {@link org.jvmtck.tck.cases.support.CaseProvider} first.
 */
@NullMarked
package org.jvmtck.tck.cases.support;

import org.jspecify.annotations.NullMarked;
