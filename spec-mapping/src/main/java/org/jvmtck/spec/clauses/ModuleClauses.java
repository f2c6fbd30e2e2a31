package org.jvmtck.spec.clauses;

import static org.jvmtck.spec.Clause.clause;
import static org.jvmtck.spec.Edition.SE_21;
import static org.jvmtck.spec.clauses.UntestableFormat.LIBRARY_READS;
import static org.jvmtck.spec.clauses.UntestableFormat.NEVER_LOADED;

import org.jvmtck.spec.Clause;

/** The attributes of a module declaration (4.7.25 to 4.7.27). */
public final class ModuleClauses {
  public static final Clause MODULE_ONCE =
      clause("4.7.25#at-most-one", "A file has at most one Module attribute.").fromVersion(53);
  public static final Clause MODULE_LENGTH =
      clause("4.7.25#length", "The declared tables fill a Module attribute exactly.")
          .fromVersion(53);
  public static final Clause MODULE_NAME =
      clause("4.7.25#name", "module_name_index refers to a Module constant.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause MODULE_VERSION =
      clause("4.7.25#version", "module_version_index is 0, or refers to a Utf8 constant.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause REQUIRES_NOTHING_IN_BASE =
      clause("4.7.25#base-requires-nothing", "java.base requires no module.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause REQUIRES_MODULE =
      clause("4.7.25#requires-module", "A requires_index refers to a Module constant.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause REQUIRES_UNIQUE =
      clause("4.7.25#requires-unique", "No module is required twice.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause REQUIRES_VERSION =
      clause(
              "4.7.25#requires-version",
              "A requires_version_index is 0, or refers to a Utf8 constant.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause REQUIRES_BASE =
      clause(
              "4.7.25#requires-base",
              "Every other module requires java.base, and not as a synthetic dependency.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause REQUIRES_BASE_NOT_STATIC =
      clause(
              "4.7.25#requires-base-not-static",
              "From version 54, the requires entry for java.base does not have ACC_STATIC_PHASE.")
          .fromVersion(54)
          .untestable(NEVER_LOADED);
  public static final Clause REQUIRES_BASE_NOT_TRANSITIVE =
      clause(
              "4.7.25#requires-base-not-transitive",
              "From version 54, java.base is not required transitively.")
          .fromVersion(54)
          .until(SE_21)
          .untestable(NEVER_LOADED);
  public static final Clause EXPORTS_PACKAGE =
      clause("4.7.25#exports-package", "An exports_index refers to a Package constant.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause EXPORTS_UNIQUE =
      clause("4.7.25#exports-unique", "No package is exported twice.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause EXPORTS_TO_MODULE =
      clause("4.7.25#exports-to-module", "Each target of an export is a Module constant.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause EXPORTS_TO_UNIQUE =
      clause("4.7.25#exports-to-unique", "An export names no target twice.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause OPENS_NOTHING_IF_OPEN =
      clause("4.7.25#open-module-opens-nothing", "An open module has an empty opens table.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause OPENS_PACKAGE =
      clause("4.7.25#opens-package", "An opens_index refers to a Package constant.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause OPENS_UNIQUE =
      clause("4.7.25#opens-unique", "No package is opened twice.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause OPENS_TO_MODULE =
      clause("4.7.25#opens-to-module", "Each target of an opens entry is a Module constant.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause OPENS_TO_UNIQUE =
      clause("4.7.25#opens-to-unique", "An opens entry names no target twice.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause USES_CLASS =
      clause("4.7.25#uses-class", "Each service that is used is a Class constant.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause USES_UNIQUE =
      clause("4.7.25#uses-unique", "No service is used twice.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause PROVIDES_CLASS =
      clause("4.7.25#provides-class", "Each service that is provided is a Class constant.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause PROVIDES_UNIQUE =
      clause("4.7.25#provides-unique", "No service is provided twice.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause PROVIDES_WITH_SOMETHING =
      clause(
              "4.7.25#provides-with-something",
              "A service that is provided has at least one implementation.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause PROVIDES_WITH_CLASS =
      clause("4.7.25#provides-with-class", "Each implementation of a service is a Class constant.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause PROVIDES_WITH_UNIQUE =
      clause("4.7.25#provides-with-unique", "A service names no implementation twice.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);

  public static final Clause MODULE_PACKAGES_ONCE =
      clause("4.7.26#at-most-one", "A file has at most one ModulePackages attribute.")
          .fromVersion(53);
  public static final Clause MODULE_PACKAGES_LENGTH =
      clause("4.7.26#length", "The declared entries fill a ModulePackages attribute exactly.")
          .fromVersion(53);
  public static final Clause MODULE_PACKAGES_COMPLETE =
      clause(
              "4.7.26#complete",
              "ModulePackages lists every package that is exported, is opened or provides a service.")
          .fromVersion(53)
          .untestable(LIBRARY_READS);
  public static final Clause MODULE_PACKAGES_PACKAGE =
      clause("4.7.26#package", "Each entry of ModulePackages is the index of a Package constant.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);
  public static final Clause MODULE_PACKAGES_UNIQUE =
      clause("4.7.26#unique", "ModulePackages names no package twice.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);

  public static final Clause MODULE_MAIN_CLASS_ONCE =
      clause("4.7.27#at-most-one", "A file has at most one ModuleMainClass attribute.")
          .fromVersion(53);
  public static final Clause MODULE_MAIN_CLASS_LENGTH =
      clause("4.7.27#length", "A ModuleMainClass attribute has length 2.").fromVersion(53);
  public static final Clause MODULE_MAIN_CLASS_INDEX =
      clause("4.7.27#class", "main_class_index refers to a Class constant.")
          .fromVersion(53)
          .untestable(NEVER_LOADED);

  private ModuleClauses() {}
}
