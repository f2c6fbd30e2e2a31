package org.jvmtck.vm.guest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Language features that javac compiles to {@code invokedynamic}, and commonly used library
 * classes.
 */
public final class Language extends Scenario {
  sealed interface Shape permits Circle, Square {}

  record Circle(double radius) implements Shape {}

  record Square(int side) implements Shape {}

  @Override
  void run() throws Throwable {
    List<Shape> shapes = List.of(new Circle(1.5), new Square(2));
    printValues(shapes, shapes.get(1).hashCode(), shapes.get(0).equals(new Circle(1.5)));
    printValues("concat " + shapes.size() + 'c' + 1.5f + null + 7L);
    printValues(
        IntStream.rangeClosed(1, 20)
            .boxed()
            .collect(
                Collectors.groupingBy(i -> i % 3, TreeMap::new, Collectors.summingInt(i -> i))));
    printValues(
        String.format(Locale.ROOT, "%8.3f|%-4s|%x", Math.E, "ab", 255),
        StrictMath.sin(1),
        Math.sqrt(2));
    printValues(
        new java.math.BigInteger("123456789012345678901234567890").pow(3).bitLength(),
        Double.toString(0.1 + 0.2));
    printValues(
        "h\u20acllo".toUpperCase(Locale.ROOT).getBytes(UTF_8),
        System.identityHashCode(new String("x").intern()) == System.identityHashCode("x"));
    printValues(Instant.ofEpochSecond(1_711_848_600L).atZone(ZoneId.of("Europe/Paris")));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream objects = new ObjectOutputStream(bytes)) {
      objects.writeObject(new ArrayList<>(List.of(1, "two", new int[] {3}.length)));
    }
    printValues(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject());
    printValues(
        UUID.randomUUID().version(),
        Object.class.getResource("Object.class"),
        Object.class.getPackage().getName());
  }
}
