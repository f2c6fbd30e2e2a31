package org.jvmtck.verifier.format;

import static org.jvmtck.spec.clauses.NameClauses.*;
import static org.jvmtck.verifier.verdict.FormatDeviation.FINAL_SLASH_REJECTED;

import org.jvmtck.spec.Clause;
import org.jvmtck.verifier.classfile.ModifiedUtf8;
import org.jvmtck.verifier.verdict.RejectedException;

/** The names that HotSpot accepts up to version 48: Java identifiers, as in the first edition. */
final class IdentifierNames {
  private IdentifierNames() {}

  /** As {@link NameRules#skipClassName}. */
  static int skipClassName(FormatCheckContext context, int index, int start, int end) {
    byte[] bytes = context.bytes;
    int position = skipIdentifiers(bytes, start, end);
    if (position == start
        || (position < end && bytes[position] != ';')
        || (position == end
            && bytes[position - 1] == '/'
            && context.hasDeviation(FINAL_SLASH_REJECTED))) {
      throw createError(context, index, CLASS_NAME_CHARACTERS);
    }
    return position;
  }

  /** For a name that is known to be a valid unqualified name. */
  static void check(FormatCheckContext context, int index, int start, int end) {
    if (skipIdentifiers(context.bytes, start, end) != end) {
      throw createError(context, index, NAME_CHARACTERS);
    }
  }

  /** Steps over identifier characters and single slashes. Only the very first cannot be a digit. */
  private static int skipIdentifiers(byte[] bytes, int start, int end) {
    int position = start;
    while (position < end) {
      if (bytes[position] >= 'a' && bytes[position] <= 'z') {
        position++; // Most bytes of a name, and quicker than asking the library.
        continue;
      }
      int size = ModifiedUtf8.getCharSize(bytes, position, end);
      int c = ModifiedUtf8.decodeChar(bytes, position, size);
      if (Character.isHighSurrogate((char) c) && position + size < end) {
        int lowSize = ModifiedUtf8.getCharSize(bytes, position + size, end);
        char low = ModifiedUtf8.decodeChar(bytes, position + size, lowSize);
        if (Character.isLowSurrogate(low)) {
          c = Character.toCodePoint((char) c, low);
          size += lowSize;
        }
      }
      boolean valid =
          bytes[position] == '/'
              ? position == start || bytes[position - 1] != '/'
              : isIdentifierChar(c, size, position == start);
      if (!valid) {
        break;
      }
      position += size;
    }
    return position;
  }

  private static boolean isIdentifierChar(int c, int size, boolean isFirst) {
    if (size == 1 && Character.isISOControl(c)) {
      return false;
    }
    return isFirst ? Character.isJavaIdentifierStart(c) : Character.isJavaIdentifierPart(c);
  }

  private static RejectedException createError(
      FormatCheckContext context, int index, Clause clause) {
    return context.createError(
        clause,
        context.quoteUtf8(index)
            + " has a name that is not a Java identifier, which HotSpot requires up to version 48");
  }
}
