package org.jvmtck.generators.text;

import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * An attribute whose contents are produced when the class is written.
 *
 * @param declaredLength the {@code attribute_length} to write in place of the true one
 */
record PendingAttribute(
    Constant name, Supplier<ByteSink> contents, @Nullable Integer declaredLength) {
  PendingAttribute(Constant name, Supplier<ByteSink> contents) {
    this(name, contents, null);
  }

  ByteSink writeTo(ByteSink out, ToIntFunction<Constant> pool) {
    ByteSink bytes = contents.get();
    return out.put(2, pool.applyAsInt(name))
        .put(4, declaredLength == null ? bytes.size() : declaredLength)
        .putBytes(bytes);
  }
}
