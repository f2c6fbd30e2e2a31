package org.jvmtck.generators.choices;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The choices that built one node of a program, and its child nodes. Zero is always the simplest
 * choice.
 */
final class ChoiceTree {
  private static final long[] NO_VALUES = {};

  final ChoiceNodeKind kind;
  final int label;
  final List<ChoiceTree> children;
  private long[] values = NO_VALUES;
  private int count;

  ChoiceTree(ChoiceNodeKind kind, int label) {
    this(kind, label, new ArrayList<>());
  }

  private ChoiceTree(ChoiceNodeKind kind, int label, List<ChoiceTree> children) {
    this.kind = kind;
    this.label = label;
    this.children = children;
  }

  void addValue(long value) {
    if (count == values.length) {
      values = Arrays.copyOf(values, 2 * count + 4);
    }
    values[count++] = value;
  }

  long getValue(int index) {
    return index < count ? values[index] : 0;
  }

  boolean isListOf(ChoiceNodeKind element) {
    return !children.isEmpty() && children.get(0).kind == element;
  }

  /** The choices that are not the simplest, and the elements of lists. */
  long computeSize() {
    long size = kind == ChoiceNodeKind.LIST ? children.size() : 0;
    for (int i = 0; i < count; i++) {
      size += values[i] == 0 ? 0 : 1;
    }
    for (ChoiceTree child : children) {
      size += child.computeSize();
    }
    return size;
  }

  /** The bits in all choices, which orders trees of one size. */
  long computeMagnitude() {
    long bits = 0;
    for (int i = 0; i < count; i++) {
      bits += Long.SIZE - Long.numberOfLeadingZeros(values[i]);
    }
    for (ChoiceTree child : children) {
      bits += child.computeMagnitude();
    }
    return bits;
  }

  /** Smaller trees: first those with a subtree removed, since they shrink the most. */
  Stream<ChoiceTree> streamSmallerTrees() {
    return Stream.concat(
        streamSubtreeRemovals(UnaryOperator.identity()),
        streamValueReductions(UnaryOperator.identity()));
  }

  /**
   * For each statement or declaration, this tree with only the list elements that lead to it.
   *
   * @param keepsContext whether the other nodes on the way, such as settings and conditions, stay
   */
  Stream<ChoiceTree> streamIsolations(boolean keepsContext) {
    Stream<ChoiceTree> deeper =
        streamChildIndices()
            .flatMap(i ->
                children
                    .get(i)
                    .streamIsolations(keepsContext)
                    .map(child -> withOnlyChild(i, child, keepsContext)));
    return kind == ChoiceNodeKind.STATEMENT || kind == ChoiceNodeKind.DECLARATION
        ? Stream.concat(Stream.of(this), deeper)
        : deeper;
  }

  private ChoiceTree withOnlyChild(int index, ChoiceTree child, boolean keepsContext) {
    List<ChoiceTree> remaining = new ArrayList<>();
    for (int i = 0; i < children.size(); i++) {
      ChoiceTree sibling = children.get(i);
      if (i == index) {
        remaining.add(child);
      } else if (kind != ChoiceNodeKind.LIST) {
        boolean isContext =
            sibling.kind == ChoiceNodeKind.SETTINGS || sibling.kind == ChoiceNodeKind.EXPRESSION;
        remaining.add(
            keepsContext && isContext ? sibling : new ChoiceTree(sibling.kind, sibling.label));
      }
    }
    return withChildrenReplaced(0, children.size(), remaining);
  }

  /**
   * This tree with the changes that {@code other} has too. Both were derived from {@code base}, and
   * where their changes conflict, this one's stay.
   */
  ChoiceTree merge(ChoiceTree other, ChoiceTree base) {
    if (hasSameContents(base)) {
      return other;
    }
    if (kind == ChoiceNodeKind.LIST
        && (children.size() < base.children.size()
            || other.children.size() < base.children.size())) {
      return mergeDeletions(other, base);
    }
    if (!hasSameShape(base) || !other.hasSameShape(base)) {
      return this;
    }
    ChoiceTree merged =
        withChildrenReplaced(
            0,
            children.size(),
            streamChildIndices()
                .map(i -> children.get(i).merge(other.children.get(i), base.children.get(i)))
                .toList());
    merged.values =
        IntStream.range(0, count)
            .mapToLong(i -> values[i] == base.getValue(i) ? other.getValue(i) : values[i])
            .toArray();
    return merged;
  }

