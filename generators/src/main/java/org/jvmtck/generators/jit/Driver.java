package org.jvmtck.generators.jit;

import static java.util.stream.Collectors.joining;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.generators.jit.Fixtures.*;
import static org.jvmtck.spec.Opcode.*;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Type.INT_TYPE;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.valid.Types;
import org.objectweb.asm.Type;

/**
 * The class that calls generated methods: first with the training inputs, then with all of them. It
 * resets all state before a call, so each input has one result, however often it is repeated.
 *
 * <p>It prints one line for a method: a checksum of the first result of each input, or else the
 * input whose result changed. So the reference VM needs only one call for each input.
 */
final class Driver {
  static final String NAME = "Driver";
  static final String INPUT = NAME + "$Input";

  /** A method with a long loop is compiled after fewer calls. */
  static final int LOOP_CALL_DIVISOR = 3;

  /** A prime above the number of inputs, so that each input meets each length. */
  private static final int PADDING_LENGTH_COUNT = 29;

  /** The superclass of each method's input class, which overrides {@link #DISPATCH_METHOD}. */
  static final String CALLER = NAME + "$Caller";

  /**
   * The method that calls the code under test. Each has its own call site, because {@code -Xcomp}
   * compiles a method before its first call only if that call resolves the site.
   */
  static final String DISPATCH_METHOD = "dispatch";

  static final String DISPATCH_DESCRIPTOR =
      "(L" + INPUT + ";" + Types.OBJECT.getDescriptor().repeat(3) + BASE + Types.OBJECT + ")V";
  private static final String CHECK_DESCRIPTOR =
      "(L" + KERNEL + ";II[L" + INPUT + ";IIL" + CALLER + ";)V";

  /**
   * {@code (kernel, element type, third element type, inputs, training count, call divisor,
   * caller)}
   */
  static final Snippet CHECK = code -> code.invoke(INVOKESTATIC, NAME, "check", CHECK_DESCRIPTOR);

  private static final List<Field> INPUT_FIELDS =
      Stream.of(
              Stream.of(
                  new Field("message", Types.STRING),
                  new Field("firstLength", INT_TYPE),
                  new Field("secondLength", INT_TYPE),
                  new Field("dataOffset", INT_TYPE)),
              Parameter.SCALARS.stream().map(Field::of),
              Stream.of(new Field("receiverKind", INT_TYPE), new Field("referenceKind", INT_TYPE)))
          .flatMap(fields -> fields)
          .toList();

  private static final String INPUT_DESCRIPTOR =
      INPUT_FIELDS.stream()
          .map(field -> field.type().getDescriptor())
          .collect(joining("", "(", ")V"));
  static final Snippet CONSTRUCT_INPUT =
      code -> code.invoke(INVOKESPECIAL, INPUT, "<init>", INPUT_DESCRIPTOR);

  private static final Map<String, String> STATE =
      Map.of(
          "kernel",
          "L" + KERNEL + ";",
          "caller",
          "L" + CALLER + ";",
          "elementType",
          "I",
          "thirdElementType",
          "I",
          "checksum",
          "J",
          "failure",
          Types.STRING.getDescriptor(),
          "padding",
          "[J",
          "trainingCalls",
          "I",
          "mixedCalls",
          "I");

  private Driver() {}

  static Snippet setState(String name) {
    return code -> code.field(PUTSTATIC, NAME, name, STATE.getOrDefault(name, ""));
  }

  private static Snippet getState(String name) {
    return code -> code.field(GETSTATIC, NAME, name, STATE.getOrDefault(name, ""));
  }

  /** Reads a field of the input in local 0. */
  private static Snippet getInput(String name) {
    return Snippet.of(ALOAD_0).then(getInputField(name));
  }

  private static Snippet getInputField(String name) {
    Type type =
        INPUT_FIELDS.stream()
            .filter(field -> field.name().equals(name))
            .findFirst()
            .orElseThrow()
            .type();
    return code -> code.field(GETFIELD, INPUT, name, type.getDescriptor());
  }

  static List<ClassBuilder> createClasses() {
    ClassBuilder driver =
        classFile(NAME)
            .method(ACC_STATIC, "check", CHECK_DESCRIPTOR, Driver::emitCheck)
            .method(ACC_STATIC, "verify", "(L" + INPUT + ";)V", Driver::emitVerify)
            .method(ACC_STATIC, "call", "(L" + INPUT + ";)J", Driver::emitCall)
            .method(ACC_STATIC, "reset", "()V", Driver::emitReset);
    STATE.keySet().stream()
        .sorted()
        .forEach(name -> driver.field(ACC_STATIC, name, STATE.getOrDefault(name, "")));
    return List.of(
        driver,
        createInputClass(),
        classFile(CALLER)
            .constructor()
            .method(0, DISPATCH_METHOD, DISPATCH_DESCRIPTOR, Snippet.of(RETURN)),
        DriverData.createClass(),
        DriverChecksum.createClass(),
        DriverChecksum.createValueClass());
  }

