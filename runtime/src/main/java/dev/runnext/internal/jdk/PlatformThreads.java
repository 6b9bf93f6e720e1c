package dev.runnext.internal.jdk;

import static dev.runnext.internal.jdk.Carriers.LANG;
import static dev.runnext.internal.jdk.Fields.UNSAFE;

import jdk.internal.misc.CarrierThread;
import jdk.internal.misc.InnocuousThread;
import jdk.internal.vm.StackableScope;
import jdk.internal.vm.ThreadContainer;
import jdk.internal.vm.annotation.Hidden;
import org.jspecify.annotations.Nullable;

/** The private state of a {@code Thread} that the JVM would keep, had it started the thread. */
public final class PlatformThreads {
  private static final Class<?> HOLDER_TYPE = Classes.load("java.lang.Thread$FieldHolder");
  private static final long HOLDER = Fields.offset(Thread.class, "holder");
  private static final long STATUS = Fields.offset(HOLDER_TYPE, "threadStatus");
  private static final long STACK_SIZE = Fields.offset(HOLDER_TYPE, "stackSize");
  private static final long TASK = Fields.offset(HOLDER_TYPE, "task");
  private static final long ID = Fields.offset(Thread.class, "tid");
  private static final long NAME = Fields.offset(Thread.class, "name");
  private static final long BINDINGS = Fields.offset(Thread.class, "scopedValueBindings");
  private static final long[] CLEARED_AT_EXIT = {
    Fields.offset(Thread.class, "threadLocals"),
    Fields.offset(Thread.class, "inheritableThreadLocals"),
    Fields.offset(Thread.class, "uncaughtExceptionHandler"),
  };

  // JVMTI's thread state bits.
  private static final int ALIVE_AND_RUNNABLE = 0x1 | 0x4;
  private static final int TERMINATED = 0x2;

  private PlatformThreads() {}

  public static boolean isJdkService(Thread thread) {
    return thread instanceof InnocuousThread || thread instanceof CarrierThread;
  }

  public static boolean hasOwnStackSize(Thread thread) {
    return UNSAFE.getLong(holder(thread), STACK_SIZE) > 0;
  }

  public static @Nullable Object task(Thread thread) {
    return UNSAFE.getReference(holder(thread), TASK);
  }

  /** Takes false to undo a start that failed. */
  public static void setStarted(Thread thread, boolean started) {
    UNSAFE.putIntVolatile(holder(thread), STATUS, started ? ALIVE_AND_RUNNABLE : 0);
  }

  public static void setTerminated(Thread thread) {
    UNSAFE.putIntVolatile(holder(thread), STATUS, TERMINATED);
  }

  /** The id is also the owner in a monitor, so only one of the two threads may ever run. */
  public static void copyId(Thread from, Thread to) {
    UNSAFE.putLong(to, ID, from.threadId());
  }

  public static void copyName(Thread from, Thread to) {
    UNSAFE.putReferenceVolatile(to, NAME, from.getName());
  }

  public static void copyScopedValues(Thread from, Thread to) {
    UNSAFE.putReference(to, BINDINGS, UNSAFE.getReference(from, BINDINGS));
  }

  /** Sets the flag alone, and wakes nothing. */
  public static void markInterrupted(Thread thread) {
    UNSAFE.putBooleanVolatile(thread, Carriers.INTERRUPTED, true);
  }

  public static boolean isMarkedInterrupted(Thread thread) {
    return UNSAFE.getBooleanVolatile(thread, Carriers.INTERRUPTED);
  }

  public static boolean takeInterrupted(Thread thread) {
    return isMarkedInterrupted(thread)
        && UNSAFE.getAndSetBoolean(thread, Carriers.INTERRUPTED, false);
  }

  /** What {@code Thread.exit} does, for the thread that the caller runs as. */
  public static void cleanUp(Thread thread) {
    try {
      if (LANG.headStackableScope(thread) != null) {
        StackableScope.popAll();
      }
    } finally {
      ThreadContainer container = LANG.threadContainer(thread);
      if (container != null) {
        Release.CURRENT.removeFromContainer(container, thread);
      }
      for (long field : CLEARED_AT_EXIT) {
        UNSAFE.putReference(thread, field, null);
      }
    }
  }

  /** The JVM's own list, which has no adopted thread but main. */
  public static Thread[] all() {
    return LANG.getAllThreads();
  }

  /** {@code Unsafe.park}, as it is without the agent. */
  @Hidden
  public static void park(boolean absolute, long time) {
    UNSAFE.park(absolute, time);
  }

  private static Object holder(Thread thread) {
    return UNSAFE.getReference(thread, HOLDER);
  }
}
