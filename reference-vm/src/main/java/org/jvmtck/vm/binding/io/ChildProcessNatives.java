package org.jvmtck.vm.binding.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.GuestExceptions;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.LibraryClass;
import org.jvmtck.vm.binding.host.GuestFiles;
import org.jvmtck.vm.binding.host.OpenFile;
import org.jvmtck.vm.core.Arguments;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.NativeMethod;

/**
 * Child processes, which a guest may start only on the host's file system. It can signal only its
 * own children.
 */
public final class ChildProcessNatives extends IoNatives {
  private static final int NEW_PIPE = -1;

  private final Map<Long, Process> childProcesses = new HashMap<>();

  public ChildProcessNatives(GuestRuntime guest, GuestFiles files) {
    super(
        guest,
        files,
        "java/lang/ProcessImpl",
        "java/lang/ProcessHandleImpl",
        "java/lang/ProcessHandleImpl$Info");
  }

  @Override
  protected @Nullable NativeMethod findImplementation(String name, GuestMethod method) {
    return switch (method.getName()) {
      case "forkAndExec" -> bindQuery(this::startProcess);
      case "waitForProcessExit0" -> bindQuery(this::awaitExit);
      case "destroy0" ->
          call -> destroyProcess(childProcesses.get(call.getLong(0)), call.getBoolean(2));
      case "getCurrentPid0" -> call -> ProcessHandle.current().pid();
      // A start time of 0 says that a process is alive and no more is known.
      case "isAlive0" -> call -> findProcess(call.getLong(0)).isPresent() ? 0L : -1L;
      case "parent0" ->
          call ->
              findProcess(call.getLong(0))
                  .flatMap(ProcessHandle::parent)
                  .map(ProcessHandle::pid)
                  .orElse(-1L);
      case "getProcessPids0" -> this::listChildren;
      case "info0" ->
          bindVoid(call ->
              findProcess(call.getLong(1))
                  .ifPresent(handle -> fillProcessInfo(call.receiver(), handle.info())));
      case "init" -> NO_OP;
      default -> null;
    };
  }

  private int startProcess(Arguments call) throws IOException {
    if (!files.isHostFileSystem()) {
      throw new IOException(
          "cannot start a process without the host's file system: see ReferenceVm.onHost");
    }
    List<String> command = new ArrayList<>(splitStrings(call.getNonNull(3), 1));
    command.addAll(splitStrings(call.getNonNull(4), call.getInt(5)));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(call.getBoolean(10));
    if (call.getReference(6) != null) {
      builder.environment().clear();
      for (String variable : splitStrings(call.getNonNull(6), call.getInt(7))) {
        int separatorIndex = variable.indexOf('=');
        builder
            .environment()
            .put(variable.substring(0, separatorIndex), variable.substring(separatorIndex + 1));
      }
    }
    if (call.getReference(8) != null) {
      builder.directory(new File(splitStrings(call.getNonNull(8), 1).getFirst()));
    }
    int[] descriptors = (int[]) call.getNonNull(9).getElements();
    builder.redirectInput(createRedirect(descriptors[0], true));
    builder.redirectOutput(createRedirect(descriptors[1], false));
    builder.redirectError(createRedirect(descriptors[2], false));
    Process child;
    try {
      child = builder.start();
    } catch (IOException e) {
      // The guest's library will name the program again.
      throw GuestExceptions.newIoException(
          Objects.requireNonNullElse(e.getCause(), e).getMessage());
    }
    List<OpenFile> pipes =
        List.of(
            new OpenFile.Output(child.getOutputStream(), true),
            new OpenFile.Input(child.getInputStream(), true),
            new OpenFile.Input(child.getErrorStream(), true));
    for (int i = 0; i < descriptors.length; i++) {
      descriptors[i] = descriptors[i] == NEW_PIPE ? files.allocateDescriptor(pipes.get(i)) : -1;
    }
    childProcesses.put(child.pid(), child);
    return (int) child.pid();
  }

  /** The first strings of a block in which each ends in a zero byte. */
  private static List<String> splitStrings(GuestObject block, int count) {
    return List.of(new String(block.getBytes(), UTF_8).split("\0", -1)).subList(0, count);
  }

  private Redirect createRedirect(int descriptor, boolean input) throws IOException {
    if (descriptor <= GuestFiles.STANDARD_ERROR) {
      return descriptor == NEW_PIPE ? Redirect.PIPE : Redirect.INHERIT;
    }
    Path path = files.getFile(descriptor).path();
    if (path == null) {
      throw new IOException("the reference VM does not support process pipelines");
    }
    return input ? Redirect.from(path.toFile()) : Redirect.appendTo(path.toFile());
  }

  private int awaitExit(Arguments call) throws IOException {
    Process child = childProcesses.get(call.getLong(0));
    return child == null
        ? guest.getLibraryClass("java/lang/ProcessHandleImpl").getIntConstant("NOT_A_CHILD")
        : BlockingCalls.<Integer>runBlockingCall(call.thread(), child::waitFor);
  }

  private static boolean destroyProcess(@Nullable Process child, boolean forcibly) {
    return child != null
        && (forcibly ? child.toHandle().destroyForcibly() : child.toHandle().destroy());
  }

  /** A guest without the host's files sees no process but its own. */
  private Optional<ProcessHandle> findProcess(long pid) {
    return (files.isHostFileSystem() || pid == ProcessHandle.current().pid())
        ? ProcessHandle.of(pid)
        : Optional.empty();
  }

  /** Copies as many live child processes as fit into the arrays, and returns their total count. */
  private int listChildren(Arguments call) {
    long currentPid = ProcessHandle.current().pid();
    boolean isOtherProcess = call.getLong(0) != 0 && call.getLong(0) != currentPid;
    long[] alive =
        childProcesses.values().stream()
            .filter(child -> !isOtherProcess && child.isAlive())
            .mapToLong(Process::pid)
            .toArray();
    GuestObject pids = call.getNonNull(1);
    System.arraycopy(alive, 0, pids.getElements(), 0, Math.min(alive.length, pids.getLength()));
    if (call.getReference(2) != null) {
      Arrays.fill((long[]) call.getNonNull(2).getElements(), currentPid);
    }
    return alive.length;
  }

  private void fillProcessInfo(GuestObject info, ProcessHandle.Info hostInfo) {
    LibraryClass type = guest.getLibraryClass("java/lang/ProcessHandleImpl$Info");
    type.setLong(info, "startTime", 0);
    if (files.isHostFileSystem()) {
      type.setReference(info, "command", guest.newStringOrNull(hostInfo.command().orElse(null)));
      type.setReference(
          info, "commandLine", guest.newStringOrNull(hostInfo.commandLine().orElse(null)));
      type.setReference(info, "user", guest.newStringOrNull(hostInfo.user().orElse(null)));
      hostInfo
          .arguments()
          .ifPresent(commandArguments ->
              type.setReference(
                  info, "arguments", guest.newStringArray(List.of(commandArguments))));
    }
  }
}
