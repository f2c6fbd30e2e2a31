package org.jvmtck.tck.mutant;

import static org.jvmtck.spec.clauses.AttributeClauses.*;
import static org.jvmtck.spec.clauses.ClassFileClauses.*;
import static org.jvmtck.spec.clauses.ConstantPoolClauses.*;
import static org.jvmtck.spec.clauses.DebugAttributeClauses.*;
import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.*;
import static org.jvmtck.spec.clauses.MemberClauses.*;
import static org.jvmtck.spec.clauses.NameClauses.*;
import static org.objectweb.asm.Opcodes.*;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jvmtck.generators.dsl.RawAttribute;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.generators.dsl.RawMember;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.ParseError;

/**
 * Mutant JVMs whose format check is too lenient or too strict (4.1 to 4.8). A lenient one repairs
 * the defect that it misses, and a strict one corrupts the file that it would reject.
 */
final class FormatCheckMutants {
  private FormatCheckMutants() {}

  static List<MutantJvm> listAll() {
    return List.of(
        MutantJvm.createRewritingMutant(
            "only half of the magic number is compared", MAGIC, FormatCheckMutants::repairMagic),
        createEditingMutant(
            "the minor version is ignored",
            MINOR_VERSION_ZERO_OR_PREVIEW,
            file ->
                file.minorVersion =
                    file.majorVersion > 55 && file.minorVersion != 65_535 ? 0 : file.minorVersion),
        createEditingMutant(
            "a class may be final and abstract",
            CLASS_NOT_FINAL_AND_ABSTRACT,
            file ->
                file.accessFlags =
                    clearFlagIfCombined(
                        file.accessFlags,
                        ACC_FINAL,
                        (file.accessFlags & ACC_INTERFACE) == 0 ? ACC_ABSTRACT : ~0)),
        createEditingMutant(
            "a class name may be a descriptor",
            CLASS_NAME_NO_SEMICOLON,
            FormatCheckMutants::unwrapClassNames),
        createEditingMutant(
            "a Utf8 constant may contain a zero byte",
            UTF8_NO_ZERO_BYTE,
            FormatCheckMutants::replaceZeroBytes),
        createEditingMutant(
            "a static field may repeat an instance field",
            FIELD_UNIQUE,
            file ->
                file.fields.removeIf(field ->
                    (field.accessFlags & ACC_STATIC) != 0
                        && hasMatchingInstanceField(field, file.fields))),
        createEditingMutant(
            "a field may be final and volatile",
            FIELD_NOT_FINAL_AND_VOLATILE,
            file ->
                file.fields.forEach(field ->
                    field.accessFlags =
                        clearFlagIfCombined(field.accessFlags, ACC_VOLATILE, ACC_FINAL))),
        createEditingMutant(
            "an interface's field need not be final",
            INTERFACE_FIELD_FINAL,
            file ->
                file.fields.forEach(field ->
                    field.accessFlags |= (file.accessFlags & ACC_INTERFACE) == 0 ? 0 : ACC_FINAL)),
        createEditingMutant(
            "a method may be public and protected",
            METHOD_ONE_ACCESS,
            file ->
                file.methods.forEach(method ->
                    method.accessFlags =
                        clearFlagIfCombined(method.accessFlags, ACC_PROTECTED, ACC_PUBLIC))),
        createEditingMutant(
            "an abstract method may be synchronized",
            ABSTRACT_NOT_SYNCHRONIZED,
            file ->
                file.methods.forEach(method ->
                    method.accessFlags =
                        clearFlagIfCombined(method.accessFlags, ACC_SYNCHRONIZED, ACC_ABSTRACT))),
        createEditingMutant(
            "a native method may have code",
            CODE_ABSENT_IF_NATIVE,
            file ->
                file.methods.forEach(method ->
                    method.attributes.removeIf(code ->
                        (method.accessFlags & ACC_NATIVE) != 0 && hasName(file, code, "Code")))),
        createEditingMutant(
            "the last SourceFile wins",
            SOURCE_FILE_ONCE,
            file ->
                removeFirstAttributeIf(
                    file, "SourceFile", countAttributes(file, "SourceFile") > 1)),
        createEditingMutant(
            "a nest member may have members",
            NEST_MEMBERS_NOT_WITH_HOST,
            file ->
                removeFirstAttributeIf(file, "NestMembers", countAttributes(file, "NestHost") > 0)),
        MutantJvm.createRewritingMutant(
            "bytes may follow the class",
            NO_EXTRA_BYTES,
            editEachFile((file, bytes) -> file.bytes())),
        createEditingMutant(
            "fields are distinguished by the indexes of their names",
            FIELD_UNIQUE,
            file ->
                removeDuplicateMembers(
                    file, file.fields, (earlier, later) -> earlier.nameIndex != later.nameIndex)),
        createEditingMutant(
            "only adjacent methods are compared",
            METHOD_UNIQUE,
            file ->
                removeDuplicateMembers(
                    file,
                    file.methods,
                    (earlier, later) ->
                        file.methods.indexOf(later) - file.methods.indexOf(earlier) > 1)),
        createRejectingMutant(
            "duplicate constants are rejected",
            POOL_DUPLICATES,
            FormatCheckMutants::hasDuplicateConstant),
        createRejectingMutant(
            "fields of one name are rejected",
            FIELD_SAME_NAME,
            file ->
                file.fields.stream().map(field -> field.nameIndex).distinct().count()
                    < file.fields.size()),
        createRejectingMutant(
            "unassigned field flags are rejected",
            FIELD_FLAGS_UNASSIGNED,
            file -> file.fields.stream().anyMatch(field -> (field.accessFlags & ~0x50df) != 0)),
        createRejectingMutant(
            "the length of a Utf8 constant is signed",
            LIMIT_TEXT,
            file ->
                file.constantPool.stream().anyMatch(entry -> entry.length > 3 + Short.MAX_VALUE)));
  }

