package org.jvmtck.generators.text;

import static org.jvmtck.generators.dsl.RawClass.CLASS;
import static org.jvmtck.generators.dsl.RawClass.FIELDREF;
import static org.jvmtck.generators.dsl.RawClass.INTERFACE_METHODREF;
import static org.jvmtck.generators.dsl.RawClass.METHODREF;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jvmtck.generators.text.Token.Kind;
import org.jvmtck.spec.Opcode;

/** Encodes instructions exactly as written. Only an operand that requires {@code wide} adds it. */
final class InstructionAssembler {
  static final Map<String, Integer> OPCODES = Opcode.getOpcodesByMnemonic();

  private final TokenStream in;
  private final ConstantParser constants;
  private final ToIntFunction<Constant> pool;
  private final Labels labels;
  private final ByteSink code;

  InstructionAssembler(
      TokenStream in,
      ConstantParser constants,
      ToIntFunction<Constant> pool,
      Labels labels,
      ByteSink code) {
    this.in = in;
    this.constants = constants;
    this.pool = pool;
    this.labels = labels;
    this.code = code;
  }

  /** Parses the operands, which are next in the stream, and appends the instruction. */
  void parseInstruction(int opcode) {
    int pc = code.size();
    int size = Opcode.length(opcode) - 1;
    switch (OperandFormat.of(opcode)) {
      case NONE -> code.put(1, opcode);
      case LOCAL, INCREMENT -> parseLocalAccess(opcode, false);
      case WIDENED -> parseLocalAccess(parseWidenedOpcode(), true);
      case IMMEDIATE -> {
        int bound = 1 << (Byte.SIZE * size - 1);
        code.put(1, opcode).put(size, in.nextInt(-bound, bound - 1));
      }
      case ARRAY_TYPE -> code.put(1, opcode).put(1, parseArrayType());
      case BRANCH -> labels.putBranch(code.put(1, opcode), size, labels.parseLabel(), pc);
      case CONSTANT -> parseLdc(opcode, size);
      case CLASS_NAME -> putReference(opcode, constants.parseOperand(CLASS));
      case CLASS_AND_DIMENSIONS ->
          putReference(opcode, constants.parseOperand(CLASS)).put(1, in.nextUnsigned(1));
      case FIELD -> putReference(opcode, constants.parseMember(FIELDREF));
      case METHOD -> putReference(opcode, constants.parseMember(METHODREF));
      case INTERFACE_METHOD -> {
        Constant method = constants.parseMember(INTERFACE_METHODREF);
        putReference(opcode, method)
            .put(1, in.hasOperand() ? in.nextUnsigned(1) : countArgumentSlots(method))
            .put(1, parseOptionalByte());
      }
      case CALL_SITE ->
          putReference(opcode, constants.parseAny(""))
              .put(1, parseOptionalByte())
              .put(1, parseOptionalByte());
      case TABLE, LOOKUP -> parseSwitch(opcode, pc);
    }
  }

  /** Parses the operands of {@code .u1}, {@code .u2} or {@code .u4}: numbers and mnemonics. */
  void parseRawItems(int byteCount) {
    long bound = 1L << (Byte.SIZE * byteCount);
    while (in.hasOperand()) {
      Token token = in.next();
      Integer opcode = OPCODES.get(token.toKeyword());
      code.put(byteCount, opcode != null ? opcode : in.parseInteger(token, -bound / 2, bound - 1));
    }
  }

  private ByteSink putReference(int opcode, Constant constant) {
    return code.put(1, opcode).put(2, pool.applyAsInt(constant));
  }

  private int parseOptionalByte() {
    return in.hasOperand() ? in.nextUnsigned(1) : 0;
  }

  private int parseWidenedOpcode() {
    Token token = in.next();
    int opcode = OPCODES.getOrDefault(token.toKeyword(), Opcode.NOP);
    if (opcode != Opcode.IINC && OperandFormat.of(opcode) != OperandFormat.LOCAL) {
      throw in.createExpectedError(token, "a load, a store, ret or iinc");
    }
    return opcode;
  }

