package org.jvmtck.vm.guest;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;

/** Class files that no compiler writes: unassigned flags, and invalid module declarations. */
public final class ClassFiles extends Scenario {
  private static final int ACC_INTERFACE = 0x200;
  private static final int ACC_MODULE = 0x8000;
  private static final int CONSTANT_STRING = 8;
  private static final int CONSTANT_MODULE = 19;
  private static final int CONSTANT_PACKAGE = 20;

  // Indices into the constant pool of each file.
  private static final int THIS_CLASS = 6;
  private static final int SUPERCLASS = 7;
  private static final int SYNTHETIC = 3;
  private static final int INNER_CLASSES = 4;
  private static final int DOTTED_NAME = 5;

  private static final class Loader extends ClassLoader {
    Class<?> define(byte[] classFile) {
      return defineClass("Subject", classFile, 0, classFile.length);
    }
  }

  @Override
  void run() throws IOException {
    for (int bit = 1; bit < ACC_MODULE; bit <<= 1) {
      showModifiers(buildClass(52, bit));
      showModifiers(buildClass(52, 0, INNER_CLASSES, 0, 10, 1, THIS_CLASS, 0, 0, bit));
    }
    showModifiers(buildClass(52, ACC_MODULE));
    showModifiers(buildClass(49, ACC_INTERFACE));
    showModifiers(buildClass(49, 0, INNER_CLASSES, 0, 10, 1, THIS_CLASS, 0, 0, ACC_INTERFACE));
    showModifiers(buildClass(52, 0, SYNTHETIC, 0, 0));

    for (int flags : new int[] {0, ACC_MODULE}) {
      for (int tag : new int[] {CONSTANT_STRING, CONSTANT_MODULE, CONSTANT_PACKAGE}) {
        for (int nameIndex : new int[] {DOTTED_NAME, 0, THIS_CLASS}) {
          showModifiers(buildFile(53, flags, tag, nameIndex));
        }
        byte[] file = buildFile(53, flags, tag, DOTTED_NAME);
        for (int length = file.length - 20; length <= file.length + 1; length++) {
          showModifiers(Arrays.copyOf(file, length));
        }
      }
    }
  }

  private void showModifiers(byte[] classFile) {
    printResult(() -> {
      Class<?> type = new Loader().define(classFile);
      return List.of(type.getModifiers(), Array.newInstance(type, 0).getClass().getModifiers());
    });
  }

  private static byte[] buildClass(int version, int flags, int... attribute) throws IOException {
    return buildFile(version, flags, CONSTANT_STRING, DOTTED_NAME, attribute);
  }

  /** The last constant has this tag and operand. The attribute, if any, is given as u2 items. */
  private static byte[] buildFile(int version, int flags, int tag, int operand, int... attribute)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    writeU2Items(out, 0xcafe, 0xbabe, 0, version, 9);
    for (String text : List.of("Subject", "java/lang/Object", "Synthetic", "InnerClasses", "a.b")) {
      out.writeByte(1);
      out.writeUTF(text);
    }
    out.write(new byte[] {7, 0, 1, 7, 0, 2, (byte) tag, 0, (byte) operand});
    writeU2Items(out, flags, THIS_CLASS, SUPERCLASS, 0, 0, 0, attribute.length == 0 ? 0 : 1);
    writeU2Items(out, attribute);
    return bytes.toByteArray();
  }

  private static void writeU2Items(DataOutputStream out, int... items) throws IOException {
    for (int item : items) {
      out.writeShort(item);
    }
  }
}
