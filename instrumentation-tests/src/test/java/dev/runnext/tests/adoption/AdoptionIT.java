package dev.runnext.tests.adoption;

import static dev.runnext.tests.adoption.Threads.awaitFrame;
import static dev.runnext.tests.adoption.Threads.start;
import static dev.runnext.tests.adoption.Threads.startMany;
import static dev.runnext.tests.adoption.Threads.unchecked;
import static dev.runnext.tests.harness.Goroutines.awaitParked;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.Jcmd;
import dev.runnext.tests.harness.Jdk;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.OsThreads;
import dev.runnext.tests.harness.Outcome;
import java.lang.ref.Cleaner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Which threads become goroutines, and how the user chooses. */
class AdoptionIT {
  private static final List<String> ORDINARY =
      List.of(
          "main",
          "named",
          "subclass",
          "task",
          "executor",
          "scheduled",
          "per task",
          "timer",
          "fork-join",
          "common pool",
          "stream");

  static final class Subclass extends Thread {
    Subclass(Runnable task) {
      super(task);
    }
  }

  record Task(Runnable body) implements Runnable {
    @Override
    public void run() {
      body.run();
    }
  }

  @Test
  void everyOrdinaryThreadIsAdopted() {
    assertThat(adopted("adopt=true")).containsExactlyInAnyOrderElementsOf(ORDINARY);
  }

  @Test
  void adoptFalseLeavesAllAlone() {
    assertThat(adopted("adopt=false")).isEmpty();
  }

  @Test
  void aPatternExemptsByNameThreadClassOrTaskClass() {
    List<String> expected = new ArrayList<>(ORDINARY);
    expected.removeAll(List.of("main", "named", "subclass", "task"));
    assertThat(adopted("adopt=true,noadopt=main:my-*-7:*Subclass:" + Task.class.getName()))
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void thousandsOfThreadsShareAFewOsThreads() {
    int added =
        Jvm.agent("adopt=true,gomaxprocs=2")
            .call(() -> {
              // Threads that wait for a class to load each keep an M.
              awaitParked(start("first", () -> Thread.sleep(Long.MAX_VALUE)));
              awaitParked(start("first", () -> new Semaphore(0).acquire()));
              awaitFrame(start("first", Connection.open()::read), ".park");
              int before = OsThreads.count();
              Object monitor = new Object();
              Action waitOnMonitor =
                  () -> {
                    synchronized (monitor) {
                      monitor.wait();
                    }
                  };
              // Where monitors pin, each of these would need an OS thread.
              List<Thread> threads =
                  new ArrayList<>(startMany(Jdk.MONITORS_PIN ? 0 : 2000, waitOnMonitor));
              threads.addAll(startMany(2000, () -> Thread.sleep(Long.MAX_VALUE)));
              threads.addAll(startMany(2000, () -> new Semaphore(0).acquire()));
              for (Thread thread : threads) {
                awaitParked(thread);
              }
              for (int i = 0; i < 200; i++) {
                start("reader", Connection.open()::read);
              }
              return OsThreads.count() - before;
            });
    assertThat(added).isLessThan(30);
  }

  @Test
  void mainFindsTheJdkUnused() {
    String classPath = System.getProperty("java.class.path");
    Outcome<?> outcome =
        Jvm.agent("adopt=true").launch("-cp", classPath, CommonPoolMain.class.getName());
    assertThat(outcome.stdout()).as("%s", outcome).isEqualTo("7 Thread-0 pool-1-thread-1");
  }

  @Test
  void aThreadDumpShowsEachThreadOnceByName() {
    List<String> names = List.of("main", "plain-one", "renamed-one", "pool-1-thread-1");
    List<Long> counts =
        Jvm.agent("adopt=true")
            .callAsOnStock(() -> {
              Action rest = () -> new Semaphore(0).acquire();
              start("plain-one", rest);
              start("first-name", rest).setName("renamed-one");
              Executors.newSingleThreadExecutor().execute(unchecked(rest));
              List<Long> found = new ArrayList<>();
              for (String format : List.of("plain", "json")) {
                Path file = Path.of(format).toAbsolutePath();
                Jcmd.onSelf("Thread.dump_to_file", "-format=" + format, file.toString());
                List<String> lines = Files.readAllLines(file);
                for (String name : names) {
                  found.add(lines.stream().filter(line -> line.contains('"' + name + '"')).count());
                }
                System.out.println(
                    lines.stream()
                        .filter(line -> line.matches("#.* virtual .*|.*\"virtual\".*"))
                        .toList());
              }
              return found;
            });
    assertThat(counts).containsOnly(1L);
  }

  private static Set<String> adopted(String options) {
    return Jvm.agent(options).flags("-Djava.awt.headless=true").call(AdoptionIT::findAdopted);
  }

  private static Set<String> findAdopted() throws Exception {
    Map<String, Executor> kinds = new HashMap<>();
    kinds.put("main", Runnable::run);
    kinds.put("named", task -> new Thread(task, "my-worker-7").start());
    kinds.put("subclass", task -> new Subclass(task).start());
    kinds.put("task", task -> new Thread(new Task(task)).start());
    kinds.put("executor", Executors.newCachedThreadPool());
    kinds.put("scheduled", Executors.newScheduledThreadPool(1));
    kinds.put("per task", Executors.newThreadPerTaskExecutor(Thread.ofPlatform().factory()));
    kinds.put("timer", AdoptionIT::runOnTimer);
    kinds.put("fork-join", new ForkJoinPool(1));
    kinds.put("common pool", ForkJoinPool.commonPool());
    kinds.put("stream", AdoptionIT::runOnStreamWorker);
    kinds.put("own stack size", task -> Thread.ofPlatform().stackSize(1 << 20).start(task));
    kinds.put("toolkit", java.awt.EventQueue::invokeLater);
    kinds.put("cleaner", AdoptionIT::runOnCleaner);
    Set<String> adopted = new HashSet<>();
    for (Map.Entry<String, Executor> kind : kinds.entrySet()) {
      FutureTask<Boolean> question = new FutureTask<>(OsThreads::isAdopted);
      kind.getValue().execute(question);
      if (question.get()) {
        adopted.add(kind.getKey());
      }
    }
    return adopted;
  }

  private static void runOnTimer(Runnable task) {
    new Timer()
        .schedule(
            new TimerTask() {
              @Override
              public void run() {
                task.run();
              }
            },
            0);
  }

  /** The barrier makes a worker take one of the two elements. */
  private static void runOnStreamWorker(Runnable task) {
    Phaser both = new Phaser(2);
    IntStream.range(0, 2)
        .parallel()
        .forEach(unused -> {
          both.arriveAndAwaitAdvance();
          if (ForkJoinTask.inForkJoinPool()) {
            task.run();
          }
        });
  }

  private static void runOnCleaner(Runnable task) {
    Cleaner.create().register(new Object(), task);
    System.gc();
  }
}
