package org.jvmtck.verifier.classfile;

/** The structures that have an attributes table (JVMS table 4.7-C). */
public enum AttributeLocation {
  CLASS,
  FIELD,
  METHOD,
  CODE,
  RECORD_COMPONENT
}
