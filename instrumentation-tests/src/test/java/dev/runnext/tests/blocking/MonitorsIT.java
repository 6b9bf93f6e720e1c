package dev.runnext.tests.blocking;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.awaitParked;
import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.isIn;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnext.samples.Main;
import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.ClassFiles;
import dev.runnext.tests.harness.Cli;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jdk;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Spinner;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.nio.channels.Selector;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnJre;
import org.junit.jupiter.api.condition.JRE;

/** On JDK 21 each of these waits holds an M. The programs must finish there all the same. */
class MonitorsIT {
  private static final int WAITERS = 100;
  private static final String ONLY_21_PINS = "monitors pin only on JDK 21";

  @Test
  @EnabledOnJre(value = JRE.JAVA_21, disabledReason = ONLY_21_PINS)
  void theStockJdkDeadlocksWhenPinnedWaitersHoldEveryCarrier() {
    assertThat(runPinningSample(Jvm.stock())).contains("Deadlock", "3 threads still wait");
  }

  @Test
  void theAgentEndsThatDeadlock() {
    assertThat(runPinningSample(Jvm.agent("adopt=true"))).contains("All 3 got the lock.");
  }

  private static String runPinningSample(Jvm jvm) {
    return jvm.flags("-XX:ActiveProcessorCount=2")
        .finish(() -> Main.main(new String[] {"pinned"}))
        .stdout();
  }

  @Test
  void loopsInsideMonitorsLoseTheirProcessor() {
    Jvm.agent("gomaxprocs=1")
        .finish(() -> {
          Hogs.start(3, () -> holding(new Object(), MonitorsIT::spinForEver));
          go(() -> Thread.sleep(20)).join();
        });
  }

  @Test
  void waitersLeaveTheirProcessorToTheNotifier() {
    Jvm.agent("gomaxprocs=1")
        .finish(() -> {
          Object monitor = new Object();
          AtomicBoolean done = new AtomicBoolean();
          Action awaitNotice =
              () -> {
                while (!done.get()) {
                  monitor.wait();
                }
              };
          List<Thread> waiters = goMany(WAITERS, unused -> holding(monitor, awaitNotice));
          for (Thread waiter : waiters) {
            await(() -> isIn(waiter, "wait0"));
          }
          done.set(true);
          go(() -> holding(monitor, monitor::notifyAll));
          joinAll(waiters);
        });
  }

  @Test
  void aCrowdAtAMonitorLeavesItsProcessorToThoseWhomTheOwnerAwaits() {
    int entered =
        Jvm.agent("gomaxprocs=1")
            .call(() -> {
              Object monitor = new Object();
              CountDownLatch release = new CountDownLatch(1);
              awaitParked(go(() -> holding(monitor, release::await)));
              int[] count = new int[1];
              List<Thread> crowd = goMany(WAITERS, unused -> holding(monitor, () -> count[0]++));
              await(() -> crowd.stream().allMatch(t -> t.getState() == Thread.State.BLOCKED));
              go(release::countDown);
              joinAll(crowd);
              return count[0];
            });
    assertThat(entered).isEqualTo(WAITERS);
  }

  @Test
  @Tag("calm")
  void anOrdinaryThreadLeavesTheSchedulerOnlyIfMostOfItsWaitsArePinned() {
    Cli cli = Cli.onThisJdk();
    String report =
        Jvm.agent("adopt=true,gomaxprocs=2")
            .call(() -> {
              Object monitor = new Object();
              Action pinnedWait = () -> holding(new Object(), () -> Thread.sleep(0, 1000));
              Selector selector = Selector.open();
              CountDownLatch done = new CountDownLatch(4);
              repeat("waits", done, () -> holding(monitor, () -> monitor.wait(1)));
              repeat("selects", done, () -> selector.select(1));
              repeat("sleeps-inside", done, () -> holding(new Object(), () -> Thread.sleep(1)));
              repeat(
                  "mostly-parks",
                  done,
                  () -> {
                    pinnedWait.run();
                    for (int i = 0; i < 10; i++) {
                      Thread.sleep(0, 100_000);
                    }
                  });
              done.await();
              return cli.onSelf("report", "--seconds", "0.1");
            });
    String left =
        report.replaceFirst("(?s)(.*often waited on or inside a monitor.*?\n(.*?)\n)?.*", "$2");
    if (Jdk.MONITORS_PIN) {
      assertThat(left)
          .as(report)
          .contains("waits", "selects", "sleeps-inside")
          .doesNotContain("mostly-parks");
    } else {
      assertThat(left).isEmpty();
    }
  }

