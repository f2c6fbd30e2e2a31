package org.jvmtck.tck.cases.format;

import org.jvmtck.tck.cases.support.CaseProvider;

/** Every built-in case for the class-file format. */
public final class FormatCases extends CaseProvider {
  @Override
  protected void addCases() {
    addProviders(
        // The file as a whole
        new FileLayoutCases(),
        new VersionCases(),
        new ClassHeaderCases(),
        new IndexCases(),
        new AttributeIndexCases(),
        // Names and constants
        new NameCases(),
        new DescriptorCases(),
        new ConstantPoolCases(),
        new DynamicConstantCases(),
        new ConstantValueCases(),
        new Utf8Cases(),
        // Members
        new FieldCases(),
        new MethodFlagCases(),
        new MethodCases(),
        // Attributes
        new AttributeTableCases(),
        new CodeAttributeCases(),
        new StackMapFormCases(),
        new DebugAttributeCases(),
        new ClassAttributeCases(),
        new NestedClassCases(),
        new MetadataCases(),
        new ReflectedAttributeCases(),
        new StackTraceCases(),
        // Limits
        new NearMissCases(),
        new LimitCases());
  }
}
