package org.jvmtck.vm.core;

import static org.jvmtck.verifier.classfile.AccessFlags.ACC_ABSTRACT;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_FINAL;
import static org.jvmtck.verifier.classfile.AccessFlags.ACC_PUBLIC;

import java.util.List;

/** Creates the types that have no class file. */
final class BuiltInTypes {
  private static final String PRIMITIVE_KINDS = "ZBCSIJFDV";
  private static final List<String> PRIMITIVE_NAMES =
      List.of("boolean", "byte", "char", "short", "int", "long", "float", "double", "void");

  private BuiltInTypes() {}

  static GuestClass createPrimitiveType(GuestLoader bootstrap, char kind) {
    String name = PRIMITIVE_NAMES.get(PRIMITIVE_KINDS.indexOf(kind));
    return new GuestClass(
        bootstrap, name, kind, ACC_PUBLIC | ACC_FINAL | ACC_ABSTRACT, null, List.of(), null);
  }

  /** An array class has its components' loader (5.3.3). Access to it is access to them. */
  static GuestClass createArrayType(GuestClass component) {
    GuestLoader bootstrap = component.loader.machine.bootstrapLoader;
    return new GuestClass(
        component.loader,
        "[" + component.getDescriptor(),
        'L',
        ACC_FINAL | ACC_ABSTRACT,
        bootstrap.findClass("java/lang/Object"),
        List.of(
            bootstrap.findClass("java/lang/Cloneable"),
            bootstrap.findClass("java/io/Serializable")),
        component);
  }
}
