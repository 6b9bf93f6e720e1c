package dev.runnext.tests.preemption;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.onGoroutine;
import static dev.runnext.tests.harness.Goroutines.spinFor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Program;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Waits are counted in the hogs' turns and steps, not in time, so a slow host changes no result.
 */
class WakeUpIT {
  private static final int HOGS = 24;
  private static final int ROUNDS = 15;
  private static final int STEPS_PER_SLICE = 1000;

  /** The last hog to take a step, and how often that has changed. */
  private static volatile int lastHog;

  private static final AtomicInteger TURNS = new AtomicInteger();
  private static final AtomicLongArray STEPS = new AtomicLongArray(2 * HOGS);

  enum Event {
    START(() -> () -> go(() -> {}).join()),
    TIMER(() -> () -> Thread.sleep(2)),
    SOCKET(WakeUpIT::echoRequest);

    /** Makes an action that returns once a G has been woken in this way and has run. */
    final Program<Action> request;

    Event(Program<Action> request) {
      this.request = request;
    }
  }

  @ParameterizedTest
  @EnumSource
  @Tag("calm")
  void aWokenGoroutineGoesAheadOfTheHogs(Event event) {
    int turns = Jvm.agent("gomaxprocs=1").call(() -> usualTurnsBesideHogs(event.request.run()));
    assertThat(turns).isLessThan(HOGS / 4);
  }

  @Test
  @Tag("calm")
  void withoutWakeUpPreemptionItWaitsBehindThemAsInGo() {
    int turns =
        Jvm.agent("gomaxprocs=1,wakeuppreempt=false")
            .call(() -> usualTurnsBesideHogs(Event.START.request.run()));
    assertThat(turns).isGreaterThan(HOGS / 2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  @Tag("calm")
  void aPreemptedHolderRunsSoonWhenItsLockIsWanted(boolean monitor) {
    long steps =
        Jvm.agent("gomaxprocs=1")
            .call(() -> usualRiseBesideHogs(() -> steps(0, HOGS), waitForBusyHolder(monitor)));
    assertThat(steps).isLessThan(STEPS_PER_SLICE * HOGS / 2);
  }

  @Test
  void hogsKeepRunningUnderEndlessFreshWork() {
    Jvm.agent("gomaxprocs=1")
        .finish(() -> {
          startHogs(4);
          goMany(8, unused -> relay());
          for (int round = 0; round < 3; round++) {
            long[] before = IntStream.range(0, 4).mapToLong(STEPS::get).toArray();
            await(() -> IntStream.range(0, 4).allMatch(i -> STEPS.get(i) > before[i]));
          }
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"yield", "sleep"})
  void aHogGainsNothingByPausingToLookFresh(String pause) {
    double gamersShare =
        Jvm.agent("gomaxprocs=1")
            .call(() -> {
              int honest = 14;
              startHogs(honest);
              goMany(2, i -> game(honest + i, pause.equals("yield")));
              awaitSteps(10_000);
              long gamers = -steps(honest, honest + 2);
              long all = -steps(0, honest + 2);
              awaitSteps(110_000);
              return (gamers + steps(honest, honest + 2)) / (double) (all + steps(0, honest + 2));
            });
    // Their fair share is an eighth; as fresh work they would get two thirds.
    assertThat(gamersShare).isBetween(0.02, 0.33);
  }

  private static int usualTurnsBesideHogs(Action request) throws Exception {
    return (int) usualRiseBesideHogs(TURNS::get, request);
  }

  private static long usualRiseBesideHogs(LongSupplier count, Action request) throws Exception {
    request.run();
    startHogs(HOGS);
    long[] rises = new long[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
      long before = count.getAsLong();
      request.run();
      rises[i] = count.getAsLong() - before;
    }
    Arrays.sort(rises);
    return rises[ROUNDS / 2];
  }

  /** Returns once each hog has been preempted. */
  private static void startHogs(int count) throws Exception {
    goMany(
        count,
        hog -> {
          while (true) {
            step(hog);
          }
        });
    await(
        () -> TURNS.get() > 2 * count && IntStream.range(0, count).allMatch(i -> STEPS.get(i) > 0));
  }

  private static void step(int hog) {
    if (lastHog != hog) {
      lastHog = hog;
      TURNS.incrementAndGet();
    }
    spinFor(Duration.ofNanos(10_000));
    STEPS.incrementAndGet(hog);
  }

  private static void game(int hog, boolean byYielding) {
    while (true) {
      for (int i = 0; i < 30; i++) {
        step(hog);
      }
      if (byYielding) {
        Thread.yield();
      } else {
        LockSupport.parkNanos(1000);
      }
    }
  }

  /** Always leaves a new G waiting, and none of them runs long enough to become a hog. */
  private static void relay() {
    spinFor(Duration.ofNanos(20_000));
    go(WakeUpIT::relay);
  }

  private static long steps(int from, int to) {
    return IntStream.range(from, to).mapToLong(STEPS::get).sum();
  }

  private static void awaitSteps(long total) throws Exception {
    await(() -> steps(0, STEPS.length()) >= total);
  }

  private static Action echoRequest() throws Exception {
    ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    go(() -> {
      Socket peer = server.accept();
      while (true) {
        peer.getOutputStream().write(peer.getInputStream().read());
      }
    });
    Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
    return () -> {
      client.getOutputStream().write(1);
      assertThat(client.getInputStream().read()).isOne();
    };
  }

  /** The holder needs three slices, so unaided it would wait for the hogs to come round. */
  private static Action waitForBusyHolder(boolean monitor) {
    ReentrantLock lock = new ReentrantLock();
    return () -> {
      CountDownLatch held = new CountDownLatch(1);
      Runnable work =
          () -> {
            held.countDown();
            for (int i = 0; i < 3000; i++) {
              spinFor(Duration.ofNanos(10_000));
            }
          };
      go(() -> holding(lock, monitor, work));
      held.await();
      onGoroutine(() -> holding(lock, monitor, () -> {}));
    };
  }

  private static Void holding(ReentrantLock lock, boolean monitor, Runnable work) {
    if (monitor) {
      synchronized (lock) {
        work.run();
      }
      return null;
    }
    lock.lock();
    try {
      work.run();
    } finally {
      lock.unlock();
    }
    return null;
  }
}
