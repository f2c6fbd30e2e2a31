package org.jvmtck.verifier.classfile;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.*;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

class ClassFileTest {
  private static byte[] createSample(int version) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(
        version, ACC_PUBLIC, "p/D\u00e9mo", "LBase<TT;>;", "Base", new String[] {"I", "J"});
    writer.visitSource("Demo.java", null);
    writer.visitNestMember("Member");
    writer.visitPermittedSubclass("Sub");
    writer.visitOuterClass("Outer", "around", "()V");
    writer.visitInnerClass("Member", "Outer", "Simple", ACC_STATIC);
    writer.visitRecordComponent("part", "J", "TT;");
    writer.visitField(ACC_STATIC, "big", "J", null, 0x1_8000_0000L);
    writer.visitField(0, "ignored", "D", null, 0.5);

    MethodVisitor method = writer.visitMethod(0, "m", "(I)V", null, new String[] {"Oops"});
    Label start = new Label();
    Label end = new Label();
    method.visitTryCatchBlock(start, end, end, null);
    method.visitInsn(NOP);
    method.visitLabel(start);
    method.visitLineNumber(7, start);
    method.visitInvokeDynamicInsn(
        "site", "()V", new Handle(H_INVOKESTATIC, "B", "b", "()V", false), 42);
    method.visitLabel(end);
    method.visitLineNumber(9, end);
    method.visitInsn(RETURN);
    method.visitMaxs(3, 4);
    return writer.toByteArray();
  }

  @Test
  void readsTheClassAndItsAttributes() {
    ClassFile file = ClassFile.read(createSample(V17));
    ConstantPool pool = file.getConstantPool();

    assertThat(file.getParseError()).isNull();
    assertThat(file.getMajorVersion()).isEqualTo(61);
    assertThat(file.getName()).isEqualTo("p/D\u00e9mo");
    assertThat(file.getSuperclassName()).isEqualTo("Base");
    assertThat(file.getInterfaceNames()).containsExactly("I", "J");
    assertThat(file.getSignature()).isEqualTo("LBase<TT;>;");
    assertThat(file.getSourceFile()).isEqualTo("Demo.java");
    assertThat(file.getNestMemberNames()).containsExactly("Member");
    assertThat(file.getPermittedSubclassNames()).containsExactly("Sub");
    assertThat(pool.getClassName(requireNonNull(file.getEnclosingMethod()).classIndex()))
        .isEqualTo("Outer");
    assertThat(pool.getUtf8(file.getInnerClasses().get(0).nameIndex())).isEqualTo("Simple");
    assertThat(file.getRecordComponents())
        .extracting(RecordComponent::getSignature)
        .containsExactly("TT;");
    assertThat(pool.getInt(file.getBootstrapMethods().get(0).argumentIndices().get(0)))
        .isEqualTo(42);
  }

  @Test
  void onlyAStaticFieldHasAConstantValue() {
    ClassFile file = ClassFile.read(createSample(V17));

    int value = file.getFields().get(0).getConstantValueIndex();
    assertThat(file.getConstantPool().getLong(value)).isEqualTo(0x1_8000_0000L);
    assertThat(file.getConstantPool().getTag(value + 1)).isEqualTo(ConstantTag.UNUSABLE);
    assertThat(file.getFields().get(1).getConstantValueIndex()).isZero();
  }

  @Test
  void readsCode() {
    Member method = ClassFile.read(createSample(V17)).getMethods().get(0);
    Code code = requireNonNull(method.getCode());

    assertThat(method.getName() + method.getDescriptor()).isEqualTo("m(I)V");
    assertThat(method.getExceptionNames()).containsExactly("Oops");
    assertThat(new int[] {code.getMaxStack(), code.getMaxLocals(), code.getCodeLength()})
        .containsExactly(3, 4, 7);
    assertThat(code.getHandlers()).containsExactly(new ExceptionHandler(1, 6, 6, 0));
    assertThat(new int[] {code.getLineNumber(0), code.getLineNumber(5), code.getLineNumber(6)})
        .containsExactly(Code.NO_LINE, 7, 9);
  }

  @Test
  void ignoresAnAttributeBeforeItsVersion() {
    ClassFile file = ClassFile.read(createSample(V10));

    assertThat(file.getNestMemberNames()).isEmpty();
    assertThat(file.getRecordComponents()).isNull();
    assertThat(file.getPermittedSubclassNames()).isNull();
    assertThat(file.getAttributes())
        .extracting(Attribute::getKindByName)
        .contains(AttributeKind.RECORD);
  }

  @Test
  void keepsTheItemsBeforeATruncation() {
    byte[] whole = createSample(V17);
    int itemsBefore = 0;
    for (int length = 0; length < whole.length; length++) {
      ClassFile file = ClassFile.read(Arrays.copyOf(whole, length));
      ParseError parseError = requireNonNull(file.getParseError());
      int items = file.getFields().size() + file.getMethods().size() + file.getAttributeCount();

      assertThat(parseError.kind()).isEqualTo(ParseError.Kind.TRUNCATED);
      assertThat(file.hasVersion()).isEqualTo(length >= 8);
      assertThat(items).isGreaterThanOrEqualTo(itemsBefore);
      itemsBefore = items;
    }
    assertThat(itemsBefore).isEqualTo(3 + ClassFile.read(whole).getAttributeCount() - 1);
  }
}
