package org.jvmtck.vm.guest;

import java.io.PrintStream;
import java.util.Arrays;

/**
 * A program that prints the same on any conforming JVM, so that the host's output is the expected
 * output.
 */
public abstract class Scenario {
  private PrintStream out;

  interface Step {
    Object run() throws Throwable;
  }

  abstract void run() throws Throwable;

  public final void runWithOutput(PrintStream stream) throws Throwable {
    out = stream;
    run();
  }

  final void printValues(Object... values) {
    out.println(Arrays.deepToString(values));
  }

  /** Prints a step's result, or the class of the exception that it throws. */
  final void printResult(Step step) {
    try {
      printValues(step.run());
    } catch (Throwable thrown) {
      printValues(thrown.getClass().getName());
    }
  }

  /** Prints the exception that a step throws, with its message. */
  final void printException(Step step) {
    try {
      printValues("no failure", step.run());
    } catch (Throwable thrown) {
      printValues(thrown);
    }
  }

  public static void main(String[] args) throws Throwable {
    Class.forName(args[0])
        .asSubclass(Scenario.class)
        .getConstructor()
        .newInstance()
        .runWithOutput(System.out);
  }
}
