package org.jvmtck.tck.cli;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.jvmtck.generators.text.Disassembler;
import org.jvmtck.tck.text.ControlCharacterEscaper;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.listing.Listing;
import org.jvmtck.verifier.source.ClassEntry;
import org.jvmtck.verifier.source.ClassPath;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code jvmtck disasm}. */
@Command(name = "disasm", description = "List class files, even broken ones, as far as they read.")
final class DisasmCommand implements Callable<Integer> {
  enum Format {
    LISTING,
    ASM
  }

  private final Set<String> printedNames = new HashSet<>();

  @Mixin private final ClassInputs inputs = new ClassInputs();

  @Option(
      names = "--class",
      paramLabel = "NAME",
      description = "List only the files of this class, such as java.util.Map$$Entry.")
  private @Nullable String className;

  @Option(
      names = "--no-pool",
      description =
          "Leave out the constant pool. With --format asm, this keeps the behaviour but not the bytes.")
  private boolean noPool;

  @Option(
      names = "--format",
      paramLabel = "listing|asm",
      description =
          "A listing with offsets (the default), or text that 'asm' turns back into the same bytes.")
  private Format format = Format.LISTING;

  @Spec private @Nullable CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    try (ClassPath classPath = ClassPath.open(null, List.of(), inputs.paths)) {
      List<ClassEntry> entries =
          className == null
              ? classPath.entries()
              : classPath.findEntries(className.replace('.', '/'));
      if (entries.isEmpty()) {
        throw inputs.createNotFoundError(
            "class file" + (className == null ? "" : " of " + className));
      }
      int status = Jvmtck.EXIT_SUCCESS;
      // Nobody reads on once a pipe is closed or the disk is full.
      for (int i = 0; i < entries.size() && !out.checkError(); i++) {
        status = Math.max(status, list(entries.get(i), out));
      }
      return status;
    }
  }

  /** The entry's path without its extension, made distinct from those printed before it. */
  private String chooseStoredName(ClassEntry entry, byte[] bytes) {
    String name = entry.getStoredName();
    if (entry.getRelease() > 0) {
      name = "META-INF/versions/" + entry.getRelease() + "/" + name;
    } else if (entry.getContainerLocation().equals(entry.source())) {
      // A file that was named by itself has no root to which its package is relative.
      String declaredName = ClassFile.read(bytes).findName();
      String simpleName = new File(entry.source()).getName().replaceFirst("(?i)\\.class$", "");
      name =
          declaredName != null && declaredName.endsWith("/" + simpleName)
              ? declaredName
              : simpleName;
    }
    String distinctName = name;
    for (int copy = 2; !printedNames.add(distinctName); copy++) {
      distinctName = "copy-" + copy + "/" + name;
    }
    return distinctName;
  }

  /** An entry that cannot be read costs only itself. */
  private int list(ClassEntry entry, PrintWriter out) {
    try {
      byte[] bytes = entry.read();
      if (format == Format.ASM) {
        out.print("; " + ControlCharacterEscaper.escapeLine(entry.source()) + "\n");
        out.print(
            Disassembler.disassemble(
                    chooseStoredName(entry, bytes),
                    bytes,
                    noPool ? Disassembler.Form.READABLE : Disassembler.Form.EXACT)
                + "\n");
        return Jvmtck.EXIT_SUCCESS;
      }
      out.print("// " + ControlCharacterEscaper.escapeLine(entry.source()) + "\n");
      boolean whole =
          Listing.write(
              bytes,
              !noPool,
              line -> out.append(ControlCharacterEscaper.escapeLine(line)).append('\n'));
      return whole ? Jvmtck.EXIT_SUCCESS : Jvmtck.EXIT_TEST_FAILURE;
    } catch (IOException e) {
      return new ErrorReporter(requireNonNull(spec).commandLine().getErr()).reportFailure(e);
    }
  }
}
