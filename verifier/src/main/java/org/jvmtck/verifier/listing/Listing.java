package org.jvmtck.verifier.listing;

import java.util.function.Consumer;
import org.jvmtck.verifier.classfile.AccessFlags;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.ConstantPool;
import org.jvmtck.verifier.classfile.ConstantTag;
import org.jvmtck.verifier.classfile.Member;
import org.jvmtck.verifier.classfile.ParseError;

/**
 * Disassembles arbitrary bytes. Control characters from the file are escaped, and a line that
 * starts with {@code !!} says why a structure could not be read to its end.
 */
public final class Listing {
  private final ClassFile file;
  private final IndentedWriter out;
  private final ConstantText constants;
  private final AttributeListing attributes;

  private Listing(byte[] bytes, Consumer<String> lines) {
    file = ClassFile.read(bytes);
    out = new IndentedWriter(lines);
    constants = new ConstantText(file.getConstantPool());
    attributes = new AttributeListing(file, out);
  }

  /**
   * Writes the constant pool, members, attributes, instructions and frames line by line, so that a
   * long listing need not be held.
   *
   * @return whether every structure could be read to its end
   */
  public static boolean write(byte[] classFile, boolean withPool, Consumer<String> lines) {
    Listing listing = new Listing(classFile, lines);
    listing.write(withPool);
    return listing.out.isComplete();
  }

  private void write(boolean withPool) {
    ParseError parseError = file.getParseError();
    if (parseError == null || parseError.kind() != ParseError.Kind.BAD_MAGIC) {
      String name = file.findName() == null ? "?" : constants.formatValue(file.getThisClass());
      out.writeBlock(getKind() + " " + name, this::writeHeader);
    }
    if (withPool && file.getConstantPool().getCount() > 0) {
      out.writeBlock("Constant pool:", this::writePool);
    }
    file.getFields().forEach(field -> writeMember("field", FlagNames.FIELD, field, ":"));
    file.getMethods().forEach(method -> writeMember("method", FlagNames.METHOD, method, ""));
    attributes.writeAttributes(file);
    out.writeParseError(parseError);
  }

  private String getKind() {
    if (file.isModule()) {
      return "module";
    }
    return file.hasAnyFlag(AccessFlags.ACC_INTERFACE) ? "interface" : "class";
  }

  private void writeHeader() {
    out.writeLine("version: " + file.getMajorVersion() + "." + file.getMinorVersion());
    // In a malformed file, a this_class of 0 most likely means that reading never came this far.
    if (file.getParseError() == null || file.getThisClass() != 0) {
      out.writeLine("flags: " + FlagNames.CLASS.formatFlags(file.getAccessFlags()));
      out.writeLine("this_class: " + constants.formatReference(file.getThisClass()));
      out.writeLine("super_class: " + constants.formatReference(file.getSuperClass()));
      for (int index : file.getInterfaces()) {
        out.writeLine("interface: " + constants.formatReference(index));
      }
    }
  }

  private void writePool() {
    ConstantPool pool = file.getConstantPool();
    int width = Integer.toString(pool.getCount() - 1).length() + 1;
    for (int index = 1; index < pool.getCount(); index++) {
      if (pool.getTag(index) != ConstantTag.UNUSABLE) {
        out.writeLine(
            IndentedWriter.alignRight("#" + index, width) + " = " + constants.formatEntry(index));
      }
    }
  }

  private void writeMember(String kind, FlagNames flags, Member member, String separator) {
    out.writeBlock(
        kind
            + " "
            + constants.formatUtf8(member.getNameIndex())
            + separator
            + constants.formatUtf8(member.getDescriptorIndex()),
        () -> {
          out.writeLine("flags: " + flags.formatFlags(member.getAccessFlags()));
          attributes.writeAttributes(member);
        });
  }
}
