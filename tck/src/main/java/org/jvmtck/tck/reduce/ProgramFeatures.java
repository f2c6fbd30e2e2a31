package org.jvmtck.tck.reduce;

import static org.jvmtck.verifier.classfile.AccessFlags.ACC_INTERFACE;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_PUBLIC;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_STATIC;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_STRICT;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_SUPER;

import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Opcode;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.Code;
import org.jvmtck.verifier.classfile.Member;

/**
 * The structural features of a program, excluding names and constants, for measuring similarity.
 */
final class ProgramFeatures {
  private final Set<String> features = new TreeSet<>();

  private ProgramFeatures() {}

  /** Returns an empty set if a class cannot be parsed. */
  static Set<String> extract(Trial trial) {
    return CaseEdits.tryRead(() -> extractFromWellFormed(trial)).orElse(Set.of());
  }

  private static Set<String> extractFromWellFormed(Trial trial) {
    ProgramFeatures extractor = new ProgramFeatures();
    Map<String, byte[]> classes = CodeUnderTest.getClasses(trial);
    for (byte[] bytes : classes.values()) {
      extractor.addClass(ClassFile.read(bytes), classes.keySet());
      new RawClass(bytes)
          .opcodes()
          .filter(Opcode::isDefined)
          .mapToObj(Opcode::section)
          .forEach(extractor.features::add);
    }
    return extractor.features;
  }

  private void addClass(ClassFile file, Set<String> programClasses) {
    String kind = file.hasAnyFlag(ACC_INTERFACE) ? "interface" : "class";
    features.add(kind + " of version " + file.getMajorVersion());
    addFlags(
        kind,
        file.getAccessFlags() ^ ACC_PUBLIC ^ (file.hasAnyFlag(ACC_INTERFACE) ? 0 : ACC_SUPER));
    if (file.getName().contains("/")) {
      features.add("package");
    }
    if (file.getSuperclassName() != null && programClasses.contains(file.getSuperclassName())) {
      features.add("subclass");
    }
    if (!file.getInterfaceNames().isEmpty()) {
      features.add(kind + " with superinterfaces");
    }
    file.getAttributes().forEach(attribute -> features.add(attribute.getName()));
    file.getFields().forEach(field -> addMember(kind + " field", field));
    for (Member method : file.getMethods()) {
      addMember(
          kind + " " + (method.getName().startsWith("<") ? method.getName() : "method"), method);
      Code code = method.getCode();
      if (code != null && code.getHandlerCount() > 0) {
        features.add("handler");
      }
    }
  }

  private void addMember(String kind, Member member) {
    String qualifiedKind = member.hasAnyFlag(ACC_STATIC) ? kind + " static" : kind;
    features.add(qualifiedKind);
    addFlags(qualifiedKind, (member.getAccessFlags() ^ ACC_PUBLIC) & ~(ACC_STRICT | ACC_STATIC));
    member.getAttributes().forEach(attribute -> features.add(attribute.getName()));
  }

  /** Adds each flag that differs from its most common value. */
  private void addFlags(String kind, int unusualFlags) {
    for (int remaining = unusualFlags; remaining != 0; remaining &= remaining - 1) {
      features.add(kind + " flag " + Integer.lowestOneBit(remaining));
    }
  }
}
