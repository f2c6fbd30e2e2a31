package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.dsl.Program.program;
import static org.jvmtck.spec.Edition.SE_11;
import static org.jvmtck.spec.Edition.SE_8;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.cases.linking.Declaration.*;
import static org.jvmtck.tck.cases.linking.ModelType.METHOD;
import static org.jvmtck.tck.cases.linking.ModelType.METHOD_DESCRIPTOR;
import static org.jvmtck.tck.cases.linking.ModelType.ofClass;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.generators.dsl.Program;
import org.jvmtck.spec.Edition;

/** An invocation of the hierarchy's method: by whom, through which type, and on what. */
record Call(int opcode, ModelType caller, ModelType named, ModelType receiver) {

  /** A call from a class that is no part of the hierarchy, in the unnamed package. */
  static Call fromOutside(int opcode, ModelType named, ModelType receiver) {
    return new Call(opcode, ofClass(TEST, NONE), named, receiver);
  }

  /** An {@code invokespecial} from a new direct subtype of the given type, on an instance of it. */
  static Call fromSubtype(ModelType parent, ModelType named) {
    ModelType caller = ofClass(TEST, NONE, parent);
    return new Call(INVOKESPECIAL, caller, named, caller);
  }

  /** The case for this call; or two, where SE 8 gives another outcome than later editions. */
  Stream<Case> buildCases(String section, String hierarchy) {
    return buildSequenceCases(
        section, hierarchy + " " + mnemonic(opcode) + " " + named.name(), List.of(this));
  }

  /** The same for several calls, of which only the last may fail. */
  static Stream<Case> buildSequenceCases(String section, String name, List<Call> calls) {
    Program program = buildProgram(calls);
    Prediction current = predictOutcome(calls, Edition.LATEST);
    Prediction old = predictOutcome(calls, SE_8);
    if (old.outcome().equals(current.outcome())) {
      return Stream.of(current.beginCase(section, name).valid(program, current.outcome()));
    }
    return Stream.of(
        current.beginCase(section, name).since(SE_11).valid(program, current.outcome()),
        old.beginCase(section, name + " in SE 8").until(SE_8).valid(program, old.outcome()));
  }

  private static Prediction predictOutcome(List<Call> calls, Edition edition) {
    Prediction all = MethodModel.predictOutcome(calls.get(0), edition);
    for (Call call : calls.subList(1, calls.size())) {
      all = all.then(MethodModel.predictOutcome(call, edition));
    }
    return all;
  }

  private static Program buildProgram(List<Call> calls) {
    List<ModelType> types = new ArrayList<>();
    for (Call call : calls) {
      call.receiver.collectWithSupertypes(types);
      call.named.collectWithSupertypes(types);
      call.caller.collectWithSupertypes(types);
    }
    List<ClassBuilder> files = new ArrayList<>();
    for (ModelType type : types) {
      files.add(type.buildClassWithMethod());
    }
    Consumer<Code> steps = doNothing();
    for (int i = 0; i < calls.size(); i++) {
      Call call = calls.get(i);
      ModelType caller = call.caller;
      String method = "call" + i;
      files
          .get(types.indexOf(caller))
          .method(PUBLIC_STATIC, method, "()V", appendReturn(call::emitCall));
      steps =
          steps.andThen(code ->
              code.invoke(INVOKESTATIC, caller.name(), method, "()V", caller.isInterface()));
    }
    withEntryPoint(files.get(types.indexOf(calls.get(0).caller)), steps);
    return program(files);
  }

  private void emitCall(Code code) {
    if (opcode != INVOKESTATIC) {
      code.construct(receiver.name());
    }
    code.invoke(opcode, named.name(), METHOD, METHOD_DESCRIPTOR, named.isInterface())
        .printValue(STRING_DESCRIPTOR);
  }
}