  private static ClassBuilder createInputClass() {
    ClassBuilder input = classFile(INPUT).field(0, "hasResult", "Z").field(0, "result", "J");
    INPUT_FIELDS.forEach(field -> input.field(0, field.name(), field.type().getDescriptor()));
    return input.method(
        0,
        "<init>",
        INPUT_DESCRIPTOR,
        code -> {
          code.op(ALOAD_0).invoke(INVOKESPECIAL, "java/lang/Object", "<init>", "()V");
          int slot = 1;
          for (Field field : INPUT_FIELDS) {
            code.op(ALOAD_0)
                .local(field.type().getOpcode(ILOAD), slot)
                .field(PUTFIELD, INPUT, field.name(), field.type().getDescriptor());
            slot += field.type().getSize();
          }
          code.op(RETURN);
        });
  }

  private static void emitCheck(Code code) {
    Snippet trainingCount = c -> c.local(ILOAD, 4);
    Snippet inputCount = Snippet.of(ALOAD_3, ARRAYLENGTH);
    code.op(ALOAD_0)
        .then(setState("kernel"))
        .op(ILOAD_1)
        .then(setState("elementType"))
        .op(ILOAD_2)
        .then(setState("thirdElementType"))
        .local(ALOAD, 6)
        .then(setState("caller"));
    code.op(ICONST_0).then(ArrayCopies.allocate(Type.LONG_TYPE)).then(setState("padding"));
    code.op(LCONST_0).then(setState("checksum")).op(ACONST_NULL).then(setState("failure"));
    // Both phases start at index trainingCount, so the second starts with an input that is new.
    code.then(runPhase("trainingCalls", trainingCount)).then(runPhase("mixedCalls", inputCount));
    code.then(
            Branches.select(
                Conditions.test(getState("failure"), IFNULL),
                getState("checksum").then(c -> c.printValue("J")),
                getState("failure").then(c -> c.printValue(Types.STRING.getDescriptor()))))
        .op(RETURN);
  }

  /** Calls the first {@code inputCount} inputs in rotation, each at least once. */
  private static Snippet runPhase(String callCount, Snippet inputCount) {
    Snippet limit =
        getState(callCount).then(code -> code.local(ILOAD, 5)).op(IDIV).then(inputCount).op(IADD);
    return DriverData.repeat(
        6,
        limit,
        code ->
            code.op(ALOAD_3)
                .local(ILOAD, 6)
                .local(ILOAD, 4)
                .op(IADD)
                .then(inputCount)
                .op(IREM, AALOAD)
                .invoke(INVOKESTATIC, NAME, "verify", "(L" + INPUT + ";)V"));
  }

  /**
   * A call that initializes a class cannot be repeated. Its result goes to the checksum, and the
   * input is called again until no class is initialized.
   */
  private static void emitVerify(Code code) {
    Snippet addResult =
        getState("checksum").op(LLOAD_2).then(DriverChecksum.ADD_LONG).then(setState("checksum"));
    code.label("call").then(INITIALIZER_COUNT.access(GETSTATIC)).op(ISTORE_1);
    code.op(ALOAD_0).invoke(INVOKESTATIC, NAME, "call", "(L" + INPUT + ";)J").op(LSTORE_2);
    code.then(INITIALIZER_COUNT.access(GETSTATIC))
        .op(ILOAD_1)
        .jump(IF_ICMPEQ, "repeatable")
        .then(addResult)
        .jump(GOTO, "call");
    code.label("repeatable")
        .op(ALOAD_0)
        .field(GETFIELD, INPUT, "hasResult", "Z")
        .jump(IFNE, "compare");
    code.op(ALOAD_0, ICONST_1)
        .field(PUTFIELD, INPUT, "hasResult", "Z")
        .op(ALOAD_0, LLOAD_2)
        .field(PUTFIELD, INPUT, "result", "J");
    code.then(addResult).op(RETURN);
    code.label("compare")
        .op(ALOAD_0)
        .field(GETFIELD, INPUT, "result", "J")
        .op(LLOAD_2, LCMP)
        .jump(IFEQ, "done");
    code.then(getState("failure"))
        .jump(IFNONNULL, "done")
        .then(getInput("message"))
        .then(setState("failure"));
    code.label("done").op(RETURN);
  }

