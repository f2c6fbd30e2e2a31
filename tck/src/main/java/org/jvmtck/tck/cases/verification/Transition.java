package org.jvmtck.tck.cases.verification;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.text.Assembler;
import org.jvmtck.spec.Clause;
import org.jvmtck.spec.clauses.OperandClauses;
import org.objectweb.asm.Type;

/**
 * An instruction with the types that it takes, deepest first, and the type that it pushes.
 *
 * @param text the instruction in the syntax of {@link Assembler}; a branch goes to the label "next"
 */
record Transition(String text, List<Value> operands, @Nullable Value result) {
  private static final String OBJECT = "Ljava/lang/Object;";

  /** Every instruction whose operand rule is a fixed list of types. */
  static List<Transition> listAll() {
    List<Transition> all = new ArrayList<>();
    for (Value number : Value.NUMBERS) {
      String type = number.descriptor();
      for (String operation : List.of("add", "sub", "mul", "div", "rem")) {
        addTransitions(all, "(" + type + type + ")" + type, number.letter() + operation);
      }
      addTransitions(all, "(" + type + ")" + type, number.letter() + "neg");
      for (Value target : Value.NUMBERS) {
        if (!target.equals(number)) {
          addTransitions(
              all, "(" + type + ")" + target.descriptor(), number.letter() + "2" + target.letter());
        }
      }
    }
    addTransitions(all, "(II)I", "ishl", "ishr", "iushr", "iand", "ior", "ixor");
    addTransitions(all, "(JI)J", "lshl", "lshr", "lushr");
    addTransitions(all, "(JJ)J", "land", "lor", "lxor");
    addTransitions(all, "(I)I", "i2b", "i2c", "i2s");
    addTransitions(all, "(JJ)I", "lcmp");
    addTransitions(all, "(FF)I", "fcmpl", "fcmpg");
    addTransitions(all, "(DD)I", "dcmpl", "dcmpg");
    for (String component : List.of("I", "J", "F", "D", "B", "C", "S", OBJECT)) {
      char letter =
          "BCS".contains(component)
              ? Character.toLowerCase(component.charAt(0))
              : Value.of(component).letter();
      addTransitions(all, "([" + component + "I)" + component, letter + "aload");
      addTransitions(all, "([" + component + "I" + component + ")V", letter + "astore");
    }
    addTransitions(all, "([I)I", "arraylength");
    addTransitions(all, "(I)[I", "newarray 10");
    addTransitions(all, "(I)[" + OBJECT, "anewarray java/lang/Object");
    addTransitions(all, "(III)[[[[I", "multianewarray [[[[I 3");
    addTransitions(all, "(" + OBJECT + ")Ljava/lang/String;", "checkcast java/lang/String");
    addTransitions(all, "(" + OBJECT + ")I", "instanceof java/lang/String");
    addTransitions(
        all, "(" + OBJECT + ")V", "monitorenter", "monitorexit", "ifnull next", "ifnonnull next");
    addTransitions(all, "(" + OBJECT + OBJECT + ")V", "if_acmpeq next", "if_acmpne next");
    for (String condition : List.of("eq", "ne", "lt", "ge", "gt", "le")) {
      addTransitions(all, "(I)V", "if" + condition + " next");
      addTransitions(all, "(II)V", "if_icmp" + condition + " next");
    }
    addTransitions(
        all, "(I)V", "tableswitch 0, next, default: next", "lookupswitch, 0: next, default: next");
    return all;
  }

  private static void addTransitions(
      List<Transition> all, String signature, String... instructions) {
    List<Value> operands =
        Stream.of(Type.getArgumentTypes(signature)).map(t -> Value.of(t.getDescriptor())).toList();
    String result = Type.getReturnType(signature).getDescriptor();
    for (String instruction : instructions) {
      all.add(new Transition(instruction, operands, result.equals("V") ? null : Value.of(result)));
    }
  }

  String getMnemonic() {
    return text.split("[ ,]", -1)[0];
  }

  Clause getClause() {
    return OperandClauses.operandsOf(Assembler.getOpcode(getMnemonic()));
  }

  boolean isBranch() {
    return text.endsWith(" next");
  }

  /** The instruction, and whatever ends the method after it. */
  String formatWithReturn() {
    return text + (isBranch() ? ", next: .stack full /, return" : ", return");
  }
}
