/**
 * Cases for loading, linking and initialization (JVMS chapter 5 and 2.9), and for the instructions
 * that resolve a name. Read {@link org.jvmtck.tck.cases.linking.LinkingCases} first, and then
 * {@code UserLoader}.
 *
 * <p>The families that enumerate hierarchies take their outcomes from {@code MethodModel} and
 * {@code Access}, which restate the specification and share nothing with the reference VM. The
 * others are tables with literal outcomes.
 *
 * <p>A JVM may load and resolve early, so no case asserts when a loader is asked for a class. Where
 * a class must not be loaded yet, the case withholds its bytes.
 */
@NullMarked
package org.jvmtck.tck.cases.linking;

import org.jspecify.annotations.NullMarked;
