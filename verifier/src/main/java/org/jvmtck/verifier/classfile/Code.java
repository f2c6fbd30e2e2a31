package org.jvmtck.verifier.classfile;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Code attribute (JVMS 4.7.3). Everything after its {@link #getParseError parse error} is empty
 * or zero.
 */
public final class Code extends Attributed {
  /** What {@link #getLineNumber} gives when no LineNumberTable covers an offset. */
  public static final int NO_LINE = -1;

  private final ConstantPool pool;
  private int maxStack;
  private int maxLocals;
  private int codeStart;
  private int codeLength;
  private int handlersStart;
  private int handlerCount;
  private @Nullable ParseError parseError;

  private Code(ConstantPool pool) {
    this.pool = pool;
  }

  static Code read(ClassFile file, Attribute attribute) {
    Code code = new Code(file.getConstantPool());
    try {
      code.readItems(file, attribute.openCursor());
    } catch (ClassParseException e) {
      code.parseError = e.getParseError();
    }
    return code;
  }

  private void readItems(ClassFile file, Cursor in) {
    maxStack = in.readU2();
    maxLocals = in.readU2();
    long length = in.readU4();
    codeStart = in.skip(length);
    codeLength = (int) length;
    int count = in.readU2();
    handlersStart = in.skip((long) count * ExceptionHandler.SIZE);
    handlerCount = count;
    readAttributes(in, file, AttributeLocation.CODE);
    in.requireEnd();
  }

  /** Why the contents do not fill the attribute's length exactly; null if they do. */
  public @Nullable ParseError getParseError() {
    return parseError;
  }

  @Override
  public ConstantPool getConstantPool() {
    return pool;
  }

  public int getMaxStack() {
    return maxStack;
  }

  public int getMaxLocals() {
    return maxLocals;
  }

  /** Where in the file the code array starts. */
  public int getCodeStart() {
    return codeStart;
  }

  public int getCodeLength() {
    return codeLength;
  }

  /** A copy of the code array. */
  public byte[] copyCodeArray() {
    return Arrays.copyOfRange(pool.getBytes(), codeStart, codeStart + codeLength);
  }

  public int getHandlerCount() {
    return handlerCount;
  }

  public ExceptionHandler getHandler(int index) {
    byte[] bytes = pool.getBytes();
    int position = handlersStart + index * ExceptionHandler.SIZE;
    return new ExceptionHandler(
        BigEndian.readU2(bytes, position),
        BigEndian.readU2(bytes, position + 2),
        BigEndian.readU2(bytes, position + 4),
        BigEndian.readU2(bytes, position + 6));
  }

  /** The exception table, in the order in which it is searched. */
  public List<ExceptionHandler> getHandlers() {
    ExceptionHandler[] handlers = new ExceptionHandler[handlerCount];
    for (int i = 0; i < handlerCount; i++) {
      handlers[i] = getHandler(i);
    }
    return List.of(handlers);
  }

  /** The source line of the entry that starts nearest before an offset, or {@link #NO_LINE}. */
  public int getLineNumber(int pc) {
    int nearest = -1;
    int line = NO_LINE;
    for (Attribute attribute : getAttributes()) {
      if (attribute.getKind() == AttributeKind.LINE_NUMBER_TABLE) {
        Cursor in = attribute.openCursor();
        for (int remainingCount = in.readU2(); remainingCount > 0; remainingCount--) {
          int startPc = in.readU2();
          int lineNumber = in.readU2();
          if (startPc <= pc && startPc > nearest) {
            nearest = startPc;
            line = lineNumber;
          }
        }
      }
    }
    return line;
  }
}
