package dev.runnext.internal.diagnose;

import static java.util.Map.entry;

import java.util.Map;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import org.jspecify.annotations.Nullable;

/** Reads why a G waits from its stack, so that waiting itself records nothing. */
final class WaitReasons {
  private static final String CONCURRENT = "java.util.concurrent.";

  /** By method, or by outermost class. The words are Go's wherever Go has the same wait. */
  private static final Map<String, String> REASONS =
      Map.ofEntries(
          entry("java.lang.Thread.sleep", "sleep"),
          entry("java.lang.Thread.join", "join"),
          entry("java.lang.Object.wait", "monitor wait"),
          entry("java.lang.ProcessImpl.waitFor", "process wait"),
          entry("java.lang.ref.ReferenceQueue", "reference wait"),
          entry("sun.nio.ch.Poller", "IO wait"),
          entry("dev.runnext.Channel.send", "chan send"),
          entry("dev.runnext.Channel.receive", "chan receive"),
          entry("dev.runnext.Select", "select"),
          entry("dev.runnext.WaitGroup", "WaitGroup wait"),
          entry(CONCURRENT + "locks.ReentrantLock", "lock"),
          entry(CONCURRENT + "locks.ReentrantReadWriteLock", "lock"),
          entry(CONCURRENT + "locks.StampedLock", "lock"),
          entry(CONCURRENT + "Semaphore", "semacquire"),
          entry(CONCURRENT + "CountDownLatch", "latch wait"),
          entry(CONCURRENT + "CyclicBarrier", "barrier wait"),
          entry(CONCURRENT + "Phaser", "barrier wait"),
          entry(CONCURRENT + "FutureTask.get", "future wait"),
          entry(CONCURRENT + "CompletableFuture.waitingGet", "future wait"),
          entry(CONCURRENT + "CompletableFuture.timedGet", "future wait"),
          entry(CONCURRENT + "ForkJoinTask.awaitDone", "future wait"),
          entry(CONCURRENT + "StructuredTaskScopeImpl.join", "join"),
          entry(CONCURRENT + "ThreadPerTaskExecutor.awaitTermination", "join"),
          entry(CONCURRENT + "ThreadPoolExecutor.awaitTermination", "join"),
          entry(CONCURRENT + "ThreadPoolExecutor.getTask", WaitReasons.IDLE_WORKER),
          entry(CONCURRENT + "ForkJoinPool.awaitWork", WaitReasons.IDLE_WORKER),
          entry(CONCURRENT + "DelayScheduler.loop", WaitReasons.IDLE_WORKER),
          entry("java.util.TimerThread.mainLoop", WaitReasons.IDLE_WORKER));

  static final String IDLE_WORKER = "idle worker";

  private WaitReasons() {}

  /** The outermost known call wins: a join is a join, whatever latch it is built on. */
  static String of(Thread.State state, @Nullable Object blocker, Stack stack) {
    if (state == Thread.State.BLOCKED) {
      return "monitor";
    }
    String reason = blocker instanceof AbstractOwnableSynchronizer ? "lock" : "park";
    for (StackTraceElement frame : stack.frames()) {
      if (!Stack.isLibrary(frame)) {
        break;
      }
      String known = of(frame);
      reason = known != null ? known : reason;
    }
    return reason;
  }

  private static @Nullable String of(StackTraceElement frame) {
    String type = frame.getClassName();
    String method = frame.getMethodName();
    if (type.startsWith(CONCURRENT)) {
      if (type.endsWith("$ConditionObject")) {
        return "condition wait";
      }
      if (type.endsWith("Queue") || type.endsWith("Deque")) {
        return method.startsWith("take") || method.startsWith("poll") ? "queue take" : "queue put";
      }
    }
    String reason = REASONS.get(type + "." + method);
    int nested = type.indexOf('$');
    return reason != null ? reason : REASONS.get(nested < 0 ? type : type.substring(0, nested));
  }
}
