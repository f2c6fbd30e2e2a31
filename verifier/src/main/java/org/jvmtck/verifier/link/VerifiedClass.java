package org.jvmtck.verifier.link;

import java.util.List;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.hierarchy.InterfaceUse;
import org.jvmtck.verifier.verdict.Verdict;

/** A class file and the results of its verification. */
public record VerifiedClass(ClassFile file, Verdict verdict, List<InterfaceUse> interfaceUses) {}
