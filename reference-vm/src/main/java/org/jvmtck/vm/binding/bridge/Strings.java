package org.jvmtck.vm.binding.bridge;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.jvmtck.vm.core.GuestObject;
import org.jvmtck.vm.core.Machine;

/**
 * Converts the library's compact strings, which are Latin-1 if possible and otherwise little-endian
 * UTF-16.
 */
final class Strings {
  private static final int LATIN1 = 0;
  private static final int UTF16 = 1;

  private final Machine machine;
  private final LibraryClass stringClass;

  Strings(Machine machine, LibraryClass stringClass) {
    this.machine = machine;
    this.stringClass = stringClass;
  }

  GuestObject toGuest(String text) {
    int coder = LATIN1;
    for (int i = 0; i < text.length() && coder == LATIN1; i++) {
      coder = text.charAt(i) > 0xff ? UTF16 : LATIN1;
    }
    GuestObject value =
        machine
            .getHeap()
            .newArray(machine.getPrimitiveType('B').getArrayType(), text.length() << coder);
    byte[] bytes = value.getBytes();
    if (coder == LATIN1) {
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = (byte) text.charAt(i);
      }
    } else {
      ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asCharBuffer().put(text);
    }
    GuestObject result = stringClass.allocateInstance();
    stringClass.setReference(result, "value", value);
    stringClass.setLong(result, "coder", coder);
    return result;
  }

  String toHost(GuestObject guestString) {
    byte[] bytes = stringClass.requireReference(guestString, "value").getBytes();
    // A charset would replace an unpaired surrogate.
    return stringClass.getInt(guestString, "coder") == LATIN1
        ? new String(bytes, StandardCharsets.ISO_8859_1)
        : ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asCharBuffer().toString();
  }
}
