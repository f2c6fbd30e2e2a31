package org.jvmtck.generators.text;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The parts of a class file in order, as {@code .count} and {@code .rest} name them. */
enum Section {
  MAGIC,
  CONSTANTS,
  HEADER,
  INTERFACES,
  FIELDS,
  METHODS,
  ATTRIBUTES,
  TRAILER;

  String toKeyword() {
    return name().toLowerCase(Locale.ROOT);
  }

  static Section parse(TokenStream in) {
    Token token = in.next();
    List<String> keywords = Stream.of(values()).map(Section::toKeyword).toList();
    if (!keywords.contains(token.toKeyword())) {
      throw in.createUnknownError(token, "section", keywords);
    }
    return values()[keywords.indexOf(token.toKeyword())];
  }
}
