package org.jvmtck.tck.cli;

/**
 * Runs tasks on daemon threads. Each task is optional, or is repeated when its result is needed.
 */
final class Background {
  private Background() {}

  static void start(Runnable task) {
    Thread thread = new Thread(task, "jvmtck-preload");
    thread.setDaemon(true);
    // The caller that repeats the task gets the same exception and reports it.
    thread.setUncaughtExceptionHandler((_, _) -> {});
    thread.start();
  }
}
