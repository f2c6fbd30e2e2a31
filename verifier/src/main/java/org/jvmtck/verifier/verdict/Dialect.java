package org.jvmtck.verifier.verdict;

/** Whose verdict to give where the specification and HotSpot differ. */
public enum Dialect {
  /**
   * The specification, except the rules that mainstream compilers break and JVMs do not enforce.
   */
  PRACTICE,
  /** The specification of the chosen edition. */
  SPEC,
  /** The HotSpot of the chosen edition's release. */
  HOTSPOT
}
