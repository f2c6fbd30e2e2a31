/**
 * The behaviour of the library members that cases rely on to observe a JVM. Read {@link
 * org.jvmtck.tck.diagnosis.library.LibraryPrograms} first.
 *
 * <p>Each {@code @Checks} method runs alone on a target, as a version 52 class. So it may use no
 * other method of its class, no lambda and no {@code +} on strings that are not constants. It must
 * fail on a stub of its member. It uses another checked member only if that one's method does not
 * use its own, or the kit could not tell which of the two is wrong.
 */
@NullMarked
package org.jvmtck.tck.diagnosis.library;

import org.jspecify.annotations.NullMarked;
