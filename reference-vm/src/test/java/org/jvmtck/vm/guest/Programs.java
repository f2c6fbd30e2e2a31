package org.jvmtck.vm.guest;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Main classes that end in each of the ways that a program can. */
public final class Programs {
  private Programs() {}

  public static final class Echo {
    private static int runs;

    public static void main(String[] args) {
      System.out.println(List.of(args) + " " + System.getProperty("colour") + " " + ++runs);
    }
  }

  public static final class Throws {
    public static void main(String[] args) {
      Objects.requireNonNull(System.getProperty("absent"), "on purpose");
    }
  }

  public static final class Exits {
    public static void main(String[] args) {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
      System.exit(3);
    }
  }

  public static final class LeavesThreads {
    public static void main(String[] args) {
      Thread main = Thread.currentThread();
      Thread daemon = new Thread(() -> LoopsForever.main(args));
      daemon.setDaemon(true);
      daemon.start();
      new Thread(
              () -> {
                join(main);
                System.out.println("after main");
              })
          .start();
    }
  }

  public static final class LoopsForever {
    public static void main(String[] args) {
      while (args.length == 0) {
        Thread.onSpinWait();
      }
    }
  }

  public static final class Deadlocks {
    public static void main(String[] args) {
      Thread other =
          new Thread(
              () -> {
                synchronized (args) {
                  System.out.println("unreachable");
                }
              },
              "other");
      synchronized (args) {
        other.start();
        join(other);
      }
    }
  }

  public static final class ChangesGlobalState {
    public static void main(String[] args) {
      System.setOut(new PrintStream(OutputStream.nullOutputStream()));
      System.setProperty("colour", "left behind");
      Thread.currentThread().interrupt();
    }
  }

  public static final class InspectsItsLoader {
    public static void main(String[] args) {
      ClassLoader loader = InspectsItsLoader.class.getClassLoader();
      System.out.println(loader.getDefinedPackages().length);
      System.out.println(InspectsItsLoader.class.getPackage().getName());
      System.out.println(loader.equals(loader.getUnnamedModule().getClassLoader()));
    }
  }

  public static final class CatchesOutOfMemory {
    public static void main(String[] args) {
      List<long[]> retained = new ArrayList<>();
      try {
        while (true) {
          retained.add(new long[10_000]);
        }
      } catch (OutOfMemoryError e) {
        int megabytes = (retained.size() * 80_000) >> 20;
        retained.clear();
        System.out.println(megabytes > 8 && megabytes < 16);
      }
    }
  }

  public static final class FillsHeap {
    private static Object[] chain;

    public static void main(String[] args) {
      while (args.length == 0) {
        chain = new Object[] {chain, new byte[100]};
      }
    }
  }

  public static final class Races {
    public static void main(String[] args) {
      List<String> order = Collections.synchronizedList(new ArrayList<>());
      Runnable work =
          () -> {
            for (int i = 0; i < 3_000; i++) {
              order.add(Thread.currentThread().getName());
            }
          };
      List<Thread> threads = List.of(new Thread(work, "a"), new Thread(work, "b"));
      threads.forEach(Thread::start);
      threads.forEach(Programs::join);
      System.out.println(order.hashCode() + " " + System.nanoTime() + " " + Set.of(1, 2, 3));
    }
  }

  public static final class CallsNative {
    private static native long twice(int value);

    public static void main(String[] args) {
      System.out.println(twice(21));
    }
  }

  public static final class ReadsField {
    public static void main(String[] args) throws ReflectiveOperationException {
      System.out.println(Integer.class.getField("SIZE").get(null));
    }
  }

  public static final class InstanceMain {
    void main() {
      System.out.println("instance");
    }
  }

  private static void join(Thread thread) {
    try {
      thread.join();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
