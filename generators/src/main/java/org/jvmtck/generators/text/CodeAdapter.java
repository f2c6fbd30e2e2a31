package org.jvmtck.generators.text;

import static org.jvmtck.generators.dsl.RawClass.CLASS;
import static org.jvmtck.generators.dsl.RawClass.DOUBLE;
import static org.jvmtck.generators.dsl.RawClass.FIELDREF;
import static org.jvmtck.generators.dsl.RawClass.FLOAT;
import static org.jvmtck.generators.dsl.RawClass.INTEGER;
import static org.jvmtck.generators.dsl.RawClass.INTERFACE_METHODREF;
import static org.jvmtck.generators.dsl.RawClass.LONG;
import static org.jvmtck.generators.dsl.RawClass.METHODREF;
import static org.jvmtck.generators.dsl.RawClass.METHOD_TYPE;
import static org.jvmtck.generators.dsl.RawClass.STRING;
import static org.jvmtck.generators.dsl.RawClass.UTF8;

import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jvmtck.generators.dsl.Code;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ByteVector;
import org.objectweb.asm.ClassWriter;

/** Passes the assembler's output for one method to the {@link Code} of a class that Java builds. */
final class CodeAdapter {
  /** The tag of a constant that the caller of {@link Assembler#assembleCode} adds to the pool. */
  private static final int EXTERNAL = -1;

  private final TokenStream in;
  private final Code target;
  private final Function<String, ToIntFunction<ClassWriter>> namedConstants;

  CodeAdapter(
      TokenStream in, Code target, Function<String, ToIntFunction<ClassWriter>> namedConstants) {
    this.in = in;
    this.target = target;
    this.namedConstants = namedConstants;
  }

  void assembleCode() {
    ConstantParser constants =
        new ConstantParser(in, name -> new Constant(EXTERNAL, 0, name, List.of()));
    CodeAssembler code = new CodeAssembler(in, constants, this::getIndex);
    for (; in.hasStatement(); in.endStatement()) {
      code.parseLabels();
      if (in.peek().is(".stack")
          && target.majorVersion() < ClassAssembler.FIRST_VERSION_WITH_FRAMES) {
        in.skipOperands();
      }
      code.parseStatement();
    }
    code.labels.applyPatches();
    if (code.maxStack != CodeAssembler.UNSPECIFIED || code.maxLocals != CodeAssembler.UNSPECIFIED) {
      if (Math.min(code.maxStack, code.maxLocals) == CodeAssembler.UNSPECIFIED) {
        throw in.createError(code.firstToken, ".limit must give both stack and locals here");
      }
      target.maxs(code.maxStack, code.maxLocals);
    }
    writeCodeAndHandlers(code);
    // ASM writes attributes in the reverse of the order in which it gets them.
    for (PendingAttribute attribute : code.listAttributes().reversed()) {
      target.asm((method, _) -> method.visitAttribute(toAsmAttribute(attribute)));
    }
  }

  private void writeCodeAndHandlers(CodeAssembler code) {
    byte[] bytes = code.code.toArray();
    String[] labels = new String[bytes.length + 1];
    Function<Token, String> toLabel =
        token -> {
          long offset = code.labels.getOffset(token);
          if (offset > bytes.length) {
            throw in.createError(token, "offset " + offset + " is past the end of the code");
          }
          if (labels[(int) offset] == null) {
            labels[(int) offset] = target.freshLabel();
          }
          return labels[(int) offset];
        };
    for (CodeAssembler.Handler row : code.handlers) {
      target.handler(
          toLabel.apply(row.start()),
          toLabel.apply(row.end()),
          toLabel.apply(row.handler()),
          row.catchType().findText(0));
    }
    for (int pc = 0; pc <= bytes.length; pc++) {
      if (labels[pc] != null) {
        target.label(labels[pc]);
      }
      if (pc < bytes.length) {
        target.bytes(bytes[pc]);
      }
    }
  }

  private Attribute toAsmAttribute(PendingAttribute attribute) {
    return new Attribute(getText(attribute.name())) {
      @Override
      public boolean isCodeAttribute() {
        return true;
      }

      @Override
      protected ByteVector write(
          ClassWriter writer, byte[] code, int codeLength, int maxStack, int maxLocals) {
        byte[] contents = attribute.contents().get().toArray();
        return new ByteVector().putByteArray(contents, 0, contents.length);
      }
    };
  }

  private int getIndex(Constant constant) {
    return target.constantIndex(pool ->
        switch (constant.tag()) {
          case EXTERNAL -> namedConstants.apply(constant.bytes()).applyAsInt(pool);
          case Constant.INDEX -> (int) constant.number();
          case UTF8 -> pool.newUTF8(getText(constant));
          case INTEGER -> pool.newConst((int) constant.number());
          case FLOAT -> pool.newConst(Float.intBitsToFloat((int) constant.number()));
          case LONG -> pool.newConst(constant.number());
          case DOUBLE -> pool.newConst(Double.longBitsToDouble(constant.number()));
          case CLASS -> pool.newClass(getText(constant, 0));
          case STRING -> pool.newConst(getText(constant, 0));
          case METHOD_TYPE -> pool.newMethodType(getText(constant, 0));
          case FIELDREF ->
              pool.newField(
                  getText(constant, 0, 0), getText(constant, 1, 0), getText(constant, 1, 1));
          case METHODREF, INTERFACE_METHODREF ->
              pool.newMethod(
                  getText(constant, 0, 0),
                  getText(constant, 1, 0),
                  getText(constant, 1, 1),
                  constant.tag() == INTERFACE_METHODREF);
          default -> throw createUnsupportedError();
        });
  }

  private String getText(Constant constant, int... path) {
    String text = constant.findText(path);
    if (text == null) {
      throw createUnsupportedError();
    }
    return text;
  }

  private SyntaxException createUnsupportedError() {
    return in.createError(in.peek(), "in a class that Java builds, this constant must be a #name");
  }
}
