/** The programs of the scripts {@code interfaces} and {@code scaling}, which compile them. */
package org.jvmtck.tck.benchmark;
