package org.jvmtck.vm.guest;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;

/** Modules other than {@code java.base}, and host services, as real programs use them. */
public final class Platform extends Scenario {
  private final class SigningLoader extends ClassLoader {
    void sign(Class<?> type) {
      setSigners(type, new String[] {"signer"});
      printValues((Object) type.getSigners());
    }
  }

  @Override
  void run() throws Throwable {
    BufferedImage image = new BufferedImage(2, 2, BufferedImage.TYPE_INT_RGB);
    image.setRGB(1, 1, Color.ORANGE.darker().getRGB());
    printValues(image.getRGB(1, 1), new Rectangle(3, 4).contains(1, 1));
    printValues(
        ManagementFactory.getRuntimeMXBean().getUptime() >= 0,
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() > 0);
    printValues(ManagementFactory.getThreadMXBean().getThreadCount() > 0);
    printValues(InetAddress.getLoopbackAddress().isLoopbackAddress());
    printValues(
        java.sql.Types.class.getClassLoader().getName(), java.util.logging.Level.INFO.intValue());
    new SigningLoader().sign(int.class);
    new SigningLoader().sign(Platform[].class);
  }
}
