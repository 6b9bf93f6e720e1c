package dev.runnext.tests.blocking;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.awaitParked;
import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.Goroutines;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Machines;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Each program pins more goroutines than there are Ps. On the stock JDK, that can deadlock. */
class PinnedIT {
  private static final int WAITERS = 8;
  private static final CountDownLatch ENTERED = new CountDownLatch(1);
  private static Action initialiser;

  /** A goroutine cannot unmount while it runs a static initialiser. */
  private static final class Pinning {
    static {
      ENTERED.countDown();
      try {
        initialiser.run();
      } catch (Exception e) {
        throw new AssertionError(e);
      }
    }

    static void initialise() {}
  }

  private static final class SlowLoader extends ClassLoader {
    SlowLoader() {
      super(null);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      CompletableFuture.runAsync(Thread::yield, Thread::startVirtualThread).join();
      return Class.forName(name, false, getSystemClassLoader());
    }
  }

  @Test
  void aPinnedParkIsEndedByAGoroutineThatNeedsItsProcessor() {
    Jvm.agent("gomaxprocs=1")
        .finish(() -> {
          CountDownLatch release = new CountDownLatch(1);
          List<Thread> pinned = pin(release::await);
          go(release::countDown);
          joinAll(pinned);
        });
  }

  @Test
  void aPinnedGoroutineGetsAMonitorFromAnUnmountedOwner() {
    Jvm.agent("gomaxprocs=1")
        .finish(() -> {
          Object monitor = new Object();
          CountDownLatch release = new CountDownLatch(1);
          awaitParked(
              go(() -> {
                synchronized (monitor) {
                  release.await();
                }
              }));
          List<Thread> pinned =
              pin(() -> {
                synchronized (monitor) {
                  monitor.wait(5);
                }
              });
          go(release::countDown);
          joinAll(pinned);
        });
  }

  @Test
  void aStaticInitialiserCanSleepAndJoinOtherGoroutines() {
    Jvm.agent("gomaxprocs=1")
        .finish(() ->
            joinAll(
                pin(() -> {
                  Thread.sleep(20);
                  joinAll(goMany(20, index -> Thread.sleep(5)));
                })));
  }

  @Test
  void aClassLoaderCanWaitForAnotherGoroutine() {
    Jvm.agent("gomaxprocs=1")
        .finish(() -> {
          ClassLoader slow = new SlowLoader();
          joinAll(goMany(WAITERS, unused -> Class.forName(Pinning.class.getName(), false, slow)));
        });
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void anInitialiserThatLostItsProcessorDoesNotQueueBehindThoseWhoWaitForIt() {
    int machines =
        Jvm.agent("gomaxprocs=1")
            .call(() -> {
              Path fifo = Fifo.create("fifo");
              try (RandomAccessFile writer = Fifo.holdOpen(fifo);
                  InputStream in = new FileInputStream(fifo.toFile())) {
                initialiser = in::read;
                go(Pinning::initialise);
                ENTERED.await();
                // Each of these would hold an M until the initialiser has had a P again.
                List<Thread> crowd = goMany(10_000, unused -> Pinning.initialise());
                writer.write(0);
                return machinesAddedUntilTheEnd(crowd);
              }
            });
    assertThat(machines).isLessThan(100);
  }

  @Test
  void norBehindACrowdThatHasRunBefore() {
    int machines =
        Jvm.agent("gomaxprocs=1")
            .call(() -> {
              CountDownLatch stampede = new CountDownLatch(1);
              List<Thread> crowd =
                  goMany(
                      5000,
                      unused -> {
                        while (stampede.getCount() > 0) {
                          LockSupport.park();
                        }
                        Pinning.initialise();
                      });
              await(() -> crowd.stream().allMatch(Goroutines::isParked));
              CountDownLatch release = new CountDownLatch(1);
              pin(release::await);
              stampede.countDown();
              crowd.forEach(LockSupport::unpark);
              await(() -> Machines.count() > 3 * WAITERS);
              release.countDown();
              return machinesAddedUntilTheEnd(crowd);
            });
    assertThat(machines).isLessThan(100);
  }

  @Test
  void aBystanderDoesNotQueueBehindACrowdThatWaitsForAClass() {
    int machines =
        Jvm.agent("gomaxprocs=1")
            .call(() -> {
              CountDownLatch wake = new CountDownLatch(1);
              CountDownLatch woken = new CountDownLatch(1);
              awaitParked(
                  go(() -> {
                    wake.await();
                    woken.countDown();
                  }));
              pin(woken::await);
              List<Thread> crowd = goMany(10_000, unused -> Pinning.initialise());
              wake.countDown();
              return machinesAddedUntilTheEnd(crowd);
            });
    assertThat(machines).isLessThan(100);
  }

  @Test
  void goroutinesThatLoadTheSameClassesAmidPreemptionAllFinish() {
    List<String> results =
        Jvm.agent("gomaxprocs=1")
            .call(() -> {
              Hogs.start(1, Thread::onSpinWait);
              Set<String> seen = ConcurrentHashMap.newKeySet();
              joinAll(
                  goMany(
                      WAITERS,
                      unused -> {
                        var parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
                        var document =
                            parser.parse(new ByteArrayInputStream("<a>7</a>".getBytes()));
                        seen.add(
                            "%03d"
                                .formatted(
                                    new BigInteger(
                                        document.getDocumentElement().getTextContent())));
                      }));
              return List.copyOf(seen);
            });
    assertThat(results).containsExactly("007");
  }

  /** Before its initialiser may go on, a crowd rightly gains Ms for as long as that takes. */
  private static int machinesAddedUntilTheEnd(List<Thread> crowd) throws InterruptedException {
    int before = Machines.count();
    joinAll(crowd);
    return Machines.count() - before;
  }

  /** One goroutine runs the body as a static initialiser, and the others wait for that class. */
  private static List<Thread> pin(Action body) throws InterruptedException {
    initialiser = body;
    List<Thread> threads = goMany(WAITERS, unused -> Pinning.initialise());
    ENTERED.await();
    return threads;
  }
}
