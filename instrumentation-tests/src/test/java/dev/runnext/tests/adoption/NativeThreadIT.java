package dev.runnext.tests.adoption;

import static dev.runnext.tests.adoption.Threads.start;
import static dev.runnext.tests.adoption.Threads.startMany;
import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Libc;
import dev.runnext.tests.harness.SchedLine;
import dev.runnext.tests.harness.Trace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** At its first native call, an adopted thread keeps its OS thread and leaves the scheduler. */
class NativeThreadIT {
  private static final int THREADS = 24;

  @ParameterizedTest
  @EnumSource
  void itKeepsItsOsThreadThroughEveryWait(Libc libc) {
    List<Integer> distinct =
        Jvm.agent("adopt=true,gomaxprocs=2")
            .nativeAccess()
            .callAsOnStock(() -> {
              Set<Integer> all = ConcurrentHashMap.newKeySet();
              Set<Integer> perThread = ConcurrentHashMap.newKeySet();
              CyclicBarrier barrier = new CyclicBarrier(THREADS);
              Action body =
                  () -> {
                    Set<Integer> own = idsAcrossWaits(libc, barrier);
                    perThread.add(own.size());
                    all.addAll(own);
                  };
              joinAll(startMany(THREADS, body));
              return List.of(Collections.max(perThread), all.size());
            });
    assertThat(distinct).containsExactly(1, THREADS);
  }

  @Test
  void itIsNoPartOfTheSchedulersThreads() {
    int limit = 10;
    SchedLine line =
        Jvm.agent("adopt=true,gomaxprocs=1,schedtrace=5ms,maxthreads=" + limit)
            .nativeAccess()
            .call(() -> {
              Semaphore inside = new Semaphore(0);
              for (int i = 0; i < 4 * limit; i++) {
                start(
                    "native",
                    () -> {
                      Libc.JNI.gettid();
                      inside.release();
                      Libc.JNI.usleep(Integer.MAX_VALUE);
                    });
                inside.acquire();
              }
              return Trace.awaitLine(unused -> true);
            });
    assertThat(line.threads()).isBetween(2, limit);
  }

  @Test
  void itsOsThreadEndsWithIt() {
    Jvm.agent("adopt=true,gomaxprocs=2")
        .nativeAccess()
        .finish(() -> {
          Libc.JNI.link();
          for (int i = 0; i < 50; i++) {
            FutureTask<Integer> id = new FutureTask<>(Libc.JNI::gettid);
            new Thread(id).start();
            Path task = Path.of("/proc/self/task/" + id.get());
            await(() -> Files.notExists(task));
          }
        });
  }

  @TestFactory
  Stream<DynamicTest> itKeepsTheContract() {
    return Scenarios.compare(runScenarios(Jvm.agent("adopt=true")), runScenarios(Jvm.stock()));
  }

  private static Map<String, Scenarios.Result> runScenarios(Jvm jvm) {
    return Scenarios.run(
        jvm.nativeAccess(),
        List.of(BlockingIo.class, Interrupts.class, Lifecycle.class),
        Libc.JNI::gettid);
  }

  private static Set<Integer> idsAcrossWaits(Libc libc, CyclicBarrier barrier) throws Exception {
    Set<Integer> ids = new HashSet<>(Set.of(libc.gettid()));
    try (Connection connection = Connection.open()) {
      List<Action> waits =
          List.of(
              () -> Thread.sleep(1),
              Thread::yield,
              barrier::await,
              connection::readLateByte,
              () -> start("brief", () -> {}).join(),
              () -> {
                synchronized (barrier) {
                  barrier.wait(1);
                  Thread.sleep(1);
                }
              },
              barrier::await);
      for (Action wait : waits) {
        wait.run();
        ids.add(libc.gettid());
      }
    }
    return ids;
  }
}
