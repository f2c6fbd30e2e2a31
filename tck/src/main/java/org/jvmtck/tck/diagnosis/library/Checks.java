package org.jvmtck.tck.diagnosis.library;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a static method that returns true if one member of the library works. */
@Retention(RetentionPolicy.RUNTIME)
@interface Checks {
  /** The member's name as a prerequisite, without the leading "java.". */
  String value();

  /** The first Java SE release that can run the method. */
  int since() default 8;
}
