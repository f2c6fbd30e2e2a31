package org.jvmtck.tck.diagnosis.library;

import java.lang.annotation.Retention;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Date;
import java.util.List;
import java.util.Map;

/**
 * Reflection and stack traces. A program that reads an attribute reads that of a library class,
 * since the cases test that for their own.
 */
@SuppressWarnings({"all", "deprecation", "NullAway"}) // It compares by identity, and passes null.
final class ReflectionPrograms {
  private ReflectionPrograms() {}

  public static class Plain {
    public static Object field;
    public static int number;

    public static Object method() {
      return "a";
    }
  }

  @Checks("lang.Class.getComponentType")
  static boolean checkClassGetComponentType() {
    return Object[].class.getComponentType() == Object.class;
  }

  @Checks("lang.Class.getModifiers")
  static boolean checkClassGetModifiers() {
    return String.class.getModifiers() == (Modifier.PUBLIC | Modifier.FINAL);
  }

  @Checks("lang.Class.forName-String")
  static boolean checkClassForName() throws Exception {
    return Class.forName("java.lang.String") == String.class;
  }

  @Checks("lang.Class.forName-String-boolean-ClassLoader")
  static boolean checkClassForNameInLoader() throws Exception {
    return Class.forName("java.lang.String", false, null) == String.class;
  }

  @Checks("lang.Class.newInstance")
  static boolean checkClassNewInstance() throws Exception {
    return Plain.class.newInstance() != null;
  }

  @Checks("lang.Class.getField-String")
  static boolean checkClassGetField() throws Exception {
    return Plain.class.getField("field") != null;
  }

  @Checks("lang.Class.getMethod-String-ClassArray")
  static boolean checkClassGetMethod() throws Exception {
    return Plain.class.getMethod("method") != null;
  }

  @Checks("lang.Class.getDeclaredFields")
  static boolean checkClassGetDeclaredFields() {
    return Plain.class.getDeclaredFields().length == 2;
  }

  @Checks("lang.Class.getDeclaredMethods")
  static boolean checkClassGetDeclaredMethods() {
    return Plain.class.getDeclaredMethods().length == 1;
  }

  @Checks("lang.Class.getDeclaredAnnotations")
  static boolean checkClassGetDeclaredAnnotations() {
    return Retention.class.getDeclaredAnnotations().length > 0;
  }

  @Checks("lang.Class.getDeclaringClass")
  static boolean checkClassGetDeclaringClass() {
    return Map.Entry.class.getDeclaringClass() == Map.class;
  }

  @Checks("lang.Class.getEnclosingClass")
  static boolean checkClassGetEnclosingClass() {
    return Map.Entry.class.getEnclosingClass() == Map.class;
  }

  @Checks("lang.Class.getEnclosingMethod")
  static boolean checkClassGetEnclosingMethod() {
    return Object.class.getEnclosingMethod() == null;
  }

  @Checks(value = "lang.Class.getNestHost", since = 11)
  static boolean checkClassGetNestHost() {
    return Map.Entry.class.getNestHost() == Map.class;
  }

  @Checks(value = "lang.Class.getRecordComponents", since = 16)
  static boolean checkClassGetRecordComponents() {
    return Object.class.getRecordComponents() == null;
  }

  @Checks("lang.Class.getTypeParameters")
  static boolean checkClassGetTypeParameters() {
    return Map.class.getTypeParameters().length == 2;
  }

  @Checks("lang.Class.getConstructor-ClassArray")
  static boolean checkClassGetConstructor() throws Exception {
    return Plain.class.getConstructor() != null;
  }

  @Checks("lang.Class.getDeclaredMethod-String-ClassArray")
  static boolean checkClassGetDeclaredMethod() throws Exception {
    return Plain.class.getDeclaredMethod("method") != null;
  }

  @Checks("lang.reflect.Array.newInstance-Class-int")
  static boolean checkArrayNewInstance() {
    return ((Object[]) Array.newInstance(String.class, 2)).length == 2;
  }

  @Checks("lang.reflect.Field.get-Object")
  static boolean checkFieldGet() throws Exception {
    Plain.field = "a";
    return Plain.class.getField("field").get(null) == "a";
  }

  @Checks("lang.reflect.Field.isSynthetic")
  static boolean checkFieldIsSynthetic() throws Exception {
    return !Plain.class.getField("field").isSynthetic();
  }

  @Checks("lang.reflect.Field.getDeclaredAnnotations")
  static boolean checkFieldGetDeclaredAnnotations() throws Exception {
    return Plain.class.getField("field").getDeclaredAnnotations().length == 0;
  }

  @Checks("lang.reflect.Field.getInt-Object")
  static boolean checkFieldGetInt() throws Exception {
    Plain.number = 7;
    return Plain.class.getField("number").getInt(null) == 7;
  }

  @Checks("lang.reflect.Field.setInt-Object-int")
  static boolean checkFieldSetInt() throws Exception {
    Plain.class.getField("number").setInt(null, 7);
    return Plain.number == 7;
  }

  @Checks("lang.reflect.Method.getName")
  static boolean checkMethodGetName() throws Exception {
    return Plain.class.getMethod("method").getName().equals("method");
  }

  @Checks("lang.reflect.Method.invoke-Object-ObjectArray")
  static boolean checkMethodInvoke() throws Exception {
    return Plain.class.getMethod("method").invoke(null) == "a";
  }

  @Checks("lang.reflect.Method.isSynthetic")
  static boolean checkMethodIsSynthetic() throws Exception {
    return !Plain.class.getMethod("method").isSynthetic()
        && String.class.getMethod("compareTo", Object.class).isSynthetic();
  }

  @Checks("lang.reflect.Method.getExceptionTypes")
  static boolean checkMethodGetExceptionTypes() throws Exception {
    return Object.class.getMethod("wait").getExceptionTypes().length == 1;
  }

  @Checks("lang.reflect.Method.getTypeParameters")
  static boolean checkMethodGetTypeParameters() throws Exception {
    return List.class.getMethod("toArray", Object[].class).getTypeParameters().length == 1;
  }

  @Checks("lang.reflect.Method.getDeclaredAnnotations")
  static boolean checkMethodGetDeclaredAnnotations() throws Exception {
    return Date.class.getMethod("getDay").getDeclaredAnnotations().length > 0;
  }

  @Checks("lang.reflect.Method.getParameterAnnotations")
  static boolean checkMethodGetParameterAnnotations() throws Exception {
    return Object.class.getMethod("equals", Object.class).getParameterAnnotations().length == 1;
  }

  @Checks(value = "lang.reflect.Method.setAccessible-boolean", since = 9)
  static boolean checkMethodSetAccessible() throws Exception {
    Method method = Plain.class.getMethod("method");
    method.setAccessible(true);
    return method.isAccessible();
  }

  @Checks("lang.Throwable.getStackTrace")
  static boolean checkThrowableGetStackTrace() {
    return new Throwable().getStackTrace()[0].getMethodName().equals("checkThrowableGetStackTrace");
  }

  @Checks("lang.StackTraceElement.getLineNumber")
  static boolean checkStackTraceLineNumber() {
    return new StackTraceElement("A", "b", "A.java", 7).getLineNumber() == 7;
  }

  @Checks("lang.StackTraceElement.getFileName")
  static boolean checkStackTraceFileName() {
    return new StackTraceElement("A", "b", "A.java", 7).getFileName().equals("A.java");
  }

  @Checks("lang.reflect.Constructor.newInstance-ObjectArray")
  static boolean checkConstructorNewInstance() throws Exception {
    return Plain.class.getConstructor().newInstance() != null;
  }
}
