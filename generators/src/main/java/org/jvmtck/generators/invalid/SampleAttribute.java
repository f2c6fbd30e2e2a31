package org.jvmtck.generators.invalid;

import static org.jvmtck.generators.invalid.Defect.ofFormat;
import static org.jvmtck.generators.invalid.InjectionContext.INJECTED_METHOD;
import static org.jvmtck.spec.Opcode.NOP;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.RawAttribute;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.spec.Clause;

/**
 * An attribute with valid contents, as two-byte items, and the ways to corrupt it. It is added to a
 * class with one static field and one method of four bytes.
 */
record SampleAttribute(String name, Table table, Function<RawClass, int[]> items) {
  static final String FIELD = "planted";
  static final int CODE_LENGTH = 4;

  /** The table that holds an attribute. */
  enum Table {
    OF_CLASS,
    OF_FIELD,
    OF_METHOD,
    OF_CODE
  }

  /** A defect that edits that class. */
  static Defect createEditDefect(Clause clause, BiConsumer<InjectionContext, RawClass> edit) {
    return ofFormat(
        clause,
        context ->
            context
                .addSubjectClass()
                .field(ACC_STATIC, FIELD, "I")
                .method(ACC_STATIC, INJECTED_METHOD, "(I)V", code -> code.op(NOP, NOP, NOP, RETURN))
                .edit(raw -> edit.accept(context, raw)));
  }

  Defect createDuplicateDefect(Clause clause) {
    return createAttributeDefect(
        clause,
        (context, raw) ->
            Collections.nCopies(context.selectVariant(1, 2), encodeValidContents(raw)));
  }

  Defect createLengthDefect(Clause clause) {
    return createAttributeDefect(
        clause,
        (context, raw) ->
            List.of(
                encodeValidContents(raw)
                    .raw(new byte[context.selectVariant(0, context.chooseOption(2, 1))])));
  }

  /** One item is the index of no fitting constant. */
  Defect createIndexDefect(Clause clause, int item) {
    return createItemDefect(clause, item, Constants::chooseInvalidIndex);
  }

  Defect createItemDefect(Clause clause, int item, int invalid) {
    return createItemDefect(clause, item, (context, raw) -> invalid);
  }

  Defect createItemDefect(
      Clause clause, int item, BiFunction<InjectionContext, RawClass, Integer> invalid) {
    return createAttributeDefect(
        clause,
        (context, raw) -> {
          int[] nested = items.apply(raw);
          nested[item] = context.selectVariant(nested[item], invalid.apply(context, raw));
          return List.of(new Bytes().u2(nested));
        });
  }

  Bytes encodeValidContents(RawClass raw) {
    return new Bytes().u2(items.apply(raw));
  }

  private Defect createAttributeDefect(
      Clause clause, BiFunction<InjectionContext, RawClass, List<Bytes>> contents) {
    return createEditDefect(
        clause,
        (context, raw) ->
            contents
                .apply(context, raw)
                .forEach(info -> addAttribute(raw, raw.attribute(name, info))));
  }

  private void addAttribute(RawClass raw, RawAttribute attribute) {
    switch (table) {
      case OF_CLASS -> raw.attributes.add(attribute);
      case OF_FIELD -> raw.field(FIELD).attributes.add(attribute);
      case OF_METHOD -> raw.method(INJECTED_METHOD).attributes.add(attribute);
      case OF_CODE -> raw.editCode(INJECTED_METHOD, code -> code.attributes.add(attribute));
    }
  }
}
