package org.jvmtck.vm.binding.io;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;
import org.jvmtck.vm.binding.bridge.GuestExceptions;
import org.jvmtck.vm.binding.bridge.GuestRuntime;
import org.jvmtck.vm.binding.bridge.LibraryClass;
import org.jvmtck.vm.binding.bridge.Natives;
import org.jvmtck.vm.binding.host.NativeMemory;
import org.jvmtck.vm.core.Arguments;
import org.jvmtck.vm.core.GuestException;
import org.jvmtck.vm.core.GuestMethod;
import org.jvmtck.vm.core.NativeMethod;

/** Compression and checksums, delegated to the host's library. */
public final class ZipNatives extends Natives {
  private static final int ADLER_MODULUS = 65_521;
  private static final int FINISH = 4;
  private static final int CRC_POLYNOMIAL = 0xedb88320;

  private final NativeMemory memory;
  private final Map<Long, Inflater> inflaters = new HashMap<>();
  private final Map<Long, Deflater> deflaters = new HashMap<>();
  private long lastHandle;

  public ZipNatives(GuestRuntime guest, NativeMemory memory) {
    super(
        guest,
        "java/util/zip/Inflater",
        "java/util/zip/Deflater",
        "java/util/zip/CRC32",
        "java/util/zip/Adler32");
    this.memory = memory;
  }

  @Override
  protected @Nullable NativeMethod findImplementation(String name, GuestMethod method) {
    return switch (name) {
      case "Inflater.init" -> call -> registerStream(inflaters, new Inflater(call.getBoolean(0)));
      case "Inflater.inflateBytesBytes",
          "Inflater.inflateBytesBuffer",
          "Inflater.inflateBufferBytes",
          "Inflater.inflateBufferBuffer" ->
          this::inflate;
      case "Inflater.setDictionary", "Inflater.setDictionaryBuffer" ->
          bindVoid(call -> setDictionary(getInflater(call, 0)::setDictionary, call));
      case "Inflater.getAdler" -> call -> getInflater(call, 0).getAdler();
      case "Inflater.reset" -> bindVoid(call -> getInflater(call, 0).reset());
      case "Inflater.end" ->
          bindVoid(call -> requireNonNull(inflaters.remove(call.getLong(0))).end());
      case "Deflater.init" -> this::newDeflater;
      case "Deflater.deflateBytesBytes",
          "Deflater.deflateBytesBuffer",
          "Deflater.deflateBufferBytes",
          "Deflater.deflateBufferBuffer" ->
          this::deflate;
      case "Deflater.setDictionary", "Deflater.setDictionaryBuffer" ->
          bindVoid(call -> setDictionary(getDeflater(call, 0)::setDictionary, call));
      case "Deflater.getAdler" -> call -> getDeflater(call, 0).getAdler();
      case "Deflater.reset" -> bindVoid(call -> getDeflater(call, 0).reset());
      case "Deflater.end" ->
          bindVoid(call -> requireNonNull(deflaters.remove(call.getLong(0))).end());
      case "CRC32.update", "CRC32.updateBytes0", "CRC32.updateByteBuffer0" ->
          call -> updateCrc(call.getInt(0), getChecksumInput(call));
      case "Adler32.update", "Adler32.updateBytes", "Adler32.updateByteBuffer" ->
          call -> updateAdler(call.getInt(0), getChecksumInput(call));
      default -> null;
    };
  }

  private <T> long registerStream(Map<Long, T> table, T stream) {
    table.put(++lastHandle, stream);
    return lastHandle;
  }

  private Inflater getInflater(Arguments call, int index) {
    return requireNonNull(inflaters.get(call.getLong(index)));
  }

  private Deflater getDeflater(Arguments call, int index) {
    return requireNonNull(deflaters.get(call.getLong(index)));
  }

  private long newDeflater(Arguments call) {
    try {
      Deflater deflater = new Deflater(call.getInt(0), call.getBoolean(2));
      if (call.getInt(1) != Deflater.DEFAULT_STRATEGY) {
        deflater.setStrategy(call.getInt(1));
      }
      return registerStream(deflaters, deflater);
    } catch (IllegalArgumentException e) {
      throw GuestExceptions.newIllegalArgumentException(e.getMessage());
    }
  }

