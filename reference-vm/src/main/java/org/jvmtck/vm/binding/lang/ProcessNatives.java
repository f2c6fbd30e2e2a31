package org.jvmtck.vm.binding.lang;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.Clock;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.LibraryClass;
import org.jvmtck.vm.binding.bridge.Natives;
import org.jvmtck.vm.core.GuestClass;
import org.jvmtck.vm.core.GuestField;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.NativeMethod;

/** The guest as a process: its properties and environment, and stubs for unsupported services. */
public final class ProcessNatives extends Natives {
  private static final String RAW_PROPERTIES = "jdk/internal/util/SystemProps$Raw";
  private static final String INDEX_SUFFIX = "_NDX";

  /** In Linux's order, from number 1. */
  private static final List<String> SIGNALS =
      List.of(
          ("HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD"
                  + " CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS")
              .split(" ", -1));

  private final GuestEnvironment environment;
  private final String workingDirectory;
  private final boolean preview;

  public ProcessNatives(
      GuestRuntime guest, GuestEnvironment environment, String workingDirectory, boolean preview) {
    super(
        guest,
        RAW_PROPERTIES,
        "java/io/Console",
        "java/lang/ProcessEnvironment",
        "java/util/TimeZone",
        "jdk/internal/misc/CDS",
        "jdk/internal/misc/PreviewFeatures",
        "jdk/internal/misc/Signal",
        "jdk/internal/misc/VM",
        "jdk/internal/vm/ForeignLinkerSupport",
        "jdk/internal/vm/vector/VectorSupport");
    this.environment = environment;
    this.workingDirectory = workingDirectory;
    this.preview = preview;
  }

  @Override
  protected @Nullable NativeMethod findImplementation(String name, GuestMethod method) {
    return switch (name) {
      case "SystemProps$Raw.vmProperties" -> call -> getVmProperties();
      case "SystemProps$Raw.platformProperties" -> call -> getPlatformProperties();
      case "ProcessEnvironment.environ" -> call -> getEnvironmentVariables();
      case "TimeZone.getSystemTimeZoneID" -> call -> guest.newString(environment.timeZone());
      case "PreviewFeatures.isPreviewEnabled" -> bindConstant(preview);
      case "VM.getRuntimeArguments" -> call -> guest.newStringArray(List.of());
      case "VM.getNanoTimeAdjustment" -> call -> getNanosSince(call.getLong(0));
      case "VM.getuid", "VM.geteuid", "VM.getgid", "VM.getegid" -> bindConstant(0L);

      // No signal is ever delivered, but the library and shells install handlers.
      case "Signal.findSignal0" -> call -> getSignalNumber(guest.getText(call, 0));
      case "Signal.handle0" -> bindConstant(0L);
      // This seeds the iteration order of Set.of and Map.of, which the clock would otherwise seed.
      case "CDS.getRandomSeedForDumping" ->
          bindConstant(guest.getMachine().getSettings().seed() << 1 | 1);
      case "CDS.isDumpingClassList0",
          "CDS.isDumpingArchive0",
          "CDS.isSharingEnabled0",
          "CDS.needsClassInitBarrier0",
          "Console.istty",
          "ForeignLinkerSupport.isSupported0" ->
          bindConstant(false);
      case "CDS.getCDSConfigStatus", "Console.ttyStatus" -> bindConstant(0);
      case "VectorSupport.getMaxLaneCount" -> bindConstant(-1);
      case "CDS.initializeFromArchive",
          "Console.encoding",
          "TimeZone.getSystemGMTOffsetID",
          "VM.initialize" ->
          NO_OP;
      default -> null;
    };
  }

  private GuestObject getVmProperties() {
    String home = guest.getJdk().getHome().toString();
    String release = Integer.toString(guest.getJdk().getRelease());
    Map<String, String> properties = new LinkedHashMap<>();
    properties.put("java.home", home);
    properties.put("java.class.path", "");
    properties.put("java.library.path", "");
    properties.put("sun.boot.library.path", home.concat("/lib"));
    properties.put("java.vm.specification.name", "Java Virtual Machine Specification");
    properties.put("java.vm.specification.vendor", "Oracle Corporation");
    properties.put("java.vm.specification.version", release);
    properties.put("java.vm.name", "jvmtck reference VM");
    properties.put("java.vm.vendor", "jvmtck");
    properties.put("java.vm.version", release);
    properties.put("java.vm.info", "interpreted mode");
    properties.put("jdk.debug", "release");
    properties.put("java.awt.headless", "true");
    properties.putAll(environment.properties());
    List<String> pairs = new ArrayList<>();
    for (Map.Entry<String, String> property : properties.entrySet()) {
      pairs.add(property.getKey());
      pairs.add(property.getValue());
    }
    return guest.newStringArray(pairs);
  }

  /** Each release orders these differently, and has a constant for each position. */
  private GuestObject getPlatformProperties() {
    Map<String, String> platform = new HashMap<>(environment.platform());
    platform.put("user_dir", workingDirectory);
    LibraryClass raw = guest.getLibraryClass(RAW_PROPERTIES);
    GuestClass strings = guest.getLibraryClass("java/lang/String").getType().getArrayType();
    GuestObject values = guest.getHeap().newArray(strings, raw.getIntConstant("FIXED_LENGTH"));
    for (GuestField field : raw.getType().getFields()) {
      String name = field.getName();
      if (name.endsWith(INDEX_SUFFIX)) {
        String key = name.substring(1, name.length() - INDEX_SUFFIX.length());
        values.getReferences()[raw.getIntConstant(name)] = guest.newStringOrNull(platform.get(key));
      }
    }
    return values;
  }

  private GuestObject getEnvironmentVariables() {
    List<GuestObject> pairs = new ArrayList<>();
    for (Map.Entry<String, String> variable : environment.variables().entrySet()) {
      pairs.add(guest.newByteArray(variable.getKey().getBytes(StandardCharsets.UTF_8)));
      pairs.add(guest.newByteArray(variable.getValue().getBytes(StandardCharsets.UTF_8)));
    }
    return guest.newArray("[B", pairs);
  }

  /**
   * Returns -1 if {@code epochSecond} is out of range, and the library then retries with a closer
   * value.
   */
  private long getNanosSince(long epochSecond) {
    Instant now = Clock.getCurrentTime(guest.getMachine());
    long seconds = now.getEpochSecond() - epochSecond;
    return Math.abs(seconds) >= 1L << 32 ? -1 : TimeUnit.SECONDS.toNanos(seconds) + now.getNano();
  }

  private static int getSignalNumber(String name) {
    return SIGNALS.contains(name) ? SIGNALS.indexOf(name) + 1 : -1;
  }
}
