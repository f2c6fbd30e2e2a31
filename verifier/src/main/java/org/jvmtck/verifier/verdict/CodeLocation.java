package org.jvmtck.verifier.verdict;

import static org.jvmtck.verifier.classfile.ConstantTag.CONSTANT_UTF8;

import org.jspecify.annotations.Nullable;
import org.jvmtck.verifier.classfile.Attribute;
import org.jvmtck.verifier.classfile.AttributeKind;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.Code;
import org.jvmtck.verifier.classfile.Member;

/**
 * The location of a {@link Finding}.
 *
 * @param source the class file, or {@code jar!/entry}
 * @param className in internal form; null if the file is too malformed to have a name
 * @param method the name and descriptor, such as {@code sum()I}; null for the class as a whole
 * @param offset the offset of the instruction, or {@link Rejection#NO_OFFSET}
 * @param sourceFile the package directory and the SourceFile attribute, such as {@code
 *     com/acme/App.java}; null without that attribute
 * @param line the source line, or {@link #NO_LINE}
 */
public record CodeLocation(
    String source,
    @Nullable String className,
    @Nullable String method,
    int offset,
    @Nullable String sourceFile,
    int line) {

  public static final int NO_LINE = Code.NO_LINE;

  /** A class as a whole. {@code file} need not be valid. */
  public static CodeLocation ofClass(String source, ClassFile file) {
    return new CodeLocation(
        source, file.findName(), null, Rejection.NO_OFFSET, findSourceFile(file), NO_LINE);
  }

  /** A {@code method} of a file that has passed the format check. */
  public static CodeLocation ofMethod(String source, ClassFile file, Member method, int offset) {
    Code code = method.getCode();
    return new CodeLocation(
        source,
        file.getName(),
        method.getName() + method.getDescriptor(),
        offset,
        findSourceFile(file),
        code == null ? NO_LINE : code.getLineNumber(Math.max(offset, 0)));
  }

  /** The location of a {@code rejection} of {@code file}. */
  public static CodeLocation ofRejection(String source, ClassFile file, Rejection rejection) {
    String signature = rejection.method();
    if (signature != null && rejection.offset() != Rejection.NO_OFFSET) {
      for (Member method : file.getMethods()) {
        if (signature.startsWith(method.getName())
            && signature.equals(method.getName() + method.getDescriptor())) {
          return ofMethod(source, file, method, rejection.offset());
        }
      }
    }
    return new CodeLocation(
        source, file.findName(), signature, rejection.offset(), findSourceFile(file), NO_LINE);
  }

  private static @Nullable String findSourceFile(ClassFile file) {
    String className = file.findName();
    Attribute attribute = file.findAttribute(AttributeKind.SOURCE_FILE);
    if (className == null
        || attribute == null
        || attribute.getLength() != 2
        || file.getConstantPool().getTag(attribute.readIndex()) != CONSTANT_UTF8) {
      return null;
    }
    return className.substring(0, className.lastIndexOf('/') + 1) + file.getSourceFile();
  }

  /** Such as {@code com/acme/App.main()V (App.java:7) in app.jar}. */
  @Override
  public String toString() {
    if (className == null) {
      return source;
    }
    StringBuilder text = new StringBuilder(className).append(method == null ? "" : "." + method);
    if (sourceFile != null) {
      text.append(" (").append(sourceFile.substring(sourceFile.lastIndexOf('/') + 1));
      text.append(line == NO_LINE ? "" : ":" + line).append(')');
    }
    return text + " in " + getArchive();
  }

  /** The innermost archive that has the class file, or else that file itself. */
  public String getArchive() {
    int entryStart = source.lastIndexOf("!/");
    return entryStart < 0 ? source : source.substring(0, entryStart);
  }
}