  /** Replaces each parsable class file with the result of {@code change}. */
  private static UnaryOperator<Map<String, byte[]>> editEachFile(
      BiFunction<RawClass, byte[], byte[]> change) {
    return classes -> {
      Map<String, byte[]> changed = new LinkedHashMap<>(classes);
      changed.replaceAll(
          (name, bytes) -> isReadable(bytes) ? change.apply(new RawClass(bytes), bytes) : bytes);
      return changed;
    };
  }

  private static boolean isReadable(byte[] bytes) {
    ParseError parseError = ClassFile.read(bytes).getParseError();
    return parseError == null || parseError.kind() == ParseError.Kind.EXTRA_BYTES;
  }

  private static Map<String, byte[]> repairMagic(Map<String, byte[]> classes) {
    Map<String, byte[]> repaired = new LinkedHashMap<>(classes);
    repaired.replaceAll((name, bytes) ->
        bytes.length < 4
            ? bytes
            : ByteBuffer.wrap(bytes.clone()).putChar(2, (char) 0xbabe).array());
    return repaired;
  }

  /** A file that {@code edit} does not change keeps its bytes, and so any other defect. */
  private static MutantJvm createEditingMutant(
      String name, Clause violatedClause, Consumer<RawClass> edit) {
    return MutantJvm.createRewritingMutant(
        name,
        violatedClause,
        editEachFile((file, bytes) -> {
          byte[] unedited = file.bytes();
          edit.accept(file);
          return Arrays.equals(file.bytes(), unedited) ? bytes : file.bytes();
        }));
  }

  private static MutantJvm createRejectingMutant(
      String name, Clause violatedClause, Predicate<RawClass> isRejected) {
    return createEditingMutant(
        name, violatedClause, file -> file.magic = isRejected.test(file) ? 0 : file.magic);
  }

  /** Clears {@code flag} if all of {@code otherFlags} are set. */
  private static int clearFlagIfCombined(int access, int flag, int otherFlags) {
    return (access & otherFlags) == otherFlags ? access & ~flag : access;
  }

  /** The text of a Utf8 constant, a byte to a character; empty for any other index. */
  private static String getUtf8(RawClass file, int index) {
    byte[] entry = index < file.constantPool.size() ? file.constantPool.get(index) : new byte[0];
    return entry.length > 0 && entry[0] == RawClass.UTF8
        ? new String(entry, 3, entry.length - 3, StandardCharsets.ISO_8859_1)
        : "";
  }

  private static boolean hasName(RawClass file, RawAttribute attribute, String name) {
    return getUtf8(file, attribute.nameIndex).equals(name);
  }

  private static long countAttributes(RawClass file, String name) {
    return file.attributes.stream().filter(attribute -> hasName(file, attribute, name)).count();
  }

  private static void removeFirstAttributeIf(RawClass file, String name, boolean condition) {
    file.attributes.stream()
        .filter(attribute -> condition && hasName(file, attribute, name))
        .findFirst()
        .ifPresent(file.attributes::remove);
  }

  private static boolean hasMatchingInstanceField(RawMember field, List<RawMember> fields) {
    return fields.stream()
        .anyMatch(other ->
            (other.accessFlags & ACC_STATIC) == 0
                && other.nameIndex == field.nameIndex
                && other.descriptorIndex == field.descriptorIndex);
  }

  /**
   * Removes each member that duplicates an earlier one, if {@code isUndetected} matches the pair.
   */
  private static void removeDuplicateMembers(
      RawClass file, List<RawMember> members, BiPredicate<RawMember, RawMember> isUndetected) {
    Map<List<String>, RawMember> membersByKey = new HashMap<>();
    List<RawMember> duplicates = new ArrayList<>();
    for (RawMember member : members) {
      RawMember earlier =
          membersByKey.putIfAbsent(
              List.of(getUtf8(file, member.nameIndex), getUtf8(file, member.descriptorIndex)),
              member);
      if (earlier != null && isUndetected.test(earlier, member)) {
        duplicates.add(member);
      }
    }
    members.removeAll(duplicates);
  }

  private static boolean hasDuplicateConstant(RawClass file) {
    List<ByteBuffer> entries =
        file.constantPool.stream().filter(entry -> entry.length > 0).map(ByteBuffer::wrap).toList();
    return Set.copyOf(entries).size() < entries.size();
  }

  private static void unwrapClassNames(RawClass file) {
    for (byte[] entry : List.copyOf(file.constantPool)) {
      String name =
          entry.length > 0 && entry[0] == RawClass.CLASS
              ? getUtf8(file, ByteBuffer.wrap(entry).getChar(1))
              : "";
      if (name.startsWith("L") && name.endsWith(";")) {
        ByteBuffer.wrap(entry).putChar(1, (char) file.utf8(name.substring(1, name.length() - 1)));
      }
    }
  }

  private static void replaceZeroBytes(RawClass file) {
    for (byte[] entry : file.constantPool) {
      for (int i = 3; i < entry.length && entry[0] == RawClass.UTF8; i++) {
        entry[i] = entry[i] == 0 ? (byte) '0' : entry[i];
      }
    }
  }
}
