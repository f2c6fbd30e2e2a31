package org.jvmtck.verifier.listing;

import java.util.HexFormat;

/** The names of the flag bits in each structure that has some. */
enum FlagNames {
  CLASS("PUBLIC - - - FINAL SUPER - - - INTERFACE ABSTRACT - SYNTHETIC ANNOTATION ENUM MODULE"),
  INNER_CLASS(
      "PUBLIC PRIVATE PROTECTED STATIC FINAL - - - - INTERFACE ABSTRACT - SYNTHETIC ANNOTATION"
          + " ENUM -"),
  FIELD("PUBLIC PRIVATE PROTECTED STATIC FINAL - VOLATILE TRANSIENT - - - - SYNTHETIC - ENUM -"),
  METHOD(
      "PUBLIC PRIVATE PROTECTED STATIC FINAL SYNCHRONIZED BRIDGE VARARGS NATIVE - ABSTRACT STRICT"
          + " SYNTHETIC - - -"),
  PARAMETER("- - - - FINAL - - - - - - - SYNTHETIC - - MANDATED"),
  MODULE("- - - - - OPEN - - - - - - SYNTHETIC - - MANDATED"),
  REQUIRES("- - - - - TRANSITIVE STATIC_PHASE - - - - - SYNTHETIC - - MANDATED"),
  EXPORTS("- - - - - - - - - - - - SYNTHETIC - - MANDATED");

  /** From the lowest bit up, with a dash for one that is unassigned. */
  @SuppressWarnings("ImmutableEnumChecker") // It never leaves this class.
  private final String[] byBit;

  FlagNames(String names) {
    this.byBit = names.split(" ", -1);
  }

  String formatFlags(int flags) {
    StringBuilder text = new StringBuilder("0x").append(HexFormat.of().toHexDigits((short) flags));
    for (int bit = 0; bit < byBit.length; bit++) {
      if ((flags >> bit & 1) != 0 && !byBit[bit].equals("-")) {
        text.append(" ACC_").append(byBit[bit]);
      }
    }
    return text.toString();
  }
}
