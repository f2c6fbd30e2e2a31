package org.jvmtck.tck.diagnosis.library;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;

/** {@code java.lang.invoke}. */
@SuppressWarnings({"all", "deprecation", "NullAway"}) // It compares by identity, and passes null.
final class HandlePrograms {
  private HandlePrograms() {}

  static class Target {
    static int shared;
    int own;

    static void runStatic() {}

    void runVirtual() {}
  }

  @Checks("lang.invoke.MethodHandles.lookup")
  static boolean checkHandlesLookup() {
    return MethodHandles.lookup() != null;
  }

  @Checks("lang.invoke.MethodHandles.constant-Class-Object")
  static boolean checkHandlesConstant() throws Throwable {
    return (String) MethodHandles.constant(String.class, "a").invokeExact() == "a";
  }

  @Checks(value = "lang.invoke.MethodHandles.arrayElementVarHandle-Class", since = 9)
  static boolean checkHandlesArrayElementVarHandle() {
    return MethodHandles.arrayElementVarHandle(int[].class) != null;
  }

  @Checks("lang.invoke.MethodHandles$Lookup.lookupClass")
  static boolean checkLookupClass() {
    return MethodHandles.lookup().lookupClass() == HandlePrograms.class;
  }

  @Checks("lang.invoke.MethodHandles$Lookup.findStatic-Class-String-MethodType")
  static boolean checkLookupFindStatic() throws Exception {
    return MethodHandles.lookup()
            .findStatic(Target.class, "runStatic", MethodType.methodType(void.class))
        != null;
  }

  @Checks("lang.invoke.MethodHandles$Lookup.findVirtual-Class-String-MethodType")
  static boolean checkLookupFindVirtual() throws Exception {
    return MethodHandles.lookup()
            .findVirtual(Target.class, "runVirtual", MethodType.methodType(void.class))
        != null;
  }

  @Checks("lang.invoke.MethodHandles$Lookup.findSpecial-Class-String-MethodType-Class")
  static boolean checkLookupFindSpecial() throws Exception {
    return MethodHandles.lookup()
            .findSpecial(
                Object.class, "hashCode", MethodType.methodType(int.class), HandlePrograms.class)
        != null;
  }

  @Checks("lang.invoke.MethodHandles$Lookup.findConstructor-Class-MethodType")
  static boolean checkLookupFindConstructor() throws Exception {
    return MethodHandles.lookup().findConstructor(Target.class, MethodType.methodType(void.class))
        != null;
  }

  @Checks("lang.invoke.MethodHandles$Lookup.findStaticGetter-Class-String-Class")
  static boolean checkLookupFindStaticGetter() throws Exception {
    return MethodHandles.lookup().findStaticGetter(Target.class, "shared", int.class) != null;
  }

  @Checks("lang.invoke.MethodHandles$Lookup.findStaticSetter-Class-String-Class")
  static boolean checkLookupFindStaticSetter() throws Exception {
    return MethodHandles.lookup().findStaticSetter(Target.class, "shared", int.class) != null;
  }

  @Checks(
      value = "lang.invoke.MethodHandles$Lookup.findStaticVarHandle-Class-String-Class",
      since = 9)
  static boolean checkLookupFindStaticVarHandle() throws Exception {
    return MethodHandles.lookup().findStaticVarHandle(Target.class, "shared", int.class) != null;
  }

  @Checks(value = "lang.invoke.MethodHandles$Lookup.findVarHandle-Class-String-Class", since = 9)
  static boolean checkLookupFindVarHandle() throws Exception {
    return MethodHandles.lookup().findVarHandle(Target.class, "own", int.class) != null;
  }

  @Checks(
      value =
          "lang.invoke.MethodHandles$Lookup.defineHiddenClass-byteArray-boolean-ClassOptionArray",
      since = 15)
  static boolean checkLookupDefineHiddenClass() throws Exception {
    return MethodHandles.lookup().defineHiddenClass(EmptyClassFile.createBytes(), false) != null;
  }

  @Checks("lang.invoke.MethodHandle.type")
  static boolean checkHandleType() {
    return MethodHandles.identity(int.class).type().parameterCount() == 1;
  }

  @Checks("lang.invoke.MethodHandle.isVarargsCollector")
  static boolean checkHandleIsVarargsCollector() {
    MethodHandle handle = MethodHandles.identity(int[].class);
    return !handle.isVarargsCollector()
        && handle.asVarargsCollector(int[].class).isVarargsCollector();
  }

  @Checks("lang.invoke.MethodHandle.asType-MethodType")
  static boolean checkHandleAsType() {
    MethodType type = MethodType.methodType(Object.class, String.class);
    return MethodHandles.identity(Object.class).asType(type).type() == type;
  }

  @Checks("lang.invoke.MethodType.toMethodDescriptorString")
  static boolean checkMethodTypeDescriptor() {
    return MethodType.methodType(int.class, String.class)
        .toMethodDescriptorString()
        .equals("(Ljava/lang/String;)I");
  }

  @Checks("lang.invoke.ConstantCallSite.new-MethodHandle")
  static boolean checkConstantCallSiteNew() {
    MethodHandle handle = MethodHandles.identity(int.class);
    return new ConstantCallSite(handle).getTarget() == handle;
  }

  @Checks("lang.invoke.CallSite.setTarget-MethodHandle")
  static boolean checkCallSiteSetTarget() {
    MethodHandle handle = MethodHandles.identity(int.class);
    CallSite site = new MutableCallSite(handle.type());
    site.setTarget(handle);
    return site.getTarget() == handle;
  }
}
