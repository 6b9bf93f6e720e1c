package dev.runnext.internal.adopt;

import dev.runnext.internal.jdk.VirtualThreads;
import dev.runnext.internal.sched.Headroom;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;
import org.jspecify.annotations.Nullable;

/**
 * How an adopted thread parks, sleeps and joins. On a platform thread only {@code park} touches the
 * park permit, whereas on a virtual thread every kind of wait does. So the application's permit is
 * kept here, and the hidden thread's own serves only to wake it.
 */
public final class Waits {
  private static final long FOREVER = Long.MAX_VALUE;

  private final Adoption adoption;
  private volatile boolean permit;

  /** The hidden threads that are joining this one. Guarded by this monitor. */
  private @Nullable List<Thread> joiners;

  Waits(Adoption adoption) {
    this.adoption = adoption;
  }

  /**
   * {@code Unsafe.park}: until a time in epoch milliseconds, or for nanoseconds with 0 for ever.
   */
  @Hidden
  public void park(boolean absolute, long time) {
    if (!absolute && time == 0) {
      while (!takePermit() && !adoption.hidden.isInterrupted()) {
        VirtualThreads.park(0);
      }
      return;
    }
    long nanos =
        absolute
            ? TimeUnit.MILLISECONDS.toNanos(Math.max(time, 0) - System.currentTimeMillis())
            : time;
    long start = System.nanoTime();
    for (long left = nanos; !takePermit() && left > 0 && !adoption.hidden.isInterrupted(); ) {
      VirtualThreads.park(left);
      left = permit ? 0 : nanos - (System.nanoTime() - start);
    }
  }

  public void unpark() {
    if (permit) {
      VarHandle.fullFence(); // as a platform thread's does, for a caller that published by lazySet
      if (permit) {
        return;
      }
    }
    permit = true;
    try {
      Headroom.demand();
      VirtualThreads.unpark(adoption.hidden);
    } catch (StackOverflowError e) {
      Headroom.ranOut = true; // a lock's release must not fail, or its waiters would hang
    }
  }

  /** An unpark that slips in between is merged with this one: the caller looks again afterwards. */
  private boolean takePermit() {
    boolean available = permit;
    if (available) {
      permit = false;
    }
    return available;
  }

  @ForceInline // each frame of a sleeping thread takes heap
  @Hidden
  public static void sleep(long nanos) throws InterruptedException {
    long start = System.nanoTime();
    for (long left = nanos; !Thread.interrupted(); left = nanos - (System.nanoTime() - start)) {
      if (left <= 0) {
        if (nanos == 0) {
          Thread.yield();
        }
        return;
      }
      VirtualThreads.park(left);
    }
    throw StackTraces.asOnPlatform(new InterruptedException("sleep interrupted"));
  }

  /** Waits for this thread to end; 0 is no limit. The caller is adopted too. */
  @Hidden
  public void join(long millis) throws InterruptedException {
    Thread joiner = Thread.currentThread();
    long nanos = millis == 0 ? FOREVER : TimeUnit.MILLISECONDS.toNanos(millis);
    long start = millis == 0 ? 0 : System.nanoTime();
    long left = nanos;
    addJoiner(joiner);
    try {
      while (!adoption.hasEnded() && left > 0) {
        if (Thread.interrupted()) {
          throw StackTraces.asOnPlatform(new InterruptedException());
        }
        VirtualThreads.park(millis == 0 ? 0 : left);
        left = millis == 0 ? FOREVER : nanos - (System.nanoTime() - start);
      }
    } finally {
      if (!adoption.hasEnded()) {
        removeJoiner(joiner);
      }
    }
    // Main outlives its adoption by a moment, and the rest of that wait is the JDK's.
    if (left > 0 && adoption.visible.isAlive()) {
      adoption.visible.join(millis == 0 ? 0 : TimeUnit.NANOSECONDS.toMillis(left) + 1);
    }
  }

  private synchronized void addJoiner(Thread joiner) {
    if (joiners == null) {
      joiners = new ArrayList<>(1);
    }
    joiners.add(joiner);
  }

  private synchronized void removeJoiner(Thread joiner) {
    if (joiners != null) {
      joiners.remove(joiner);
    }
  }

  /** Call after the adoption has ended. */
  void wakeJoiners() {
    List<Thread> waiting;
    synchronized (this) {
      waiting = joiners;
      joiners = null;
    }
    for (int i = 0; waiting != null && i < waiting.size(); i++) {
      VirtualThreads.unpark(waiting.get(i));
    }
  }
}
