package org.jvmtck.tck.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jvmtck.generators.dsl.Bytes;
import org.jvmtck.generators.dsl.RawAttribute;
import org.jvmtck.generators.dsl.RawClass;
import org.jvmtck.generators.dsl.RawCode;
import org.jvmtck.generators.dsl.RawMember;

/**
 * Small mutations of a well-formed class file. They avoid the attributes that a JVM may either read
 * or ignore (4.7).
 */
final class Mutations {
  private static final int VERSION_WITH_FALLBACK = 50;

  private static final Set<String> UNCHECKED_ATTRIBUTES =
      Set.of("Signature", "LocalVariableTypeTable", "MethodParameters");
  private static final String INITIALIZER = "<clinit>";

  private Mutations() {}

  static int getMajorVersion(byte[] classFile) {
    return ByteBuffer.wrap(classFile).getChar(6);
  }

  /** Removes the class initializer, and sets a version at which verification has one outcome. */
  static byte[] removeInitializer(byte[] classFile) {
    RawClass raw = new RawClass(classFile);
    raw.methods.removeIf(method -> raw.text(method.nameIndex).equals(INITIALIZER));
    // Without this constant, no mutated index or bit can turn another method into the initializer.
    byte[] replacementName =
        new Bytes().u1(RawClass.UTF8).u2(4).raw("gone".getBytes(UTF_8)).toArray();
    IntStream.range(0, raw.constantPool.size())
        .filter(index -> raw.text(index).equals(INITIALIZER))
        .forEach(index -> raw.constantPool.set(index, replacementName));
    raw.majorVersion += raw.majorVersion == VERSION_WITH_FALLBACK ? 1 : 0;
    return raw.bytes();
  }

  static byte[] applyRandomMutation(byte[] classFile, SplittableRandom random) {
    RawClass raw = new RawClass(classFile);
    int codeNameIndex = raw.utf8("Code");
    List<RawMember> members = Stream.concat(raw.fields.stream(), raw.methods.stream()).toList();
    raw.attributes.removeIf(attribute -> isMetadata(raw, attribute));
    members.forEach(member -> member.attributes.removeIf(attribute -> isMetadata(raw, attribute)));
    List<RawAttribute> codeAttributes =
        raw.methods.stream()
            .flatMap(method -> method.attributes.stream())
            .filter(attribute -> attribute.nameIndex == codeNameIndex)
            .toList();
    codeAttributes.forEach(codeAttribute ->
        RawCode.edit(
            codeAttribute,
            code -> code.attributes.removeIf(attribute -> isMetadata(raw, attribute))));
    int kind = random.nextInt(10);
    if (kind < 6 && !codeAttributes.isEmpty()) {
      int stackMapNameIndex = raw.utf8("StackMapTable");
      RawCode.edit(
          selectRandom(codeAttributes, random),
          code -> mutateCode(code, stackMapNameIndex, random));
    } else if (kind < 8 && !members.isEmpty()) {
      mutateMember(selectRandom(members, random), random);
    } else if (kind == 8) {
      raw.accessFlags ^= 1 << random.nextInt(15);
    } else {
      flipBit(
          selectRandom(
              raw.constantPool.stream().filter(entry -> entry.length > 0).toList(), random),
          random);
    }
    return raw.bytes();
  }

  /** A JVM may or may not check these attributes, so mutating them has no definite outcome. */
  private static boolean isMetadata(RawClass raw, RawAttribute attribute) {
    String name = raw.text(attribute.nameIndex);
    return name.contains("Annotation") || UNCHECKED_ATTRIBUTES.contains(name);
  }

  private static void mutateMember(RawMember member, SplittableRandom random) {
    switch (random.nextInt(4)) {
      case 0 -> member.nameIndex ^= 1 << random.nextInt(4);
      case 1 -> member.descriptorIndex ^= 1 << random.nextInt(4);
      default -> member.accessFlags ^= 1 << random.nextInt(13);
    }
  }

  private static void mutateCode(RawCode code, int stackMapNameIndex, SplittableRandom random) {
    List<RawAttribute> stackMaps =
        code.attributes.stream()
            .filter(attribute -> attribute.nameIndex == stackMapNameIndex)
            .toList();
    int kind = random.nextInt(10);
    if (kind < 2 && !stackMaps.isEmpty()) {
      flipBit(stackMaps.get(0).info, random);
    } else if (kind < 4 && !code.exceptionTable.isEmpty()) {
      selectRandom(code.exceptionTable, random)[random.nextInt(4)] ^= 1 << random.nextInt(4);
    } else if (kind == 4) {
      code.maxStack ^= 1 << random.nextInt(2);
    } else if (kind == 5) {
      code.maxLocals ^= 1 << random.nextInt(2);
    } else {
      flipBit(code.code, random);
    }
  }

  private static void flipBit(byte[] bytes, SplittableRandom random) {
    if (bytes.length > 0) {
      int index = random.nextInt(bytes.length);
      bytes[index] = (byte) (bytes[index] ^ (1 << random.nextInt(8)));
    }
  }

  private static <T> T selectRandom(List<T> options, SplittableRandom random) {
    return options.get(random.nextInt(options.size()));
  }
}
