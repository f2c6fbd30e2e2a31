package org.jvmtck.verifier.format;

import static org.jvmtck.spec.clauses.ClassFileClauses.*;
import static org.jvmtck.spec.clauses.ModuleClauses.*;
import static org.jvmtck.spec.clauses.NameClauses.*;
import static org.jvmtck.verifier.classfile.ConstantTag.*;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.AccessFlags;
import org.jvmtck.verifier.classfile.Attribute;
import org.jvmtck.verifier.classfile.AttributeKind;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.verifier.classfile.Cursor;
import org.jvmtck.verifier.verdict.RejectedException;

/** A module declaration (JVMS 4.1), its names (4.2.3) and its attributes (4.7.25 to 4.7.27). */
final class ModuleRules {
  private static final String BASE = "java.base";
  private static final int ACC_OPEN = 0x0020;
  private static final int ACC_TRANSITIVE = 0x0020;
  private static final int ACC_STATIC_PHASE = 0x0040;

  private static final Set<AttributeKind> ALLOWED =
      EnumSet.of(
          AttributeKind.MODULE,
          AttributeKind.MODULE_PACKAGES,
          AttributeKind.MODULE_MAIN_CLASS,
          AttributeKind.INNER_CLASSES,
          AttributeKind.SOURCE_FILE,
          AttributeKind.SOURCE_DEBUG_EXTENSION,
          AttributeKind.RUNTIME_VISIBLE_ANNOTATIONS,
          AttributeKind.RUNTIME_INVISIBLE_ANNOTATIONS,
          AttributeKind.OTHER);

  private final FormatCheckContext context;
  private final ClassFile file;
  private final ConstantPool pool;

  ModuleRules(FormatCheckContext context) {
    this.context = context;
    this.file = context.file;
    this.pool = context.pool;
  }

  /** For a file with ACC_MODULE whose constant pool has passed. */
  void checkDeclaration() {
    if (file.getSuperClass() != 0
        || file.getInterfaces().length > 0
        || !file.getFields().isEmpty()
        || !file.getMethods().isEmpty()) {
      throw context.createError(
          MODULE_DECLARES_NOTHING, "a module cannot have supertypes or members");
    }
    if (file.findAttribute(AttributeKind.MODULE) == null) {
      throw context.createError(MODULE_ATTRIBUTE_PRESENT, "a module must have a Module attribute");
    }
    for (Attribute attribute : file.getAttributes()) {
      if (!ALLOWED.contains(attribute.getKind())) {
        throw context.createError(
            MODULE_ATTRIBUTES_ALLOWED,
            "a module cannot have a " + attribute.getName() + " attribute");
      }
    }
    boolean[] checked = new boolean[pool.getCount()];
    for (int index = 1; index < pool.getCount(); index++) {
      if (pool.getTag(index) == CONSTANT_MODULE && !checked[pool.getUtf8Index(index)]) {
        checkModuleName(pool.getUtf8Index(index));
        checked[pool.getUtf8Index(index)] = true;
      }
    }
  }

  private void checkModuleName(int index) {
    String name = pool.getUtf8(index);
    int position = 0;
    while (position < name.length()) {
      char c = name.charAt(position++);
      if (c < ' ') {
        throw createNameError(MODULE_NAME_NO_CONTROL, index, "has a control character");
      }
      if (c == ':' || c == '@') {
        throw createNameError(MODULE_NAME_RESERVED, index, "has a '" + c + "' that is not escaped");
      }
      if (c == '\\' && (position == name.length() || "\\:@".indexOf(name.charAt(position++)) < 0)) {
        throw createNameError(MODULE_NAME_BACKSLASH, index, "has a backslash that escapes nothing");
      }
    }
  }

  /** Outside a module the attributes mean nothing, and only their lengths are checked. */
  void checkAttribute(Attribute attribute) {
    Cursor layout = attribute.openCursor();
    switch (attribute.getKind()) {
      case MODULE -> skipModule(layout);
      case MODULE_PACKAGES -> skipTable(layout, 2);
      default -> layout.skip(2);
    }
    layout.requireEnd();
    if (file.isModule()) {
      Cursor in = attribute.openCursor();
      switch (attribute.getKind()) {
        case MODULE -> checkModule(in);
        case MODULE_PACKAGES ->
            checkList(in, CONSTANT_PACKAGE, MODULE_PACKAGES_PACKAGE, MODULE_PACKAGES_UNIQUE);
        default ->
            context.requireTag(
                "main_class_index", in.readU2(), CONSTANT_CLASS, MODULE_MAIN_CLASS_INDEX);
      }
    }
  }

  private static void skipModule(Cursor in) {
    in.skip(6);
    skipTable(in, 6);
    skipTableOfLists(in, 4);
    skipTableOfLists(in, 4);
    skipTable(in, 2);
    skipTableOfLists(in, 2);
  }

