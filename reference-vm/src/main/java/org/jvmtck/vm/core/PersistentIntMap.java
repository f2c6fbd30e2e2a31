package org.jvmtck.vm.core;

import org.jspecify.annotations.Nullable;

/**
 * An immutable map, with null as the empty map. It is a binary trie on the key's bits, and an
 * updated copy shares all other branches, so a subclass can cheaply extend its superclass's map.
 */
record PersistentIntMap<V>(
    int key, V value, @Nullable PersistentIntMap<V> even, @Nullable PersistentIntMap<V> odd) {
  static <V> @Nullable V get(@Nullable PersistentIntMap<V> tree, int key) {
    PersistentIntMap<V> node = tree;
    for (int remainingBits = key; node != null; remainingBits >>>= 1) {
      if (node.key == key) {
        return node.value;
      }
      node = (remainingBits & 1) == 0 ? node.even : node.odd;
    }
    return null;
  }

  static <V> PersistentIntMap<V> put(@Nullable PersistentIntMap<V> tree, int key, V value) {
    return put(tree, key, value, key);
  }

  private static <V> PersistentIntMap<V> put(
      @Nullable PersistentIntMap<V> node, int key, V value, int remainingBits) {
    if (node == null) {
      return new PersistentIntMap<>(key, value, null, null);
    }
    if (node.key == key) {
      return new PersistentIntMap<>(key, value, node.even, node.odd);
    }
    return (remainingBits & 1) == 0
        ? new PersistentIntMap<>(
            node.key, node.value, put(node.even, key, value, remainingBits >>> 1), node.odd)
        : new PersistentIntMap<>(
            node.key, node.value, node.even, put(node.odd, key, value, remainingBits >>> 1));
  }
}
