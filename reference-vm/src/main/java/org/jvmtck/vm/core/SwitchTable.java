package org.jvmtck.vm.core;

/** The match values of a tableswitch or lookupswitch in increasing order, and their targets. */
final class SwitchTable {
  final int[] matches;
  final Instruction[] targets;

  SwitchTable(int count) {
    this.matches = new int[count];
    this.targets = new Instruction[count];
  }
}
