package org.jvmtck.verifier.verdict;

import static org.jvmtck.spec.Edition.LATEST;
import static org.jvmtck.spec.Edition.SE_11;
import static org.jvmtck.spec.Edition.SE_17;
import static org.jvmtck.spec.Edition.SE_21;
import static org.jvmtck.spec.Edition.SE_8;

import org.jvmtck.spec.Edition;

/**
 * Every way in which HotSpot's verdict on a file's format (JVMS 4.1 to 4.8) differs from the
 * specification. Each holds in the {@link Dialect#HOTSPOT} dialect, for a range of class-file
 * versions and of releases, and a few also in {@link Dialect#PRACTICE}. {@link CodeDeviation} has
 * the rest. HotSpot 8 lets more pass than is listed here, and it and 11 have another Code layout
 * below version 45.3.
 */
public enum FormatDeviation {
  /** Only major version 45 may have a minor version other than 0. */
  MINOR_VERSION_MUST_BE_ZERO(46, 55, SE_11, SE_11),
  /** The bit of ACC_MODULE is ignored. */
  MODULE_FLAG_IGNORED(45, 52),
  /** A class with ACC_MODULE is a NoClassDefFoundError, and so is such an InnerClasses entry. */
  MODULE_FLAG_IS_NO_CLASS(53),
  /**
   * Nothing after the flags of a file with ACC_MODULE is checked, so it is a NoClassDefFoundError.
   * If it has a Module or Package constant, only the strings of its constant pool are checked.
   */
  MODULE_IS_NOT_CHECKED(53),
  /** An interface is abstract whatever its flags say. */
  INTERFACE_IS_IMPLICITLY_ABSTRACT(45, 49),
  /**
   * The annotation, enum, bridge and strict flags are ignored. So are ACC_SUPER on an interface,
   * private and protected on its methods, and synchronized on any method but a constructor.
   */
  OLD_FLAGS_IGNORED(45, 48),
  /** An interface may be listed only once. */
  SUPERINTERFACES_MUST_DIFFER(45),

  /** A character may take more bytes than it needs. */
  OVERLONG_CHARACTERS_ACCEPTED(45, 47),
  /** Names are Java identifiers, and a class name may start or end with a slash. */
  NAMES_ARE_IDENTIFIERS(45, 48),
  /** Outside a descriptor, such a class name may not end with a slash after all. */
  FINAL_SLASH_REJECTED(45, 48, SE_21, LATEST),
  /** MethodHandle and MethodType constants need version 51, as they do in later editions. */
  CONSTANTS_NEED_THEIR_VERSION(45, 50, SE_8, SE_8),
  /** The flags of a {@code <clinit>} are ignored even if it is not the initializer. */
  FLAGS_OF_ANY_CLINIT_IGNORED(45, 52, SE_8, SE_8),
  /** A descriptor in the constant pool may have any number of parameters. */
  POOL_DESCRIPTORS_UNLIMITED(45),
  /** Every method and NameAndType with a special name has the descriptor of that special method. */
  SPECIAL_NAMES_BIND_DESCRIPTORS(45, Integer.MAX_VALUE, SE_8, SE_17),
  /** A MethodHandle may name {@code <clinit>}, and REF_invokeInterface {@code <init>} too. */
  HANDLES_NAME_SPECIAL_INTERFACE_METHODS(51),

  /** MethodParameters and SourceDebugExtension are checked before the versions that define them. */
  ATTRIBUTES_CHECKED_EARLY(45),
  /** Type annotations are checked from version 49, but never in a Code attribute. */
  TYPE_ANNOTATIONS_CHECKED_EARLY(49),
  /** The module attributes of a class are ignored. */
  MODULE_ATTRIBUTES_IGNORED(53),
  /** No method has two AnnotationDefault attributes, not even outside an annotation interface. */
  ANNOTATION_DEFAULT_ALWAYS_ONCE(49),
  /** The NameAndType of an EnclosingMethod attribute may be that of a field. */
  ENCLOSING_METHOD_MAY_BE_FIELD(49),
  /** A Record attribute has at most 65535 bytes. */
  RECORD_LENGTH_LIMITED(60, Integer.MAX_VALUE, SE_17, SE_21),

  /** The length of an InnerClasses attribute is not compared with its entries. */
  INNER_CLASSES_LENGTH_IGNORED(45, 48),
  /** An InnerClasses entry may have an outer class and no name. */
  ANONYMOUS_CLASS_MAY_HAVE_OUTER(51),
  /** An InnerClasses entry's flags are held to the rules of a class's flags. */
  INNER_CLASS_FLAGS_CHECKED(45),
  /** A class may have several InnerClasses entries, or, from version 49, several that differ. */
  INNER_CLASS_MAY_REPEAT(45),

  /** A local variable may be listed twice. */
  LOCAL_VARIABLES_MAY_REPEAT(45, 48),
  /**
   * If a method lists any local variable, none is listed twice, not even in one table, and each one
   * in a LocalVariableTypeTable is in a LocalVariableTable. If it lists none, nothing is compared.
   */
  LOCAL_VARIABLE_TABLES_MATCHED(49);

  private final int firstVersion;
  private final int lastVersion;
  private final Edition firstEdition;
  private final Edition lastEdition;

  FormatDeviation(int firstVersion) {
    this(firstVersion, Integer.MAX_VALUE);
  }

  FormatDeviation(int firstVersion, int lastVersion) {
    this(firstVersion, lastVersion, SE_8, LATEST);
  }

  FormatDeviation(int firstVersion, int lastVersion, Edition firstEdition, Edition lastEdition) {
    this.firstVersion = firstVersion;
    this.lastVersion = lastVersion;
    this.firstEdition = firstEdition;
    this.lastEdition = lastEdition;
  }

  /** Whether libraries in wide use depend on this deviation. */
  private boolean isPractice() {
    return this == INTERFACE_IS_IMPLICITLY_ABSTRACT
        || this == OLD_FLAGS_IGNORED
        || this == OVERLONG_CHARACTERS_ACCEPTED
        || this == ANONYMOUS_CLASS_MAY_HAVE_OUTER;
  }

  public boolean appliesUnder(Rules rules, int majorVersion) {
    return (rules.dialect() == Dialect.HOTSPOT
            || (rules.dialect() == Dialect.PRACTICE && isPractice()))
        && majorVersion >= firstVersion
        && majorVersion <= lastVersion
        && rules.edition().isAtLeast(firstEdition)
        && lastEdition.isAtLeast(rules.edition());
  }
}
