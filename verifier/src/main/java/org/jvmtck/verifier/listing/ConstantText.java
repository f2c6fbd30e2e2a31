package org.jvmtck.verifier.listing;

import static org.jvmtck.verifier.classfile.ConstantTag.*;

import java.util.HexFormat;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.verifier.classfile.ReferenceKind;

/** Constants as text. An index that leads to the wrong kind is shown as such, and not followed. */
final class ConstantText {
  /** Where a text is only referred to it is cut, so that a listing grows as its file does. */
  private static final int MAX_REFERENCE_LENGTH = 1000;

  private final ConstantPool pool;

  ConstantText(ConstantPool pool) {
    this.pool = pool;
  }

  static String escapeText(String text) {
    int plain = 0;
    while (plain < text.length()
        && text.charAt(plain) >= ' '
        && text.charAt(plain) <= '~'
        && text.charAt(plain) != '\\') {
      plain++;
    }
    if (plain == text.length()) {
      return text;
    }
    StringBuilder safe = new StringBuilder(text.length()).append(text, 0, plain);
    for (int i = plain; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\n' -> safe.append("\\n");
        case '\t' -> safe.append("\\t");
        case '\\' -> safe.append("\\\\");
        default ->
            safe.append(Character.isISOControl(c) ? "\\u" + HexFormat.of().toHexDigits(c) : c);
      }
    }
    return safe.toString();
  }

  /** A line of the constant pool: the kind, the items, and what they lead to. */
  String formatEntry(int index) {
    String kind = IndentedWriter.padColumn(getName(pool.getTag(index)), 19);
    String items =
        switch (pool.getTag(index)) {
          case CONSTANT_UTF8, CONSTANT_INTEGER, CONSTANT_FLOAT, CONSTANT_LONG, CONSTANT_DOUBLE ->
              "";
          case CONSTANT_FIELDREF, CONSTANT_METHODREF, CONSTANT_INTERFACE_METHODREF ->
              "#" + pool.getClassIndex(index) + ".#" + pool.getNameAndTypeIndex(index);
          case CONSTANT_NAME_AND_TYPE ->
              "#" + pool.getNameIndex(index) + ":#" + pool.getDescriptorIndex(index);
          case CONSTANT_METHOD_HANDLE ->
              pool.getReferenceKind(index) + ":#" + pool.getReferenceIndex(index);
          case CONSTANT_DYNAMIC, CONSTANT_INVOKE_DYNAMIC ->
              pool.getBootstrapMethodIndex(index) + ":#" + pool.getNameAndTypeIndex(index);
          default -> "#" + pool.getUtf8Index(index);
        };
    if (pool.getTag(index) == CONSTANT_UTF8) {
      return kind + escapeText(pool.getUtf8(index));
    }
    return kind
        + (items.isEmpty() ? "" : IndentedWriter.padColumn(items, 14) + "// ")
        + formatValue(index);
  }

  /** An index and its value, such as {@code #7 java/lang/Object}. Index 0 is {@code none}. */
  String formatReference(int index) {
    return index == 0 ? "none" : "#" + index + " " + formatValue(index);
  }

  /** The kind and the value, such as {@code Class java/lang/Object}. */
  String formatKindAndValue(int index) {
    return pool.getTag(index) == UNUSABLE
        ? formatValue(index)
        : getName(pool.getTag(index)) + " " + formatValue(index);
  }

  String formatValue(int index) {
    return switch (pool.getTag(index)) {
      case CONSTANT_UTF8 -> formatUtf8(index);
      case CONSTANT_INTEGER -> Integer.toString(pool.getInt(index));
      case CONSTANT_FLOAT -> pool.getFloat(index) + "f";
      case CONSTANT_LONG -> pool.getLong(index) + "L";
      case CONSTANT_DOUBLE -> pool.getDouble(index) + "d";
      case CONSTANT_STRING -> '"' + formatUtf8(pool.getUtf8Index(index)) + '"';
      case CONSTANT_CLASS, CONSTANT_METHOD_TYPE, CONSTANT_MODULE, CONSTANT_PACKAGE ->
          formatUtf8(pool.getUtf8Index(index));
      case CONSTANT_FIELDREF, CONSTANT_METHODREF, CONSTANT_INTERFACE_METHODREF ->
          formatValueOfKind(pool.getClassIndex(index), CONSTANT_CLASS)
              + "."
              + formatNameAndType(index);
      case CONSTANT_NAME_AND_TYPE ->
          formatUtf8(pool.getNameIndex(index)) + ":" + formatUtf8(pool.getDescriptorIndex(index));
      case CONSTANT_METHOD_HANDLE ->
          ReferenceKind.getName(pool.getReferenceKind(index))
              + " "
              + formatMember(pool.getReferenceIndex(index));
      case CONSTANT_DYNAMIC, CONSTANT_INVOKE_DYNAMIC ->
          formatNameAndType(index) + " by bootstrap method " + pool.getBootstrapMethodIndex(index);
      default -> formatInvalidIndex(index);
    };
  }

  String formatUtf8(int index) {
    if (pool.getTag(index) != CONSTANT_UTF8) {
      return formatInvalidIndex(index);
    }
    String text = pool.getUtf8(index);
    return text.length() <= MAX_REFERENCE_LENGTH
        ? escapeText(text)
        : escapeText(text.substring(0, MAX_REFERENCE_LENGTH)) + "...";
  }

  private String formatNameAndType(int index) {
    return formatValueOfKind(pool.getNameAndTypeIndex(index), CONSTANT_NAME_AND_TYPE);
  }

  private String formatMember(int index) {
    int tag = pool.getTag(index);
    return tag >= CONSTANT_FIELDREF && tag <= CONSTANT_INTERFACE_METHODREF
        ? formatValue(index)
        : formatInvalidIndex(index);
  }

  private String formatValueOfKind(int index, int tag) {
    return pool.getTag(index) == tag ? formatValue(index) : formatInvalidIndex(index);
  }

  private String formatInvalidIndex(int index) {
    return "<#" + index + " is " + getName(pool.getTag(index)) + ">";
  }
}
