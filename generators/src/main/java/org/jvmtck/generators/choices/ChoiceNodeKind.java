package org.jvmtck.generators.choices;

/** What a group of choices builds. Shrinking replaces a node only with one of the same kind. */
public enum ChoiceNodeKind {
  PROGRAM,
  SETTINGS,
  LIST,
  STATEMENT,
  EXPRESSION,
  DECLARATION,
  DEFECT
}
