package org.jvmtck.verifier.listing;

import java.util.HexFormat;
import java.util.List;
import org.jvmtck.verifier.classfile.Attribute;
import org.jvmtck.verifier.classfile.AttributeKind;
import org.jvmtck.verifier.classfile.Attributed;
import org.jvmtck.verifier.classfile.ClassFile;
import org.jvmtck.verifier.classfile.Code;
import org.jvmtck.verifier.classfile.Cursor;
import org.jvmtck.verifier.classfile.Member;
import org.jvmtck.verifier.classfile.ModifiedUtf8;
import org.jvmtck.verifier.classfile.RecordComponent;

/** Lists attributes (JVMS 4.7). One that has no meaning where it stands is shown as bytes. */
final class AttributeListing {
  private static final int BYTES_PER_LINE = 32;

  private final ClassFile file;
  private final IndentedWriter out;
  private final ConstantText constants;
  private final CodeListing codeListing;

  AttributeListing(ClassFile file, IndentedWriter out) {
    this.file = file;
    this.out = out;
    this.constants = new ConstantText(file.getConstantPool());
    this.codeListing = new CodeListing(file, out);
  }

  void writeAttributes(Attributed owner) {
    Attribute firstCode = owner.findAttribute(AttributeKind.CODE);
    Code code = owner instanceof Member member ? member.getCode() : null;
    for (Attribute attribute : owner.getAttributes()) {
      String heading = constants.formatUtf8(attribute.getNameIndex()) + ":";
      if (code != null && attribute.equals(firstCode)) {
        out.writeBlock(heading, () -> writeCode(code));
      } else {
        out.writeBlock(heading, () -> writeContents(attribute));
      }
    }
  }

  private void writeCode(Code code) {
    codeListing.writeCode(code);
    writeAttributes(code);
    out.writeParseError(code.getParseError());
  }

  private void writeContents(Attribute attribute) {
    Cursor in = attribute.openCursor();
    AnnotationListing annotations = new AnnotationListing(constants, out, in);
    switch (attribute.getKind()) {
      case CONSTANT_VALUE, SIGNATURE, SOURCE_FILE, NEST_HOST, MODULE_MAIN_CLASS ->
          out.writeLine(readConstant(in));
      case EXCEPTIONS, NEST_MEMBERS, PERMITTED_SUBCLASSES, MODULE_PACKAGES ->
          writeConstants("", in);
      case SYNTHETIC, DEPRECATED -> {}
      case STACK_MAP_TABLE -> codeListing.writeFrames(in);
      case INNER_CLASSES -> repeat(in.readU2(), () -> writeInnerClass(in));
      case ENCLOSING_METHOD ->
          out.writeLine("class " + readConstant(in) + ", method " + readConstant(in));
      case SOURCE_DEBUG_EXTENSION ->
          ModifiedUtf8.decode(
                  file.getBytes(), in.skip(attribute.getLength()), attribute.getLength())
              .lines()
              .forEach(line -> out.writeLine(ConstantText.escapeText(line)));
      case LINE_NUMBER_TABLE ->
          repeat(in.readU2(), () -> out.writeLine("from " + in.readU2() + ": line " + in.readU2()));
      case LOCAL_VARIABLE_TABLE, LOCAL_VARIABLE_TYPE_TABLE ->
          repeat(in.readU2(), () -> writeLocalVariable(in));
      case RUNTIME_VISIBLE_ANNOTATIONS, RUNTIME_INVISIBLE_ANNOTATIONS ->
          annotations.writeAnnotations();
      case RUNTIME_VISIBLE_PARAMETER_ANNOTATIONS, RUNTIME_INVISIBLE_PARAMETER_ANNOTATIONS ->
          annotations.writeParameterAnnotations();
      case RUNTIME_VISIBLE_TYPE_ANNOTATIONS, RUNTIME_INVISIBLE_TYPE_ANNOTATIONS ->
          annotations.writeTypeAnnotations();
      case ANNOTATION_DEFAULT -> annotations.writeDefaultValue();
      case BOOTSTRAP_METHODS -> writeBootstrapMethods(in);
      case METHOD_PARAMETERS ->
          repeat(
              in.readU1(),
              () -> out.writeLine(readConstant(in) + readFlags(FlagNames.PARAMETER, in)));
      case MODULE -> writeModule(in);
      case RECORD -> RecordComponent.readAll(file, in).forEach(this::writeRecordComponent);
      case CODE, OTHER -> writeBytes(in);
    }
    in.requireEnd();
  }

  private static void repeat(int count, Runnable entry) {
    for (int i = 0; i < count; i++) {
      entry.run();
    }
  }

  private String readConstant(Cursor in) {
    return constants.formatReference(in.readU2());
  }

  private void writeConstants(String prefix, Cursor in) {
    repeat(in.readU2(), () -> out.writeLine(prefix + readConstant(in)));
  }

  private static String readFlags(FlagNames names, Cursor in) {
    return ", flags " + names.formatFlags(in.readU2());
  }

  private void writeInnerClass(Cursor in) {
    out.writeLine(
        readConstant(in)
            + ", outer "
            + readConstant(in)
            + ", name "
            + readConstant(in)
            + readFlags(FlagNames.INNER_CLASS, in));
  }

  private void writeLocalVariable(Cursor in) {
    out.writeLine(
        "from "
            + in.readU2()
            + " for "
            + in.readU2()
            + ": "
            + constants.formatUtf8(in.readU2())
            + " "
            + constants.formatUtf8(in.readU2())
            + " in slot "
            + in.readU2());
  }

  private void writeBootstrapMethods(Cursor in) {
    int count = in.readU2();
    for (int i = 0; i < count; i++) {
      out.writeNested(i + ": " + readConstant(in), () -> writeConstants("argument ", in));
    }
  }

  private void writeModule(Cursor in) {
    out.writeLine(readVersionedModule(FlagNames.MODULE, in));
    repeat(
        in.readU2(),
        () -> out.writeLine("requires " + readVersionedModule(FlagNames.REQUIRES, in)));
    for (String directive : List.of("exports ", "opens ")) {
      repeat(
          in.readU2(),
          () ->
              out.writeNested(
                  directive + readConstant(in) + readFlags(FlagNames.EXPORTS, in),
                  () -> writeConstants("to ", in)));
    }
    writeConstants("uses ", in);
    repeat(
        in.readU2(),
        () -> out.writeNested("provides " + readConstant(in), () -> writeConstants("with ", in)));
  }

  private String readVersionedModule(FlagNames names, Cursor in) {
    return readConstant(in) + readFlags(names, in) + ", version " + readConstant(in);
  }

  private void writeRecordComponent(RecordComponent component) {
    out.writeNested(
        constants.formatUtf8(component.getNameIndex())
            + ":"
            + constants.formatUtf8(component.getDescriptorIndex()),
        () -> writeAttributes(component));
  }

  private void writeBytes(Cursor in) {
    while (in.getRemaining() > 0) {
      int count = Math.min(in.getRemaining(), BYTES_PER_LINE);
      int from = in.skip(count);
      out.writeLine(HexFormat.ofDelimiter(" ").formatHex(file.getBytes(), from, from + count));
    }
  }
}
