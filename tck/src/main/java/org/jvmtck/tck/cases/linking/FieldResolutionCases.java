package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.FieldAccessClauses.*;
import static org.jvmtck.spec.clauses.ResolutionClauses.*;
import static org.jvmtck.tck.cases.linking.Declaration.*;
import static org.jvmtck.tck.cases.linking.ModelType.ofClass;
import static org.jvmtck.tck.cases.linking.ModelType.ofInterface;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;

/**
 * Field lookup (5.4.3.2) in one hierarchy, for each way in which one or two of its types can
 * declare the field: {@code C extends B implements I}, {@code I extends K}, {@code B extends A
 * implements J}.
 */
final class FieldResolutionCases extends CaseProvider {
  /** The order of lookup from C: itself, its interfaces recursively, and then likewise from B. */
  private static final String ORDER = "CIKBJA";

  private static final String INTERFACES = "IJK";
  private static final Declaration CONSTANT = STATIC.withFinal();
  private static final List<Declaration> IN_CLASS =
      List.of(STATIC, PUBLIC, PRIVATE.with(STATIC), OVERLOAD);

  @Override
  protected void addCases() {
    for (int first = 0; first < ORDER.length(); first++) {
      for (Declaration one : getFormsAt(first)) {
        addUses(Map.of(ORDER.charAt(first), one));
        for (int second = first + 1; second < ORDER.length(); second++) {
          for (Declaration other : getFormsAt(second)) {
            if (other.matches()) {
              addUses(Map.of(ORDER.charAt(first), one, ORDER.charAt(second), other));
            }
          }
        }
      }
    }
    add(buildDiamondCase());
    add(buildAmbiguousCase());
  }

  private static List<Declaration> getFormsAt(int position) {
    return INTERFACES.indexOf(ORDER.charAt(position)) >= 0 ? List.of(CONSTANT) : IN_CLASS;
  }

  private void addUses(Map<Character, Declaration> declared) {
    ModelType i =
        ofInterface(
            "I",
            declared.getOrDefault('I', NONE),
            ofInterface("K", declared.getOrDefault('K', NONE)));
    ModelType b =
        ofClass(
            "B",
            declared.getOrDefault('B', NONE),
            ofClass("A", declared.getOrDefault('A', NONE)),
            ofInterface("J", declared.getOrDefault('J', NONE)));
    ModelType c = ofClass("C", declared.getOrDefault('C', NONE), b, i);
    for (int opcode : List.of(GETSTATIC, GETFIELD, PUTSTATIC, PUTFIELD)) {
      boolean onInstance = opcode == GETFIELD || opcode == PUTFIELD;
      if (!onInstance || declared.containsValue(PUBLIC)) {
        Prediction prediction = predictOutcome(opcode, c);
        add(
            prediction
                .beginCase("5.4.3.2", c.describeDeclarations() + mnemonic(opcode))
                .valid(buildAccessProgram(opcode, c), prediction.outcome()));
      }
    }
  }

  private static Prediction predictOutcome(int opcode, ModelType named) {
    List<Clause> steps = new ArrayList<>();
    ModelType found = lookUpField(named, steps);
    if (found == null) {
      return Prediction.ofError(NoSuchFieldError.class, FIELD_NOT_FOUND);
    }
    Access access = Access.of(ofClass(TEST, NONE), found, named);
    if (!access.granted()) {
      return Prediction.ofError(IllegalAccessError.class, access.clause());
    }
    MemberAccess use = MemberAccess.of(opcode);
    if (found.member().hasFlags(ACC_STATIC) != use.isStatic()) {
      return Prediction.ofError(IncompatibleClassChangeError.class, use.getKindMismatchClause());
    }
    if (opcode == PUTSTATIC && found.member().hasFlags(ACC_FINAL)) {
      return Prediction.ofError(IllegalAccessError.class, PUTSTATIC_FINAL_OTHER_CLASS);
    }
    steps.add(
        0,
        found.equals(named)
            ? FIELD_LOOKUP_DECLARED
            : found.isInterface() ? FIELD_LOOKUP_SUPERINTERFACES : FIELD_LOOKUP_SUPERCLASS);
    return Prediction.ofValue(
        opcode == PUTSTATIC || opcode == PUTFIELD ? "stored" : found.name(), steps);
  }

