package dev.runnext.tests.management;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.management.Scenes.OS;
import static dev.runnext.tests.management.Scenes.agent;
import static dev.runnext.tests.management.Scenes.bean;
import static dev.runnext.tests.management.Scenes.holding;
import static dev.runnext.tests.management.Scenes.start;
import static dev.runnext.tests.management.Scenes.startUntil;
import static java.lang.Thread.State.BLOCKED;
import static java.lang.Thread.State.RUNNABLE;
import static java.lang.Thread.State.TIMED_WAITING;
import static java.lang.Thread.State.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.Goroutines;
import dev.runnext.tests.harness.Jdk;
import java.lang.management.LockInfo;
import java.lang.management.ThreadInfo;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;

class ThreadInfoIT {
  @Test
  void showsStatesLocksAndOwnersAsOnStock() {
    List<String> infos = agent().callAsOnStock(ThreadInfoIT::describeEveryKindOfWait);
    assertThat(infos)
        .anyMatch(info -> info.startsWith("blocked BLOCKED on java.lang.Object of owner"))
        .anyMatch(info -> info.startsWith("os-blocked BLOCKED on java.lang.Object of owner"));
  }

  @Test
  void showsTheMonitorOfAWaitThatHasBeenCompiled() {
    List<String> infos =
        agent()
            .flags(
                "-XX:CompileCommand=quiet",
                "-XX:CompileCommand=CompileThresholdScaling,java.lang.Object::wait*,0.001",
                "-Xbatch")
            .callAsOnStock(ThreadInfoIT::describeWarmWait);
    assertThat(infos.get(0)).startsWith("waiting WAITING on java.lang.Object of null");
    assertThat(infos.get(1)).startsWith("waiting BLOCKED on java.lang.Object of main");
  }

  private static List<String> describeWarmWait() throws Exception {
    Object awaited = new Object();
    for (int i = 0; i < 20; i++) {
      holding(awaited, () -> awaited.wait(1));
    }
    Action wait = () -> holding(new ArrayList<>(), () -> holding(awaited, awaited::wait));
    long[] id = {startUntil(WAITING, "wait0", "waiting", wait).threadId()};
    String waiting = describe(bean().getThreadInfo(id, true, false)[0]);
    synchronized (awaited) {
      awaited.notifyAll();
      return List.of(waiting, describe(bean().getThreadInfo(id, true, false)[0]));
    }
  }

  private static List<String> describeEveryKindOfWait() throws Exception {
    Object monitor = new Object();
    Object awaited = new ArrayList<>();
    ReentrantLock lock = new ReentrantLock();
    Action hold = () -> holding(lock, () -> holding(monitor, Scenes::sleepForEver));
    List<Thread> threads = new ArrayList<>();
    threads.add(startUntil(TIMED_WAITING, "sleep", "owner", hold));
    for (String kind : List.of("", OS)) {
      threads.add(startUntil(BLOCKED, "holding", kind + "blocked", () -> holding(monitor, hold)));
      threads.add(startUntil(WAITING, "park", kind + "parked", lock::lock));
      threads.add(
          startUntil(WAITING, "wait0", kind + "waiting", () -> holding(awaited, awaited::wait)));
    }
    List<String> infos = new ArrayList<>();
    for (Thread thread : threads) {
      long[] id = {thread.threadId()};
      infos.add(describe(bean().getThreadInfo(id, true, true)[0]));
      infos.add(describe(bean().getThreadInfo(id, true, false, 1)[0]));
      infos.add(describe(bean().getThreadInfo(id[0])));
    }
    return infos;
  }

