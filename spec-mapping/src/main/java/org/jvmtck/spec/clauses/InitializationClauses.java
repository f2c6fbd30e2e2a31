package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;
import static org.jvmtck.spec.Edition.SE_21;

import org.jvmtck.spec.Clause;

/** Initialization, native binding and termination (5.5 to 5.7). */
public final class InitializationClauses {
  public static final Clause INITIALIZE_ON_NEW =
      clause("5.5#on-new", "new initializes the class that it names.");
  public static final Clause INITIALIZE_DECLARER =
      clause(
          "5.5#declarer-only",
          "getstatic, putstatic and invokestatic initialize the member's declaring class"
              + " or interface, not the named one.");
  public static final Clause INITIALIZE_ON_HANDLE =
      clause(
              "5.5#on-method-handle",
              "A static or constructor handle initializes its class when first invoked, not"
                  + " when resolved.")
          .fromVersion(51);
  public static final Clause INITIALIZE_BOOTSTRAP_CLASS =
      clause(
              "5.5#on-bootstrap",
              "A bootstrap method's class is initialized when that method is invoked.")
          .fromVersion(51);
  public static final Clause INITIALIZE_ON_REFLECTION =
      clause("5.5#on-reflection", "Certain reflective methods initialize a class.");
  public static final Clause INITIALIZE_ON_NOTHING_ELSE =
      clause(
          "5.5#on-nothing-else",
          "Nothing else initializes a class: not loading, resolving, casting, catching or"
              + " creating arrays of it.");
  public static final Clause INITIALIZE_ONCE =
      clause("5.5#once", "An initialized class is never initialized again.");
  public static final Clause INITIALIZE_WAITS =
      clause(
          "5.5#others-wait",
          "A thread that needs a class that another thread is initializing blocks until"
              + " initialization ends, and sees that thread's stores.");
  public static final Clause INITIALIZE_INTERRUPT =
      clause(
          "5.5#interrupt-unaffected",
          "Initialization, and waiting for it, leave a thread's interrupt status unchanged.");
  public static final Clause INITIALIZE_RECURSIVE =
      clause(
          "5.5#recursive",
          "The initializing thread's own requests succeed immediately, and see the"
              + " partially initialized class.");
  public static final Clause INITIALIZE_ERRONEOUS =
      clause(
          "5.5#erroneous",
          "A class whose initialization failed throws NoClassDefFoundError at each later"
              + " request.");
  public static final Clause INITIALIZE_CONSTANT_VALUES =
      clause(
          "5.5#constant-values",
          "Static fields get their ConstantValue before any initializer runs, even a"
              + " superclass's.");
  public static final Clause INITIALIZE_SUPERCLASS =
      clause(
          "5.5#superclass-first",
          "A class's superclass is initialized before the class and its interfaces.");
  public static final Clause INITIALIZE_DEFAULT_INTERFACES =
      clause(
              "5.5#interfaces-with-code",
              "A class initializes only those superinterfaces, direct or not, that declare a"
                  + " non-abstract instance method.")
          .fromVersion(52);
  public static final Clause INITIALIZE_INTERFACE_ORDER =
      clause(
              "5.5#interface-order",
              "Those superinterfaces are initialized in the order listed, each after its own"
                  + " superinterfaces.")
          .fromVersion(52);
  public static final Clause INITIALIZE_INTERFACE_ALONE =
      clause(
          "5.5#interface-alone",
          "Initializing an interface initializes none of its superinterfaces.");
  public static final Clause INITIALIZE_SUPERTYPE_FAILS =
      clause(
          "5.5#supertype-fails",
          "If a supertype's initialization fails, the same exception is thrown and the"
              + " class is erroneous too.");
  public static final Clause INITIALIZE_ASSERTIONS =
      clause(
              "5.5#assertion-status",
              "The defining loader is queried to determine whether assertions are enabled.")
          .untestable(
              "Only library code that the compiler calls from an initializer can observe it.");
  public static final Clause INITIALIZE_WRAPS =
      clause(
          "5.5#exception-wrapped",
          "An exception from an initializer that is not an Error is wrapped in"
              + " ExceptionInInitializerError.");
  public static final Clause INITIALIZE_CAUSE =
      clause(
          "5.5#wrapped-cause",
          "That ExceptionInInitializerError holds the same exception that was thrown.");
  public static final Clause INITIALIZE_ERROR =
      clause("5.5#error-unwrapped", "An Error from an initializer is thrown unchanged.");
  public static final Clause INITIALIZE_WAITERS_FAIL =
      clause(
          "5.5#waiters-fail",
          "Threads that waited for an initialization that fails wake and find the class"
              + " erroneous.");
  public static final Clause INITIALIZE_INDEPENDENT =
      clause(
          "5.5#lock-per-class",
          "A running initializer does not prevent other threads from initializing other classes.");
  public static final Clause INITIALIZE_OUT_OF_MEMORY =
      clause(
              "5.5#out-of-memory",
              "If there is not enough memory to create the ExceptionInInitializerError,"
                  + " OutOfMemoryError is thrown.")
          .untestable("No program can exhaust memory at exactly that point.");

  public static final Clause BINDING_ON_INVOCATION =
      clause(
          "5.6#bound-on-invocation",
          "A native method needs code only when it is invoked, and then runs that code.");

  public static final Clause TERMINATION_EXIT =
      clause("5.7#exit", "System.exit and Runtime.exit terminate the JVM and do not return.");
  public static final Clause TERMINATION_HOOKS =
      clause(
              "5.7#exit-runs-hooks",
              "After exit, the JVM terminates only when its shutdown hooks have finished.")
          .since(SE_21);
  public static final Clause TERMINATION_HALT =
      clause("5.7#halt", "Runtime.halt terminates the JVM without starting shutdown hooks.");
  public static final Clause TERMINATION_NO_FURTHER_CODE =
      clause(
          "5.7#no-further-code",
          "At termination no thread runs more code, not even an exception handler.");
  public static final Clause TERMINATION_HALT_IN_HOOK =
      clause(
              "5.7#halt-stops-hooks",
              "Runtime.halt terminates the JVM even while shutdown hooks run.")
          .since(SE_21);
  public static final Clause TERMINATION_THREAD =
      clause(
              "5.7#thread-ends",
              "A thread terminates when its run method completes, or after its uncaught"
                  + " exception handler runs, even if the handler throws.")
          .since(SE_21);
  public static final Clause TERMINATION_LAST_THREAD =
      clause(
          "5.7#last-thread",
          "After main has completed, a program continues as long as it has a non-daemon thread.");
  public static final Clause TERMINATION_EXTERNAL =
      clause(
              "5.7#external-event",
              "An external event may terminate the JVM, with or without hooks.")
          .untestable("The set of such events is platform-dependent.");

  private InitializationClauses() {}
}
