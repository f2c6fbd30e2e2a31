package org.jvmtck.tck.cases.linking;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jvmtck.generators.dsl.Code;

/** One way in which an instruction makes a class be resolved. */
record ClassUse(String label, Function<String, Consumer<Code>> instruction) {
  /** The uses that name the class or an array of it, and initialize neither. */
  static final List<ClassUse> PASSIVE =
      List.of(
          new ClassUse("ldc", name -> pushClass(name).andThen(popValue())),
          new ClassUse(
              "ldc of an array", name -> pushClass(toArrayDescriptor(name)).andThen(popValue())),
          new ClassUse("anewarray", name -> code -> code.push(1).type(ANEWARRAY, name).op(POP)),
          new ClassUse(
              "empty anewarray", name -> code -> code.push(0).type(ANEWARRAY, name).op(POP)),
          new ClassUse(
              "anewarray of arrays",
              name -> code -> code.push(1).type(ANEWARRAY, toArrayDescriptor(name)).op(POP)),
          new ClassUse(
              "multianewarray",
              name ->
                  code ->
                      code.push(1)
                          .push(1)
                          .multianewarray("[" + toArrayDescriptor(name), 2)
                          .op(POP)),
          new ClassUse(
              "partial multianewarray",
              name ->
                  code -> code.push(0).multianewarray("[[" + toArrayDescriptor(name), 1).op(POP)),
          new ClassUse(
              "instanceof", name -> code -> code.push("text").type(INSTANCEOF, name).op(POP)),
          new ClassUse(
              "instanceof an array",
              name -> code -> code.push("text").type(INSTANCEOF, toArrayDescriptor(name)).op(POP)),
          new ClassUse(
              "checkcast",
              name ->
                  tryCatch(
                      ClassCastException.class,
                      code -> code.push("text").type(CHECKCAST, name).op(POP),
                      popValue())));

  static String toArrayDescriptor(String className) {
    return "[L" + className + ";";
  }

  Consumer<Code> useClass(String className) {
    return instruction.apply(className);
  }

  @Override
  public String toString() {
    return label;
  }
}
