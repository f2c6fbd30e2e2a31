package org.jvmtck.tck.reduce;

import static java.util.Objects.requireNonNull;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.generators.dsl.RawMember;
import org.jvmtck.generators.dsl.SupportClasses;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/** Edits that remove classes, members, attributes and constants. */
final class DeclarationEdits {
  /** Without these methods a program would print identity hash codes, which differ between JVMs. */
  private static final Set<String> PRESERVED_METHODS = Set.of("hashCode", "toString");

  private DeclarationEdits() {}

  static Stream<CaseEdits.Edit> of(Map<String, byte[]> classes, List<String> names) {
    List<String> removable =
        Stream.concat(names.stream(), Stream.of(SupportClasses.SHOW)).distinct().toList();
    return Stream.concat(
        CaseEdits.streamChunks(removable).map(DeclarationEdits::createClassRemoval),
        names.stream().flatMap(name -> streamClassEdits(name, requireNonNull(classes.get(name)))));
  }

  private static CaseEdits.Edit createClassRemoval(List<String> names) {
    return classes -> {
      Map<String, byte[]> remaining = new TreeMap<>(classes);
      names.forEach(remaining::remove);
      // A JVM may load a class that the reference VM does not (5.4), so referenced classes stay.
      return Optional.of(remaining)
          .filter(_ ->
              remaining.values().stream().noneMatch(bytes -> referencesAnyClass(bytes, names)));
    };
  }

  private static boolean referencesAnyClass(byte[] classFile, List<String> names) {
    String text = new String(classFile, StandardCharsets.ISO_8859_1);
    return names.stream()
        .anyMatch(
            name -> text.contains((char) name.length() + name) || text.contains("L" + name + ";"));
  }

  private static Stream<CaseEdits.Edit> streamClassEdits(String name, byte[] classFile) {
    List<String> members =
        CaseEdits.tryRead(() -> listMemberKeys(new RawClass(classFile))).orElse(List.of());
    return Stream.<Stream<UnaryOperator<byte[]>>>of(
            CaseEdits.streamChunks(members).map(chunk -> bytes -> removeMembers(bytes, chunk)),
            Stream.of(bytes -> rewriteClass(bytes, type -> {})),
            Stream.of(bytes -> rewriteClass(bytes, type -> type.innerClasses.clear())),
            Stream.of(bytes -> rewriteClass(bytes, type -> type.nestMembers = null)),
            Stream.of(bytes -> rewriteClass(bytes, type -> type.interfaces.clear())))
        .flatMap(Function.identity())
        .map(edit -> CaseEdits.editClass(name, edit));
  }

  private static List<String> listMemberKeys(RawClass raw) {
    return Stream.concat(raw.methods.stream(), raw.fields.stream())
        .filter(member -> !PRESERVED_METHODS.contains(raw.text(member.nameIndex)))
        .map(member -> getMemberKey(raw, member))
        .toList();
  }

  /** Edits the raw structures, which preserve a defect that ASM would remove or correct. */
  private static byte[] removeMembers(byte[] classFile, List<String> keys) {
    RawClass raw = new RawClass(classFile);
    raw.methods.removeIf(member -> keys.contains(getMemberKey(raw, member)));
    raw.fields.removeIf(member -> keys.contains(getMemberKey(raw, member)));
    return raw.bytes();
  }

  private static String getMemberKey(RawClass raw, RawMember member) {
    return raw.text(member.nameIndex) + ":" + raw.text(member.descriptorIndex);
  }

  /** Applies {@code edit}, and omits debugging attributes and unused constants. */
  private static byte[] rewriteClass(byte[] classFile, Consumer<ClassNode> edit) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.SKIP_DEBUG);
    edit.accept(type);
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    return writer.toByteArray();
  }
}
