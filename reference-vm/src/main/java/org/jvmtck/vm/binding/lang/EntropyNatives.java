package org.jvmtck.vm.binding.lang;

import java.security.SecureRandom;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.Natives;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.NativeMethod;
import org.jvmtck.vm.core.Settings;

/**
 * Seeds {@code SecureRandom} when the guest's file system has no random device. The library would
 * otherwise spend minutes timing threads, whose scheduling is deterministic here.
 */
public final class EntropyNatives extends Natives {
  private static final int DIGEST_BYTES = 20;

  private @Nullable Random source;

  public EntropyNatives(GuestRuntime guest) {
    super(guest, "sun/security/provider/SeedGenerator");
  }

  @Override
  protected @Nullable NativeMethod findReplacement(String name, GuestMethod method) {
    return switch (method.getName()) {
      case "<clinit>" -> NO_OP;
      case "generateSeed" -> bindVoid(call -> fillWithRandomBytes(call.getNonNull(0)));
      case "getSystemEntropy" ->
          call -> fillWithRandomBytes(guest.newByteArray(new byte[DIGEST_BYTES]));
      default -> null;
    };
  }

  /** A reproducible run uses its seed. */
  private GuestObject fillWithRandomBytes(GuestObject array) {
    if (source == null) {
      Settings settings = guest.getMachine().getSettings();
      source = settings.realTime() ? new SecureRandom() : new Random(settings.seed());
    }
    source.nextBytes(array.getBytes());
    return array;
  }
}