  private static @Nullable ModelType lookUpField(ModelType type, List<Clause> steps) {
    if (type.member().matches()) {
      return type;
    }
    if (type.member().equals(OVERLOAD)) {
      steps.add(FIELD_LOOKUP_DESCRIPTOR);
    }
    for (ModelType superinterface : type.interfaces()) {
      ModelType found = lookUpField(superinterface, steps);
      if (found != null) {
        return found;
      }
    }
    return type.superclass() == null ? null : lookUpField(type.superclass(), steps);
  }

  /** A store through C is read back through the type that should have received it. */
  private static Program buildAccessProgram(int opcode, ModelType c) {
    ModelType found = lookUpField(c, new ArrayList<>());
    String declarer = found == null ? c.name() : found.name();
    return buildProgram(
        c,
        switch (opcode) {
          case GETSTATIC -> code -> code.field(GETSTATIC, "C", "f", STRING_DESCRIPTOR);
          case GETFIELD -> code -> code.construct("C").field(GETFIELD, "C", "f", STRING_DESCRIPTOR);
          case PUTSTATIC ->
              code ->
                  code.push("stored")
                      .field(PUTSTATIC, "C", "f", STRING_DESCRIPTOR)
                      .field(GETSTATIC, declarer, "f", STRING_DESCRIPTOR);
          default ->
              code ->
                  code.construct("C")
                      .op(DUP)
                      .push("stored")
                      .field(PUTFIELD, "C", "f", STRING_DESCRIPTOR)
                      .field(GETFIELD, declarer, "f", STRING_DESCRIPTOR);
        });
  }

  private static Program buildProgram(ModelType c, Consumer<Code> read) {
    List<ClassBuilder> files = new ArrayList<>();
    c.listWithSupertypes().forEach(type -> files.add(withField(type)));
    files.add(buildTestClass(code -> code.then(read).printValue(STRING_DESCRIPTOR)));
    return program(files);
  }

  /** Each field holds the name of its declarer. */
  private static ClassBuilder withField(ModelType type) {
    ClassBuilder file = type.buildEmptyClass();
    Declaration field = type.member();
    if (!field.equals(NONE)) {
      file.field(field.flags(), "f", field.matches() ? STRING_DESCRIPTOR : OBJECT_DESCRIPTOR);
    }
    if (field.hasFlags(ACC_STATIC)) {
      file.initializer(
          appendReturn(code ->
              code.push(type.name()).field(PUTSTATIC, type.name(), "f", STRING_DESCRIPTOR)));
    }
    if (!field.isInstanceMember()) {
      return type.isInterface() ? file : file.constructor();
    }
    String superclass = type.superclass() == null ? OBJECT : type.superclass().name();
    return withConstructor(
        file,
        superclass,
        code ->
            code.op(ALOAD_0)
                .push(type.name())
                .field(PUTFIELD, type.name(), "f", STRING_DESCRIPTOR));
  }

  private static Case buildDiamondCase() {
    ModelType k = ofInterface("K", CONSTANT);
    ModelType c = ofClass("C", NONE, ofInterface("I", NONE, k), ofInterface("J", NONE, k));
    return tckCase(FIELD_LOOKUP_SUPERINTERFACES, "one field by two paths is no conflict")
        .valid(buildAccessProgram(GETSTATIC, c), prints("K"));
  }

  /** The text gives no order among the direct superinterfaces, but it knows no ambiguity error. */
  private static Case buildAmbiguousCase() {
    ModelType c = ofClass("C", NONE, ofInterface("I", CONSTANT), ofInterface("J", CONSTANT));
    return tckCase(FIELD_LOOKUP_SUPERINTERFACES, "either of two interfaces' fields is found")
        .valid(buildAccessProgram(GETSTATIC, c), prints("I").or(prints("J")));
  }
}
