/**
 * What a check is asked to apply and what it answers: the {@link
 * org.jvmtck.verifier.verdict.Rules}, the {@link org.jvmtck.verifier.verdict.Verdict}, the {@link
 * org.jvmtck.verifier.verdict.Finding}, and every deviation of HotSpot from chapter 4. Read {@code
 * Verdict} first.
 */
@NullMarked
package org.jvmtck.verifier.verdict;

import org.jspecify.annotations.NullMarked;
