package dev.runnext.samples.support;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;

/** Calls into the C library, where the JDK cannot unmount a virtual thread. */
public final class Libc {
  private static final MethodHandle USLEEP =
      link("usleep", FunctionDescriptor.of(JAVA_INT, JAVA_INT));
  private static final MethodHandle ABS = link("abs", FunctionDescriptor.of(JAVA_INT, JAVA_INT));
  private static final MethodHandle CLOCK = link("clock", FunctionDescriptor.of(JAVA_LONG));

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

  public static int abs(int value) {
    try {
      return (int) ABS.invokeExact(value);
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call abs", e);
    }
  }

  /** The process's CPU time to the microsecond. The JDK's own figure moves in steps of 10 ms. */
  public static long cpuNanos() {
    try {
      return 1000 * (long) CLOCK.invokeExact();
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call clock", e);
    }
  }

  private static MethodHandle link(String name, FunctionDescriptor type) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(linker.defaultLookup().find(name).orElseThrow(), type);
  }
}
