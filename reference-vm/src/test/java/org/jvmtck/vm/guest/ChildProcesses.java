package org.jvmtck.vm.guest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Child processes: their pipes, environment, exit status and failure to start. */
public final class ChildProcesses extends Scenario {
  @Override
  void run() throws Throwable {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-c", "read line; echo \"$line $WORD\"; echo trouble >&2; exit 3");
    builder.environment().put("WORD", "world");
    Process child = builder.start();
    CompletableFuture<Integer> status = child.onExit().thenApply(Process::exitValue);
    try (OutputStream in = child.getOutputStream()) {
      in.write("hello\n".getBytes(UTF_8));
    }
    printValues(
        new String(child.getInputStream().readAllBytes(), UTF_8),
        child.getErrorStream().readAllBytes(),
        status.get());
    Process waiting = new ProcessBuilder("cat").start();
    printValues(
        waiting.toHandle().parent().orElseThrow().equals(ProcessHandle.current()),
        ProcessHandle.current().info().command());
    printValues(ProcessHandle.current().children().anyMatch(waiting.toHandle()::equals));
    printValues(waiting.isAlive(), waiting.destroyForcibly().waitFor(1, TimeUnit.MINUTES));
    printException(() -> new ProcessBuilder("./no such program").start());
  }
}
