/**
 * The text format of class files and of cases, which {@code docs/text-format.md} defines. Read
 * {@link org.jvmtck.generators.text.Assembler}, {@link org.jvmtck.generators.text.Disassembler} and
 * {@link org.jvmtck.generators.text.CaseText} first. {@code StandardAttributes} describes each
 * attribute once, for both directions.
 */
@NullMarked
package org.jvmtck.generators.text;

import org.jspecify.annotations.NullMarked;