  private void setDictionary(Consumer<ByteBuffer> stream, Arguments call) {
    try {
      stream.accept(getBuffer(call, 1, call.method().getName().endsWith("Buffer")));
    } catch (IllegalArgumentException e) {
      throw GuestExceptions.newIllegalArgumentException(e.getMessage());
    }
  }

  /** Bytes come as an address and a length, or as an array, an offset and a length. */
  private ByteBuffer getBuffer(Arguments call, int index, boolean byAddress) {
    return byAddress
        ? memory.getSlice(call.getLong(index), call.getInt(index + 1))
        : ByteBuffer.wrap(call.getNonNull(index).getBytes())
            .slice(call.getInt(index + 1), call.getInt(index + 2));
  }

  /** The buffers of one step of a stream, and the position of the argument after them. */
  private record Step(ByteBuffer input, ByteBuffer output, int nextArgumentIndex) {
    /** The library unpacks two counts of 31 bits and two flags. */
    long packResult(boolean finished, boolean pending) {
      return input.position()
          | (long) output.position() << 31
          | (finished ? 1L << 62 : 0)
          | (pending ? 1L << 63 : 0);
    }
  }

  private Step getStepBuffers(Arguments call) {
    boolean fromAddress = call.method().getName().contains("flateBuffer");
    boolean toAddress = call.method().getName().endsWith("Buffer");
    int output = fromAddress ? 4 : 5;
    return new Step(
        getBuffer(call, 2, fromAddress),
        getBuffer(call, output, toAddress),
        output + (toAddress ? 2 : 3));
  }

  private long inflate(Arguments call) {
    Inflater inflater = getInflater(call, 1);
    Step step = getStepBuffers(call);
    inflater.setInput(step.input());
    try {
      inflater.inflate(step.output());
    } catch (DataFormatException e) {
      LibraryClass type = guest.getLibraryClass("java/util/zip/Inflater");
      type.setLong(call.receiver(), "inputConsumed", step.input().position());
      type.setLong(call.receiver(), "outputConsumed", step.output().position());
      throw GuestException.of("java/util/zip/DataFormatException", e.getMessage());
    }
    return step.packResult(inflater.finished(), inflater.needsDictionary());
  }

  private long deflate(Arguments call) {
    Deflater deflater = getDeflater(call, 1);
    Step step = getStepBuffers(call);
    int flush = call.getInt(step.nextArgumentIndex());
    int parameters = call.getInt(step.nextArgumentIndex() + 1);
    if ((parameters & 1) != 0) {
      deflater.setStrategy(parameters >> 1 & 3);
      deflater.setLevel(parameters >> 3);
    }
    if (flush == FINISH) {
      deflater.finish();
    }
    deflater.setInput(step.input());
    deflater.deflate(step.output(), flush == FINISH ? Deflater.NO_FLUSH : flush);
    return step.packResult(deflater.finished(), false);
  }

  /** The input of a checksum: one byte, or a range of an array or of native memory. */
  private ByteBuffer getChecksumInput(Arguments call) {
    return switch (call.method().getDescriptor()) {
      case "(II)I" -> ByteBuffer.wrap(new byte[] {(byte) call.getInt(1)});
      case "(IJII)I" -> memory.getSlice(call.getLong(1) + call.getInt(2), call.getInt(3));
      default -> getBuffer(call, 1, false);
    };
  }

  /**
   * The state of the host's CRC32 cannot be set, so it is first fed four bytes whose CRC is {@code
   * initialValue}.
   */
  private static int updateCrc(int initialValue, ByteBuffer bytes) {
    int register = ~initialValue;
    for (int bit = 0; bit < Integer.SIZE; bit++) { // Runs the division backward.
      register = register < 0 ? (register ^ CRC_POLYNOMIAL) << 1 | 1 : register << 1;
    }
    CRC32 crc = new CRC32();
    for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
      crc.update(~register >>> shift);
    }
    crc.update(bytes);
    return (int) crc.getValue();
  }

  private static int updateAdler(int initialValue, ByteBuffer bytes) {
    int low = initialValue & 0xffff;
    int high = initialValue >>> Short.SIZE;
    while (bytes.hasRemaining()) {
      low = (low + Byte.toUnsignedInt(bytes.get())) % ADLER_MODULUS;
      high = (high + low) % ADLER_MODULUS;
    }
    return high << Short.SIZE | low;
  }
}
