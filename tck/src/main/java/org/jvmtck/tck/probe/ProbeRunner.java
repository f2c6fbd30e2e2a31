package org.jvmtck.tck.probe;

import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.jvmtck.tck.run.WorkerPool;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Target;

/** Runs the programs of a probe, and repeats a failed one in a new process. */
final class ProbeRunner {
  private final Target.Session session;
  private final @Nullable Supplier<Target.Session> sessionFactory;
  private final ProbeMonitor monitor;
  private final Map<String, Observation> prefetched = new ConcurrentHashMap<>();
  private List<Question> independentQuestions = List.of();

  /** {@code isConclusive} accepts the failures of {@code program} that need no second attempt. */
  record Question(ProbeProgram program, Predicate<Observation> isConclusive) {
    /** Any failure is retried, except for the program's regular negative answer. */
    static Question of(ProbeProgram program) {
      return new Question(program, program::isRegularNo);
    }

    private Observation ask(Target.Session session) {
      Observation first = session.run(program.trial());
      return first.passes(program.trial()) || isConclusive.test(first)
          ? first
          : session.rerunIsolated(program.trial());
    }
  }

  /** With a {@code sessionFactory}, independent programs run in parallel. */
  ProbeRunner(
      Target.Session session,
      @Nullable Supplier<Target.Session> sessionFactory,
      ProbeMonitor monitor) {
    this.session = session;
    this.sessionFactory = sessionFactory;
    this.monitor = monitor;
  }

  /** Announces the next questions. They run together if the first has no cached answer. */
  void announce(List<Question> questions) {
    independentQuestions = questions;
  }

  Observation observe(Question question) {
    List<Question> announced = independentQuestions;
    independentQuestions = List.of();
    return monitor.observe(
        question.program(),
        () -> {
          if (sessionFactory != null && monitor.getJobCount() > 1 && !announced.isEmpty()) {
            prefetch(announced, sessionFactory);
          }
          Observation known = prefetched.remove(question.program().name());
          return known != null ? known : question.ask(session);
        });
  }

  private void prefetch(List<Question> questions, Supplier<Target.Session> factory) {
    Queue<Question> queue = new ConcurrentLinkedQueue<>(questions);
    WorkerPool.runThreads(
        Math.min(monitor.getJobCount(), questions.size()),
        () -> {
          try (Target.Session own = factory.get()) {
            for (Question next = queue.poll(); next != null; next = queue.poll()) {
              Observation actual = next.ask(own);
              prefetched.put(next.program().name(), actual);
              // The caller checks whether the target still responds before it goes on.
              if (actual.exceededLimit()) {
                queue.clear();
              }
            }
          }
        },
        queue::clear);
  }
}
