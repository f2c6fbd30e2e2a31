package org.jvmtck.verifier.code;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An active subroutine, and through its caller the whole chain of them (JVMS 4.10.2.5). Each link
 * holds only the locals that were accessed while it was the innermost, so an access changes one
 * link however deep the chain is. Immutable.
 */
final class Subroutine {
  final int entry;
  final @Nullable Subroutine caller;
  private final BitSet accessedLocals;

  Subroutine(int entry, @Nullable Subroutine caller) {
    this(entry, caller, new BitSet(0));
  }

  private Subroutine(int entry, @Nullable Subroutine caller, BitSet accessedLocals) {
    this.entry = entry;
    this.caller = caller;
    this.accessedLocals = accessedLocals;
  }

  Subroutine withAccessedLocals(int index, int size, WorkLimit limit) {
    if (accessedLocals.get(index) && accessedLocals.get(index + size - 1)) {
      return this;
    }
    BitSet locals = new BitSet();
    locals.set(index, index + size);
    return withAccessedLocals(locals, limit);
  }

  Subroutine withAccessedLocals(BitSet locals, WorkLimit limit) {
    BitSet all = (BitSet) accessedLocals.clone();
    all.or(locals);
    limit.addSteps(WorkLimit.LOOKUP_COST + all.length() / Byte.SIZE);
    return all.equals(accessedLocals) ? this : new Subroutine(entry, caller, all);
  }

  /** The link of this chain for the subroutine that starts at an offset, if it is active. */
  @Nullable Subroutine find(int targetEntry, WorkLimit limit) {
    Subroutine link = this;
    while (link != null && link.entry != targetEntry) {
      limit.addSteps(1);
      link = link.caller;
    }
    return link;
  }

  /** The locals that were accessed since the jsr to an active subroutine. */
  BitSet getLocalsAccessedSince(int activeEntry, WorkLimit limit) {
    BitSet all = new BitSet();
    for (Subroutine link = this; link != null; link = link.caller) {
      limit.addBulkSteps(link.accessedLocals.length());
      all.or(link.accessedLocals);
      if (link.entry == activeEntry) {
        break;
      }
    }
    return all;
  }

  /**
   * The subroutines that are active on both of two paths, in the same order, with the locals that
   * either path accessed. Returns {@code existing} itself if the merge changes nothing.
   */
  @SuppressWarnings("ReferenceEquality") // Identity is how a caller learns that nothing changed.
  static @Nullable Subroutine merge(
      @Nullable Subroutine existing, @Nullable Subroutine incoming, WorkLimit limit) {
    if (existing == incoming) {
      return existing;
    }
    List<Subroutine> existingChain = listOutermostFirst(existing);
    List<Subroutine> incomingChain = listOutermostFirst(incoming);
    limit.addSteps(WorkLimit.LOOKUP_COST * (existingChain.size() + incomingChain.size()));
    Map<Integer, Integer> incomingPositions = new HashMap<>();
    for (int i = 0; i < incomingChain.size(); i++) {
      incomingPositions.put(incomingChain.get(i).entry, i);
    }
    Subroutine merged = null;
    int unmatched = 0;
    for (Subroutine link : existingChain) {
      int position = incomingPositions.getOrDefault(link.entry, -1);
      if (position >= unmatched) {
        merged = mergeDropped(merged, incomingChain.subList(unmatched, position), limit);
        merged =
            merged == link.caller ? link : new Subroutine(link.entry, merged, link.accessedLocals);
        unmatched = position + 1;
        merged = merged.withAccessedLocals(incomingChain.get(position).accessedLocals, limit);
      } else {
        merged = mergeDropped(merged, List.of(link), limit);
      }
    }
    return mergeDropped(merged, incomingChain.subList(unmatched, incomingChain.size()), limit);
  }

  /** What dropped links accessed still counts for the subroutines around them. */
  private static @Nullable Subroutine mergeDropped(
      @Nullable Subroutine outer, List<Subroutine> dropped, WorkLimit limit) {
    Subroutine result = outer;
    for (Subroutine link : dropped) {
      result = result == null ? null : result.withAccessedLocals(link.accessedLocals, limit);
    }
    return result;
  }

  private static List<Subroutine> listOutermostFirst(@Nullable Subroutine innermost) {
    List<Subroutine> links = new ArrayList<>();
    for (Subroutine link = innermost; link != null; link = link.caller) {
      links.add(link);
    }
    Collections.reverse(links);
    return links;
  }
}
