package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;
import static org.jvmtck.spec.Edition.SE_11;
import static org.jvmtck.spec.Edition.SE_17;
import static org.jvmtck.spec.Edition.SE_25;

import org.jvmtck.spec.Clause;

/** The run-time constant pool, start-up, and the creation of classes (5.1 to 5.3). */
public final class LoadingClauses {
  public static final Clause POOL_CLASS_NAME =
      clause(
          "5.1#class-name",
          "A class reference names its class by binary name, as Class.getName returns it.");
  public static final Clause POOL_ARRAY_NAME =
      clause(
          "5.1#array-name",
          "An array class is named by one bracket for each dimension and its element's"
              + " descriptor.");
  public static final Clause POOL_STRING_CONTENT =
      clause(
          "5.1#string-content",
          "A string constant is a String of exactly the characters in its entry.");
  public static final Clause POOL_STRING_SHARED =
      clause(
          "5.1#string-shared",
          "String constants of equal content are the same object, whichever entries and"
              + " classes they come from.");
  public static final Clause POOL_STRING_EARLIER_INTERN =
      clause(
          "5.1#string-interned-earlier",
          "A string constant is the instance that was interned earlier with that"
              + " content, if there is one.");
  public static final Clause POOL_STRING_INTERNED =
      clause(
          "5.1#string-interned",
          "A string constant is interned, so that later calls of intern return it.");
  public static final Clause POOL_NUMERIC =
      clause("5.1#numeric", "A numeric constant has exactly the value of its entry.");
  public static final Clause POOL_LOADABLE =
      clause(
              "5.1#loadable",
              "Classes, method types, method handles, dynamic and static constants can all"
                  + " be bootstrap arguments.")
          .fromVersion(51);

  public static final Clause STARTUP_INITIALIZES =
      clause(
          "5.2#initialized-before-main",
          "The initial class is linked and initialized before main is invoked.");
  public static final Clause STARTUP_STATIC_MAIN =
      clause(
          "5.2#static-main",
          "Execution starts in the initial class's public static void main(String[]).");
  public static final Clause STARTUP_INTERFACE =
      clause("5.2#initial-interface", "The initial class may be an interface.").since(SE_11);
  public static final Clause STARTUP_MAIN_WITHOUT_PARAMETERS =
      clause(
              "5.2#main-without-parameters",
              "If no main takes String[], one without parameters is invoked.")
          .since(SE_25);
  public static final Clause STARTUP_INSTANCE_MAIN =
      clause(
              "5.2#instance-main",
              "For an instance main, an instance of the initial class is created first.")
          .since(SE_25);
  public static final Clause STARTUP_NAMING =
      clause("5.2#naming", "How the initial class is named is implementation-dependent.")
          .untestable("Any mechanism conforms.");

  public static final Clause LOADING_BY_DEFINING_LOADER =
      clause(
          "5.3#defining-loader-initiates",
          "A name in a class's constant pool is loaded by that class's defining loader.");
  public static final Clause LOADING_DELEGATION =
      clause(
          "5.3#delegation",
          "A class's defining loader is the one that defined it, not one that delegated to it.");
  public static final Clause LOADING_IDENTITY =
      clause(
          "5.3#identity",
          "Classes with the same name with different defining loaders are different classes.");
  public static final Clause LOADING_RUN_TIME_PACKAGE =
      clause(
          "5.3#run-time-package",
          "A run-time package is a package name together with a defining loader.");
  public static final Clause LOADING_ERROR_AT_USE =
      clause(
          "5.3#error-at-use",
          "A class that cannot be loaded causes no error until the program uses it.");

  public static final Clause BOOTSTRAP_LOADS_ONCE =
      clause(
          "5.3.1#loads-once", "The bootstrap loader returns the same class for a name every time.");
  public static final Clause BOOTSTRAP_NOT_FOUND =
      clause(
              "5.3.1#not-found",
              "A class that the bootstrap loader cannot find causes NoClassDefFoundError.")
          .untestable(
              "A portable program cannot have the bootstrap loader define a class that names a missing one.");

