package org.jvmtck.verifier.link;

import static org.jvmtck.spec.Opcode.NEW;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEINTERFACE_NOT_IMPLEMENTED;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_FINAL;

import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jvmtck.verifier.classfile.Code;
import org.jvmtck.verifier.code.MethodCode;
import org.jvmtck.verifier.hierarchy.InterfaceUse;
import org.jvmtck.verifier.verdict.JavaError;

/** Finds the code of one class that uses an object as an interface that it does not implement. */
final class MissingInterfaces {
  /** A use of {@code type} as an interface that it lacks. A subclass may still have it. */
  private record Mismatch(LinkClass type, String interfaceName) {}

  private final NavigableMap<Integer, Mismatch> mismatchesByOffset = new TreeMap<>();

  MissingInterfaces(LinkClass current, List<InterfaceUse> uses) {
    for (InterfaceUse use : uses) {
      try {
        LinkClass type =
            use.className().equals(current.name)
                ? current
                : current.loader.loadClass(use.className());
        if (type.isInstantiable()
            && !type.isSubtypeOf(current.loader.loadClass(use.interfaceName()))) {
          mismatchesByOffset.put(use.fileOffset(), new Mismatch(type, use.interfaceName()));
        }
      } catch (LinkException _) {
        // A class that cannot be loaded is reported where a JVM would load it.
      }
    }
  }

  /** Reports a mismatch if the class is final or the method instantiates exactly that class. */
  void checkMethod(MethodCode code, Code attribute, InstructionLinker.Listener listener) {
    if (mismatchesByOffset.isEmpty()) {
      return;
    }
    Set<String> instantiated = new HashSet<>();
    for (int pc = 0; pc < attribute.getCodeLength(); pc = code.getNextOffset(pc)) {
      if (code.readU1(pc) == NEW) {
        instantiated.add(attribute.getConstantPool().getClassName(code.readU2(pc + 1)));
      }
    }
    int start = attribute.getCodeStart();
    mismatchesByOffset
        .subMap(start, start + attribute.getCodeLength())
        .forEach((offset, mismatch) -> {
          LinkClass type = mismatch.type();
          if ((type.getAccessFlags() & ACC_FINAL) != 0 || instantiated.contains(type.name)) {
            String problem =
                "does not implement " + mismatch.interfaceName() + ", but is used as one";
            listener.onError(
                offset - start,
                LinkException.of(
                    JavaError.INCOMPATIBLE_CLASS_CHANGE,
                    INVOKEINTERFACE_NOT_IMPLEMENTED,
                    type,
                    problem));
          }
        });
  }
}
