package org.jvmtck.verifier.hierarchy;

/**
 * An instruction that uses a value of one class as an interface. Verification allows that for any
 * class (JVMS 4.10.1.2), and leaves the check to {@code invokeinterface}.
 *
 * @param fileOffset the offset of the instruction from the start of the class file
 */
public record InterfaceUse(int fileOffset, String className, String interfaceName) {}
