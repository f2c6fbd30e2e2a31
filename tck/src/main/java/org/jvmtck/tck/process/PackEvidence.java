package org.jvmtck.tck.process;

/** What the sessions of one target have learned about its behaviour in packs. It is thread-safe. */
record PackEvidence(CheckedNames names, ConfirmedFailures failures, ConfirmedExits exits) {
  PackEvidence(CheckedNames names) {
    this(names, new ConfirmedFailures(), new ConfirmedExits());
  }
}
