package org.jvmtck.tck.cases.format;

import static org.jvmtck.tck.cases.format.ClassUnderTest.ofClass;
import static org.jvmtck.tck.cases.format.ConstantKind.*;
import static org.jvmtck.tck.cases.format.FormatOutcomes.buildRejectedCase;

import java.util.EnumSet;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.function.ToIntFunction;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/** Adds a case for each way in which an index into the constant pool can be invalid. */
final class InvalidIndices {
  /** The kinds that are most easily taken for one another. */
  private static final Set<ConstantKind> SIMILAR_KINDS =
      EnumSet.of(UTF8, CLASS, STRING, NAME_AND_TYPE, INTEGER);

  /**
   * An item, and how to add a structure in which it has a given value.
   *
   * @param validIndex adds a constant that suits it
   */
  record Item(
      Clause clause,
      String name,
      ToIntFunction<RawClass> validIndex,
      ObjIntConsumer<RawClass> holder) {
    ClassUnderTest buildClassWithIndex(ToIntFunction<RawClass> index) {
      return ofClass(
          Math.max(52, clause.firstVersion()), raw -> holder.accept(raw, index.applyAsInt(raw)));
    }

    /** The holder adds constants too, so a copy of the class is tried first. */
    int getPoolCount(RawClass raw) {
      RawClass copy = new RawClass(raw.bytes());
      holder.accept(copy, 0xfffe);
      return copy.constantPool.size();
    }
  }

  private final CaseProvider provider;

  InvalidIndices(CaseProvider provider) {
    this.provider = provider;
  }

  void addIndexCases(ConstantKind valid, Item item) {
    addOutOfRangeCases(item, true);
    addKindMismatchCases(item, SIMILAR_KINDS, EnumSet.of(valid));
  }

  /** For an item in which zero has a meaning of its own. */
  void addOptionalIndexCases(ConstantKind valid, Item item) {
    addOutOfRangeCases(item, false);
    addKindMismatchCases(item, SIMILAR_KINDS, EnumSet.of(valid));
  }

  void addOutOfRangeCases(Item item, boolean zeroToo) {
    if (zeroToo) {
      addCase(item, "is zero", raw -> 0);
    }
    addCase(item, "is the pool count", item::getPoolCount);
    addCase(item, "is 65535", raw -> 0xffff);
    addCase(item, "is the second half of a long", raw -> LONG.addSample(raw) + 1);
  }

  void addKindMismatchCases(Item item, Set<ConstantKind> kinds, Set<ConstantKind> exempted) {
    for (ConstantKind kind : kinds) {
      if (!exempted.contains(kind)) {
        addCase(item, "is of kind " + kind, kind::addSample);
      }
    }
  }

  void addCase(Item item, String how, ToIntFunction<RawClass> index) {
    provider.add(
        buildRejectedCase(
            item.clause(),
            item.name() + " " + how,
            item.buildClassWithIndex(index),
            item.buildClassWithIndex(item.validIndex())));
  }
}
