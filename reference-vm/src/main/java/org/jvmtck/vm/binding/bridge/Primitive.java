package org.jvmtck.vm.binding.bridge;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.core.Arguments;
import org.jvmtck.vm.core.GuestClass;
import org.jvmtck.vm.core.GuestObject;

/**
 * The primitive types, for reflection and {@code Unsafe}. A value is passed as the bits that a
 * field of its type holds: integers extended to a long, floating-point values as their raw bits.
 */
public enum Primitive {
  BOOLEAN('Z', "java/lang/Boolean", 1, "Z"),
  BYTE('B', "java/lang/Byte", 1, "B"),
  CHAR('C', "java/lang/Character", 2, "C"),
  SHORT('S', "java/lang/Short", 2, "BS"),
  INT('I', "java/lang/Integer", 4, "BCSI"),
  LONG('J', "java/lang/Long", 8, "BCSIJ"),
  FLOAT('F', "java/lang/Float", 4, "BCSIJF"),
  DOUBLE('D', "java/lang/Double", 8, "BCSIJFD");

  private static final List<Primitive> ALL = List.of(values());

  private final char descriptor;
  private final String wrapperName;
  private final int size;
  private final String wideningSources;

  Primitive(char descriptor, String wrapperName, int size, String wideningSources) {
    this.descriptor = descriptor;
    this.wrapperName = wrapperName;
    this.size = size;
    this.wideningSources = wideningSources;
  }

  /** The type whose descriptor starts with a character; null for a reference and for void. */
  public static @Nullable Primitive of(char descriptor) {
    return switch (descriptor) {
      case 'Z' -> BOOLEAN;
      case 'B' -> BYTE;
      case 'C' -> CHAR;
      case 'S' -> SHORT;
      case 'I' -> INT;
      case 'J' -> LONG;
      case 'F' -> FLOAT;
      case 'D' -> DOUBLE;
      default -> null;
    };
  }

  public static @Nullable Primitive of(String descriptor) {
    return of(descriptor.charAt(0));
  }

  /** The type of an array class's elements; null if they are references. */
  public static @Nullable Primitive ofElements(GuestClass arrayType) {
    return of(arrayType.getName().charAt(1));
  }

  /** The type whose wrapper class has a name, in internal form; null if there is none. */
  public static @Nullable Primitive ofWrapper(String className) {
    for (Primitive primitive : ALL) {
      if (primitive.wrapperName.equals(className)) {
        return primitive;
      }
    }
    return null;
  }

  String getWrapperName() {
    return wrapperName;
  }

  /** In bytes. */
  public int getSize() {
    return size;
  }

  /** Truncates the bits to the width of this type. */
  public long narrowBits(long bits) {
    return switch (this) {
      case BOOLEAN -> bits & 1;
      case BYTE -> (byte) bits;
      case CHAR -> (char) bits;
      case SHORT -> (short) bits;
      case INT, FLOAT -> (int) bits;
      case LONG, DOUBLE -> bits;
    };
  }

  /** Converts a value to this type, or throws if that is no widening conversion. */
  public long widenBits(Primitive from, long bits) {
    if (wideningSources.indexOf(from.descriptor) < 0) {
      throw GuestExceptions.newArgumentTypeMismatch();
    }
    if (from == this) {
      return bits;
    }
    return switch (this) {
      case FLOAT -> Float.floatToRawIntBits((float) bits);
      case DOUBLE ->
          Double.doubleToRawLongBits(
              from == FLOAT ? (double) Float.intBitsToFloat((int) bits) : (double) bits);
      default -> bits;
    };
  }

  /** The value in the form that natives return and that the core's calls take. */
  public Object toValue(long bits) {
    return switch (this) {
      case LONG -> Long.valueOf(bits);
      case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) bits));
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(bits));
      default -> Integer.valueOf((int) bits);
    };
  }

  /** The inverse of {@link #toValue}, which takes any of the host's wrappers. */
  public long toBits(Object value) {
    if (value instanceof Boolean booleanValue) {
      return booleanValue ? 1 : 0;
    } else if (value instanceof Character character) {
      return character;
    }
    return switch (this) {
      case FLOAT -> Float.floatToRawIntBits((Float) value);
      case DOUBLE -> Double.doubleToRawLongBits((Double) value);
      default -> ((Number) value).longValue();
    };
  }

  public long getArgumentBits(Arguments call, int index) {
    return switch (this) {
      case LONG -> call.getLong(index);
      case FLOAT -> Float.floatToRawIntBits(call.getFloat(index));
      case DOUBLE -> Double.doubleToRawLongBits(call.getDouble(index));
      default -> call.getInt(index);
    };
  }

  /** Reads an element of an array of this type. */
  public long getElement(GuestObject array, int index) {
    Object elements = array.getElements();
    return switch (this) {
      case BOOLEAN, BYTE -> ((byte[]) elements)[index];
      case CHAR -> ((char[]) elements)[index];
      case SHORT -> ((short[]) elements)[index];
      case INT -> ((int[]) elements)[index];
      case LONG -> ((long[]) elements)[index];
      case FLOAT -> Float.floatToRawIntBits(((float[]) elements)[index]);
      case DOUBLE -> Double.doubleToRawLongBits(((double[]) elements)[index]);
    };
  }

  public void setElement(GuestObject array, int index, long bits) {
    Object elements = array.getElements();
    switch (this) {
      case BOOLEAN, BYTE -> ((byte[]) elements)[index] = (byte) bits;
      case CHAR -> ((char[]) elements)[index] = (char) bits;
      case SHORT -> ((short[]) elements)[index] = (short) bits;
      case INT -> ((int[]) elements)[index] = (int) bits;
      case LONG -> ((long[]) elements)[index] = bits;
      case FLOAT -> ((float[]) elements)[index] = Float.intBitsToFloat((int) bits);
      case DOUBLE -> ((double[]) elements)[index] = Double.longBitsToDouble(bits);
    }
  }
}