  public static final Clause USER_LOADER_RECORDED =
      clause(
          "5.3.2#recorded",
          "Once a loader is recorded as an initiating loader for a name, it is not invoked"
              + " for that name again.");
  public static final Clause USER_LOADER_INVOKED =
      clause(
          "5.3.2#load-class",
          "The JVM calls the loader's loadClass with the binary name and uses the returned class.");
  public static final Clause USER_LOADER_NOT_FOUND =
      clause(
          "5.3.2#not-found",
          "A ClassNotFoundException from the loader becomes NoClassDefFoundError.");
  public static final Clause USER_LOADER_CAUSE =
      clause(
          "5.3.2#not-found-cause",
          "That NoClassDefFoundError has the ClassNotFoundException as its cause.");
  public static final Clause USER_LOADER_OTHER_EXCEPTION =
      clause(
              "5.3.2#other-exception",
              "Any other exception that the loader throws propagates unchanged.")
          .since(SE_17);
  public static final Clause USER_LOADER_NULL =
      clause("5.3.2#null-result", "A loader that returns null causes NoClassDefFoundError.")
          .since(SE_17);
  public static final Clause USER_LOADER_WRONG_NAME =
      clause(
              "5.3.2#wrong-name",
              "A loader that returns a class with a different name causes NoClassDefFoundError.")
          .since(SE_17);

  public static final Clause ARRAY_CLASS_ONCE =
      clause("5.3.3#created-once", "There is one array class for each component type.");
  public static final Clause ARRAY_CLASS_COMPONENT =
      clause(
          "5.3.3#component-loaded",
          "Creating an array class loads its component type through the same loader.");
  public static final Clause ARRAY_CLASS_NOT_FROM_LOADER =
      clause(
          "5.3.3#made-by-jvm",
          "The JVM creates array classes itself and never requests one from a loader.");
  public static final Clause ARRAY_CLASS_LOADER =
      clause(
          "5.3.3#defining-loader",
          "An array class of references has its component type's defining loader.");
  public static final Clause ARRAY_CLASS_PRIMITIVE_LOADER =
      clause(
          "5.3.3#primitive-loader",
          "An array class of primitives has the bootstrap loader as its defining loader.");
  public static final Clause ARRAY_CLASS_ACCESS =
      clause(
          "5.3.3#accessibility",
          "An array class is as accessible as its component type; one of primitives is"
              + " accessible to all.");

  public static final Clause CONSTRAINT_ON_RECORDING =
      clause(
          "5.3.4#violated-by-loading",
          "Loading a class that would violate an existing loading constraint throws LinkageError.");
  public static final Clause CONSTRAINT_TRANSITIVE =
      clause("5.3.4#transitive", "Loading constraints on a name are transitive across loaders.");
  public static final Clause CONSTRAINT_RETRACTED =
      clause(
          "5.3.4#retracted",
          "A constraint that is found to be violated when it is imposed is retracted.");
  public static final Clause CONSTRAINT_RECORD_RETRACTED =
      clause(
          "5.3.4#record-retracted",
          "A loader is not recorded as initiating a class whose loading violated a constraint.");
  public static final Clause CONSTRAINT_NEEDS_BOTH =
      clause(
          "5.3.4#needs-both-loaded",
          "A constraint is violated only once both loaders are recorded with different classes.");

