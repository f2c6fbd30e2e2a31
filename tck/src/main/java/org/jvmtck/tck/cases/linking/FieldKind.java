package org.jvmtck.tck.cases.linking;

import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.function.Consumer;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.jvmtck.tck.cases.support.CodeSnippets;

/** Instance fields, of an object in local 0, or static ones. */
enum FieldKind {
  INSTANCE(0, GETFIELD, PUTFIELD),
  CLASS(ACC_STATIC, GETSTATIC, PUTSTATIC);

  final int flag;
  final int get;
  final int put;

  FieldKind(int flag, int get, int put) {
    this.flag = flag;
    this.get = get;
    this.put = put;
  }

  Clause selectClause(Clause ofInstance, Clause ofClass) {
    return this == INSTANCE ? ofInstance : ofClass;
  }

  Consumer<Code> storeField(String owner, String name, String descriptor, Object value) {
    return code -> code.then(pushReceiver()).ldc(value).field(put, owner, name, descriptor);
  }

  Consumer<Code> printField(String owner, String name, String descriptor) {
    return code ->
        code.then(pushReceiver())
            .field(get, owner, name, descriptor)
            .then(CodeSnippets.printField(descriptor));
  }

  private Consumer<Code> pushReceiver() {
    return this == INSTANCE ? code -> code.op(ALOAD_0) : doNothing();
  }

  /** The class Test, which takes the steps with an instance of this class in local 0. */
  static ClassBuilder buildTestClass(String className, Consumer<Code> steps) {
    return CodeSnippets.buildTestClass(code -> code.construct(className).op(ASTORE_0).then(steps));
  }
}
