/**
 * The structures of a class file (JVMS 4.1 to 4.7), as offsets into its bytes. Parsing checks no
 * rule: it goes as far as the layout allows and records where it stopped. Methods that follow a
 * constant-pool index expect a file that has passed format checking, or a caller that has looked at
 * the tag. Read {@link org.jvmtck.verifier.classfile.ClassFile} first.
 */
@NullMarked
package org.jvmtck.verifier.classfile;

import org.jspecify.annotations.NullMarked;
