package org.jvmtck.verifier.code;

import static org.jvmtck.verifier.verdict.CodeDeviation.FALLBACK_AT_ANY_MINOR_VERSION;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.Code;
import org.jvmtck.verifier.classfile.Member;
import org.jvmtck.verifier.hierarchy.HierarchyView;
import org.jvmtck.verifier.hierarchy.LoadedClass;
import org.jvmtck.verifier.verdict.JavaError;
import org.jvmtck.verifier.verdict.Rejection;
import org.jvmtck.verifier.verdict.Rules;

/**
 * Verifies the methods of a class whose format has been checked under the same rules (JVMS 4.10).
 */
public final class CodeVerifier {
  private static final int TYPE_CHECKING_VERSION = 50;

  /** In characters. Each of 65,535 invalid methods can have names of 65,535 characters. */
  private static final int MAX_REPORT_LENGTH = 16 << 20;

  /** The {@code maxReportLength} that stops verification at the first error. */
  private static final int FIRST_ERROR_ONLY = 0;

  private final Environment environment;
  private final Frame frame;
  private final Frame temporaryFrame;
  private final List<Rejection> rejections = new ArrayList<>();
  private int[] operandInstructionOffsets = {};
  private boolean allowsFallback = true;

  private CodeVerifier(Environment environment) {
    this.environment = environment;
    this.frame = new Frame(environment);
    this.temporaryFrame = environment.usesInference() ? new Frame(environment) : frame;
  }

  /**
   * For a JVM that links a class. Its loader should throw, not answer null, for a class that it
   * cannot load: a check that needs a missing class passes.
   */
  public static Optional<Rejection> findFirstError(ClassFile file, LoadedClass self, Rules rules) {
    List<Rejection> errors = verify(file, new HierarchyView(self), rules, FIRST_ERROR_ONLY);
    return errors.isEmpty() ? Optional.empty() : Optional.of(errors.get(0));
  }

  /**
   * The first error of each invalid method. {@code hierarchyView} records the classes that were
   * missing.
   */
  public static List<Rejection> findAllErrors(
      ClassFile file, HierarchyView hierarchyView, Rules rules) {
    return verify(file, hierarchyView, rules, MAX_REPORT_LENGTH);
  }

  private static List<Rejection> verify(
      ClassFile file, HierarchyView hierarchyView, Rules rules, int maxReportLength) {
    if (file.getMajorVersion() >= TYPE_CHECKING_VERSION) {
      rules.recordSection("4.10.1");
      boolean mayFallBack =
          file.getMajorVersion() == TYPE_CHECKING_VERSION
              && (file.getMinorVersion() == 0 || FALLBACK_AT_ANY_MINOR_VERSION.appliesUnder(rules));
      CodeVerifier checker =
          new CodeVerifier(new Environment(file, hierarchyView, rules, Strategy.TYPE_CHECKING));
      checker.verifyMethods(mayFallBack ? FIRST_ERROR_ONLY : maxReportLength);
      if (checker.rejections.isEmpty() || !mayFallBack || !checker.allowsFallback) {
        return checker.rejections;
      }
    }
    CodeVerifier inferrer =
        new CodeVerifier(new Environment(file, hierarchyView, rules, Strategy.TYPE_INFERENCE));
    inferrer.verifyMethods(maxReportLength);
    return inferrer.rejections;
  }

  private void verifyMethods(int maxReportLength) {
    int reportLength = 0;
    for (Member method : environment.file.getMethods()) {
      Code attribute = method.getCode();
      if (attribute != null) {
        MethodCode code = new MethodCode(method, attribute);
        try {
          verifyMethod(code);
        } catch (VerificationException failure) {
          Rejection rejection =
              new RejectionFormatter(environment, code, frame, failure).createRejection();
          rejections.add(rejection);
          reportLength += rejection.message().length() + rejection.detail().length();
          allowsFallback = failure.allowsFallback && failure.error != JavaError.INTERNAL;
          if (failure.error == JavaError.INTERNAL || reportLength > maxReportLength) {
            return;
          }
        }
      }
    }
  }

  private void verifyMethod(MethodCode code) {
    environment.codeStart = code.attribute.getCodeStart();
    frame.reset(code.attribute.getMaxLocals(), code.attribute.getMaxStack());
    if (operandInstructionOffsets.length < code.length) {
      operandInstructionOffsets = new int[code.length];
    }
    int count = code.findInstructions(operandInstructionOffsets);
    ExceptionTable handlers = new ExceptionTable(environment, code);
    StaticConstraints constraints = new StaticConstraints(environment, code);
    LocalVariableRanges.check(environment, code);
    if (environment.usesInference()) {
      constraints.checkOperands(operandInstructionOffsets, count);
      new TypeInference(environment, code, handlers, frame, temporaryFrame).checkCode();
    } else {
      TypeChecker checker = new TypeChecker(environment, code, handlers, frame);
      checker.readStackMap();
      constraints.checkOperands(operandInstructionOffsets, count);
      checker.checkCode();
    }
    if (environment.rules.witness() != null) {
      CodeSectionCoverage.report(environment, code);
    }
  }
}