  /** One of the readers reaches the limit just as it first waits for its socket. */
  @Test
  void aCloseWakesAThreadThatLeftTheSchedulerDuringItsRead() {
    Jvm.agent("adopt=true,gomaxprocs=2")
        .finish(() -> {
          for (int waits = 12; waits < 20; waits++) {
            try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
              closeUnder(new Socket(server.getInetAddress(), server.getLocalPort()), waits);
            }
          }
        });
  }

  private static void closeUnder(Socket socket, int earlierWaits) throws Exception {
    Object monitor = new Object();
    Action read =
        () -> {
          for (int i = 0; i < earlierWaits; i++) {
            monitor.wait(1);
          }
          assertThatThrownBy(socket.getInputStream()::read).isInstanceOf(SocketException.class);
        };
    FutureTask<?> task =
        new FutureTask<>(() -> {
          holding(monitor, read);
          return null;
        });
    Thread reader = Thread.ofPlatform().start(task);
    await(() -> isIn(reader, "implRead"));
    // An interrupt leaves a platform thread's read alone, and makes an adopted one wait anew.
    for (int i = 0; i < 5; i++, Thread.sleep(1)) {
      reader.interrupt();
    }
    socket.close();
    task.get();
  }

  private static void repeat(String name, CountDownLatch done, Action step) {
    Thread.ofPlatform()
        .name(name)
        .start(() -> {
          try {
            for (int i = 0; i < 100; i++) {
              step.run();
            }
            done.countDown();
            new Semaphore(0).acquire();
          } catch (Exception e) {
            throw new AssertionError(e);
          }
        });
  }

  @Test
  @EnabledOnJre(value = JRE.JAVA_21, disabledReason = ONLY_21_PINS)
  void theJdksTraceOfPinnedThreadsShowsOnlyTheApplicationsOwnWaits() {
    String trace =
        Jvm.agent("adopt=true,gomaxprocs=1")
            .flags("-Djdk.tracePinnedThreads=full")
            .finish(() -> {
              holding(new Object(), () -> Thread.sleep(1));
              Hogs.start(2, () -> holding(new Object(), MonitorsIT::spinForEver));
              Thread.sleep(100);
              go(() -> holding(new Object(), () -> Thread.sleep(1))).join();
            })
            .stdout();
    assertThat(trace).containsOnlyOnce("reason:MONITOR").doesNotContain("spinForEver");
  }

  @Test
  @EnabledOnJre(value = JRE.JAVA_21, disabledReason = ONLY_21_PINS)
  void classesLoadWhileThatTraceIsPrinted() {
    Jvm.agent("")
        .flags("-Djdk.tracePinnedThreads=short")
        .finish(() -> {
          CountDownLatch printing = new CountDownLatch(1);
          CountDownLatch loaded = new CountDownLatch(1);
          System.setOut(slowStream(printing, loaded));
          Thread pinned = go(() -> holding(new Object(), () -> Thread.sleep(1)));
          printing.await();
          ClassFiles.isolated(Runnable.class, ClassFiles.of(Spinner.class));
          loaded.countDown();
          pinned.join();
        });
  }

  private static PrintStream slowStream(CountDownLatch begun, CountDownLatch mayEnd) {
    OutputStream slow =
        new OutputStream() {
          @Override
          public void write(int unused) {
            begun.countDown();
            while (mayEnd.getCount() > 0) {
              Thread.onSpinWait();
            }
          }
        };
    return new PrintStream(slow, true, UTF_8);
  }

  private static void spinForEver() {
    while (true) {
      Thread.onSpinWait();
    }
  }

  private static void holding(Object monitor, Action body) throws Exception {
    synchronized (monitor) {
      body.run();
    }
  }
}
