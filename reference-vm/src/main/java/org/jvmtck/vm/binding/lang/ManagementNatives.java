package org.jvmtck.vm.binding.lang;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.Clock;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.Natives;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.NativeMethod;

/**
 * The natives of {@code java.lang.management}, for a VM with no compiler, memory pools or optional
 * measurements. Build tools and test runners query its name, arguments and uptime.
 */
public final class ManagementNatives extends Natives {
  private final long startMillis;

  public ManagementNatives(GuestRuntime guest) {
    super(
        guest,
        "sun/management/VMManagementImpl",
        "sun/management/MemoryImpl",
        "sun/management/ThreadImpl",
        "sun/management/BaseOperatingSystemImpl",
        "com/sun/management/internal/OperatingSystemImpl",
        "com/sun/management/internal/Flag",
        "jdk/internal/platform/CgroupMetrics");
    this.startMillis = getCurrentMillis();
  }

  @Override
  protected @Nullable NativeMethod findImplementation(String name, GuestMethod method) {
    return switch (method.getName()) {
      case "getVersion0" -> call -> guest.newString("4.0");
      case "getVmArguments0" -> call -> guest.newStringArray(List.of());
      case "getProcessId" -> call -> (int) ProcessHandle.current().pid();
      case "getAvailableProcessors" -> bindConstant(1);
      case "getStartupTime" -> bindConstant(startMillis);
      case "getUptime0" -> call -> getCurrentMillis() - startMillis;
      case "getThreads" -> call -> Threads.getLiveThreads(guest);
      case "getLiveThreadCount", "getPeakThreadCount", "getTotalThreadCount" ->
          call -> Threads.getLiveThreads(guest).getLength();
      case "getMemoryPools0" ->
          call -> guest.newArray("java/lang/management/MemoryPoolMXBean", List.of());
      case "getMemoryManagers0" ->
          call -> guest.newArray("java/lang/management/MemoryManagerMXBean", List.of());
      case "getMemoryUsage0" -> call -> createMemoryUsage(call.getBoolean(1));
      case "isThreadContentionMonitoringEnabled",
          "isThreadCpuTimeEnabled",
          "isThreadAllocatedMemoryEnabled",
          "getVerboseClass",
          "getVerboseGC",
          "isUseContainerSupport" ->
          bindConstant(false);
      case "initOptionalSupportFields", "initialize", "initialize0" -> NO_OP;
      default -> null;
    };
  }

  private long getCurrentMillis() {
    return Clock.getCurrentTime(guest.getMachine()).toEpochMilli();
  }

  private GuestObject createMemoryUsage(boolean isHeap) {
    long max = isHeap ? guest.getHeap().getMaxBytes() : 0;
    long used = Math.min(max, guest.getHeap().getUsedBytes());
    return guest
        .getLibraryClass("java/lang/management/MemoryUsage")
        .constructInstance("(JJJJ)", 0L, used, max, max);
  }
}
