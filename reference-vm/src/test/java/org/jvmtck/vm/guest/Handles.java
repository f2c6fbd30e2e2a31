package org.jvmtck.vm.guest;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.logging.Level;

/** Method handles, and variable handles onto fields, arrays and native memory. */
public final class Handles extends Scenario {
  private static long total;
  private byte byteField;
  private byte adjacentField = 7;

  @Override
  void run() throws Throwable {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    MethodHandle length =
        lookup.findVirtual(CharSequence.class, "length", MethodType.methodType(int.class));
    printValues(
        (int) length.invokeExact((CharSequence) "four"), length.invoke(new StringBuilder("ab")));
    printResult(() -> (long) length.invokeExact("wrong type"));
    printResult(() -> length.invoke((Object) null));
    printResult(() -> lookup.findStatic(Math.class, "absent", MethodType.methodType(void.class)));
    printResult(() -> lookup.findGetter(String.class, "hash", int.class));
    // A public lookup calls as Object, whose module reads none of these.
    MethodType text = MethodType.methodType(String.class);
    printValues(
        MethodHandles.publicLookup().findVirtual(Level.class, "getName", text).invoke(Level.FINE));
    printValues(
        MethodHandles.publicLookup()
            .findConstructor(Handles.class, MethodType.methodType(void.class))
            .type());

    MutableCallSite site = new MutableCallSite(MethodHandles.constant(int.class, 1));
    MethodHandle dynamic = site.dynamicInvoker();
    site.setTarget(MethodHandles.constant(int.class, 2));
    printValues((int) dynamic.invokeExact());
    VarHandle byteHandle = lookup.findVarHandle(Handles.class, "byteField", byte.class);
    printValues(
        byteHandle.compareAndSet(this, (byte) 0, (byte) -3),
        byteHandle.getAndAdd(this, (byte) 1),
        byteField,
        adjacentField);
    // Each is the last element, in a word that the array does not fill.
    byte[] one = {1};
    short[] three = {1, 2, 3};
    printValues(
        MethodHandles.arrayElementVarHandle(byte[].class)
            .compareAndSet(one, 0, (byte) 1, (byte) -2),
        MethodHandles.arrayElementVarHandle(short[].class).getAndAdd(three, 2, (short) -5),
        one,
        three);
    VarHandle staticHandle = lookup.findStaticVarHandle(Handles.class, "total", long.class);
    staticHandle.setVolatile(1L << 40);
    printValues(total);
    byte[] bytes = new byte[9];
    MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN)
        .set(bytes, 1, 0x0102030405060708L);
    ByteBuffer direct = ByteBuffer.allocateDirect(16).put(bytes);
    int[] ints = new int[2];
    direct.flip().asIntBuffer().get(ints);
    printValues(bytes, ints, direct.getDouble(1));
  }
}
