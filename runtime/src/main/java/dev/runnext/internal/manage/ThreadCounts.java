package dev.runnext.internal.manage;

import dev.runnext.internal.adopt.AdoptedThreads;
import dev.runnext.internal.adopt.Adoption;
import dev.runnext.internal.jdk.PlatformThreads;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/**
 * Counts the application's platform threads: the adopted ones, and the JVM's without the agent's.
 * An adopted start adds to a striped sum, and writes a shared word only when it sets a record.
 */
public final class ThreadCounts {
  private static final LongAdder ADOPTED_STARTS = new LongAdder();

  /** The agent starts its first threads before it can hear of them, and those never end. */
  private static final AtomicLong MACHINERY_STARTS = new AtomicLong(liveMachinery());

  private static final AtomicLong REPORTED_STARTS = new AtomicLong();

  /** The most adopted threads since {@link #PEAK} was last brought up to date. */
  private static final AtomicInteger ADOPTED_PEAK = new AtomicInteger();

  private static final AtomicInteger PEAK = new AtomicInteger();

  private ThreadCounts() {}

  /** Hears of a thread that has just been adopted, or that the JVM is about to start. */
  public static void noteStart(Thread thread, boolean adopted) {
    if (adopted) {
      ADOPTED_STARTS.increment();
      raise(ADOPTED_PEAK, AdoptedThreads.count());
    } else if (AdoptedThreads.isMachinery(thread)) {
      MACHINERY_STARTS.incrementAndGet();
    } else {
      raise(PEAK, updatePeak() + 1);
    }
  }

  /** Hears of an OS thread that is about to end. */
  public static void noteExit() {
    if (ADOPTED_PEAK.get() > 0) {
      updatePeak();
    }
  }

  public static int live() {
    return liveOnTheOs() + AdoptedThreads.count();
  }

  public static int daemons() {
    int daemons = 0;
    for (Thread thread : AdoptedThreads.platformThreads()) {
      daemons += thread.isDaemon() ? 1 : 0;
    }
    return daemons;
  }

  /** The agent counts its own thread a moment before the JVM does, which must not show as a dip. */
  public static long started(long byJvm) {
    long started = byJvm - MACHINERY_STARTS.get() + ADOPTED_STARTS.sum();
    return REPORTED_STARTS.accumulateAndGet(started, Math::max);
  }

  public static int peak() {
    updatePeak();
    return PEAK.get();
  }

  public static void resetPeak() {
    ADOPTED_PEAK.set(0);
    PEAK.set(0);
    updatePeak();
  }

  /**
   * Returns the live count. An OS thread comes here before it starts or ends, so those that live
   * now are those that lived when the adopted threads set their record.
   */
  private static int updatePeak() {
    int onTheOs = liveOnTheOs();
    int record = ADOPTED_PEAK.getAndSet(0);
    int adopted = AdoptedThreads.count();
    raise(PEAK, onTheOs + Math.max(record, adopted));
    return onTheOs + adopted;
  }

  private static void raise(AtomicInteger record, int value) {
    int seen = record.get();
    while (value > seen && !record.compareAndSet(seen, value)) {
      seen = record.get();
    }
  }

  /** Leaves out main while it is adopted. */
  private static int liveOnTheOs() {
    int live = 0;
    for (Thread thread : PlatformThreads.all()) {
      live += AdoptedThreads.isMachinery(thread) || Adoption.of(thread) != null ? 0 : 1;
    }
    return live;
  }

  private static int liveMachinery() {
    int live = 0;
    for (Thread thread : PlatformThreads.all()) {
      live += AdoptedThreads.isMachinery(thread) ? 1 : 0;
    }
    return live;
  }
}
