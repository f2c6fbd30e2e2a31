package org.jvmtck.generators.invalid;

import static org.jvmtck.generators.invalid.Defect.ofLinkage;
import static org.jvmtck.spec.Opcode.ACONST_NULL;
import static org.jvmtck.spec.Opcode.ALOAD_1;
import static org.jvmtck.spec.Opcode.ARETURN;
import static org.jvmtck.spec.Opcode.ATHROW;
import static org.jvmtck.spec.Opcode.DUP;
import static org.jvmtck.spec.Opcode.INVOKESPECIAL;
import static org.jvmtck.spec.Opcode.NEW;
import static org.jvmtck.spec.Opcode.RETURN;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.BOOTSTRAP_CALL_SITE_MISMATCH;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.BOOTSTRAP_EXCEPTION;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.BOOTSTRAP_NOT_CALL_SITE;
import static org.jvmtck.spec.clauses.DynamicResolutionClauses.BOOTSTRAP_NULL_CALL_SITE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;

import java.util.List;
import java.util.function.Consumer;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.dsl.Code;
import org.jvmtck.spec.Clause;
import org.objectweb.asm.Handle;

/** Bootstrap methods that fail to give a call site (5.4.3.6). */
final class BootstrapDefects {
  private static final String OWNER = "Owner";
  private static final String CALL_SITE = "java/lang/invoke/ConstantCallSite";
  private static final String BOOTSTRAP_DESCRIPTOR =
      "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/Object;";

  private BootstrapDefects() {}

  static List<Defect> listDefects() {
    return List.of(
        createLinkingDefect(BOOTSTRAP_NULL_CALL_SITE, code -> code.op(ACONST_NULL, ARETURN)),
        createLinkingDefect(BOOTSTRAP_NOT_CALL_SITE, code -> code.op(ALOAD_1, ARETURN)),
        createLinkingDefect(
            BOOTSTRAP_EXCEPTION, code -> code.construct("java/lang/Exception").op(ATHROW)),
        createLinkingDefect(BOOTSTRAP_CALL_SITE_MISMATCH, createCallSiteSnippet("(I)V")));
  }

  private static Consumer<Code> createCallSiteSnippet(String descriptor) {
    return code ->
        code.type(NEW, CALL_SITE)
            .op(DUP)
            .ldc(new Handle(H_INVOKESTATIC, OWNER, "target", descriptor, false))
            .invoke(INVOKESPECIAL, CALL_SITE, "<init>", "(Ljava/lang/invoke/MethodHandle;)V")
            .op(ARETURN);
  }

  private static Defect createLinkingDefect(Clause clause, Consumer<Code> invalid) {
    return ofLinkage(
        clause,
        BootstrapMethodError.class,
        context -> {
          context.requires.add(Capability.METHOD_HANDLES);
          context
              .addClass(OWNER)
              .method(ACC_STATIC, "target", "()V", code -> code.op(RETURN))
              .method(ACC_STATIC, "target", "(I)V", code -> code.op(RETURN))
              .method(
                  ACC_STATIC,
                  "link",
                  BOOTSTRAP_DESCRIPTOR,
                  context.selectVariant(createCallSiteSnippet("()V"), invalid));
          context.insertPrologue(code ->
              code.invokedynamic(
                  "site",
                  "()V",
                  new Handle(H_INVOKESTATIC, OWNER, "link", BOOTSTRAP_DESCRIPTOR, false)));
        });
  }
}
