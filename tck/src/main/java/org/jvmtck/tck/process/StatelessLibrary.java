package org.jvmtck.tck.process;

import static org.jvmtck.tck.process.ClassRelocator.readUtf8;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_CLASS;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_FIELDREF;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_INTERFACE_METHODREF;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_METHODREF;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_NAME_AND_TYPE;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_UTF8;

import java.util.regex.Pattern;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.ConstantPool;

/**
 * The part of the class library that a packed program may use. It finds no class by name, and keeps
 * nothing that a later program could see.
 */
final class StatelessLibrary {

  private static final Pattern LIBRARY_NAME =
      Pattern.compile("(?:java|javax|jdk|sun|com/sun)/[\\w$/]+");

  /** As {@code owner.name}. Whatever is not listed keeps a program isolated. */
  private static final Pattern ALLOWED_MEMBER =
      Pattern.compile(
          String.join(
              "|",
              "java/lang/(?:Object|String|StringBuilder|CharSequence|Math|StrictMath|Number|Integer"
                  + "|Long|Float|Double|Short|Byte|Character|Boolean|Runnable|Cloneable|Comparable"
                  + "|Enum|Record|Throwable|\\w*Error|\\w*Exception)\\..*",
              "java/lang/Class\\.(?:getName|getSuperclass|getComponentType|is[A-Z]\\w*|cast"
                  + "|getModifiers|get(?:Declared)?(?:Method|Field|Constructor)|newInstance)",
              "java/lang/reflect/(?:Method|Field|Constructor|AccessibleObject)"
                  + "\\.(?:invoke|newInstance|setAccessible|[gs]et(?:Int|Long)?)",
              "java/lang/System\\.(?:out|arraycopy|identityHashCode)",
              "java/lang/Thread\\.(?:<init>|start|run|join|yield|sleep|isAlive|holdsLock)",
              "java/lang/(?:invoke|runtime)/.*",
              "java/util/(?:Objects\\.|function/).*",
              "java/io/(?:PrintStream\\.print(?:ln)?|Serializable\\..*)"));

  /** Exceptions to the list, by name alone: a reference may name a subclass as the owner. */
  private static final Pattern DENIED_NAME =
      Pattern.compile(
          "intern|currentThread|setDefaultUncaughtExceptionHandler|define(?:Hidden)?Class.*"
              + "|findClass|fromMethodDescriptorString|getStackTrace|printStackTrace|random");

  private StatelessLibrary() {}

  static boolean isLibraryName(String className) {
    return LIBRARY_NAME.matcher(className).matches();
  }

  /** Whether every library member that {@code file} refers to is stateless. */
  static boolean containsAllUsesOf(ClassFile file) {
    ConstantPool pool = file.getConstantPool();
    for (int index = 1; index < pool.getCount(); index++) {
      int tag = pool.getTag(index);
      if (tag == CONSTANT_FIELDREF
          || tag == CONSTANT_METHODREF
          || tag == CONSTANT_INTERFACE_METHODREF) {
        String owner = readName(pool, pool.getClassIndex(index), CONSTANT_CLASS);
        String name = readName(pool, pool.getNameAndTypeIndex(index), CONSTANT_NAME_AND_TYPE);
        if (DENIED_NAME.matcher(name).matches()
            || (isLibraryName(owner) && !ALLOWED_MEMBER.matcher(owner + "." + name).matches())) {
          return false;
        }
      }
    }
    return true;
  }

  /** The name in a Class or NameAndType constant; empty if an index is invalid. */
  private static String readName(ConstantPool pool, int index, int expectedTag) {
    if (pool.getTag(index) != expectedTag) {
      return "";
    }
    int nameIndex =
        expectedTag == CONSTANT_CLASS ? pool.getUtf8Index(index) : pool.getNameIndex(index);
    return pool.getTag(nameIndex) == CONSTANT_UTF8 ? readUtf8(pool, nameIndex) : "";
  }
}
