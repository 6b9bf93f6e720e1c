package dev.runnext.internal.jdk;

import static dev.runnext.internal.jdk.Carriers.LANG;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;

/**
 * What the JVM counts for an OS thread, past the agent's patches. An id of 0 is the caller's OS
 * thread, and an unknown one gives -1. Touch this class only if {@code java.management} is present.
 */
public final class JvmThreads {
  private static final Class<?> BEAN = open(Classes.load("sun.management.ThreadImpl"));
  private static final MethodType COUNTER = methodType(long.class, long.class);
  private static final MethodHandle CPU = find("getThreadTotalCpuTime0", COUNTER);
  private static final MethodHandle USER = find("getThreadUserCpuTime0", COUNTER);
  private static final MethodHandle ALLOCATED = find("getThreadAllocatedMemory0", COUNTER);
  private static final MethodHandle INFO =
      find("getThreadInfo1", methodType(void.class, long[].class, int.class, ThreadInfo[].class));

  /** A method handle defines a class for itself at its 128th call. */
  private static final int WARM_UP_CALLS = 130;

  static {
    Classes.initialise(ManagementFactory.class); // loads the natives
    // An M reads these between two Gs, where it must not wait for a class.
    for (int i = 0; i < WARM_UP_CALLS; i++) {
      cpuNanos(0);
      userNanos(0);
      allocatedBytes(0);
    }
  }

  private JvmThreads() {}

  public static long cpuNanos(long id) {
    return read(CPU, id);
  }

  public static long userNanos(long id) {
    return read(USER, id);
  }

  public static long allocatedBytes(long id) {
    return read(ALLOCATED, id);
  }

  /** How often the thread has begun to block or to wait. */
  public static long waits(long id) {
    ThreadInfo[] info = new ThreadInfo[1];
    try {
      INFO.invokeExact(new long[] {id}, 0, info);
    } catch (Throwable e) {
      throw unchecked(e);
    }
    return info[0] == null ? -1 : info[0].getBlockedCount() + info[0].getWaitedCount();
  }

  /** Gives the agent access to the private members of a class of {@code java.management}. */
  static Class<?> open(Class<?> type) {
    Module own = JvmThreads.class.getModule();
    LANG.addReads(own, type.getModule());
    LANG.addOpens(type.getModule(), type.getPackageName(), own);
    return type;
  }

  private static long read(MethodHandle counter, long id) {
    try {
      return (long) counter.invokeExact(id);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  static Error unchecked(Throwable thrown) {
    return thrown instanceof Error error ? error : new InternalError(thrown);
  }

  private static MethodHandle find(String name, MethodType type) {
    try {
      return MethodHandles.privateLookupIn(BEAN, MethodHandles.lookup())
          .findStatic(BEAN, name, type);
    } catch (ReflectiveOperationException e) {
      throw new MissingHookException(BEAN.getName() + "." + name, e);
    }
  }
}