  private ChoiceTree mergeDeletions(ChoiceTree other, ChoiceTree base) {
    List<ChoiceTree> remaining = new ArrayList<>(children);
    if (other.children.size() < base.children.size()) {
      for (ChoiceTree element : base.children) {
        if (other.children.stream().noneMatch(element::hasSameContents)) {
          remaining.removeIf(element::hasSameContents);
        }
      }
    }
    return withChildrenReplaced(0, children.size(), remaining);
  }

  private boolean hasSameShape(ChoiceTree other) {
    return kind == other.kind && label == other.label && children.size() == other.children.size();
  }

  private boolean hasSameContents(ChoiceTree other) {
    return hasSameShape(other)
        && Arrays.equals(values, 0, count, other.values, 0, other.count)
        && streamChildIndices()
            .allMatch(i -> children.get(i).hasSameContents(other.children.get(i)));
  }

  private Stream<ChoiceTree> streamSubtreeRemovals(UnaryOperator<ChoiceTree> rebuildRoot) {
    Stream<ChoiceTree> local =
        switch (kind) {
          case PROGRAM -> Stream.empty();
          case LIST -> Stream.concat(streamDeletions(), streamSplices());
          default ->
              computeSize() == 0
                  ? Stream.empty()
                  : Stream.concat(
                      findNearestDescendants(kind), Stream.of(new ChoiceTree(kind, label)));
        };
    return Stream.concat(
        local.map(rebuildRoot), streamChildEdits(ChoiceTree::streamSubtreeRemovals, rebuildRoot));
  }

  private Stream<ChoiceTree> streamValueReductions(UnaryOperator<ChoiceTree> rebuildRoot) {
    Stream<ChoiceTree> local =
        IntStream.range(0, count)
            .boxed()
            .filter(i -> values[i] != 0)
            .flatMap(
                i -> LongStream.of(0, values[i] >>> 1).distinct().mapToObj(v -> withValue(i, v)));
    return Stream.concat(
        local.map(rebuildRoot), streamChildEdits(ChoiceTree::streamValueReductions, rebuildRoot));
  }

  /** The roots that result from {@code edits} of each child. */
  private Stream<ChoiceTree> streamChildEdits(
      BiFunction<ChoiceTree, UnaryOperator<ChoiceTree>, Stream<ChoiceTree>> edits,
      UnaryOperator<ChoiceTree> rebuildRoot) {
    return streamChildIndices()
        .flatMap(
            i -> edits.apply(children.get(i), child -> rebuildRoot.apply(withChild(i, child))));
  }

  /** This list without all of its elements, without each half, each quarter, and so on. */
  private Stream<ChoiceTree> streamDeletions() {
    int size = children.size();
    return IntStream.iterate(size, run -> run > 0, run -> run == 1 ? 0 : (run + 1) / 2)
        .boxed()
        .flatMap(run ->
            IntStream.iterate(0, from -> from < size, from -> from + run)
                .mapToObj(
                    from -> withChildrenReplaced(from, Math.min(size, from + run), List.of())));
  }

  /** This list with an element replaced by the elements of a list inside it. */
  private Stream<ChoiceTree> streamSplices() {
    return streamChildIndices()
        .flatMap(i ->
            children
                .get(i)
                .findNearestDescendants(ChoiceNodeKind.LIST)
                .filter(list -> list.children.size() > 1 && list.isListOf(children.get(i).kind))
                .map(list -> withChildrenReplaced(i, i + 1, list.children)));
  }

  private Stream<ChoiceTree> findNearestDescendants(ChoiceNodeKind expectedKind) {
    return children.stream()
        .flatMap(child ->
            child.kind == expectedKind
                ? Stream.of(child)
                : child.findNearestDescendants(expectedKind));
  }

  private Stream<Integer> streamChildIndices() {
    return IntStream.range(0, children.size()).boxed();
  }

  private ChoiceTree withChild(int index, ChoiceTree child) {
    return withChildrenReplaced(index, index + 1, List.of(child));
  }

  private ChoiceTree withChildrenReplaced(int from, int to, List<ChoiceTree> replacement) {
    List<ChoiceTree> edited = new ArrayList<>(children.subList(0, from));
    edited.addAll(replacement);
    edited.addAll(children.subList(to, children.size()));
    ChoiceTree copy = new ChoiceTree(kind, label, edited);
    copy.values = values;
    copy.count = count;
    return copy;
  }

  private ChoiceTree withValue(int index, long value) {
    ChoiceTree copy = withChildrenReplaced(0, 0, List.of());
    copy.values = values.clone();
    copy.values[index] = value;
    return copy;
  }
}
