package org.jvmtck.tck.store;

import java.nio.file.Path;
import java.util.Locale;
import org.jvmtck.generators.cases.Case;
import org.jvmtck.generators.text.CaseText;
import org.jvmtck.generators.text.SyntaxException;
import org.jvmtck.tck.text.KitException;
import org.jvmtck.tck.text.TextFile;

/** A case as one {@code .jcase} file. */
public final class CaseFile {
  /** The name of the text copy that a case's directory may have beside its {@code case.json}. */
  public static final String COPY_NAME = "case" + CaseText.FILE_EXTENSION;

  private CaseFile() {}

  public static boolean hasCaseExtension(Path path) {
    return path.toString().toLowerCase(Locale.ROOT).endsWith(CaseText.FILE_EXTENSION);
  }

  public static Case read(Path file) {
    try {
      return CaseText.parse(file.toString(), TextFile.read(file));
    } catch (SyntaxException e) {
      throw new KitException(String.valueOf(e.getMessage()), e);
    }
  }
}
