package org.jvmtck.tck.mutant;

/** Typical javac output with no edge cases. Every mutant JVM must run it correctly. */
public final class OrdinaryProgram implements Runnable {
  static final String OUTPUT = "55\n3628800\n12\n5\n7\n131\ntwo\ncaught\n3\n";

  private static final int[] NUMBERS = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};

  private int runCount;
  private boolean hasRun;

  public static void main(String[] args) {
    int sum = 0;
    long product = 1;
    for (int number : NUMBERS) {
      sum += number;
      product *= number;
    }
    System.out.println(sum);
    System.out.println(product);
    System.out.println(((sum / 4 + sum % 7) << 2 >>> 1) / 3);
    System.out.println((int) ((product / 7 % 1000 >> 3) / 10));
    float third = -(float) sum / 3;
    double mean = sum * 0.5 / 4;
    System.out.println(third < mean ? (int) (mean + 0.5) : 0);
    char[][] letters = new char[2][2];
    letters[1][0] = (char) (sum + 10);
    letters[0] = letters[1];
    System.out.println(letters[0][0] + 66);
    System.out.println(spellNumber(NUMBERS[1]));
    try {
      System.out.println(NUMBERS[sum]);
    } catch (ArrayIndexOutOfBoundsException e) {
      System.out.println("caught");
    }
    Object task = new OrdinaryProgram();
    for (int i = 0; i < 3 && task instanceof Runnable runnable; i++) {
      runnable.run();
    }
    System.out.println(((OrdinaryProgram) task).getRunCount());
  }

  private static String spellNumber(int number) {
    return switch (number) {
      case 1 -> "one";
      case 2 -> "two";
      case 3 -> "three";
      default -> "many";
    };
  }

  @Override
  public void run() {
    synchronized (this) {
      runCount++;
      hasRun = true;
    }
  }

  private synchronized int getRunCount() {
    return hasRun ? runCount : 0;
  }
}
