package org.jvmtck.vm.core;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.StringJoiner;

/** Describes each thread of a deadlock: its wait condition, its monitors and its top frames. */
final class DeadlockReport {
  private static final int MAX_FRAMES = 8;

  private DeadlockReport() {}

  static String of(List<GuestThread> threads) {
    StringJoiner report = new StringJoiner("\n");
    for (GuestThread thread : threads) {
      if (thread.isServiceThread && thread.ownedMonitors.isEmpty()) {
        continue;
      }
      report.add(thread + " waits for " + requireNonNull(thread.waitCondition).description().get());
      for (Monitor monitor : thread.ownedMonitors) {
        report.add("  holds " + monitor);
      }
      Frame frame = thread.getTopFrame();
      for (int frameCount = 0; frame != null && frameCount < MAX_FRAMES; frameCount++) {
        report.add("  in " + frame);
        frame = frame.getCaller();
      }
    }
    return report.toString();
  }
}
