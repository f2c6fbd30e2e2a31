package org.jvmtck.verifier.agreement;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jvmtck.spec.Opcode;
import org.jvmtck.verifier.classfile.Attribute;
import org.jvmtck.verifier.classfile.AttributeKind;
import org.jvmtck.verifier.classfile.BigEndian;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.Code;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.verifier.classfile.Member;
import org.objectweb.asm.ClassReader;

/** Changes to a copy of a well-formed class file that keep its length. */
final class ByteMutations {
  private static final int MAJOR_VERSION = 6;
  private static final int HANDLER_SIZE = 8;

  private final SplittableRandom random;
  private final byte[] bytes;
  private final ClassFile file;
  private final ClassReader items;
  private final List<Code> codes;

  ByteMutations(byte[] original, SplittableRandom random) {
    this.random = random;
    this.bytes = original.clone();
    this.file = ClassFile.read(original);
    this.items = new ClassReader(original);
    this.codes = file.getMethods().stream().map(Member::getCode).filter(Objects::nonNull).toList();
  }

  byte[] getResult() {
    return bytes;
  }

  void setVersion(int major) {
    putU2(MAJOR_VERSION, major);
  }

  void mutateAnyByte() {
    changeValue(0, bytes.length);
  }

  /** The text of the pool is most of a file, and few changes to it matter. */
  void mutateByteAfterPool() {
    int last = file.getConstantPool().getCount() - 1;
    int start = Math.max(items.getItem(last), items.getItem(last - 1));
    changeValue(start, bytes.length - start);
  }

  /** Points a constant at another of the same kind as the one it pointed at. */
  void mutateConstantItem() {
    ConstantPool pool = file.getConstantPool();
    int offset = items.getItem(random.nextInt(1, pool.getCount()));
    redirectConstant(offset + 2 * random.nextInt(2));
  }

  void mutateCodeByte() {
    Code code = selectRandom(codes);
    changeValue(code.getCodeStart(), code.getCodeLength());
  }

  void replaceOpcode() {
    Code code = selectRandom(codes);
    int position = code.getCodeStart() + selectInstruction(code);
    int opcode;
    do {
      opcode = random.nextInt(Opcode.JSR_W + 1);
    } while (Opcode.length(opcode) != Opcode.length(BigEndian.readU1(file.getBytes(), position)));
    bytes[position] = (byte) opcode;
  }

  void mutateConstantOperand() {
    Code code = selectRandom(codes);
    redirectConstant(code.getCodeStart() + selectInstruction(code) + 1);
  }

  /** max_stack or max_locals. */
  void mutateFrameLimit() {
    int position = selectRandom(codes).getCodeStart() - 8 + 2 * random.nextInt(2);
    putU2(position, Math.max(0, BigEndian.readU2(bytes, position) - random.nextInt(1, 3)));
  }

  void mutateHandler() {
    List<Code> guarded = codes.stream().filter(code -> code.getHandlerCount() > 0).toList();
    if (guarded.isEmpty()) {
      mutateCodeByte();
      return;
    }
    Code code = selectRandom(guarded);
    int table = code.getCodeStart() + code.getCodeLength() + 2;
    int entry = table + HANDLER_SIZE * random.nextInt(code.getHandlerCount());
    int item = random.nextInt(4);
    if (item == 3) {
      redirectConstant(entry + 6);
    } else {
      putU2(
          entry + 2 * item,
          random.nextInt(8) == 0
              ? random.nextInt(code.getCodeLength() + 2)
              : selectInstruction(code));
    }
  }

  void mutateStackMapByte() {
    List<Attribute> tables =
        codes.stream()
            .map(code -> code.findAttribute(AttributeKind.STACK_MAP_TABLE))
            .filter(Objects::nonNull)
            .toList();
    if (tables.isEmpty()) {
      replaceOpcode();
    } else {
      Attribute table = selectRandom(tables);
      changeValue(table.getOffset(), table.getLength());
    }
  }

  /** The offset of some instruction, up to the first whose length varies. */
  private int selectInstruction(Code code) {
    List<Integer> offsets = new ArrayList<>();
    for (int pc = 0, length = 1; pc < code.getCodeLength() && length > 0; pc += length) {
      offsets.add(pc);
      length = Opcode.length(BigEndian.readU1(file.getBytes(), code.getCodeStart() + pc));
    }
    return selectRandom(offsets);
  }

  private void redirectConstant(int position) {
    ConstantPool pool = file.getConstantPool();
    int tag = pool.getTag(BigEndian.readU2(bytes, position));
    int index = random.nextInt(1, pool.getCount());
    for (int tries = 0; tries < 50 && pool.getTag(index) != tag; tries++) {
      index = random.nextInt(1, pool.getCount());
    }
    putU2(position, index);
  }

  private void changeValue(int start, int length) {
    int position = start + random.nextInt(length);
    int changed =
        switch (random.nextInt(5)) {
          case 0 -> random.nextInt(256);
          case 1 -> random.nextInt(10);
          case 2 -> bytes[position] + (random.nextBoolean() ? 1 : -1);
          default -> bytes[position] ^ (1 << random.nextInt(8));
        };
    bytes[position] = (byte) changed;
  }

  private void putU2(int position, int value) {
    bytes[position] = (byte) (value >> 8);
    bytes[position + 1] = (byte) value;
  }

  private <T> T selectRandom(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
