package org.jvmtck.vm.guest;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Core reflection, annotations, proxies, and what a program can see of its stack. */
public final class Reflection extends Scenario {
  @Retention(RetentionPolicy.RUNTIME)
  @interface Tag {
    int value() default 4;

    Class<?>[] types();
  }

  @Tag(types = {int[].class, String.class})
  record Pair<T extends Number>(T first, long second) {
    static double half(long value) {
      return Math.floorDiv(1, value) / 2.0;
    }
  }

  @Override
  void run() throws Throwable {
    printValues(
        Pair.class.getAnnotation(Tag.class).value(), Pair.class.getAnnotation(Tag.class).types());
    printValues(
        Pair.class.toGenericString(),
        Pair.class.getRecordComponents(),
        Pair.class.getDeclaringClass(),
        Pair.class.getNestHost());
    printValues(
        new Object() {}.getClass().getEnclosingMethod().getName(),
        int[][].class.getModifiers(),
        Language.Shape.class.getPermittedSubclasses());
    Method half = Pair.class.getDeclaredMethod("half", long.class);
    // JDK 17 generates an accessor after the fifteenth call.
    for (int i = 0; i < 20; i++) {
      printValues(
          half.invoke(null, 1), Pair.class.getDeclaredConstructors()[0].newInstance(i, 'a'));
    }
    printResult(() -> half.invoke(null, 0));
    printResult(() -> half.invoke(null, 1.0));
    printResult(() -> half.invoke(null));
    printResult(() -> String.class.getDeclaredField("value").get("closed"));
    for (String name : List.of("[[I", "[Ljava.lang.String;", "java/lang/String", "[V", "", "int")) {
      printResult(() -> Class.forName(name));
    }
    Object grid = Array.newInstance(char.class, 2, 1);
    Array.setChar(Array.get(grid, 1), 0, 'x');
    printValues(Array.getInt(Array.get(grid, 1), 0));
    printResult(() -> Array.getByte(Array.get(grid, 1), 0));
    IntUnaryOperator proxy =
        (IntUnaryOperator)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {IntUnaryOperator.class},
                (self, method, arguments) -> (int) arguments[0] + 1);
    printValues(proxy.applyAsInt(1));
    printResult(() -> new Throwable().getStackTrace()[1].getMethodName());
    printValues(
        StackWalker.getInstance()
            .<List<String>>walk(frames ->
                frames
                    .limit(2)
                    .map(frame -> frame.getMethodName() + frame.getLineNumber())
                    .toList()));
    printValues(
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass());
  }
}
