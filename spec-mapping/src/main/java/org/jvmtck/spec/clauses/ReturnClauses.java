package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;
import static org.jvmtck.spec.Edition.SE_11;

import org.jvmtck.spec.Clause;

/** The instructions that return from a method (JVMS 6.5). */
public final class ReturnClauses {
  public static final Clause IRETURN_VALUE =
      clause(
          "6.5.ireturn#value",
          "The top int is pushed onto the invoker's operand stack, and any values below it"
              + " are discarded.");
  public static final Clause IRETURN_NARROWS =
      clause(
              "6.5.ireturn#narrows",
              "A method that returns byte, char or short narrows the return value as i2b, i2c"
                  + " or i2s does.")
          .since(SE_11);
  public static final Clause IRETURN_NARROWS_BOOLEAN =
      clause(
              "6.5.ireturn#narrows-boolean",
              "A method that returns boolean returns only the lowest bit of the value.")
          .since(SE_11);
  public static final Clause IRETURN_EXITS_MONITOR =
      clause("6.5.ireturn#exits-monitor", "A synchronized method exits its monitor once.");
  public static final Clause IRETURN_NOT_OWNER =
      clause(
          "6.5.ireturn#not-owner",
          "Returning from a synchronized method whose monitor the thread no longer owns throws IllegalMonitorStateException.");
  public static final Clause IRETURN_UNBALANCED =
      clause(
          "6.5.ireturn#unbalanced",
          "Where structured locking is enforced, returning with unmatched monitor entries throws IllegalMonitorStateException.");

  public static final Clause LRETURN_VALUE =
      clause(
          "6.5.lreturn#value",
          "The top long is pushed onto the invoker's operand stack, and any values below"
              + " it are discarded.");
  public static final Clause LRETURN_EXITS_MONITOR =
      clause("6.5.lreturn#exits-monitor", "A synchronized method exits its monitor once.");
  public static final Clause LRETURN_NOT_OWNER =
      clause(
          "6.5.lreturn#not-owner",
          "Returning from a synchronized method whose monitor the thread no longer owns throws IllegalMonitorStateException.");
  public static final Clause LRETURN_UNBALANCED =
      clause(
          "6.5.lreturn#unbalanced",
          "Where structured locking is enforced, returning with unmatched monitor entries throws IllegalMonitorStateException.");

  public static final Clause FRETURN_VALUE =
      clause(
          "6.5.freturn#value",
          "The top float is pushed onto the invoker's operand stack, and any values below"
              + " it are discarded.");
  public static final Clause FRETURN_EXITS_MONITOR =
      clause("6.5.freturn#exits-monitor", "A synchronized method exits its monitor once.");
  public static final Clause FRETURN_NOT_OWNER =
      clause(
          "6.5.freturn#not-owner",
          "Returning from a synchronized method whose monitor the thread no longer owns throws IllegalMonitorStateException.");
  public static final Clause FRETURN_UNBALANCED =
      clause(
          "6.5.freturn#unbalanced",
          "Where structured locking is enforced, returning with unmatched monitor entries throws IllegalMonitorStateException.");

  public static final Clause DRETURN_VALUE =
      clause(
          "6.5.dreturn#value",
          "The top double is pushed onto the invoker's operand stack, and any values below"
              + " it are discarded.");
  public static final Clause DRETURN_EXITS_MONITOR =
      clause("6.5.dreturn#exits-monitor", "A synchronized method exits its monitor once.");
  public static final Clause DRETURN_NOT_OWNER =
      clause(
          "6.5.dreturn#not-owner",
          "Returning from a synchronized method whose monitor the thread no longer owns throws IllegalMonitorStateException.");
  public static final Clause DRETURN_UNBALANCED =
      clause(
          "6.5.dreturn#unbalanced",
          "Where structured locking is enforced, returning with unmatched monitor entries throws IllegalMonitorStateException.");

  public static final Clause ARETURN_VALUE =
      clause(
          "6.5.areturn#value",
          "The top reference is pushed onto the invoker's operand stack, and any values"
              + " below it are discarded.");
  public static final Clause ARETURN_EXITS_MONITOR =
      clause("6.5.areturn#exits-monitor", "A synchronized method exits its monitor once.");
  public static final Clause ARETURN_NOT_OWNER =
      clause(
          "6.5.areturn#not-owner",
          "Returning from a synchronized method whose monitor the thread no longer owns throws IllegalMonitorStateException.");
  public static final Clause ARETURN_UNBALANCED =
      clause(
          "6.5.areturn#unbalanced",
          "Where structured locking is enforced, returning with unmatched monitor entries throws IllegalMonitorStateException.");

  public static final Clause RETURN_DISCARDS =
      clause(
          "6.5.return#discards",
          "Control returns to the invoker, and any values on the operand stack are discarded.");
  public static final Clause RETURN_EXITS_MONITOR =
      clause("6.5.return#exits-monitor", "A synchronized method exits its monitor once.");
  public static final Clause RETURN_NOT_OWNER =
      clause(
          "6.5.return#not-owner",
          "Returning from a synchronized method whose monitor the thread no longer owns throws IllegalMonitorStateException.");
  public static final Clause RETURN_UNBALANCED =
      clause(
          "6.5.return#unbalanced",
          "Where structured locking is enforced, returning with unmatched monitor entries throws IllegalMonitorStateException.");

  private ReturnClauses() {}
}
