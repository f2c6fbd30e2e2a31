package org.jvmtck.tck.cases.format;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_BRIDGE;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_STRICT;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACC_TRANSIENT;
import static org.objectweb.asm.Opcodes.ACC_VARARGS;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;

import java.util.ArrayList;
import java.util.List;

/** The flags of fields and methods, by the names that the ids of cases use. */
enum Flag {
  PUBLIC(ACC_PUBLIC),
  PRIVATE(ACC_PRIVATE),
  PROTECTED(ACC_PROTECTED),
  STATIC(ACC_STATIC),
  FINAL(ACC_FINAL),
  SYNCHRONIZED(ACC_SYNCHRONIZED),
  VOLATILE(ACC_VOLATILE),
  BRIDGE(ACC_BRIDGE),
  TRANSIENT(ACC_TRANSIENT),
  VARARGS(ACC_VARARGS),
  NATIVE(ACC_NATIVE),
  ABSTRACT(ACC_ABSTRACT),
  STRICT(ACC_STRICT),
  SYNTHETIC(ACC_SYNTHETIC),
  ENUM(ACC_ENUM);

  /** Every way to have more than one access. */
  static final List<List<Flag>> CONFLICTING_ACCESS =
      List.of(
          List.of(PUBLIC, PRIVATE),
          List.of(PUBLIC, PROTECTED),
          List.of(PRIVATE, PROTECTED),
          List.of(PUBLIC, PRIVATE, PROTECTED));

  final int bit;

  Flag(int bit) {
    this.bit = bit;
  }

  static int toBits(List<Flag> flags) {
    int bits = 0;
    for (Flag flag : flags) {
      bits |= flag.bit;
    }
    return bits;
  }

  /** Each flag alone, and each pair in the given order. */
  static List<List<Flag>> listSinglesAndPairs(Flag... flags) {
    List<List<Flag>> mixes = new ArrayList<>();
    for (int i = 0; i < flags.length; i++) {
      mixes.add(List.of(flags[i]));
      for (int j = i + 1; j < flags.length; j++) {
        mixes.add(List.of(flags[i], flags[j]));
      }
    }
    return mixes;
  }
}
