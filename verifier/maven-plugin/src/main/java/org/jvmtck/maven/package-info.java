/** The Maven plugin. Read {@link org.jvmtck.maven.VerifyMojo} first. */
@NullMarked
package org.jvmtck.maven;

import org.jspecify.annotations.NullMarked;
