package org.jvmtck.tck.diagnosis;

import static org.jvmtck.generators.cases.Outcome.prints;
import static org.jvmtck.generators.dsl.ClassBuilder.classFile;
import static org.jvmtck.spec.Opcode.*;
import static org.jvmtck.spec.clauses.ConstantLoadClauses.LDC_DYNAMIC;
import static org.jvmtck.spec.clauses.ConstantLoadClauses.LDC_METHOD_HANDLE;
import static org.jvmtck.spec.clauses.ConstantLoadClauses.LDC_METHOD_TYPE;
import static org.jvmtck.spec.clauses.InvocationClauses.INVOKEDYNAMIC_TARGET;
import static org.jvmtck.spec.clauses.SpecialMethodClauses.POLYMORPHIC_METHOD_HANDLE;
import static org.jvmtck.tck.diagnosis.CheckSnippets.*;
import static org.jvmtck.tck.diagnosis.FeatureChecks.createCheck;
import static org.jvmtck.tck.diagnosis.VmFeature.*;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;

import java.util.List;
import java.util.stream.Stream;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.spec.Edition;
import org.jvmtck.tck.diagnosis.Check.Variant;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;

/** The plainest cases of the features that need {@code java.lang.invoke}. */
final class DynamicLinkingChecks {
  private static final String HANDLE = "java/lang/invoke/MethodHandle";
  private static final String BOOTSTRAP_PREFIX =
      "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;";

  private DynamicLinkingChecks() {}

  static List<Check> listAll() {
    return Stream.of(
            createCheck(
                METHOD_TYPE_CONSTANTS,
                LDC_METHOD_TYPE,
                "`ldc` of a method type fails",
                FeatureChecks.expectConstant(_ -> Type.getMethodType("()V"))),
            createCheck(
                METHOD_HANDLE_CONSTANTS,
                LDC_METHOD_HANDLE,
                "`ldc` of a method handle fails",
                FeatureChecks.expectConstant(name -> createHandle(name, "run", "()V"))),
            createCheck(
                SIGNATURE_POLYMORPHIC_METHODS,
                POLYMORPHIC_METHOD_HANDLE,
                "`MethodHandle.invoke` and `invokeExact` fail",
                expectHandleCall("invokeExact"),
                expectHandleCall("invoke")),
            Check.ofClause(
                "invokedynamic",
                "invokedynamic",
                INVOKEDYNAMIC_TARGET,
                "`invokedynamic` fails",
                DynamicLinkingChecks::buildCallSiteProgram),
            createCheck(
                    DYNAMIC_CONSTANTS,
                    LDC_DYNAMIC,
                    "dynamically computed constants fail",
                    DynamicLinkingChecks::buildDynamicConstantProgram)
                .withCondition(profile -> profile.edition().isAtLeast(Edition.SE_11)))
        .map(check ->
            check.withCondition(
                profile -> profile.capabilities().contains(Capability.METHOD_HANDLES)))
        .toList();
  }

  private static Variant expectHandleCall(String method) {
    return name ->
        CheckProgram.of(
            withPrint(classFile(name), ACC_STATIC),
            code ->
                code.ldc(createHandle(name, "print", "()V"))
                    .invoke(INVOKEVIRTUAL, HANDLE, method, "()V"),
            prints(CALLED));
  }

  private static CheckProgram buildCallSiteProgram(String name) {
    String site = "java/lang/invoke/ConstantCallSite";
    String descriptor =
        BOOTSTRAP_PREFIX + "Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;";
    return CheckProgram.of(
        withPrint(classFile(name), ACC_STATIC)
            .method(
                ACC_STATIC,
                "link",
                descriptor,
                code -> {
                  code.type(NEW, site).op(DUP).ldc(createHandle(name, "print", "()V"));
                  code.invoke(INVOKESPECIAL, site, "<init>", "(L" + HANDLE + ";)V").op(ARETURN);
                }),
        code -> code.invokedynamic("print", "()V", createHandle(name, "link", descriptor)),
        prints(CALLED));
  }

  private static CheckProgram buildDynamicConstantProgram(String name) {
    String descriptor = BOOTSTRAP_PREFIX + "Ljava/lang/Class;)Ljava/lang/Object;";
    return CheckProgram.of(
        classFile(name)
            .version(VERSION_OF_SE_11)
            .method(ACC_STATIC, "compute", descriptor, applyOpcode(ARETURN, "text")),
        printValue(
            pushValues(
                new ConstantDynamic(
                    "x", getDescriptor(""), createHandle(name, "compute", descriptor))),
            "text"),
        prints("text"));
  }

  private static Handle createHandle(String owner, String name, String descriptor) {
    return new Handle(H_INVOKESTATIC, owner, name, descriptor, false);
  }
}
