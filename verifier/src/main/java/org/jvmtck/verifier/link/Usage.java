package org.jvmtck.verifier.link;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One way in which code uses a class, from which further code becomes reachable. */
record Usage(Kind kind, LinkClass type, @Nullable LinkMember method) {
  enum Kind {
    LOAD,
    INITIALIZE,
    INSTANTIATE,
    /** Runs exactly {@code method}. */
    INVOKE,
    /** Runs what each instance of {@code type} selects for {@code method}. */
    DISPATCH
  }

  static Usage of(Kind kind, LinkClass type) {
    return new Usage(kind, type, null);
  }

  static Usage ofInvocation(LinkMember method) {
    return new Usage(Kind.INVOKE, method.getOwner(), method);
  }

  // The generated methods go through invokedynamic, which is slow until it is fully compiled.
  @Override
  public int hashCode() {
    return 31 * (31 * kind.hashCode() + type.hashCode()) + Objects.hashCode(method);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Usage usage
        && kind == usage.kind
        && type.equals(usage.type)
        && Objects.equals(method, usage.method);
  }
}
