package org.jvmtck.verifier.listing;

import java.util.List;
import java.util.StringJoiner;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.Code;
import org.jvmtck.verifier.classfile.Cursor;
import org.jvmtck.verifier.classfile.ExceptionHandler;

/** Lists a method's instructions, exception table and stack map frames (JVMS 4.7.3, 4.7.4). */
final class CodeListing {
  private static final List<String> PLAIN_TYPES =
      List.of("top", "int", "float", "double", "long", "null", "uninitializedThis");
  private static final int OBJECT_TAG = 7;
  private static final int UNINITIALIZED_TAG = 8;

  private static final int FIRST_SAME_LOCALS_1 = 64;
  private static final int FIRST_RESERVED = 128;
  private static final int SAME_LOCALS_1_EXTENDED = 247;
  private static final int SAME_EXTENDED = 251;
  private static final int FULL = 255;

  private final ClassFile file;
  private final ConstantText constants;
  private final IndentedWriter out;

  CodeListing(ClassFile file, IndentedWriter out) {
    this.file = file;
    this.constants = new ConstantText(file.getConstantPool());
    this.out = out;
  }

  void writeCode(Code code) {
    out.writeLine("max_stack: " + code.getMaxStack() + ", max_locals: " + code.getMaxLocals());
    for (int offset = 0; offset < code.getCodeLength(); ) {
      InstructionText instruction = new InstructionText(file, code, offset);
      out.writeLine(
          IndentedWriter.alignRight(Integer.toString(offset), 5)
              + ": "
              + instruction.formatInstruction());
      if (!instruction.isComplete()) {
        out.writeError(
            "the code from offset " + offset + " on cannot be decoded into instructions");
        break;
      }
      instruction.writeSwitchArms(arm -> out.writeLine(" ".repeat(9) + arm));
      offset += (int) instruction.getLength();
    }
    if (code.getHandlerCount() > 0) {
      out.writeNested("Exception table:", () -> code.getHandlers().forEach(this::writeHandler));
    }
  }

  private void writeHandler(ExceptionHandler handler) {
    out.writeLine(
        handler.startPc()
            + " up to "
            + handler.endPc()
            + " -> "
            + handler.handlerPc()
            + " catches "
            + (handler.catchType() == 0 ? "any" : constants.formatReference(handler.catchType())));
  }

  void writeFrames(Cursor in) {
    long offset = -1;
    for (int remainingCount = in.readU2(); remainingCount > 0; remainingCount--) {
      int type = in.readU1();
      if (type >= FIRST_RESERVED && type < SAME_LOCALS_1_EXTENDED) {
        throw new UnknownLayoutException("the frame type " + type + " is reserved");
      }
      offset += 1 + (type < FIRST_RESERVED ? type % FIRST_SAME_LOCALS_1 : in.readU2());
      out.writeLine(
          IndentedWriter.alignRight(Long.toString(offset), 3) + ": " + readFrame(type, in));
    }
  }

  private String readFrame(int type, Cursor in) {
    if (type < FIRST_SAME_LOCALS_1) {
      return "same";
    } else if (type < FIRST_RESERVED) {
      return "same_locals_1_stack_item, stack " + readTypes(1, in);
    } else if (type == SAME_LOCALS_1_EXTENDED) {
      return "same_locals_1_stack_item_extended, stack " + readTypes(1, in);
    } else if (type < SAME_EXTENDED) {
      return "chop " + (SAME_EXTENDED - type);
    } else if (type == SAME_EXTENDED) {
      return "same_extended";
    } else if (type < FULL) {
      return "append, locals " + readTypes(type - SAME_EXTENDED, in);
    }
    return "full, locals " + readTypes(in.readU2(), in) + ", stack " + readTypes(in.readU2(), in);
  }

  private String readTypes(int count, Cursor in) {
    StringJoiner types = new StringJoiner(", ", "[", "]");
    for (int i = 0; i < count; i++) {
      int tag = in.readU1();
      if (tag > UNINITIALIZED_TAG) {
        throw new UnknownLayoutException("no verification type has the tag " + tag);
      }
      types.add(
          switch (tag) {
            case OBJECT_TAG -> constants.formatValue(in.readU2());
            case UNINITIALIZED_TAG -> "uninitialized(" + in.readU2() + ")";
            default -> PLAIN_TYPES.get(tag);
          });
    }
    return types.toString();
  }
}
