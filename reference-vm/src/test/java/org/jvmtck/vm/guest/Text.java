package org.jvmtck.vm.guest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;

/** Strings, byte arrays and checksums, with arguments inside and outside their valid ranges. */
public final class Text extends Scenario {
  private static final List<String> TEXTS =
      List.of("", "a", "abca", "\u00ffa\u00e9", "a\u0161a", "\u0161");
  private static final int[] INDICES = {Integer.MIN_VALUE, -1, 0, 1, 3, 4, 5, Integer.MAX_VALUE};
  private static final int[] CHARACTERS = {'a', 0xff, 0x161, -1, 0x10061};

  @Override
  void run() throws NoSuchAlgorithmException {
    for (String text : TEXTS) {
      String copy = new String(text.toCharArray());
      printValues(
          copy.hashCode(), copy.getBytes(UTF_8), new String(copy.getBytes(ISO_8859_1), UTF_8));
      for (String other : TEXTS) {
        printValues(copy.equals(other));
      }
      for (int index : INDICES) {
        testSearches(copy, index);
      }
      for (int character : CHARACTERS) {
        String replaced = copy.replace((char) character, 'z');
        printValues(
            replaced,
            System.identityHashCode(replaced) == System.identityHashCode(copy),
            copy.replace('a', (char) character).chars().sum());
      }
      printResult(() -> copy.startsWith(null));
    }
    testArrays();
    for (String algorithm : List.of("SHA-224", "SHA-256")) {
      MessageDigest digest = MessageDigest.getInstance(algorithm);
      byte[] message = TEXTS.toString().repeat(9).getBytes(UTF_8);
      digest.update(message, 3, 150);
      printValues(digest.digest(), digest.digest(message), digest.digest());
    }
  }

  private void testSearches(String text, int index) {
    printException(() -> (int) text.charAt(index));
    printResult(() -> {
      char[] destination = new char[6];
      text.getChars(0, text.length(), destination, index);
      return new String(destination);
    });
    printResult(() -> new String(text.toCharArray(), index, 1));
    for (String other : TEXTS) {
      printValues(text.startsWith(other, index));
    }
    for (int character : CHARACTERS) {
      printValues(text.indexOf(character, index), text.lastIndexOf(character, index));
    }
  }

  private void testArrays() {
    byte[] bytes = new byte[40];
    Arrays.fill(bytes, (byte) -7);
    for (byte[] other : new byte[][] {null, {}, {-7}, bytes.clone()}) {
      printValues(Arrays.equals(bytes, other), Arrays.equals(other, null), Arrays.hashCode(other));
      printResult(() -> {
        Arrays.fill(other, (byte) 1);
        return other;
      });
    }
    CRC32 sum = new CRC32();
    for (int length = 0; length < bytes.length; length++) {
      sum.update(length);
      sum.update(bytes, 0, length);
      printValues(sum.getValue());
    }
  }
}
