package org.jvmtck.vm.binding.lang;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;

/**
 * The system configuration that a program can observe.
 *
 * @param properties the system properties, as {@code -D} sets them
 * @param platform the defaults from which the library derives its own properties
 * @param variables the environment variables
 */
public record GuestEnvironment(
    Map<String, String> properties,
    Map<String, String> platform,
    Map<String, String> variables,
    String timeZone) {

  /** A system that is the same on every host, apart from the name of the operating system. */
  public static GuestEnvironment ofSandbox(Map<String, String> properties) {
    Map<String, String> platform = getPlatformDefaults("UTF-8", Locale.US);
    platform.put("user_name", "guest");
    platform.put("user_home", "/");
    platform.put("java_io_tmpdir", "/tmp");
    return new GuestEnvironment(properties, platform, Map.of(), "UTC");
  }

  /** The host's own user, locale, time zone and environment. */
  public static GuestEnvironment ofHost(Map<String, String> properties) {
    Map<String, String> platform =
        getPlatformDefaults(System.getProperty("native.encoding"), Locale.getDefault());
    for (String name : List.of("user.name", "user.home", "java.io.tmpdir")) {
      platform.put(name.replace('.', '_'), System.getProperty(name));
    }
    return new GuestEnvironment(
        properties, platform, System.getenv(), TimeZone.getDefault().getID());
  }

  /** The keys are the names of the indices in the library's {@code SystemProps.Raw}. */
  private static Map<String, String> getPlatformDefaults(String encoding, Locale locale) {
    Map<String, String> platform = new HashMap<>();
    for (String name : List.of("os.name", "os.arch", "os.version")) {
      platform.put(name.replace('.', '_'), System.getProperty(name));
    }
    for (String category : List.of("display_", "format_")) {
      platform.put(category.concat("language"), locale.getLanguage());
      if (!locale.getCountry().isEmpty()) {
        platform.put(category.concat("country"), locale.getCountry());
      }
    }
    platform.put("file_encoding", encoding);
    platform.put("native_encoding", encoding);
    platform.put("sun_jnu_encoding", "UTF-8"); // of file names, as they pass through native memory
    platform.put("file_separator", "/");
    platform.put("path_separator", ":");
    platform.put("line_separator", "\n");
    platform.put("sun_arch_data_model", "64");
    platform.put("sun_cpu_endian", "little");
    platform.put("sun_io_unicode_encoding", "UnicodeLittle");
    return platform;
  }
}
