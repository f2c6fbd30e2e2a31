package org.jvmtck.verifier.classfile;

import java.util.ArrayList;
import java.util.List;

/**
 * One entry of the InnerClasses attribute (JVMS 4.7.6).
 *
 * @param outerClassIndex 0 unless the class is a member of another
 * @param nameIndex 0 for an anonymous class
 */
public record InnerClass(int innerClassIndex, int outerClassIndex, int nameIndex, int accessFlags) {
  /** Reads the table; throws {@link ClassParseException} if it is truncated. */
  static List<InnerClass> readAll(Cursor in) {
    List<InnerClass> classes = new ArrayList<>();
    for (int remainingCount = in.readU2(); remainingCount > 0; remainingCount--) {
      classes.add(new InnerClass(in.readU2(), in.readU2(), in.readU2(), in.readU2()));
    }
    return List.copyOf(classes);
  }
}
