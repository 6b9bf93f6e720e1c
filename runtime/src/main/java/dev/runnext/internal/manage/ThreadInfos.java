package dev.runnext.internal.manage;

import dev.runnext.internal.adopt.AdoptedThreads;
import dev.runnext.internal.adopt.Adoption;
import dev.runnext.internal.jdk.Classes;
import dev.runnext.internal.jdk.PlatformThreads;
import dev.runnext.internal.jdk.Release;
import dev.runnext.internal.jdk.ThreadInfoFactory;
import dev.runnext.internal.jdk.ThreadSnapshot.HeldMonitor;
import java.lang.management.LockInfo;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the JVM's answer to one request for {@link ThreadInfo}s into the application's. */
public final class ThreadInfos {
  static {
    Classes.initialise(ThreadInfoFactory.class); // lets this module read java.management
  }

  private final Survey survey = new Survey();
  private final Map<Long, ThreadInfo> fromJvm = new HashMap<>();
  private final Map<Long, Thread> osThreads = new HashMap<>();
  private final boolean withMonitors;
  private final boolean withSynchronizers;
  private final int maxDepth;

  /** With their locks' owners, these would read as a deadlock that never was. */
  private Set<ThreadView> ownerless = Set.of();

  public ThreadInfos(
      @Nullable Object[] jvmAnswer, boolean withMonitors, boolean withSynchronizers, int maxDepth) {
    this.withMonitors = withMonitors;
    this.withSynchronizers = withSynchronizers;
    this.maxDepth = maxDepth;
    for (Object answer : jvmAnswer) {
      if (answer instanceof ThreadInfo info) {
        fromJvm.put(info.getThreadId(), info);
      }
    }
    for (Thread thread : PlatformThreads.all()) {
      if (!AdoptedThreads.isMachinery(thread)) {
        osThreads.put(thread.threadId(), thread);
      }
    }
  }

  public static long[] allIds() {
    return Arrays.stream(AdoptedThreads.platformThreads()).mapToLong(Thread::threadId).toArray();
  }

  /** A {@code ThreadInfo[]} of all live threads. */
  public Object[] all() {
    return Arrays.stream(of(allIds())).filter(Objects::nonNull).toArray(ThreadInfo[]::new);
  }

  /** A {@code ThreadInfo[]}, with null for an id that is no live thread's. */
  public @Nullable Object[] of(long[] ids) {
    // All are viewed first, so that each finds its lock's owner among the others.
    @Nullable ThreadView[] adopted = new ThreadView[ids.length];
    for (int i = 0; i < ids.length; i++) {
      Adoption adoption = AdoptedThreads.find(ids[i]);
      adopted[i] = adoption == null ? null : survey.view(adoption.visible, withMonitors);
    }
    List<Thread> waiters = new ArrayList<>();
    for (ThreadView view : adopted) {
      if (view != null && survey.findOwner(view) != null) {
        waiters.add(view.thread);
      }
    }
    ownerless = Deadlocks.inFalseCycles(survey, waiters);
    @Nullable Object[] infos = new ThreadInfo[ids.length];
    for (int i = 0; i < ids.length; i++) {
      ThreadView view = adopted[i];
      infos[i] = view != null ? describe(view) : describeOsThread(ids[i]);
    }
    return infos;
  }

  private ThreadInfo describe(ThreadView view) {
    StackTraceElement[] stack = Arrays.copyOf(view.stack, Math.min(maxDepth, view.stack.length));
    List<HeldMonitor> monitors = new ArrayList<>();
    for (HeldMonitor held : view.monitors) {
      if (withMonitors && held.depth() < stack.length) {
        monitors.add(held);
      }
    }
    ThreadInfo info =
        ThreadInfoFactory.create(
            view.thread,
            view.state,
            view.inNative,
            view.lock,
            ownerless.contains(view) ? null : survey.findOwner(view),
            stack,
            monitors);
    if (withSynchronizers) {
      ThreadInfoFactory.setSynchronizers(info, synchronizersOf(view.thread));
    }
    return info;
  }

  /** For an OS thread, which main is too, the JVM has found them all on the heap. */
  private LockInfo[] synchronizersOf(Thread thread) {
    ThreadInfo known = fromJvm.get(thread.threadId());
    return known != null
        ? known.getLockedSynchronizers()
        : survey.contendedSynchronizers(thread).stream()
            .map(lock -> new LockInfo(lock.getClass().getName(), System.identityHashCode(lock)))
            .toArray(LockInfo[]::new);
  }

  /**
   * Where an adopted thread owns the monitor that this one waits for, the JVM names that thread's M
   * as the owner or, if it is on none, calls the waiter runnable.
   */
  private @Nullable ThreadInfo describeOsThread(long id) {
    Thread thread = osThreads.get(id);
    ThreadInfo info = fromJvm.get(id);
    if (thread == null || info == null) {
      return null;
    }
    long ownerId = info.getLockOwnerId();
    boolean doubtful =
        ownerId < 0
            ? thread.getState() == Thread.State.BLOCKED
            : !osThreads.containsKey(ownerId) && AdoptedThreads.find(ownerId) == null;
    if (!doubtful) {
      return info;
    }
    ThreadView view = survey.view(thread);
    if (view != null && Release.CURRENT.monitorsPin()) {
      // The owner is always on its M, and the JVM knows more of the waiter than a view does.
      return ThreadInfoFactory.withLockOwner(info, view.lockOwner);
    }
    return view == null ? null : ThreadInfoFactory.withContentionOf(info, describe(view));
  }
}
