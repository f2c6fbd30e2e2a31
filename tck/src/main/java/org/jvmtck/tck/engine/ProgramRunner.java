package org.jvmtck.tck.engine;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.cases.Capability;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.cases.Trial;
import org.jvmtck.tck.run.SessionCache;
import org.jvmtck.tck.target.Observation;
import org.jvmtck.tck.target.Profile;
import org.jvmtck.tck.target.Target;

/** Runs programs on one target, in batches where it can, and tracks what each process has run. */
final class ProgramRunner implements AutoCloseable {
  private final Profile profile;
  private final SessionCache sessions;
  private final List<Trial> queuedTrials = new ArrayList<>();
  private final IdentityHashMap<Trial, ProgramRef> programs = new IdentityHashMap<>();
  private final IdentityHashMap<Trial, ProgramRun> finishedRuns = new IdentityHashMap<>();
  private final boolean packs;
  private @Nullable ProcessHistory history;
  private double unchargedMillis;

  /**
   * One run of a program.
   *
   * @param isolated whether it was the first program of its process
   * @param history null unless the program was enqueued
   */
  record ProgramRun(
      Observation observation, boolean isolated, @Nullable ProcessHistory history, double millis) {}

  ProgramRunner(ProbedTarget target) {
    profile = target.profile();
    packs = target.target().packsPrograms();
    sessions = new SessionCache(target.target());
  }

  Target.Session getSession(Case tckCase) {
    Target.Session session = sessions.getSession(profile.selectEdition(tckCase));
    return tckCase.requires().contains(Capability.JNI) ? new LibrarySession(session) : session;
  }

  Target.Session getDefaultSession() {
    return sessions.getSession(profile.edition());
  }

  void clearQueue() {
    queuedTrials.clear();
    programs.clear();
    finishedRuns.clear();
  }

  /** Announces a program, so that it can run in one batch with the others. */
  void enqueue(Trial trial, ProgramRef program) {
    if (trial.ownProcess() == null) {
      queuedTrials.add(trial);
      programs.put(trial, program);
    }
  }

  ProgramRun run(Target.Session session, Trial trial) {
    if (!finishedRuns.containsKey(trial)
        && programs.containsKey(trial)
        && profile.editionMatch() != Profile.EditionMatch.ANY) {
      runBatchFrom(session, trial);
    }
    ProgramRun finished = finishedRuns.remove(trial);
    return finished != null ? finished : runAlone(session, trial);
  }

  /** Runs {@code trial} in the current process, but in no batch. */
  ProgramRun runAlone(Target.Session session, Trial trial) {
    boolean isolated = trial.ownProcess() != null || !session.hasRunPrograms();
    long start = System.nanoTime();
    return recordRun(trial, session.run(trial), isolated, measureMillis(start));
  }

  ProgramRun rerunIsolated(Target.Session session, Trial trial) {
    long start = System.nanoTime();
    return recordRun(trial, session.rerunIsolated(trial), true, measureMillis(start));
  }

  /** Runs {@code predecessors} in a new process, and returns whether that process survived them. */
  boolean replay(List<ProgramRef> predecessors) {
    sessions.close();
    history = null;
    Target.Session session = getDefaultSession();
    boolean survived = true;
    for (int next = 0; next < predecessors.size(); ) {
      List<Trial> trials =
          predecessors
              .subList(next, Math.min(predecessors.size(), next + AdaptiveBatcher.MAX_SIZE))
              .stream()
              .map(ProgramRef::createTrial)
              .toList();
      List<Observation> batch = session.runBatch(trials);
      for (Observation observation :
          batch.isEmpty() ? List.of(session.run(trials.getFirst())) : batch) {
        survived &= observation.ending() == Observation.Ending.COMPLETED;
        history = new ProcessHistory(predecessors.get(next++), history);
      }
    }
    return survived;
  }

  @SuppressWarnings("ReferenceEquality") // A trial's classes are a function, which has no equality.
  private void runBatchFrom(Target.Session session, Trial first) {
    int index = 0;
    while (index < queuedTrials.size() && queuedTrials.get(index) != first) {
      index++;
    }
    List<Trial> trials = queuedTrials.subList(index, queuedTrials.size());
    boolean isolated = !session.hasRunPrograms();
    long start = System.nanoTime();
    List<Observation> observations = session.runBatch(trials);
    // A pack runs ahead of what it returns, so all queued programs share its time.
    unchargedMillis += measureMillis(start);
    double millis = unchargedMillis / Math.max(1, packs ? trials.size() : observations.size());
    unchargedMillis = packs ? unchargedMillis - millis * observations.size() : 0;
    for (int i = 0; i < observations.size(); i++) {
      finishedRuns.put(
          trials.get(i), recordRun(trials.get(i), observations.get(i), isolated && i == 0, millis));
    }
    queuedTrials.subList(0, Math.min(queuedTrials.size(), index + observations.size())).clear();
  }

  private ProgramRun recordRun(
      Trial trial, Observation observation, boolean isolated, double millis) {
    ProgramRef program = programs.get(trial);
    if (isolated && trial.ownProcess() == null) {
      history = null;
    }
    if (program != null) {
      history = new ProcessHistory(program, history);
    }
    return new ProgramRun(observation, isolated, program == null ? null : history, millis);
  }

  private static double measureMillis(long startNanos) {
    return (System.nanoTime() - startNanos) / 1e6;
  }

  @Override
  public void close() {
    sessions.close();
  }
}
