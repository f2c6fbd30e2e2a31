/**
 * Checks all classes of a class path at once, as a build does. Read {@link
 * org.jvmtck.verifier.bulk.ClassPathVerifier} first.
 */
@NullMarked
package org.jvmtck.verifier.bulk;

import org.jspecify.annotations.NullMarked;
