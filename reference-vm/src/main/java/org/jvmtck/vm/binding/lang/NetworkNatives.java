package org.jvmtck.vm.binding.lang;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.Natives;
import org.jvmtck.vm.core.Arguments;
import org.jvmtck.vm.core.GuestException;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.NativeMethod;

/** A host that has a name and a loopback address, and no network. Loggers ask for these. */
public final class NetworkNatives extends Natives {
  private static final String HOST_NAME = "localhost";

  public NetworkNatives(GuestRuntime guest) {
    super(
        guest,
        "java/net/InetAddress",
        "java/net/Inet4Address",
        "java/net/Inet6Address",
        "java/net/InetAddressImplFactory",
        "java/net/Inet4AddressImpl",
        "java/net/NetworkInterface",
        "sun/nio/ch/Net");
  }

  @Override
  protected @Nullable NativeMethod findImplementation(String name, GuestMethod method) {
    return switch (method.getName()) {
      case "init", "getAll", "getByName0", "getByIndex0", "getByInetAddress0" -> NO_OP;
      case "isIPv4Available" -> bindConstant(true);
      case "isIPv6Supported",
          "isIPv6Available0",
          "isReusePortAvailable0",
          "isReachable0",
          "boundInetAddress0" ->
          bindConstant(false);
      case "isExclusiveBindAvailable",
          "pollinValue",
          "polloutValue",
          "pollerrValue",
          "pollhupValue",
          "pollnvalValue",
          "pollconnValue" ->
          bindConstant(0);
      case "getLocalHostName", "getHostByAddr" -> call -> guest.newString(HOST_NAME);
      case "lookupAllHostAddr" -> this::lookUpHost;
      case "socket0" ->
          call -> {
            throw GuestException.of("java/net/SocketException", "the reference VM has no network");
          };
      default -> null;
    };
  }

  private GuestObject lookUpHost(Arguments call) {
    String host = guest.getText(call, 1);
    if (!host.equals(HOST_NAME)) {
      throw GuestException.of(
          "java/net/UnknownHostException", host + ": the reference VM has no network");
    }
    GuestObject loopback =
        guest
            .getLibraryClass("java/net/Inet4AddressImpl")
            .callForObject("loopbackAddress", call.receiver());
    return guest.newArray("java/net/InetAddress", List.of(loopback));
  }
}
