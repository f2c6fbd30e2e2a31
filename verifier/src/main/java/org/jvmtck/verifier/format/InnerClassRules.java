package org.jvmtck.verifier.format;

import static org.jvmtck.spec.clauses.DeclarationAttributeClauses.*;
import static org.jvmtck.spec.clauses.LoadingClauses.DERIVATION_MODULE;
import static org.jvmtck.verifier.classfile.AccessFlags.*;
import static org.jvmtck.verifier.classfile.ConstantTag.*;
import static org.jvmtck.verifier.verdict.FormatDeviation.*;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.Attribute;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.verifier.classfile.InnerClass;
import org.jvmtck.verifier.verdict.JavaError;
import org.jvmtck.verifier.verdict.RejectedException;

/** The InnerClasses attribute (JVMS 4.7.6). */
final class InnerClassRules {
  private static final int ENTRY_SIZE = 8;
  private static final int FIRST_VERSION_WITHOUT_COPIES = 49;

  /** The bits of an entry's flags that HotSpot keeps. */
  private static final int RETAINED_FLAGS =
      ~(ACC_VOLATILE | ACC_TRANSIENT | ACC_NATIVE | ACC_STRICT | ACC_MODULE);

  private final FormatCheckContext context;
  private final ConstantPool pool;
  private final FlagRules flags;
  private final AttributeShapes shapes;

  InnerClassRules(FormatCheckContext context, FlagRules flags, AttributeShapes shapes) {
    this.context = context;
    this.pool = context.pool;
    this.flags = flags;
    this.shapes = shapes;
  }

  void check(Attribute attribute) {
    if (!context.hasDeviation(INNER_CLASSES_LENGTH_IGNORED)) {
      shapes.checkTableLength(attribute, ENTRY_SIZE);
    }
    List<InnerClass> entries = context.file.getInnerClasses();
    boolean[] listed = new boolean[pool.getCount()];
    boolean repeats = false;
    for (InnerClass entry : entries) {
      checkEntry(entry);
      if (listed[entry.innerClassIndex()] && !context.hasDeviation(INNER_CLASS_MAY_REPEAT)) {
        throw createDuplicateError(entry);
      }
      repeats |= listed[entry.innerClassIndex()];
      listed[entry.innerClassIndex()] = true;
    }
    if (repeats && context.version >= FIRST_VERSION_WITHOUT_COPIES) {
      rejectDuplicateAsHotSpot(entries);
    }
  }

  private void checkEntry(InnerClass entry) {
    int outer = entry.outerClassIndex();
    context.requireTag(
        "inner_class_info_index", entry.innerClassIndex(), CONSTANT_CLASS, INNER_CLASS_INDEX);
    context.requireTagOrZero("outer_class_info_index", outer, CONSTANT_CLASS, INNER_CLASS_OUTER);
    context.requireTagOrZero(
        "inner_name_index", entry.nameIndex(), CONSTANT_UTF8, INNER_CLASS_NAME);
    if (outer != 0 && context.isArrayClass(outer)) {
      throw createError(INNER_CLASS_OUTER, entry, "is a member of an array type");
    }
    if (outer == entry.innerClassIndex() && context.applies(INNER_CLASS_NOT_ITS_OWN_OUTER)) {
      throw createError(INNER_CLASS_NOT_ITS_OWN_OUTER, entry, "is its own outer class");
    }
    if (outer != 0
        && entry.nameIndex() == 0
        && context.applies(INNER_CLASS_ANONYMOUS_NO_OUTER)
        && !context.hasDeviation(ANONYMOUS_CLASS_MAY_HAVE_OUTER)) {
      throw createError(
          INNER_CLASS_ANONYMOUS_NO_OUTER, entry, "has no name, but has an outer class");
    }
    if ((entry.accessFlags() & ACC_MODULE) != 0 && context.hasDeviation(MODULE_FLAG_IS_NO_CLASS)) {
      throw context.createError(
          JavaError.NO_CLASS_DEF_FOUND,
          DERIVATION_MODULE,
          "HotSpot rejects ACC_MODULE in an entry");
    }
    if (context.hasDeviation(INNER_CLASS_FLAGS_CHECKED)) {
      flags.checkClass(entry.accessFlags());
    }
  }

  /**
   * HotSpot stops at the first entry that is in a cycle of outer classes or whose class comes
   * again. It drops the attribute there, unless that class's next entry is a copy.
   */
  private void rejectDuplicateAsHotSpot(List<InnerClass> entries) {
    Map<String, Integer> outerByName = new HashMap<>();
    Map<Integer, InnerClass> firstEntries = new HashMap<>();
    Map<Integer, InnerClass> secondEntries = new HashMap<>();
    for (InnerClass entry : entries) {
      outerByName.putIfAbsent(pool.getClassName(entry.innerClassIndex()), entry.outerClassIndex());
      if (firstEntries.putIfAbsent(entry.innerClassIndex(), entry) != null) {
        secondEntries.putIfAbsent(entry.innerClassIndex(), entry);
      }
    }
    Set<String> acyclicClasses = new HashSet<>();
    for (InnerClass entry : entries) {
      if (isCircular(entry, outerByName, acyclicClasses)) {
        return;
      }
      InnerClass next = secondEntries.get(entry.innerClassIndex());
      if (next != null) {
        if (next.outerClassIndex() == entry.outerClassIndex()
            && next.nameIndex() == entry.nameIndex()
            && getRetainedFlags(next) == getRetainedFlags(entry)) {
          throw createDuplicateError(entry);
        }
        return;
      }
    }
  }

  /** Adds to the classes whose chain of outer classes is known to end, so none is walked twice. */
  private boolean isCircular(
      InnerClass entry, Map<String, Integer> outerByName, Set<String> acyclicClasses) {
    Set<String> chain = new HashSet<>();
    int index = entry.innerClassIndex();
    while (index != 0 && !acyclicClasses.contains(pool.getClassName(index))) {
      if (!chain.add(pool.getClassName(index))) {
        return true;
      }
      index = outerByName.getOrDefault(pool.getClassName(index), 0);
    }
    acyclicClasses.addAll(chain);
    return false;
  }

  private int getRetainedFlags(InnerClass entry) {
    int kept = entry.accessFlags() & RETAINED_FLAGS;
    return (kept & ACC_INTERFACE) != 0 ? kept | ACC_ABSTRACT : kept;
  }

  private RejectedException createDuplicateError(InnerClass entry) {
    return createError(INNER_CLASS_ONE_ENTRY, entry, "has two entries");
  }

  private RejectedException createError(Clause clause, InnerClass entry, String problem) {
    return context.createError(
        clause, context.quoteUtf8(pool.getUtf8Index(entry.innerClassIndex())) + " " + problem);
  }
}
