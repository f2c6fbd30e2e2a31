package org.jvmtck.tck.diagnosis.library;

import java.util.ArrayList;
import java.util.Collection;

/** Boxed values and default methods, which the cases of dynamic linking use. */
@SuppressWarnings({"all", "deprecation", "NullAway"}) // It compares by identity, and passes null.
final class ValuePrograms {
  private ValuePrograms() {}

  @Checks("lang.Boolean.valueOf-boolean")
  static boolean checkBooleanValueOf() {
    return Boolean.valueOf(true).booleanValue();
  }

  @Checks("lang.Byte.valueOf-byte")
  static boolean checkByteValueOf() {
    return Byte.valueOf((byte) 7).byteValue() == 7;
  }

  @Checks("lang.Character.valueOf-char")
  static boolean checkCharacterValueOf() {
    return Character.valueOf('a').charValue() == 'a';
  }

  @Checks("lang.Short.valueOf-short")
  static boolean checkShortValueOf() {
    return Short.valueOf((short) 7).shortValue() == 7;
  }

  @Checks("lang.Integer.valueOf-int")
  static boolean checkIntegerValueOf() {
    return Integer.valueOf(7).intValue() == 7;
  }

  @Checks("lang.Long.valueOf-long")
  static boolean checkLongValueOf() {
    return Long.valueOf(7).longValue() == 7;
  }

  @Checks("lang.Float.valueOf-float")
  static boolean checkFloatValueOf() {
    return Float.valueOf(7).floatValue() == 7;
  }

  @Checks("lang.Double.valueOf-double")
  static boolean checkDoubleValueOf() {
    return Double.valueOf(7).doubleValue() == 7;
  }

  @Checks("lang.CharSequence.chars")
  static boolean checkCharSequenceChars() {
    return ((CharSequence) "a").chars() != null;
  }

  @Checks("util.Collection.stream")
  static boolean checkCollectionStream() {
    return ((Collection<String>) new ArrayList<String>()).stream() != null;
  }

  @Checks("util.Comparator.reversed")
  static boolean checkComparatorReversed() {
    return String.CASE_INSENSITIVE_ORDER.reversed() != null;
  }
}
