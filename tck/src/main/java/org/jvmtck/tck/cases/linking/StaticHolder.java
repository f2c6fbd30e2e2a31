package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.cases.linking.UserLoader.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;

import java.util.function.Consumer;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;

/** A static field through which a script passes an object to the case. */
final class StaticHolder {
  private StaticHolder() {}

  static ClassBuilder buildHolderClass() {
    return classFile("Shelf").field(PUBLIC_STATIC, "item", OBJECT_DESCRIPTOR);
  }

  static void emitStore(Code code) {
    code.field(PUTSTATIC, "Shelf", "item", OBJECT_DESCRIPTOR);
  }

  static void emitLoad(Code code) {
    code.field(GETSTATIC, "Shelf", "item", OBJECT_DESCRIPTOR);
  }

  static ClassBuilder buildStoringClass(String name) {
    return buildScriptClass("Storer", pushClass(name).andThen(StaticHolder::emitStore));
  }

  /** Has the {@link UserLoader} on the shelf define a class, and pushes the result. */
  static Consumer<Code> defineWithStoredLookup(ClassBuilder type) {
    return concatSteps(
        StaticHolder::emitLoad,
        code -> code.type(CHECKCAST, UserLoader.LOADER),
        UserLoader.defineOnStack(type.name(), type));
  }

  static Consumer<Code> pushStoredClass() {
    return concatSteps(StaticHolder::emitLoad, code -> code.type(CHECKCAST, "java/lang/Class"));
  }
}
