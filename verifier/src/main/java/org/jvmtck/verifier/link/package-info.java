/**
 * Predicts the linkage errors of a class path (JVMS 5.3 to 5.4.6, and the linking exceptions of
 * 6.5) without loading or running anything. Read {@link org.jvmtck.verifier.link.StaticLinker}
 * first.
 */
@NullMarked
package org.jvmtck.verifier.link;

import org.jspecify.annotations.NullMarked;
