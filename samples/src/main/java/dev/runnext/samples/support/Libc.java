package dev.runnext.samples.support;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;

/** Blocks in native code, where the JDK cannot unmount a virtual thread. */
public final class Libc {
  private static final MethodHandle USLEEP =
      Linker.nativeLinker()
          .downcallHandle(
              Linker.nativeLinker().defaultLookup().findOrThrow("usleep"),
              FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.JAVA_INT));

  private Libc() {}

  /** Sleeps in the C library for {@code millis}, which must be under a second. */
  public static void sleep(int millis) {
    int status;
    try {
      status = (int) USLEEP.invokeExact(millis * 1000);
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call usleep", e);
    }
    if (status != 0) {
      throw new IllegalStateException("usleep returned early");
    }
  }
}
