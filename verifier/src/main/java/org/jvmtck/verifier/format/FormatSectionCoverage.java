package org.jvmtck.verifier.format;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jvmtck.verifier.classfile.Attribute;
import org.jvmtck.verifier.classfile.Attributed;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.Code;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.verifier.classfile.ConstantTag;
import org.jvmtck.verifier.classfile.Member;
import org.jvmtck.verifier.classfile.RecordComponent;
import org.jvmtck.verifier.verdict.Rules;

/**
 * Reports to the {@code Witness} which sections a file that passed was checked under. Computing
 * this afterwards costs nothing when coverage is not measured.
 */
final class FormatSectionCoverage {
  private FormatSectionCoverage() {}

  static void report(ClassFile file, Rules rules) {
    Set<String> sections = new HashSet<>(List.of("4.1", "4.2.1", "4.4", "4.11"));
    ConstantPool pool = file.getConstantPool();
    for (int index = 1; index < pool.getCount(); index++) {
      sections.add(ConstantTag.getSection(pool.getTag(index)));
    }
    addMembers(file.getFields(), "4.5", sections);
    addMembers(file.getMethods(), "4.6", sections);
    addAttributes(file, sections);
    for (RecordComponent component :
        Objects.requireNonNullElse(file.getRecordComponents(), List.<RecordComponent>of())) {
      addAttributes(component, sections);
    }
    if (!file.getMethods().isEmpty() || !file.getFields().isEmpty()) {
      sections.addAll(List.of("4.2.2", "4.3", "4.3.2"));
    }
    if (!file.getMethods().isEmpty()) {
      sections.add("4.3.3");
    }
    if (file.isModule()) {
      sections.add("4.2.3");
    }
    sections.forEach(rules::recordSection);
  }

  private static void addMembers(List<Member> members, String section, Set<String> sections) {
    for (Member member : members) {
      sections.add(section);
      addAttributes(member, sections);
      Code code = member.getCode();
      if (code != null) {
        addAttributes(code, sections);
      }
    }
  }

  private static void addAttributes(Attributed owner, Set<String> sections) {
    for (Attribute attribute : owner.getAttributes()) {
      sections.add("4.7");
      sections.add(attribute.getKind().getSection());
    }
  }
}
