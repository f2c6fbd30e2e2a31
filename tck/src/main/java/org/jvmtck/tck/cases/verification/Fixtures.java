package org.jvmtck.tck.cases.verification;

import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.dsl.ClassBuilder.interfaceFile;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.objectweb.asm.ClassWriter;

/**
 * The classes that a method's text can name, so that all it names can be loaded. {@code Base} and
 * {@code Face} declare whatever members the text takes from them.
 *
 * <pre>
 * Base  <-  Derived  <-  Leaf        Face  <-  SubFace        Other implements Face
 * Base  <-  Sibling                  Fault extends Exception
 * </pre>
 */
final class Fixtures {
  private static final Pattern MEMBER =
      Pattern.compile("(?:get|put|invoke)(\\w+) ((?:Base|Face)\\.\\w[^\\s,]+)");

  private Fixtures() {}

  /** The classes that the text names, with their supertypes. */
  static List<ClassBuilder> buildClassesNamedIn(String text, Supplier<String> code) {
    List<ClassBuilder> classes = new ArrayList<>();
    boolean leaf = text.contains("Leaf");
    boolean derived = leaf || text.contains("Derived");
    boolean sibling = text.contains("Sibling");
    boolean other = text.contains("Other");
    if (derived || sibling || text.contains("Base")) {
      classes.add(
          classFile("Base").constructor().asm(writer -> declareMembers("Base", code, writer)));
    }
    if (derived) {
      classes.add(classFile("Derived").extending("Base").constructor());
    }
    if (leaf) {
      classes.add(classFile("Leaf").extending("Derived").constructor());
    }
    if (sibling) {
      classes.add(classFile("Sibling").extending("Base").constructor());
    }
    if (other || text.contains("Face")) {
      classes.add(interfaceFile("Face").asm(writer -> declareMembers("Face", code, writer)));
    }
    if (text.contains("SubFace")) {
      classes.add(interfaceFile("SubFace").implementing("Face"));
    }
    if (other) {
      classes.add(classFile("Other").implementing("Face").constructor());
    }
    if (text.contains("Fault")) {
      classes.add(classFile("Fault").extending("java/lang/Exception").constructor());
    }
    return classes;
  }

  /** The methods have no code: only guarded code, which never gets so far, calls them. */
  private static void declareMembers(String owner, Supplier<String> code, ClassWriter writer) {
    Set<MemberName> declared = new HashSet<>();
    for (Matcher use = MEMBER.matcher(code.get()); use.find(); ) {
      MemberName member = MemberName.parse(use.group(2));
      int flags = ACC_PUBLIC | (use.group(1).equals("static") ? ACC_STATIC : 0);
      if (!member.owner().equals(owner) || !declared.add(member)) {
        continue;
      }
      if (!member.descriptor().startsWith("(")) {
        writer.visitField(flags, member.name(), member.descriptor(), null, null);
      } else {
        flags = owner.equals("Base") ? flags | ACC_NATIVE : ACC_PUBLIC | ACC_ABSTRACT;
        writer.visitMethod(flags, member.name(), member.descriptor(), null, null);
      }
    }
  }
}