  private static void skipTable(Cursor in, long entrySize) {
    in.skip(in.readU2() * entrySize);
  }

  private static void skipTableOfLists(Cursor in, int sizeBeforeList) {
    for (int remainingCount = in.readU2(); remainingCount > 0; remainingCount--) {
      in.skip(sizeBeforeList);
      skipTable(in, 2);
    }
  }

  private void checkModule(Cursor in) {
    int name = in.readU2();
    context.requireTag("module_name_index", name, CONSTANT_MODULE, MODULE_NAME);
    boolean isOpen = (in.readU2() & ACC_OPEN) != 0;
    context.requireTagOrZero("module_version_index", in.readU2(), CONSTANT_UTF8, MODULE_VERSION);
    checkRequires(in, pool.getText(name).equals(BASE));
    checkPackages(in, EXPORTS_PACKAGE, EXPORTS_UNIQUE, EXPORTS_TO_MODULE, EXPORTS_TO_UNIQUE);
    if (checkPackages(in, OPENS_PACKAGE, OPENS_UNIQUE, OPENS_TO_MODULE, OPENS_TO_UNIQUE)
        && isOpen) {
      throw context.createError(OPENS_NOTHING_IF_OPEN, "an open module cannot open a package");
    }
    checkList(in, CONSTANT_CLASS, USES_CLASS, USES_UNIQUE);
    Set<String> services = new HashSet<>();
    for (int remainingCount = in.readU2(); remainingCount > 0; remainingCount--) {
      int service = readEntry(in, services, CONSTANT_CLASS, PROVIDES_CLASS, PROVIDES_UNIQUE);
      if (!checkList(in, CONSTANT_CLASS, PROVIDES_WITH_CLASS, PROVIDES_WITH_UNIQUE)) {
        throw createNameError(
            PROVIDES_WITH_SOMETHING, pool.getUtf8Index(service), "has no implementation");
      }
    }
  }

  private void checkRequires(Cursor in, boolean isBase) {
    Set<String> required = new HashSet<>();
    for (int remainingCount = in.readU2(); remainingCount > 0; remainingCount--) {
      int module = readEntry(in, required, CONSTANT_MODULE, REQUIRES_MODULE, REQUIRES_UNIQUE);
      int flags = in.readU2();
      context.requireTagOrZero(
          "requires_version_index", in.readU2(), CONSTANT_UTF8, REQUIRES_VERSION);
      if (isBase) {
        throw context.createError(REQUIRES_NOTHING_IN_BASE, "java.base cannot require a module");
      }
      if (pool.getText(module).equals(BASE)) {
        forbidOnBase(flags & AccessFlags.ACC_SYNTHETIC, REQUIRES_BASE, "synthetic");
        forbidOnBase(flags & ACC_STATIC_PHASE, REQUIRES_BASE_NOT_STATIC, "static");
        forbidOnBase(flags & ACC_TRANSITIVE, REQUIRES_BASE_NOT_TRANSITIVE, "transitive");
      }
    }
    if (!isBase && !required.contains(BASE)) {
      throw context.createError(REQUIRES_BASE, "the module does not require java.base");
    }
  }

  private void forbidOnBase(int flag, Clause clause, String flagName) {
    if (flag != 0 && context.applies(clause)) {
      throw context.createError(clause, "the dependence on java.base is " + flagName);
    }
  }

  /** Checks the exports or the opens, and returns whether there are any. */
  private boolean checkPackages(
      Cursor in, Clause isPackage, Clause packageOnce, Clause isModule, Clause moduleOnce) {
    Set<String> packages = new HashSet<>();
    for (int remainingCount = in.readU2(); remainingCount > 0; remainingCount--) {
      readEntry(in, packages, CONSTANT_PACKAGE, isPackage, packageOnce);
      in.skip(2);
      checkList(in, CONSTANT_MODULE, isModule, moduleOnce);
    }
    return !packages.isEmpty();
  }

  /** Checks a table of indices, and returns whether it has any. */
  private boolean checkList(Cursor in, int tag, Clause ofTag, Clause once) {
    Set<String> names = new HashSet<>();
    for (int remainingCount = in.readU2(); remainingCount > 0; remainingCount--) {
      readEntry(in, names, tag, ofTag, once);
    }
    return !names.isEmpty();
  }

  private int readEntry(Cursor in, Set<String> earlier, int tag, Clause ofTag, Clause once) {
    int index = in.readU2();
    context.requireTag("an entry", index, tag, ofTag);
    if (!earlier.add(pool.getText(index))) {
      throw createNameError(once, pool.getUtf8Index(index), "is listed twice");
    }
    return index;
  }

  private RejectedException createNameError(Clause clause, int name, String problem) {
    return context.createError(clause, context.quoteUtf8(name) + " " + problem);
  }
}
