package org.jvmtck.generators.text;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a class's {@code .const} directives ahead of the rest, and lays out its constant pool. */
final class ConstantDefinitions {
  private ConstantDefinitions() {}

  /** Fills {@code pool} and {@code named}, and leaves {@code in} at its first token. */
  static void defineConstants(
      TokenStream in,
      ConstantParser constants,
      ConstantPoolBuilder pool,
      Map<String, Constant> named) {
    List<Constant> unnumbered = new ArrayList<>();
    while (in.hasStatement()) {
      if (!in.peek().toKeyword().equals(".const")) {
        in.skipStatement();
        continue;
      }
      in.next();
      if (in.peek(1).is("=")) {
        parseDefinition(in, constants, pool, named);
      } else {
        unnumbered.add(constants.parseAny(""));
      }
      in.endStatement();
    }
    in.setIndex(0);
    if (!pool.hasPinnedEntries()) {
      pinLdcOperands(in, constants, pool);
      in.setIndex(0);
    }
    pool.encodePinnedEntries();
    unnumbered.forEach(pool::getIndex);
  }

  private static void parseDefinition(
      TokenStream in,
      ConstantParser constants,
      ConstantPoolBuilder pool,
      Map<String, Constant> named) {
    Token token = in.next();
    if (!token.startsWith('#')) {
      throw in.createExpectedError(token, "#INDEX or #NAME");
    }
    Token name = token.slice(1, token.text().length());
    in.expect("=");
    Constant constant = constants.parseAny("");
    if (name.isNumber()) {
      pool.pin((int) in.parseInteger(name, 1, 0xfffe), constant, token);
    } else if (constant.computeDepth() > TokenStream.MAX_DEPTH) {
      throw in.createError(
          token, "the nesting exceeds the limit of " + TokenStream.MAX_DEPTH + " levels");
    } else if (named.putIfAbsent(name.text(), constant) != null) {
      throw in.createError(token, "constant " + token.describe() + " is defined twice");
    }
  }

  /** The operand of {@code ldc} is one byte, so its constants get the lowest indices. */
  private static void pinLdcOperands(
      TokenStream in, ConstantParser constants, ConstantPoolBuilder pool) {
    Set<Constant> operands = new HashSet<>();
    for (; in.hasStatement() && pool.getCount() <= 0xff; in.skipStatement()) {
      while (in.peek().isLabelDefinition()) {
        in.next();
      }
      Token first = in.peek();
      if (first.toKeyword().equals("ldc") && !in.peek(1).isEnd()) {
        in.next();
        Constant operand = constants.parseAny("I");
        if (operand.tag() != Constant.INDEX && operands.add(operand)) {
          pool.pin(pool.getCount(), operand, first);
        }
      }
    }
  }
}
