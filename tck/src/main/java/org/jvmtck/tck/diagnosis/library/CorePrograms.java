package org.jvmtck.tck.diagnosis.library;

/** The everyday methods of {@code Object}, {@code String}, {@code System} and {@code Throwable}. */
@SuppressWarnings({
  "all",
  "deprecation",
  "removal",
  "NullAway"
}) // It compares by identity, and passes null.
final class CorePrograms {
  private CorePrograms() {}

  static class Subclass {
    void callFinalize() throws Throwable {
      finalize();
    }
  }

  @Checks("lang.Object.finalize")
  static boolean checkObjectFinalize() throws Throwable {
    new Subclass().callFinalize();
    return true;
  }

  @Checks("lang.Object.hashCode")
  static boolean checkObjectHashCode() {
    Object object = new Object();
    int hash = object.hashCode();
    return hash == object.hashCode();
  }

  @Checks("lang.Object.equals-Object")
  static boolean checkObjectEquals() {
    Object object = new Object();
    return object.equals(object) && !object.equals(new Object());
  }

  @Checks("lang.Object.getClass")
  static boolean checkObjectGetClass() {
    return new Object().getClass() == Object.class && new int[0].getClass() == int[].class;
  }

  @Checks("lang.Object.toString")
  static boolean checkObjectToString() {
    return new Object().toString() != null;
  }

  @Checks("lang.Object.clone")
  static boolean checkObjectClone() {
    int[] array = {7};
    int[] copy = array.clone();
    return copy != array && copy.length == 1 && copy[0] == 7;
  }

  @Checks("lang.System.identityHashCode-Object")
  static boolean checkSystemIdentityHashCode() {
    Object object = new Object();
    int hash = System.identityHashCode(object);
    return hash == System.identityHashCode(object) && hash == object.hashCode();
  }

  @Checks("lang.System.arraycopy-Object-int-Object-int-int")
  static boolean checkSystemArraycopy() {
    Object[] array = {"a", "b", "c"};
    System.arraycopy(array, 0, array, 1, 2);
    return array[1] == "a" && array[2] == "b";
  }

  @Checks("lang.String.length")
  static boolean checkStringLength() {
    return "abc".length() == 3 && "".length() == 0;
  }

  @Checks("lang.String.charAt-int")
  static boolean checkStringCharAt() {
    return "abc".charAt(0) == 'a' && "abc".charAt(2) == 'c';
  }

  @Checks("lang.String.intern")
  static boolean checkStringIntern() {
    String interned = new String("abc").intern();
    return interned != null && interned == new String("abc").intern();
  }

  @Checks("lang.String.concat-String")
  static boolean checkStringConcat() {
    return "a".concat("b").equals("ab");
  }

  @Checks("lang.String.equals-Object")
  static boolean checkStringEquals() {
    return "a".equals(new String("a")) && !"a".equals("b");
  }

  @Checks("lang.String.startsWith-String")
  static boolean checkStringStartsWith() {
    return "abc".startsWith("ab") && !"abc".startsWith("b");
  }

  @Checks("lang.String.valueOf-boolean")
  static boolean checkStringValueOfBoolean() {
    return String.valueOf(true).equals("true");
  }

  @Checks("lang.String.new-String")
  static boolean checkStringCopy() {
    String copy = new String("abc");
    return copy != "abc" && copy.length() == 3;
  }

  @Checks("lang.String.getBytes-String")
  static boolean checkStringGetBytes() throws Exception {
    byte[] bytes = "\u00ca\0a".getBytes("ISO-8859-1");
    return bytes.length == 3 && (bytes[0] & 0xff) == 0xca && bytes[1] == 0 && bytes[2] == 'a';
  }

  @Checks("lang.String.new")
  static boolean checkStringNew() {
    return new String().length() == 0;
  }

  @Checks("lang.String.new-charArray")
  static boolean checkStringFromChars() {
    return new String(new char[] {'a'}).length() == 1;
  }

  @Checks("lang.String.valueOf-long")
  static boolean checkStringValueOfLong() {
    return String.valueOf(7L).equals("7");
  }

  @Checks("lang.Class.getName")
  static boolean checkClassGetName() {
    return Object.class.getName().equals("java.lang.Object")
        && int[].class.getName().equals("[I")
        && Object[].class.getName().equals("[Ljava.lang.Object;");
  }

  @Checks("lang.Class.getSuperclass")
  static boolean checkClassGetSuperclass() {
    return Exception.class.getSuperclass() == Throwable.class;
  }

  @Checks("lang.Throwable.getCause")
  static boolean checkThrowableGetCause() {
    Throwable cause = new Throwable();
    return new Throwable(cause).getCause() == cause && cause.getCause() == null;
  }

  @Checks("lang.Throwable.getMessage")
  static boolean checkThrowableGetMessage() {
    return new Throwable("a").getMessage() == "a";
  }

  @Checks("lang.Throwable.addSuppressed-Throwable")
  static boolean checkThrowableAddSuppressed() {
    Throwable thrown = new Throwable();
    thrown.addSuppressed(new Throwable());
    return thrown.getSuppressed().length == 1;
  }

  @Checks("lang.Throwable.getSuppressed")
  static boolean checkThrowableGetSuppressed() {
    return new Throwable().getSuppressed().length == 0;
  }

  @Checks("lang.Runtime.getRuntime")
  static boolean checkRuntimeGetRuntime() {
    return Runtime.getRuntime() != null;
  }
}