  private void parseLocalAccess(int opcode, boolean hasWidePrefix) {
    int index = in.nextUnsigned(2);
    int increment = opcode == Opcode.IINC ? in.nextInt(Short.MIN_VALUE, Short.MAX_VALUE) : 0;
    boolean isWide = hasWidePrefix || index > 0xff || increment != (byte) increment;
    int size = isWide ? 2 : 1;
    code.put(size - 1, Opcode.WIDE)
        .put(1, opcode)
        .put(size, index)
        .put(opcode == Opcode.IINC ? size : 0, increment);
  }

  private int parseArrayType() {
    if (in.peek().isNumber()) {
      return in.nextUnsigned(1);
    }
    Token token = in.next();
    if (!OperandFormat.ARRAY_TYPES.contains(token.toKeyword())) {
      throw in.createUnknownError(token, "array type", OperandFormat.ARRAY_TYPES);
    }
    return OperandFormat.FIRST_ARRAY_TYPE + OperandFormat.ARRAY_TYPES.indexOf(token.toKeyword());
  }

  private void parseLdc(int opcode, int size) {
    Token token = in.peek();
    int index = pool.applyAsInt(constants.parseAny(opcode == Opcode.LDC2_W ? "J" : "I"));
    if (size == 1 && index > 0xff) {
      throw in.createError(token, "the constant has index " + index + ", which requires ldc_w");
    }
    code.put(1, opcode).put(size, index);
  }

  private int countArgumentSlots(Constant method) {
    String descriptor = method.findText(1, 1);
    if (descriptor == null || !descriptor.startsWith("(") || !descriptor.contains(")")) {
      throw in.createExpectedError(
          in.peek(), "the count operand, since the descriptor does not give it");
    }
    // Reduces each parameter to one letter.
    String parameters =
        descriptor.substring(1).replaceAll("L[^;]*+;?", "I").replaceAll("\\[++.?", "I");
    int slotCount = 1;
    for (int i = 0; i < parameters.length() && parameters.charAt(i) != ')'; i++) {
      slotCount += parameters.charAt(i) == 'J' || parameters.charAt(i) == 'D' ? 2 : 1;
    }
    if (slotCount > 0xff) {
      throw in.createExpectedError(
          in.peek(), "the count operand, since " + slotCount + " exceeds 255");
    }
    return slotCount;
  }

  /** Each target is a statement of its own, and {@code default: LABEL} is the last. */
  private void parseSwitch(int opcode, int pc) {
    boolean isTable = opcode == Opcode.TABLESWITCH;
    int low = isTable ? in.nextInt(Integer.MIN_VALUE, Integer.MAX_VALUE) : 0;
    Integer high =
        isTable && in.peek().isNumber() ? in.nextInt(Integer.MIN_VALUE, Integer.MAX_VALUE) : null;
    putPadding(opcode, OperandFormat.getPaddingSize(pc));
    List<Integer> keys = new ArrayList<>();
    List<Token> targets = new ArrayList<>();
    for (in.endStatement(); !in.peek().toKeyword().matches("default:?"); in.endStatement()) {
      if (!in.hasOperand() || in.peek().startsWith('.')) {
        throw in.createExpectedError(in.peek(), "'default: LABEL'");
      }
      if (!isTable) {
        keys.add((int) in.parseInteger(parseKey(), Integer.MIN_VALUE, Integer.MAX_VALUE));
      }
      targets.add(labels.parseLabel());
    }
    parseKey();
    labels.putBranch(code, 4, labels.parseLabel(), pc);
    if (isTable) {
      code.put(4, low).put(4, high != null ? high : low + targets.size() - 1L);
    } else {
      code.put(4, targets.size());
    }
    for (int i = 0; i < targets.size(); i++) {
      labels.putBranch(isTable ? code : code.put(4, keys.get(i)), 4, targets.get(i), pc);
    }
  }

  /** The padding is zeros, unless a hex string gives it. */
  private void putPadding(int opcode, int size) {
    code.put(1, opcode);
    if (in.peek().kind() != Kind.HEX) {
      code.reserve(size);
    } else if (in.peek().text().length() == size) {
      code.putBytes(in.next().text());
    } else {
      throw in.createError(in.peek(), "the padding of this switch has " + size + " bytes");
    }
  }

  /** Consumes {@code KEY:} or {@code KEY :}. */
  private Token parseKey() {
    Token token = in.next();
    if (token.isLabelDefinition()) {
      return token.slice(0, token.text().length() - 1);
    }
    in.expect(":");
    return token;
  }
}
