package org.jvmtck.vm;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.boot.JdkVm;
import org.jvmtck.vm.core.HostThread;

/**
 * Runs small programs sequentially on one booted library, each under a new class loader. The
 * session reboots after a program that halts, exceeds a limit, leaves a thread running, or changes
 * a system property or standard stream. A session is not thread-safe.
 *
 * <p>Each run uses the current edition, dialect, limits and witness of its {@link ReferenceVm}.
 */
public final class VmSession implements AutoCloseable {
  /** The library's class loaders cache every requested name, so only a reboot bounds memory use. */
  private static final int PROGRAMS_PER_BOOT = 50_000;

  private final ReferenceVm settings;
  private int programCount;
  private @Nullable BootedVm bootedVm;

  private record BootedVm(JdkVm vm, InMemoryFileSystem files) {}

  VmSession(ReferenceVm settings) {
    this.settings = settings;
  }

  /**
   * Creates a thread whose stack is large enough to run a guest's main method directly. On other
   * threads, a session needs two thread switches for each program.
   */
  public static Thread newThread(Runnable body, String name) {
    return new HostThread(body, name);
  }

  /**
   * Runs a program until its main method ends.
   *
   * @param classes by name in internal form, such as {@code demo/Main}
   */
  public Exit run(Map<String, byte[]> classes, String mainClass) {
    boolean isReusable = false;
    try {
      if (bootedVm == null) {
        InMemoryFileSystem files = new InMemoryFileSystem(Map.of());
        bootedVm = new BootedVm(settings.newVm(files.getFileSystem(), Map.of()), files);
        Exit failure = ReferenceVm.bootLibrary(bootedVm.vm());
        if (failure != null) {
          return failure;
        }
      }
      JdkVm vm = bootedVm.vm();

      Exit exit =
          Exit.of(
              vm, () -> vm.runInFreshLoader(settings.createLaunch(mainClass, List.of()), classes));
      isReusable =
          (exit.kind() == Exit.Kind.RETURNED || exit.kind() == Exit.Kind.THREW)
              && vm.isReusable()
              && ++programCount < PROGRAMS_PER_BOOT;
      return exit;
    } finally {
      if (!isReusable) {
        close();
      }
    }
  }

  /** Terminates the VM. A later run boots a new one. */
  @Override
  public void close() {
    if (bootedVm != null) {
      bootedVm.vm().close();
      bootedVm.files().close();
      bootedVm = null;
      programCount = 0;
    }
  }
}
