package dev.runnext.internal.jdk;

import static dev.runnext.internal.jdk.Fields.UNSAFE;

import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;
import jdk.internal.vm.Continuation;
import jdk.internal.vm.annotation.ForceInline;

/** Operations on the OS thread itself, whether or not a virtual thread is mounted on it. */
public final class Carriers {
  static final JavaLangAccess LANG = SharedSecrets.getJavaLangAccess();
  static final long INTERRUPTED = Fields.offset(Thread.class, "interrupted");
  private static final long JVM_RECORD = Fields.offset(Thread.class, "eetop");

  private Carriers() {}

  @ForceInline
  public static Thread current() {
    return LANG.currentCarrierThread();
  }

  /** Stops a mounted virtual thread from unmounting until {@link #unpin}. Calls nest. */
  public static void pin() {
    Continuation.pin();
  }

  public static void unpin() {
    Continuation.unpin();
  }

  /**
   * Blocks the OS thread for up to this long, or with no limit if it is 0. It may return early. An
   * interrupt neither ends the wait for good, which would make the caller spin, nor is lost to the
   * mounted virtual thread, whose flag the carrier mirrors. Only for the agent's own OS threads.
   */
  public static void park(long nanos) {
    Thread carrier = current();
    UNSAFE.putBooleanVolatile(carrier, INTERRUPTED, false);
    UNSAFE.park(false, nanos);
    Thread mounted = Thread.currentThread();
    if (mounted != carrier && mounted.isInterrupted()) {
      UNSAFE.putBooleanVolatile(carrier, INTERRUPTED, true);
    }
  }

  /**
   * Lets up to this long pass on a thread that may be the application's, which keeps its permit.
   */
  public static void pause(long nanos) {
    if (Thread.currentThread().isVirtual()) {
      park(nanos);
    } else {
      for (long start = System.nanoTime(); System.nanoTime() - start < nanos; ) {
        Thread.yield();
      }
    }
  }

  public static void unpark(Thread carrier) {
    UNSAFE.unpark(carrier);
  }

  /** The address of the JVM's record of an OS thread, or 0 if that is not running. */
  static long jvmRecord(Thread osThread) {
    return UNSAFE.getLongVolatile(osThread, JVM_RECORD);
  }

  /** The unit in which the JVM tests an OS thread's stack. */
  public static int pageSize() {
    return UNSAFE.pageSize();
  }
}
