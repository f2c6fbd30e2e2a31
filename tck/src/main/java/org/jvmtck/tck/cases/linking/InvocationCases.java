package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.cases.Capability.THREADS;
import static org.jvmtck.generators.cases.CaseBuilder.tckCase;
import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.InvocationClauses.*;
import static org.jvmtck.tck.cases.linking.MemberAccess.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CaseProvider;
import org.objectweb.asm.Type;

/** Arguments, results and monitors, under each kind of invocation. */
final class InvocationCases extends CaseProvider {
  static final String OWNER = "Owner";
  static final List<MemberAccess> CALLS =
      List.of(CALL_VIRTUAL, CALL_INTERFACE, CALL_SPECIAL, CALL_STATIC);
  private static final List<String> PARAMETERS =
      List.of(
          "II",
          "JI",
          "IJ",
          "DF",
          "JJ",
          "DJD",
          "ZBCS",
          "FJ" + STRING_DESCRIPTOR + "DI",
          "IIIIIIIJJJ",
          "FDFDFDFDFDFD");

  @Override
  protected void addCases() {
    for (MemberAccess call : CALLS) {
      PARAMETERS.forEach(parameters ->
          addArgumentCases(call, parameters.replace(STRING_DESCRIPTOR, "L"), parameters));
      addArgumentCases(call, "255 slots of ints", "I".repeat(call.isStatic() ? 255 : 254));
      addArgumentCases(call, "255 slots of longs", "J".repeat(127) + (call.isStatic() ? "I" : ""));
      addResultCases(call);
      addMonitorCases(call);
    }
    addArgumentCases(CALL_INTERFACE_STATIC, "on an interface", "IJD");
    addArgumentCases(CONSTRUCT, "of a constructor", "JIDF");
  }

  private static Clause getArgumentsClause(MemberAccess call) {
    return call.selectByOpcode(
        INVOKEVIRTUAL_ARGUMENTS,
        INVOKEINTERFACE_ARGUMENTS,
        INVOKESPECIAL_ARGUMENTS,
        INVOKESTATIC_ARGUMENTS);
  }

  private static int getFlags(MemberAccess call) {
    return call.isStatic() ? PUBLIC_STATIC : ACC_PUBLIC;
  }

  /** The caller is a subtype of the owner, so that an instance of it suits every instruction. */
  static ClassBuilder buildCallerClass(MemberAccess call, Consumer<Code> steps) {
    return withEntryPoint(call.buildSubtypeClass(TEST, OWNER), steps);
  }

  /** A value that differs from those at all other positions. */
  private static Object getArgument(Type type, int position) {
    return switch (type.getSort()) {
      case Type.INT -> -1 - position;
      case Type.LONG -> (1L + position) << 32 | 0x8000_0000L;
      case Type.FLOAT -> position + 0.25f;
      case Type.DOUBLE -> position + 0.1;
      default -> Sample.ofType(type).value();
    };
  }

  private void addArgumentCases(MemberAccess call, String name, String parameters) {
    String descriptor = "(" + parameters + ")V";
    Type[] types = Type.getArgumentTypes(descriptor);
    Object[] values =
        IntStream.range(0, types.length).mapToObj(i -> getArgument(types[i], i)).toArray();
    Consumer<Code> printAll =
        code -> {
          if (call.isConstructor()) {
            code.op(ALOAD_0).invoke(INVOKESPECIAL, OBJECT, "<init>", "()V");
          }
          int local = call.isStatic() ? 0 : 1;
          for (Type type : types) {
            code.local(type.getOpcode(ILOAD), local).printValue(type.getDescriptor());
            local += type.getSize();
          }
        };
    Consumer<Code> calling =
        code -> {
          code.push(77);
          if (call.isConstructor()) {
            code.type(NEW, OWNER);
          } else if (!call.isStatic()) {
            code.construct(TEST);
          }
          Stream.of(values).forEach(code::ldc);
          code.invoke(call.opcode(), OWNER, call.name(), descriptor, call.viaInterface())
              .printValue("I");
        };
    add(
        getArgumentsClause(call),
        "arguments " + name,
        prints(values).then(prints(77)),
        call.buildOwnerClass(OWNER)
            .method(getFlags(call), call.name(), descriptor, appendReturn(printAll)),
        buildCallerClass(call, calling));
  }

