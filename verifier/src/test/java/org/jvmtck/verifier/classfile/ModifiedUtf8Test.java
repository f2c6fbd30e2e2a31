package org.jvmtck.verifier.classfile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ModifiedUtf8Test {
  @Example
  void roundTripsEveryCharacter() {
    for (int c = 0; c <= Character.MAX_VALUE; c += 16) {
      StringBuilder sixteen = new StringBuilder();
      for (int i = 0; i < 16; i++) {
        sixteen.append((char) (c + i));
      }
      String text = sixteen.toString();
      byte[] bytes = ModifiedUtf8.encode(text);

      assertThat(ModifiedUtf8.decode(bytes, 0, bytes.length)).isEqualTo(text);
    }
  }

  @Example
  void replacesOnlyTheMalformedCharacter() {
    byte[] bytes = HexFormat.of().parseHex("41e28242ff");
    assertThat(ModifiedUtf8.decode(bytes, 0, bytes.length)).isEqualTo("A\ufffd\ufffdB\ufffd");
  }

  @Example
  void stopsDecodingAtTheEndOfTheConstant() {
    assertThat(ModifiedUtf8.decode(HexFormat.of().parseHex("c3a9"), 0, 1)).isEqualTo("\ufffd");
  }

  @Property(seed = "1", tries = 300)
  void anyBytesDecodeToBetweenAThirdAndAllOfTheirLength(@ForAll byte[] bytes) {
    assertThat(ModifiedUtf8.decode(bytes, 0, bytes.length).length())
        .isBetween(bytes.length / 3, bytes.length);
  }
}
