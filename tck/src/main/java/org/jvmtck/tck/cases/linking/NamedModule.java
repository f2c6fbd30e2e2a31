package org.jvmtck.tck.cases.linking;

import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.tck.cases.linking.UserLoader.*;
import static org.jvmtck.tck.cases.support.CodeSnippets.*;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jvmtck.generators.dsl.ClassBuilder;
import org.jvmtck.generators.dsl.Code;
import org.objectweb.asm.Type;

/**
 * A run-time module that a case defines, alone in a layer. It holds the one package of its own
 * name, reads {@code java.base}, and has its layer's controller in a local variable.
 */
record NamedModule(String name, UserLoader loader, int local) {
  private static final String OWN = "Finder";
  private static final String LAYER = "java/lang/ModuleLayer";
  private static final String CONTROLLER = LAYER + "$Controller";
  private static final String DESCRIPTOR = "java/lang/module/ModuleDescriptor";
  private static final String BUILDER = DESCRIPTOR + "$Builder";
  private static final String REFERENCE = "java/lang/module/ModuleReference";
  private static final String MODULE_FINDER = "java/lang/module/ModuleFinder";
  private static final String CONFIGURATION = "java/lang/module/Configuration";
  private static final String FUNCTION = "java/util/function/Function";
  private static final String OPTIONAL = "java/util/Optional";
  private static final String SET = "java/util/Set";
  private static final String LIST = "java/util/List";

  /** One object is the module's reference, its finder, and the function that gives its loader. */
  static final ClassBuilder FINDER =
      classFile(OWN)
          .version(53)
          .extending(REFERENCE)
          .implementing(MODULE_FINDER, FUNCTION)
          .field(ACC_PUBLIC, "loader", LOADER_DESCRIPTOR)
          .method(
              ACC_PUBLIC,
              "<init>",
              "(L" + DESCRIPTOR + ";)V",
              appendReturn(code ->
                  code.op(ALOAD_0, ALOAD_1, ACONST_NULL)
                      .then(
                          callMethod(
                              INVOKESPECIAL, REFERENCE, "<init>", "", DESCRIPTOR, "java/net/URI"))))
          .method(
              ACC_PUBLIC,
              "apply",
              "(" + OBJECT_DESCRIPTOR + ")" + OBJECT_DESCRIPTOR,
              code ->
                  code.op(ALOAD_0).field(GETFIELD, OWN, "loader", LOADER_DESCRIPTOR).op(ARETURN))
          .method(
              ACC_PUBLIC,
              "findAll",
              "()L" + SET + ";",
              code -> code.op(ALOAD_0).then(pushSingletonSet(SET)).op(ARETURN))
          .method(
              ACC_PUBLIC,
              "find",
              "(" + STRING_DESCRIPTOR + ")L" + OPTIONAL + ";",
              NamedModule::emitFindModule);

  /** Defines the module, exporting its package to all or to none. */
  Consumer<Code> defineModule(boolean exported) {
    return defineModule("newModule", exported);
  }

  /** Defines it as an open module that declares no export. */
  Consumer<Code> defineOpen() {
    return defineModule("newOpenModule", false);
  }

  Consumer<Code> defineAutomatic() {
    return defineModule("newAutomaticModule", false);
  }

  private Consumer<Code> defineModule(String factory, boolean exported) {
    return code -> {
      code.type(NEW, OWN)
          .op(DUP)
          .push(name)
          .then(callMethod(INVOKESTATIC, DESCRIPTOR, factory, BUILDER, "java/lang/String"));
      code.push(name);
      code.then(
          exported
              ? callMethod(INVOKEVIRTUAL, BUILDER, "exports", BUILDER, "java/lang/String")
              : pushSingletonSet(SET)
                  .andThen(callMethod(INVOKEVIRTUAL, BUILDER, "packages", BUILDER, SET)));
      code.then(callMethod(INVOKEVIRTUAL, BUILDER, "build", DESCRIPTOR))
          .then(callMethod(INVOKESPECIAL, OWN, "<init>", "", DESCRIPTOR));
      code.op(DUP)
          .local(ASTORE, local)
          .then(loader.pushLoader())
          .field(PUTFIELD, OWN, "loader", LOADER_DESCRIPTOR);
      code.then(callMethod(INVOKESTATIC, LAYER, "boot", LAYER))
          .then(callMethod(INVOKEVIRTUAL, LAYER, "configuration", CONFIGURATION));
      code.local(ALOAD, local).op(DUP).push(name).then(pushSingletonSet(SET));
      code.then(
          callMethod(
              INVOKEVIRTUAL,
              CONFIGURATION,
              "resolve",
              CONFIGURATION,
              MODULE_FINDER,
              MODULE_FINDER,
              "java/util/Collection"));
      code.then(callMethod(INVOKESTATIC, LAYER, "boot", LAYER))
          .then(pushSingletonSet(LIST))
          .local(ALOAD, local);
      code.then(
              callMethod(
                  INVOKESTATIC, LAYER, "defineModules", CONTROLLER, CONFIGURATION, LIST, FUNCTION))
          .local(ASTORE, local);
    };
  }