  /** The callee overwrites its parameter and leaves operands behind. The caller sees neither. */
  private void addResultCases(MemberAccess call) {
    for (Sample sample : Sample.ALL) {
      String descriptor = "(I)" + sample.descriptor();
      Consumer<Code> callee =
          code ->
              code.push(0)
                  .local(ISTORE, call.isStatic() ? 0 : 1)
                  .push(1L)
                  .push(2)
                  .then(sample.returnValue());
      Consumer<Code> calling =
          code -> {
            code.push(5)
                .op(ISTORE_0)
                .push(77)
                .then(call.isStatic() ? doNothing() : createInstance(TEST))
                .op(ILOAD_0);
            code.invoke(call.opcode(), OWNER, "x", descriptor, call.viaInterface())
                .then(sample.printValue());
            code.printValue("I").op(ILOAD_0).printValue("I");
          };
      add(
          getArgumentsClause(call),
          "a " + sample + " result replaces the arguments",
          prints(sample.value(), 77, 5),
          call.buildOwnerClass(OWNER).method(getFlags(call), "x", descriptor, callee),
          buildCallerClass(call, calling));
    }
  }

  /** Only the owner of a monitor may call {@code notify}. */
  private static Consumer<Code> printWhetherHeld(Consumer<Code> object) {
    return tryCatch(
        IllegalMonitorStateException.class,
        object.andThen(code -> code.invoke(INVOKEVIRTUAL, OBJECT, "notify", "()V").print("held")),
        code -> code.op(POP).print("free"));
  }

  private void addMonitorCases(MemberAccess call) {
    Clause clause =
        call.selectByOpcode(
            INVOKEVIRTUAL_SYNCHRONIZED,
            INVOKEINTERFACE_SYNCHRONIZED,
            INVOKESPECIAL_SYNCHRONIZED,
            INVOKESTATIC_SYNCHRONIZED);
    Consumer<Code> self = code -> code.op(ALOAD_0);
    Consumer<Code> lock = call.isStatic() ? pushClass("Middle") : self;
    Consumer<Code> notTheLock = pushClass(call.isStatic() ? TEST : "Middle");
    // The method that is resolved, Owner's, has the opposite flag to the one that runs.
    for (boolean isSynchronized : List.of(true, false)) {
      int above = isSynchronized || call.viaInterface() ? 0 : ACC_SYNCHRONIZED;
      add(
          tckCase(
                  clause,
                  isSynchronized
                      ? "a synchronized method over a plain one"
                      : "a plain method over a synchronized one")
              .requires(THREADS),
          prints(isSynchronized ? "held" : "free", "free", "free"),
          call.declareMember(call.buildOwnerClass(OWNER), ACC_PUBLIC | above),
          call.buildSubtypeClass("Middle", OWNER)
              .method(
                  getFlags(call) | (isSynchronized ? ACC_SYNCHRONIZED : 0),
                  "x",
                  "()V",
                  appendReturn(printWhetherHeld(lock).andThen(printWhetherHeld(notTheLock)))),
          withEntryPoint(
              classFile(TEST).extending("Middle").constructor(),
              concatSteps(
                  code -> code.construct(TEST).op(ASTORE_0),
                  call.accessMember(call.isStatic() ? TEST : OWNER, self),
                  printWhetherHeld(lock))));
    }
    add(
        tckCase(clause, "an unbound synchronized native method leaves the monitor free")
            .requires(THREADS),
        prints(formatCaught(UnsatisfiedLinkError.class), "free"),
        call.declareMember(call.buildOwnerClass(OWNER), ACC_PUBLIC),
        call.declareMember(
            call.buildSubtypeClass("Middle", OWNER), ACC_PUBLIC | ACC_SYNCHRONIZED | ACC_NATIVE),
        withEntryPoint(
            classFile(TEST).extending("Middle").constructor(),
            concatSteps(
                code -> code.construct(TEST).op(ASTORE_0),
                printIfCaught(
                    UnsatisfiedLinkError.class,
                    call.accessMember(call.isStatic() ? TEST : OWNER, self)),
                printWhetherHeld(lock))));
  }
}