  public static final Clause DERIVATION_SUCCEEDS =
      clause(
          "5.3.5#derived",
          "A well-formed class with valid supertypes is created, with the requesting"
              + " loader as its defining loader.");
  public static final Clause DERIVATION_DUPLICATE =
      clause(
          "5.3.5#already-loaded",
          "Defining a name that the loader has already initiated throws LinkageError.");
  public static final Clause DERIVATION_CIRCULAR =
      clause(
          "5.3.5#circularity",
          "A class or interface among its own supertypes throws ClassCircularityError.");
  public static final Clause DERIVATION_WRONG_NAME =
      clause(
          "5.3.5#wrong-name",
          "A class file that describes a class with a different name throws NoClassDefFoundError.");
  public static final Clause DERIVATION_MODULE =
      clause(
              "5.3.5#module-is-no-class",
              "A class file that describes a module throws NoClassDefFoundError.")
          .fromVersion(53);
  public static final Clause DERIVATION_SUPERCLASS_INTERFACE =
      clause(
          "5.3.5#superclass-is-interface",
          "An interface as superclass throws IncompatibleClassChangeError.");
  public static final Clause DERIVATION_SUPERCLASS_FINAL =
      clause("5.3.5#superclass-is-final", "A final superclass throws IncompatibleClassChangeError.")
          .since(SE_17);
  public static final Clause DERIVATION_SEALED_CLASS_MODULE =
      clause(
              "5.3.5#sealed-class-module",
              "A sealed superclass in another run-time module throws IncompatibleClassChangeError.")
          .fromVersion(61);
  public static final Clause DERIVATION_SEALED_CLASS_PACKAGE =
      clause(
              "5.3.5#sealed-class-package",
              "A non-public class whose sealed superclass is in another run-time package"
                  + " throws IncompatibleClassChangeError.")
          .fromVersion(61);
  public static final Clause DERIVATION_SEALED_CLASS_UNLISTED =
      clause(
              "5.3.5#sealed-class-unlisted",
              "A class that its sealed superclass does not list throws IncompatibleClassChangeError.")
          .fromVersion(61);
  public static final Clause DERIVATION_OVERRIDES_FINAL =
      clause(
              "5.3.5#overrides-final",
              "An instance method that can override a final one throws IncompatibleClassChangeError.")
          .since(SE_17);
  public static final Clause DERIVATION_SUPERINTERFACE_CLASS =
      clause(
          "5.3.5#superinterface-is-class",
          "A class as superinterface throws IncompatibleClassChangeError.");
  public static final Clause DERIVATION_SEALED_INTERFACE_MODULE =
      clause(
              "5.3.5#sealed-interface-module",
              "A sealed direct superinterface in another run-time module throws"
                  + " IncompatibleClassChangeError.")
          .fromVersion(61);
  public static final Clause DERIVATION_SEALED_INTERFACE_PACKAGE =
      clause(
              "5.3.5#sealed-interface-package",
              "A non-public type whose sealed direct superinterface is in another run-time"
                  + " package throws IncompatibleClassChangeError.")
          .fromVersion(61);
  public static final Clause DERIVATION_SEALED_INTERFACE_UNLISTED =
      clause(
              "5.3.5#sealed-interface-unlisted",
              "A type that its sealed direct superinterface does not list throws"
                  + " IncompatibleClassChangeError.")
          .fromVersion(61);
  public static final Clause DERIVATION_SEALED_PERMITS =
      clause(
              "5.3.5#sealed-permits",
              "A listed type in the same module may extend a sealed one, and sealing restricts"
                  + " direct subtypes only.")
          .fromVersion(61);
  public static final Clause DERIVATION_SUPERTYPES_RESOLVED =
      clause(
          "5.3.5#supertypes-resolved",
          "The superclass and superinterfaces are resolved during derivation, which fails"
              + " if their resolution fails.");
  public static final Clause DERIVATION_ORDER =
      clause(
          "5.3.5#step-order",
          "Derivation checks the format, then the name, then the superclass, and then the superinterfaces.");
  public static final Clause DERIVATION_FAILURE_LEAVES_NOTHING =
      clause(
          "5.3.5#failure-leaves-nothing",
          "A failed derivation records nothing, so that the name can still be defined.");
  public static final Clause DERIVATION_SEQUENTIAL =
      clause(
          "5.3.5#sequential",
          "Of several threads that define the same name in the same loader, exactly one succeeds.");

  public static final Clause MODULE_MEMBERSHIP =
      clause(
              "5.3.6#membership",
              "A class is in the run-time module that its loader and package were assigned to.")
          .since(SE_11);
  public static final Clause MODULE_JAVA_BASE =
      clause("5.3.6#java-base", "The boot layer assigns java.lang to the module java.base.")
          .since(SE_11);
  public static final Clause MODULE_UNNAMED =
      clause(
              "5.3.6#unnamed",
              "A class in no named module's package is in its loader's own unnamed module.")
          .since(SE_11);
  public static final Clause MODULE_UNNAMED_READS =
      clause("5.3.6#unnamed-reads-all", "An unnamed module reads every module.").since(SE_11);
  public static final Clause MODULE_UNNAMED_EXPORTS =
      clause(
              "5.3.6#unnamed-exports-all",
              "An unnamed module exports all of its packages to every module.")
          .since(SE_11);
  public static final Clause MODULE_DYNAMIC =
      clause(
              "5.3.6#changed-at-run-time",
              "Reads and exports that are added at run time take effect from that point.")
          .since(SE_11);

  private LoadingClauses() {}
}