  /** Pushes the Module. */
  Consumer<Code> pushModule() {
    return code ->
        code.local(ALOAD, local)
            .then(callMethod(INVOKEVIRTUAL, CONTROLLER, "layer", LAYER))
            .push(name)
            .then(callMethod(INVOKEVIRTUAL, LAYER, "findModule", OPTIONAL, "java/lang/String"))
            .then(callMethod(INVOKEVIRTUAL, OPTIONAL, "get", OBJECT))
            .type(CHECKCAST, "java/lang/Module");
  }

  Consumer<Code> addReads(Consumer<Code> other) {
    return concatSteps(
        this::pushControllerAndModule,
        other,
        callMethod(
            INVOKEVIRTUAL,
            CONTROLLER,
            "addReads",
            CONTROLLER,
            "java/lang/Module",
            "java/lang/Module"),
        popValue());
  }

  Consumer<Code> addExports(Consumer<Code> to) {
    return concatSteps(
        this::pushControllerAndModule,
        code -> code.push(name),
        to,
        callMethod(
            INVOKEVIRTUAL,
            CONTROLLER,
            "addExports",
            CONTROLLER,
            "java/lang/Module",
            "java/lang/String",
            "java/lang/Module"),
        popValue());
  }

  static Consumer<Code> pushUnnamedModule(UserLoader loader) {
    return loader
        .pushLoader()
        .andThen(
            callMethod(
                INVOKEVIRTUAL, "java/lang/ClassLoader", "getUnnamedModule", "java/lang/Module"));
  }

  /** Pops a Class and pushes its module. */
  static Consumer<Code> pushModuleOfClass() {
    return callMethod(INVOKEVIRTUAL, "java/lang/Class", "getModule", "java/lang/Module");
  }

  private void pushControllerAndModule(Code code) {
    code.local(ALOAD, local).then(pushModule());
  }

  private static void emitFindModule(Code code) {
    code.op(ALOAD_0)
        .then(callMethod(INVOKEVIRTUAL, REFERENCE, "descriptor", DESCRIPTOR))
        .then(callMethod(INVOKEVIRTUAL, DESCRIPTOR, "name", "java/lang/String"));
    code.op(ALOAD_1)
        .invoke(INVOKEVIRTUAL, OBJECT, "equals", "(" + OBJECT_DESCRIPTOR + ")Z")
        .jump(IFEQ, "other");
    code.op(ALOAD_0).then(callMethod(INVOKESTATIC, OPTIONAL, "of", OPTIONAL, OBJECT)).op(ARETURN);
    code.label("other").then(callMethod(INVOKESTATIC, OPTIONAL, "empty", OPTIONAL)).op(ARETURN);
  }

  private static Consumer<Code> pushSingletonSet(String collection) {
    return code ->
        code.invoke(
            INVOKESTATIC,
            collection,
            "of",
            "(" + OBJECT_DESCRIPTOR + ")L" + collection + ";",
            true);
  }

  /** A call whose result and parameters are all of classes. An empty result is void. */
  private static Consumer<Code> callMethod(
      int opcode, String owner, String method, String result, String... parameters) {
    return code -> {
      Type[] types = Stream.of(parameters).map(Type::getObjectType).toArray(Type[]::new);
      code.invoke(
          opcode,
          owner,
          method,
          Type.getMethodDescriptor(
              result.isEmpty() ? Type.VOID_TYPE : Type.getObjectType(result), types));
    };
  }
}
