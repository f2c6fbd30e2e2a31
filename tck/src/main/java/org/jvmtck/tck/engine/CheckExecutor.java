package org.jvmtck.tck.engine;

import java.util.List;
import java.util.function.Supplier;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.tck.diagnosis.CheckRunner;
import org.jvmtck.tck.result.Result;
import org.jvmtck.tck.target.Observation;

/** Runs a diagnosis in processes of its own, so that it can affect no case. It is thread-safe. */
public final class CheckExecutor implements CheckRunner, AutoCloseable {
  private final CaseExecutor executor;

  public CheckExecutor(ProbedTarget target) {
    executor = new CaseExecutor(target.withJitWarmup(null));
  }

  @Override
  public synchronized Result executeOnce(Case tckCase) {
    return executor.executeWithoutRetry(tckCase).getResult().withoutExpectation();
  }

  @Override
  public synchronized List<Result> executeAll(List<Case> cases) {
    executor.enqueueBatch(
        cases, cases.stream().<Supplier<Case>>map(tckCase -> () -> tckCase).toList());
    return CheckRunner.super.executeAll(cases);
  }

  @Override
  public synchronized Result executeAndConfirm(Case tckCase) {
    return executor.executeCase(tckCase).withoutExpectation();
  }

  @Override
  public synchronized Observation observe(Trial trial) {
    return executor.observe(trial);
  }

  /** Ends its processes. A later program starts another. */
  @Override
  public synchronized void close() {
    executor.close();
  }
}
