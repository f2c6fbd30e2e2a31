package org.jvmtck.vm.binding.lang;

import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.Natives;

/**
 * The classes of {@code java.awt} that need no display, such as colours, shapes and images in
 * memory. Their only natives are those that set up a C library, which have nothing to do here.
 */
public final class DesktopNatives extends Natives {
  public DesktopNatives(GuestRuntime guest) {
    super(
        guest,
        "java/awt/Toolkit",
        "java/awt/Color",
        "java/awt/Dimension",
        "java/awt/Insets",
        "java/awt/Rectangle",
        "java/awt/Font",
        "java/awt/image/BufferedImage",
        "java/awt/image/ColorModel",
        "java/awt/image/IndexColorModel",
        "java/awt/image/Raster",
        "java/awt/image/SampleModel",
        "java/awt/image/SinglePixelPackedSampleModel",
        "sun/awt/image/ByteComponentRaster",
        "sun/awt/image/BytePackedRaster",
        "sun/awt/image/IntegerComponentRaster",
        "sun/awt/image/ShortComponentRaster");
  }
}