  private static String describe(ThreadInfo info) {
    // JDK 21 does not tell the objects of a virtual thread's monitors.
    boolean objectsAreKnown = !Jdk.MONITORS_PIN || info.getThreadName().startsWith(OS);
    String lock = info.getLockInfo() == null ? null : info.getLockInfo().getClassName();
    boolean isMonitor = lock != null && !lock.startsWith("java.util.concurrent");
    return "%s %s on %s of %s, daemon %s, native %s, at %s, holds %s and %s"
        .formatted(
            info.getThreadName(),
            info.getThreadState(),
            isMonitor && !objectsAreKnown ? Object.class.getName() : lock,
            info.getLockOwnerName(),
            info.isDaemon(),
            info.isInNative(),
            Arrays.stream(info.getStackTrace())
                .limit(2)
                .map(StackTraceElement::getMethodName)
                .toList(),
            Arrays.stream(info.getLockedMonitors())
                .filter(held -> objectsAreKnown)
                .map(held -> held.getClassName() + " in " + held.getLockedStackFrame())
                .map(text -> text.replace("app//", ""))
                .toList(),
            Arrays.stream(info.getLockedSynchronizers()).map(LockInfo::getClassName).toList());
  }

  @Test
  void listsTheApplicationsThreadsAndNoneOfTheAgents() {
    List<List<String>> lists =
        agent()
            .callAsOnStock(() -> {
              startUntil(TIMED_WAITING, "sleep", "sleeper", Scenes::sleepForEver);
              Thread ended = start("ended", () -> {});
              ended.join();
              assertThat(bean().getThreadInfo(ended.threadId())).isNull();
              return List.of(
                  names(bean().getThreadInfo(bean().getAllThreadIds())),
                  names(bean().dumpAllThreads(true, true)));
            });
    assertThat(lists).allSatisfy(names -> assertThat(names).containsOnlyOnce("main", "sleeper"));
  }

  private static List<String> names(ThreadInfo[] infos) {
    return Arrays.stream(infos).map(ThreadInfo::getThreadName).sorted().toList();
  }

  @Test
  void showsMainInTheApplicationsCodeAndASocketWaitAsNative() {
    agent()
        .finish(() -> {
          ThreadInfo main = bean().getThreadInfo(Thread.currentThread().threadId(), 100);
          assertThat(main.getThreadState()).isEqualTo(RUNNABLE);
          assertThat(main.getStackTrace()[0].getClassName()).endsWith("ThreadImpl");
          assertThat(main.getStackTrace())
              .anyMatch(frame -> frame.getClassName().endsWith("ThreadInfoIT"));
          try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            long id = startUntil(RUNNABLE, "park", "acceptor", server::accept).threadId();
            await(() -> bean().getThreadInfo(id).isInNative());
            new Socket(server.getInetAddress(), server.getLocalPort()).close();
            await(() -> bean().getThreadInfo(id) == null);
          }
        });
  }

  @Test
  void countsThreadsAsOnStock() {
    List<Long> counts =
        agent()
            .callAsOnStock(() -> {
              bean().resetPeakThreadCount();
              long live = bean().getThreadCount();
              long daemons = bean().getDaemonThreadCount();
              CountDownLatch end = new CountDownLatch(1);
              List<Thread> threads = new ArrayList<>();
              for (int i = 0; i < 50; i++) {
                threads.add(start(i < 5 ? OS + i : "worker", end::await));
              }
              long moreLive = bean().getThreadCount() - live;
              long moreDaemons = bean().getDaemonThreadCount() - daemons;
              end.countDown();
              Goroutines.joinAll(threads);
              await(() -> bean().getThreadCount() == live);
              // It lags while the agent starts a thread of its own.
              await(() -> bean().getTotalStartedThreadCount() >= live + 50);
              long morePeak = bean().getPeakThreadCount() - live;
              bean().resetPeakThreadCount();
              return List.of(
                  moreLive,
                  moreDaemons,
                  bean().getTotalStartedThreadCount() - live,
                  morePeak,
                  bean().getPeakThreadCount() - live,
                  live,
                  daemons);
            });
    assertThat(counts).startsWith(50L, 50L, 50L, 50L, 0L);
  }
}
