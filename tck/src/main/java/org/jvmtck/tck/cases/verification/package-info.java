/**
 * Cases for the constraints on code and for both verifiers (JVMS 4.9, 4.10). Most are one method,
 * written in the syntax of {@link org.jvmtck.generators.text.Assembler}. Read {@link
 * org.jvmtck.tck.cases.verification.MethodCaseBuilder} first.
 */
@NullMarked
package org.jvmtck.tck.cases.verification;

import org.jspecify.annotations.NullMarked;
