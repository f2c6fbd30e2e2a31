package org.jvmtck.verifier.format;

import static org.jvmtck.spec.clauses.ClassFileClauses.*;
import static org.jvmtck.verifier.classfile.AccessFlags.*;
import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_CLASS;
import static org.jvmtck.verifier.verdict.FormatDeviation.*;

import java.util.HashSet;
import java.util.Set;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.verdict.JavaError;

/** A file's flags, its own name and its supertypes (JVMS 4.1). */
final class ClassRules {
  private static final String OBJECT = "java/lang/Object";

  private final FormatCheckContext context;
  private final ClassFile file;
  private final FlagRules flags;

  ClassRules(FormatCheckContext context, FlagRules flags) {
    this.context = context;
    this.file = context.file;
    this.flags = flags;
  }

  void check() {
    requireClass("this_class", file.getThisClass(), THIS_CLASS, THIS_CLASS_NOT_ARRAY);
    if (file.isModule()) {
      checkModule();
      return;
    }
    if (file.hasAnyFlag(ACC_MODULE)
        && context.applies(MODULE_FILE_VERSION)
        && !context.hasDeviation(MODULE_FLAG_IGNORED)) {
      throw context.createError(
          MODULE_FILE_VERSION, "ACC_MODULE needs version 53, but the file has " + context.version);
    }
    flags.checkClass(file.getAccessFlags());
    checkSuperclass();
    checkInterfaces(file.getInterfaces());
  }

  private void checkModule() {
    if (context.hasDeviation(MODULE_FLAG_IS_NO_CLASS)) {
      context.formatError = JavaError.NO_CLASS_DEF_FOUND;
    }
    flags.checkModule(file.getAccessFlags());
    if (!hasName(file.getThisClass(), "module-info")) {
      throw context.createError(MODULE_THIS_CLASS, "a module's this_class must name module-info");
    }
    new ModuleRules(context).checkDeclaration();
  }

  private void checkSuperclass() {
    int superClass = file.getSuperClass();
    if (superClass != 0) {
      requireClass("super_class", superClass, SUPER_CLASS, SUPER_CLASS_NOT_ARRAY);
    }
    if (file.hasAnyFlag(ACC_INTERFACE) && (superClass == 0 || !hasName(superClass, OBJECT))) {
      throw context.createError(
          INTERFACE_EXTENDS_OBJECT, "an interface's super_class must name " + OBJECT);
    }
    if (superClass == 0 && !hasName(file.getThisClass(), OBJECT)) {
      throw context.createError(SUPER_CLASS_ZERO, "super_class is 0, but this is not " + OBJECT);
    }
  }

  private void checkInterfaces(int[] interfaces) {
    for (int index : interfaces) {
      requireClass("an entry of interfaces", index, SUPERINTERFACE, SUPERINTERFACE_NOT_ARRAY);
    }
    if (interfaces.length > 1 && context.hasDeviation(SUPERINTERFACES_MUST_DIFFER)) {
      Set<String> interfaceNames = new HashSet<>();
      for (int index : interfaces) {
        if (!interfaceNames.add(context.pool.getClassName(index))) {
          throw context.createError(
              SUPERINTERFACE_LIST, "HotSpot rejects the duplicate interface " + quoteClass(index));
        }
      }
    }
  }

  private void requireClass(String item, int index, Clause isClass, Clause isNoArray) {
    context.requireTag(item, index, CONSTANT_CLASS, isClass);
    if (context.isArrayClass(index)) {
      throw context.createError(isNoArray, item + " names the array type " + quoteClass(index));
    }
  }

  private boolean hasName(int classIndex, String name) {
    return context.pool.utf8Equals(context.pool.getUtf8Index(classIndex), name);
  }

  private String quoteClass(int classIndex) {
    return context.quoteUtf8(context.pool.getUtf8Index(classIndex));
  }
}