  /** The alignment of an array decides which iterations run in a vector loop, so calls vary it. */
  private static Snippet allocatePadding() {
    return getState("padding")
        .op(ARRAYLENGTH, ICONST_1, IADD)
        .then(Numbers.pushInt(PADDING_LENGTH_COUNT))
        .op(IREM)
        .then(ArrayCopies.allocate(Type.LONG_TYPE))
        .then(setState("padding"));
  }

  private static void emitReset(Code code) {
    code.then(allocatePadding());
    code.then(getState("kernel")).op(ASTORE_0);
    for (Field field : STATIC_NUMBERS) {
      code.then(Numbers.pushConstant(field.type(), 1)).then(field.access(PUTSTATIC));
    }
    for (Field field : NUMERIC_FIELDS) {
      code.op(ALOAD_0).then(Numbers.pushConstant(field.type(), 1)).then(field.access(PUTFIELD));
    }
    code.then(construct(RIGHT.getInternalName(), Numbers.pushInt(5)))
        .op(DUP)
        .then(NEXT.access(PUTSTATIC));
    code.op(ALOAD_0, SWAP)
        .then(NEXT.access(PUTFIELD))
        .op(ACONST_NULL)
        .then(ESCAPED.access(PUTSTATIC))
        .op(RETURN);
  }

  /** Locals 1 to 3 hold the arrays, 4 the receiver, and 5 the reference. */
  private static void emitCall(Code code) {
    code.invoke(INVOKESTATIC, NAME, "reset", "()V");
    code.then(createArray("elementType", 0, getInput("firstLength"))).op(ASTORE_1);
    code.then(
            Branches.select(
                Conditions.test(
                    getInput("secondLength").then(Numbers.pushInt(Inputs.SAME_ARRAY)), IF_ICMPEQ),
                Snippet.of(ALOAD_1),
                createArray("elementType", 13, getInput("secondLength"))))
        .op(ASTORE_2);
    code.then(createArray("thirdElementType", 23, Numbers.pushInt(Inputs.MAX_LENGTH))).op(ASTORE_3);
    code.then(getInput("receiverKind"))
        .then(DriverData.CREATE_OBJECT)
        .type(CHECKCAST, BASE_NAME)
        .local(ASTORE, 4);
    code.then(getInput("referenceKind")).then(DriverData.CREATE_OBJECT).local(ASTORE, 5);
    code.label("start")
        .then(getState("caller"))
        .op(ALOAD_0, ALOAD_1, ALOAD_2, ALOAD_3)
        .local(ALOAD, 4)
        .local(ALOAD, 5);
    code.invoke(INVOKEVIRTUAL, CALLER, DISPATCH_METHOD, DISPATCH_DESCRIPTOR)
        .op(LCONST_0)
        .jump(GOTO, "checksum");
    code.label("caught")
        .then(DriverChecksum.CLASSIFY_EXCEPTION)
        .handler("start", "caught", "caught", Handlers.RUNTIME_EXCEPTION);
    code.label("checksum")
        .then(DriverChecksum.ADD_STATIC_FIELDS)
        .then(getState("kernel"))
        .then(DriverChecksum.ADD_OBJECT);
    for (int local = 1; local <= 4; local++) {
      code.local(ALOAD, local).then(DriverChecksum.ADD_OBJECT);
    }
    code.op(LRETURN);
  }

  private static Snippet createArray(String elementType, int extraOffset, Snippet length) {
    return getState(elementType)
        .then(Numbers.add(getInput("dataOffset"), extraOffset))
        .then(length)
        .then(DriverData.CREATE_ARRAY);
  }

  /** The body of {@link #DISPATCH_METHOD} for the test method of {@code className}. */
  static Snippet invokeTest(String className, Type element) {
    return code -> {
      code.then(getState("kernel"))
          .type(CHECKCAST, className)
          .op(ALOAD_2)
          .type(CHECKCAST, "[" + element)
          .op(ALOAD_3)
          .type(CHECKCAST, "[" + element)
          .local(ALOAD, 4);
      Parameter.SCALARS.forEach(
          parameter -> code.op(ALOAD_1).then(getInputField(parameter.getFieldName())));
      code.local(ALOAD, 5)
          .local(ALOAD, 6)
          .invoke(INVOKEVIRTUAL, className, TEST_METHOD, Parameter.buildMethodDescriptor(element))
          .op(RETURN);
    };
  }
}
