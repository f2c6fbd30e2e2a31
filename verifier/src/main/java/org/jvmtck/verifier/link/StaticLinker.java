package org.jvmtck.verifier.link;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.Verifier;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.Member;
import org.jvmtck.verifier.source.ClassContainer;
import org.jvmtck.verifier.source.ClassEntry;
import org.jvmtck.verifier.source.ClassPath;
import org.jvmtck.verifier.source.ClassView;
import org.jvmtck.verifier.verdict.CodeLocation;
import org.jvmtck.verifier.verdict.Finding;
import org.jvmtck.verifier.verdict.Rules;

/**
 * Finds the linkage errors of a class path. Every reference of an input class is checked, and those
 * of a library class only if code of an input can reach them.
 *
 * <p>Call {@link #linkInput} for each input class on any thread, {@link #addRoots} for the results
 * in a stable order, and then {@link #linkReachable}.
 */
public final class StaticLinker {
  /** The findings of one input class, and what it uses. */
  public static final class InputResult {
    private final SequencedSet<Finding> findings = new LinkedHashSet<>();
    private final Map<Usage, String> callers = new LinkedHashMap<>();

    private InputResult() {}

    public Collection<Finding> getFindings() {
      return findings;
    }
  }

  private final ClassPath classPath;
  private final Rules rules;
  private final Function<ClassView, Verifier> verifiers;
  private final ModuleGraph modules;
  private final ClassChecks classChecks;
  private final Reachability reachability;
  private final boolean hasLibraries;
  private final Map<ClassView, LinkLoader> loaders = new ConcurrentHashMap<>();

  /**
   * Prepares to link the inputs of {@code classPath}.
   *
   * @param addedExports packages that count as exported, each as {@code module/package}. Those of
   *     the inputs' manifests are added
   * @param verifiers returns the verifier for the classes of a view
   */
  public StaticLinker(
      ClassPath classPath,
      Rules rules,
      Set<String> addedExports,
      Function<ClassView, Verifier> verifiers) {
    this.classPath = classPath;
    this.rules = rules;
    this.verifiers = verifiers;
    Set<String> exports = new HashSet<>(addedExports);
    boolean foundLibrary = false;
    for (ClassContainer container : classPath.getContainers()) {
      if (container.isApplicationCode()) {
        String packages =
            container.getManifestAttribute("Add-Exports")
                + " "
                + container.getManifestAttribute("Add-Opens");
        exports.addAll(List.of(packages.split("\\s+", -1)));
      } else {
        foundLibrary |= !container.isJdk();
      }
    }
    this.hasLibraries = foundLibrary;
    this.modules = new ModuleGraph(classPath, exports);
    this.classChecks = new ClassChecks(classPath);
    this.reachability = new Reachability(rules, classChecks);
  }

  /**
   * Links the input class of {@code entry}, whose verdict has no rejections. Returns null if a JVM
   * would never load it, because the JDK or another input has a class of that name or package.
   */
  public @Nullable InputResult linkInput(ClassEntry entry, ClassView view, VerifiedClass verified) {
    ClassFile file = verified.file();
    LinkLoader loader =
        loaders.computeIfAbsent(
            view, _ -> new LinkLoader(classPath, view, modules, verifiers.apply(view)));
    ClassEntry first = loader.findEntry(file.getName());
    boolean isShadowed = first == null || !first.source().equals(entry.source());
    if (isShadowed
        && (first == null
            || first.getContainer().isJdk()
            || first.getContainer().isApplicationCode())) {
      return null;
    }
    InputResult result = new InputResult();
    CodeLocation location = CodeLocation.ofClass(entry.source(), file);
    LinkClass type;
    try {
      type = loader.defineClass(entry, file, isShadowed);
    } catch (LinkException e) {
      result.findings.add(e.toFinding(Finding.Kind.LINKAGE_ERROR, location));
      return result;
    }
    if (hasLibraries) {
      result.callers.put(
          Usage.of(type.isInstantiable() ? Usage.Kind.INSTANTIATE : Usage.Kind.INITIALIZE, type),
          type.name);
    }
    InstructionLinker instructions = new InstructionLinker(type, verified, rules);
    for (Member method : file.getMethods()) {
      linkInputMethod(type, instructions, method, result);
    }
    String replacedOuterClass =
        result.findings.isEmpty() ? null : findReplacedOuterClass(loader, entry, type.name);
    if (replacedOuterClass != null) {
      result.findings.removeIf(finding -> finding.target().startsWith(replacedOuterClass + "."));
    }
    Set<String> targets = new HashSet<>();
    for (Finding finding : result.findings) {
      targets.add(finding.target());
    }
    for (LinkException error : classChecks.checkInput(type, file, verified.verdict())) {
      if (error.missingClass == null || !targets.contains(error.target)) {
        result.findings.add(error.toFinding(Finding.Kind.LINKAGE_ERROR, location));
      }
    }
    return result;
  }

  /**
   * The outer class of {@code className}, if a later version replaces it in a multi-release jar.
   * The nested classes that only the replaced version uses are then never loaded.
   */
  private static @Nullable String findReplacedOuterClass(
      LinkLoader loader, ClassEntry entry, String className) {
    int separator = className.indexOf('$');
    ClassEntry outer =
        separator <= 0 ? null : loader.view.findEntry(className.substring(0, separator));
    return outer != null && outer.getRelease() > entry.getRelease() ? outer.getStoredName() : null;
  }

  private void linkInputMethod(
      LinkClass type, InstructionLinker instructions, Member method, InputResult result) {
    instructions.linkMethod(
        method,
        new InstructionLinker.Listener() {
          private @Nullable Set<String> problems;

          @Override
          public void onUsage(int pc, Usage usage) {
            if (hasLibraries && (usage.type().isLibrary() || usage.kind() == Usage.Kind.DISPATCH)) {
              result.callers.computeIfAbsent(
                  usage,
                  _ -> LinkMember.format(type.name, method.getName(), method.getDescriptor()));
            }
          }

          @Override
          public void onError(int pc, LinkException error) {
            problems = problems == null ? new HashSet<>() : problems;
            if (problems.add(error.problem)) {
              result.findings.add(
                  error.toFinding(
                      Finding.Kind.LINKAGE_ERROR,
                      CodeLocation.ofMethod(type.entry.source(), instructions.file, method, pc)));
            }
          }
        });
  }

  /** Makes reachable what the class of {@code result} uses. Not thread-safe. */
  public void addRoots(InputResult result) {
    result.callers.forEach(reachability::addUsage);
  }

  /** Links the library code that the roots can reach, and passes on its findings. */
  public void linkReachable(Consumer<Finding> findings) {
    reachability.run(findings);
  }
}
