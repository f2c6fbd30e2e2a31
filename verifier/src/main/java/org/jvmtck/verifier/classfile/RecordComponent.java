package org.jvmtck.verifier.classfile;

import java.util.ArrayList;
import java.util.List;

/** One record_component_info of the Record attribute (JVMS 4.7.30). */
public final class RecordComponent extends Attributed {
  private final ConstantPool pool;
  private final int nameIndex;
  private final int descriptorIndex;

  private RecordComponent(ConstantPool pool, int nameIndex, int descriptorIndex) {
    this.pool = pool;
    this.nameIndex = nameIndex;
    this.descriptorIndex = descriptorIndex;
  }

  /** Reads the table; throws {@link ClassParseException} if it is truncated. */
  public static List<RecordComponent> readAll(ClassFile file, Cursor in) {
    List<RecordComponent> components = new ArrayList<>();
    for (int remainingCount = in.readU2(); remainingCount > 0; remainingCount--) {
      RecordComponent component =
          new RecordComponent(file.getConstantPool(), in.readU2(), in.readU2());
      component.readAttributes(in, file, AttributeLocation.RECORD_COMPONENT);
      components.add(component);
    }
    return List.copyOf(components);
  }

  @Override
  public ConstantPool getConstantPool() {
    return pool;
  }

  public int getNameIndex() {
    return nameIndex;
  }

  public int getDescriptorIndex() {
    return descriptorIndex;
  }

  public String getName() {
    return pool.getUtf8(nameIndex);
  }

  public String getDescriptor() {
    return pool.getUtf8(descriptorIndex);
  }
}
