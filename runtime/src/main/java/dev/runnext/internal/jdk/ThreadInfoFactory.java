package dev.runnext.internal.jdk;

import static dev.runnext.internal.jdk.Fields.UNSAFE;

import dev.runnext.internal.jdk.ThreadSnapshot.HeldMonitor;
import java.lang.management.LockInfo;
import java.lang.management.ThreadInfo;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes and corrects {@link ThreadInfo}s, which otherwise only the JVM can. */
public final class ThreadInfoFactory {
  private static final Class<?> TYPE =
      JvmThreads.open(Classes.load("java.lang.management.ThreadInfo"));
  private static final Constructor<?> CONSTRUCTOR = constructor();
  private static final long[] CONTENTION = {
    Fields.offset(TYPE, "blockedCount"),
    Fields.offset(TYPE, "blockedTime"),
    Fields.offset(TYPE, "waitedCount"),
    Fields.offset(TYPE, "waitedTime"),
  };
  private static final long OWNER_ID = Fields.offset(TYPE, "lockOwnerId");
  private static final long OWNER_NAME = Fields.offset(TYPE, "lockOwnerName");
  private static final long SYNCHRONIZERS = Fields.offset(TYPE, "lockedSynchronizers");

  private static final int IN_NATIVE = 0x400000;
  private static final long NOT_COUNTED = 0;
  private static final long NOT_TIMED = -1;

  private ThreadInfoFactory() {}

  /** The result has no synchronizers until they are set. */
  public static ThreadInfo create(
      Thread thread,
      Thread.State state,
      boolean inNative,
      @Nullable Object lock,
      @Nullable Thread lockOwner,
      StackTraceElement[] stack,
      List<HeldMonitor> monitors) {
    try {
      return (ThreadInfo)
          CONSTRUCTOR.newInstance(
              thread,
              jvmtiState(state) | (inNative ? IN_NATIVE : 0),
              lock,
              lockOwner,
              NOT_COUNTED,
              NOT_TIMED,
              NOT_COUNTED,
              NOT_TIMED,
              stack,
              monitors.stream().map(HeldMonitor::monitor).toArray(),
              monitors.stream().mapToInt(HeldMonitor::depth).toArray(),
              null);
    } catch (InvocationTargetException e) {
      throw JvmThreads.unchecked(e.getTargetException());
    } catch (ReflectiveOperationException e) {
      throw new InternalError(e);
    }
  }

  /** Copies the counts and times of blocking and waiting, and returns the target. */
  public static ThreadInfo withContentionOf(ThreadInfo source, ThreadInfo target) {
    for (long field : CONTENTION) {
      UNSAFE.putLong(target, field, UNSAFE.getLong(source, field));
    }
    return target;
  }

  public static ThreadInfo withLockOwner(ThreadInfo info, @Nullable Thread owner) {
    UNSAFE.putLong(info, OWNER_ID, owner == null ? -1 : owner.threadId());
    UNSAFE.putReference(info, OWNER_NAME, owner == null ? null : owner.getName());
    return info;
  }

  public static void setSynchronizers(ThreadInfo info, LockInfo[] synchronizers) {
    UNSAFE.putReference(info, SYNCHRONIZERS, synchronizers);
  }

  private static int jvmtiState(Thread.State state) {
    return switch (state) {
      case NEW -> 0;
      case TERMINATED -> 0x2;
      case RUNNABLE -> 0x4;
      case WAITING -> 0x10;
      case TIMED_WAITING -> 0x20;
      case BLOCKED -> 0x400;
    };
  }

  private static Constructor<?> constructor() {
    try {
      Constructor<?> constructor =
          TYPE.getDeclaredConstructor(
              Thread.class,
              int.class,
              Object.class,
              Thread.class,
              long.class,
              long.class,
              long.class,
              long.class,
              StackTraceElement[].class,
              Object[].class,
              int[].class,
              Object[].class);
      constructor.setAccessible(true);
      return constructor;
    } catch (NoSuchMethodException e) {
      throw new MissingHookException(TYPE.getName() + ".<init>", e);
    }
  }
}
