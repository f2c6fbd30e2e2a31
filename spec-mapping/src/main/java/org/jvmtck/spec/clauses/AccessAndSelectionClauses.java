package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;
import static org.jvmtck.spec.Edition.SE_11;
import static org.jvmtck.spec.Edition.SE_17;

import org.jvmtck.spec.Clause;

/** Access control, overriding and method selection (5.4.4 to 5.4.6). */
public final class AccessAndSelectionClauses {
  public static final Clause ACCESS_PUBLIC_CLASS =
      clause("5.4.4#public-class", "A public class is accessible throughout its own module.");
  public static final Clause ACCESS_MODULE_READS =
      clause(
              "5.4.4#module-reads",
              "Using a public class of a module that the accessing module does not read throws IllegalAccessError.")
          .since(SE_11);
  public static final Clause ACCESS_MODULE_EXPORTS =
      clause(
              "5.4.4#module-exports",
              "Using a public class whose package is not exported to the accessing module throws IllegalAccessError.")
          .since(SE_11);
  public static final Clause ACCESS_PACKAGE_CLASS =
      clause(
          "5.4.4#package-class",
          "Using a non-public class from another run-time package throws IllegalAccessError.");
  public static final Clause ACCESS_PUBLIC_MEMBER =
      clause(
          "5.4.4#public-member",
          "A public member is accessible to every class, even if the class that declares it is not.");
  public static final Clause ACCESS_PROTECTED_SUBCLASS =
      clause(
          "5.4.4#protected-subclass",
          "From another run-time package, only subclasses of the declaring class may access a protected member; other classes get IllegalAccessError.");
  public static final Clause ACCESS_PROTECTED_REFERENCE =
      clause(
          "5.4.4#protected-reference",
          "Such a subclass must name itself, a subclass or a superclass in a reference"
              + " to a protected instance member, or IllegalAccessError is thrown.");
  public static final Clause ACCESS_PROTECTED_STATIC =
      clause(
          "5.4.4#protected-static",
          "A subclass may name any class in a reference to a protected static member.");
  public static final Clause ACCESS_PROTECTED_PACKAGE =
      clause(
          "5.4.4#protected-same-package",
          "A protected member is accessible throughout the run-time package of its declaring class.");
  public static final Clause ACCESS_PACKAGE_MEMBER =
      clause(
          "5.4.4#package-member",
          "Using a package-private member from outside the run-time package of its declaring class throws IllegalAccessError.");
  public static final Clause ACCESS_PRIVATE_OWN =
      clause(
          "5.4.4#private-own",
          "A class may access its own private members, regardless of its nest.");
  public static final Clause PRIVATE_NESTMATE =
      clause(
          "5.4.4#private-nestmate",
          "Using a private member from outside the nest of its declaring class, which before version 55 contains only that class, throws IllegalAccessError.");
  public static final Clause NEST_SHARED_HOST =
      clause(
              "5.4.4#nest-shared-host",
              "A nest host and the classes that it lists as members, and that name it as their host, may access each other's private members.")
          .fromVersion(55);
  public static final Clause NEST_HOST_LAZY =
      clause(
              "5.4.4#nest-host-lazy",
              "An invalid nest host does not stop a class from loading and running.")
          .fromVersion(55);
  public static final Clause NEST_HOST_UNRESOLVED =
      clause(
              "5.4.4#nest-host-unresolved",
              "A class whose nest host cannot be resolved is its own host, and the resolution error is discarded.")
          .fromVersion(55)
          .since(SE_17);
  public static final Clause NEST_HOST_PACKAGE =
      clause(
              "5.4.4#nest-host-package",
              "A class whose host is in another run-time package is its own host.")
          .fromVersion(55)
          .since(SE_17);
  public static final Clause NEST_HOST_UNLISTED =
      clause("5.4.4#nest-host-unlisted", "A class that its host does not list is its own host.")
          .fromVersion(55)
          .since(SE_17);
  public static final Clause NEST_HOST_CACHED =
      clause("5.4.4#nest-host-kept", "A class's nest host, once determined, never changes.")
          .fromVersion(55)
          .since(SE_17);
  public static final Clause NEST_HOST_INVALID =
      clause(
              "5.4.4#nest-host-invalid",
              "A nest host that is in another run-time package, or that does not list the class, makes a private access throw IncompatibleClassChangeError.")
          .fromVersion(55)
          .until(SE_11);

  public static final Clause OVERRIDE_DESCRIPTOR =
      clause(
          "5.4.5#same-name-and-descriptor",
          "A method overrides only one of the same name and descriptor.");
  public static final Clause OVERRIDE_NOT_BY_PRIVATE =
      clause("5.4.5#private-does-not-override", "A private method overrides nothing.");
  public static final Clause OVERRIDE_NOT_BY_STATIC =
      clause("5.4.5#static-does-not-override", "A static method overrides nothing.");
  public static final Clause OVERRIDE_PUBLIC =
      clause(
          "5.4.5#public",
          "A public method can be overridden from any package, even with more restrictive access.");
  public static final Clause OVERRIDE_PROTECTED =
      clause(
          "5.4.5#protected",
          "A protected method can be overridden from any package, even with more restrictive access.");
  public static final Clause OVERRIDE_SAME_PACKAGE =
      clause(
          "5.4.5#package-private",
          "A package-private method can be overridden within its run-time package.");
  public static final Clause OVERRIDE_OTHER_PACKAGE =
      clause(
          "5.4.5#other-package",
          "A package-private method cannot be overridden directly from another run-time package.");
  public static final Clause OVERRIDE_TRANSITIVE =
      clause(
          "5.4.5#transitive",
          "A package-private method is overridden by any method that can override an overriding method of an intermediate class.");
  public static final Clause OVERRIDE_NOT_OF_PRIVATE =
      clause(
          "5.4.5#private-not-overridden",
          "A private method cannot be overridden, even if it is final.");

  public static final Clause SELECT_PRIVATE =
      clause(
          "5.4.6#private",
          "If the resolved method is private, it is selected, regardless of the receiver.");
  public static final Clause SELECT_DECLARED =
      clause(
          "5.4.6#declared",
          "Otherwise an overriding method of the receiver's own class is selected.");
  public static final Clause SELECT_SUPERCLASS =
      clause(
          "5.4.6#superclass",
          "Otherwise the nearest superclass's overriding method is selected, before any"
              + " default method.");
  public static final Clause SELECT_DEFAULT =
      clause(
              "5.4.6#maximally-specific",
              "Otherwise the only non-abstract maximally specific superinterface method is selected.")
          .fromVersion(52);

  private AccessAndSelectionClauses() {}
}
