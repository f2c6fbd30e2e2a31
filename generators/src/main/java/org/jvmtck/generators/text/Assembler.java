package org.jvmtck.generators.text;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jvmtck.generators.dsl.Code;
import org.objectweb.asm.ClassWriter;

/**
 * Assembles text into class files. Limits and frames are computed where the text leaves them out,
 * and nothing that it gives is checked or repaired.
 *
 * <pre>{@code
 * Map<String, byte[]> classes = Assembler.assemble("Demo.j", """
 *     .class public Demo
 *     .method public static answer()I
 *       bipush 42
 *       ireturn
 *     .end method
 *     """);
 * }</pre>
 */
public final class Assembler {
  private static final long MAX_OUTPUT_SIZE = 256 << 20;

  private Assembler() {}

  /**
   * Returns the class files in the order of the text, each by the internal name to store it under.
   *
   * @param sourceName the file name for error messages
   * @throws SyntaxException for the first error in {@code text}
   */
  public static Map<String, byte[]> assemble(String sourceName, String text) {
    Source source = Source.of(sourceName, text);
    return assembleClasses(source, new Lexer(source));
  }

  /**
   * Assembles the statements of one method's code into {@code code}, on which {@link Code#maxs}
   * must have been called. As with {@link Code#frame}, no frame is written below version 50.
   *
   * @param namedConstants gives the function that adds a {@code #name} to the constant pool
   */
  public static void assembleCode(
      String text, Code code, Function<String, ToIntFunction<ClassWriter>> namedConstants) {
    Source source = Source.of("code", text);
    Lexer lexer = new Lexer(source);
    List<Token> tokens = new ArrayList<>();
    while (lexer.readStatement(tokens)) {}
    new CodeAdapter(new TokenStream(source, tokens), code, namedConstants).assembleCode();
  }

  /** Returns the opcode of an instruction, such as 96 for {@code iadd}. */
  public static int getOpcode(String mnemonic) {
    return requireNonNull(InstructionAssembler.OPCODES.get(mnemonic), mnemonic);
  }

  /** Assembles all that {@code lexer} has left. */
  static Map<String, byte[]> assembleClasses(Source source, Lexer lexer) {
    ClassHierarchy hierarchy = new ClassHierarchy(source);
    Map<String, byte[]> classes = new LinkedHashMap<>();
    long outputSize = 0;
    for (List<Token> tokens = readClass(lexer); !tokens.isEmpty(); tokens = readClass(lexer)) {
      TokenStream in = new TokenStream(source, tokens);
      Map.Entry<String, byte[]> file = new ClassAssembler(in, hierarchy).assembleClass();
      if (classes.put(file.getKey(), file.getValue()) != null) {
        throw in.createError(
            tokens.getFirst(),
            "class " + file.getKey() + " is defined twice; store one elsewhere with .file");
      }
      outputSize += file.getValue().length;
      if (outputSize > MAX_OUTPUT_SIZE) {
        throw in.createError(tokens.getFirst(), "the class files exceed the limit of 256 MiB");
      }
    }
    if (classes.isEmpty()) {
      throw source.createError(
          source.text().length(), "expected '.class', found the end of the file");
    }
    return classes;
  }

  /** Reads up to {@code .end class} or, failing that, up to the next {@code .class}. */
  private static List<Token> readClass(Lexer lexer) {
    List<Token> tokens = new ArrayList<>();
    boolean hasHeader = false;
    for (int first = 0; lexer.readStatement(tokens); first = tokens.size()) {
      String keyword = tokens.get(first).toKeyword();
      if (keyword.equals(".end") && tokens.get(first + 1).toKeyword().equals("class")) {
        break;
      }
      if (keyword.equals(".class") || keyword.equals(".interface")) {
        if (hasHeader) {
          lexer.setPosition(tokens.get(first).offset());
          return tokens.subList(0, first);
        }
        hasHeader = true;
      }
    }
    return tokens;
  }
}
