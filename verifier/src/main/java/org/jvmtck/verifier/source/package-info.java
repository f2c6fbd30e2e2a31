/**
 * Finds class files in directories, jars, jmods and a JDK's runtime image, without loading them.
 * Read {@link org.jvmtck.verifier.source.ClassPath} first.
 */
@NullMarked
package org.jvmtck.verifier.source;

import org.jspecify.annotations.NullMarked;
