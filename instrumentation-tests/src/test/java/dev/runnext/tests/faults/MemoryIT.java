package dev.runnext.tests.faults;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.spinFor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.MixedWork;
import dev.runnext.tests.harness.Outcome;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/**
 * An ordinary thread's waits need neither heap nor much stack, so an adopted one's must not fail.
 */
class MemoryIT {
  private static volatile Object ballast;
  private static volatile boolean filled;

  @Test
  void anOverflowAnywhereInAWaitOrAWakeUpLosesNoThread() {
    Jvm.agent("adopt=true,gomaxprocs=2")
        .finish(() -> {
          AtomicInteger wakeUps = new AtomicInteger();
          Thread partner = daemon(() -> parkAndCount(wakeUps));
          List<Action> calls =
              List.of(
                  () -> LockSupport.unpark(partner),
                  partner::interrupt,
                  () -> LockSupport.parkNanos(1000),
                  () -> Thread.sleep(0, 1000),
                  Thread::yield,
                  () -> new Thread().start());
          for (Action call : calls) {
            call.run();
            new Diver(call).dive(1, 300);
            int before = wakeUps.get();
            LockSupport.unpark(partner);
            await(() -> wakeUps.get() > before);
          }
          MixedWork.round(1);
        });
  }

  @Test
  void aThreadRunsOnAfterAnOverflowInTakingItsStackTrace() {
    finishWithoutRoom(
        Jvm.agent("adopt=true,gomaxprocs=2"),
        () -> {
          AtomicInteger naps = new AtomicInteger();
          Thread napper =
              daemon(() -> {
                LockSupport.parkNanos(1000);
                naps.incrementAndGet();
              });
          for (int i = 0; i < 100; i++) {
            napper.getStackTrace(); // loads the classes for a mounted and an unmounted thread
            int before = naps.get();
            await(() -> naps.get() > before);
          }
          for (int i = 0; i < 5; i++) {
            new Diver(() -> trace(napper)).dive(1, 300);
            int before = naps.get();
            await(() -> naps.get() > before);
          }
        });
  }

  @Test
  void aThreadSleepsAndIsPreemptedWithItsStackNearlyFull() {
    boolean intact =
        Jvm.agent("adopt=true,gomaxprocs=1")
            .collector("UseG1GC")
            .flags("-Xmx256m")
            .call(() -> {
              AtomicInteger laps = new AtomicInteger();
              daemon(laps::incrementAndGet);
              Action deepDown =
                  () -> {
                    Thread.sleep(5);
                    for (int seen = laps.get(); laps.get() == seen; ) {
                      Thread.onSpinWait();
                    }
                  };
              deepDown.run();
              NineTenths climb = new NineTenths(deepDown);
              return climb.descend(0) == climb.deepest && climb.acted;
            });
    assertThat(intact).isTrue();
  }

  @Test
  void threadsSleepWakeAndTakeTurnsWhileTheHeapIsFull() {
    finishWithoutRoom(
        onSmallHeap(),
        () -> {
          AtomicInteger wakeUps = new AtomicInteger();
          Thread partner = daemon(() -> parkAndCount(wakeUps));
          Duration lap = Duration.ofMillis(1);
          daemon(() -> spinFor(lap));
          Action exchange =
              () -> {
                int before = wakeUps.get();
                LockSupport.unpark(partner);
                do {
                  LockSupport.parkNanos(1_000_000);
                  Thread.yield();
                } while (wakeUps.get() == before);
              };
          exchange.run();
          fillHeap();
          for (int i = 0; i < 3; i++) {
            exchange.run();
          }
          ballast = null;
          MixedWork.round(1);
        });
  }

  @Test
  void aSleepEndsBesideAThreadThatOnlyYieldsWhileTheHeapIsFull() {
    finishWithoutRoom(
        onSmallHeap(),
        () -> {
          Thread sleeper =
              daemon(() -> {
                LockSupport.parkNanos(1_000_000_000);
                if (filled) {
                  ballast = null;
                }
              });
          await(() -> sleeper.getState() == Thread.State.TIMED_WAITING);
          Thread.yield();
          fillHeap();
          filled = true;
          while (ballast != null) {
            Thread.yield();
          }
        });
  }

  @Test
  void aSocketReadWaitsWhileTheHeapIsFull() {
    finishWithoutRoom(
        onSmallHeap(),
        () -> {
          InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
          try (ServerSocketChannel listener = ServerSocketChannel.open().bind(anyPort);
              SocketChannel near = SocketChannel.open(listener.getLocalAddress());
              SocketChannel far = listener.accept()) {
            // For a buffer on the heap, the JDK would need a direct one for each M.
            ByteBuffer out = ByteBuffer.allocateDirect(1);
            ByteBuffer in = ByteBuffer.allocateDirect(1);
            Action tick =
                () -> {
                  LockSupport.parkNanos(100_000_000);
                  far.write(out.clear());
                };
            // A stack size keeps the writer on the OS.
            new Thread(null, () -> repeatUntilFailure(tick), "writer", 1 << 20).start();
            int received = near.read(in) + near.read(in.clear());
            fillHeap();
            while (received < 12) {
              received += near.read(in.clear());
            }
            ballast = null;
          }
        });
  }

  private static void repeatUntilFailure(Action action) {
    try {
      while (true) {
        action.run();
      }
    } catch (Exception e) {
      // The socket has been closed.
    }
  }

  private static void trace(Thread thread) {
    try {
      thread.getStackTrace();
    } catch (InternalError e) {
      // The JDK's stack walker can wrap the overflow.
      throw e.getCause() instanceof StackOverflowError overflow ? overflow : e;
    }
  }

  private static Jvm onSmallHeap() {
    return Jvm.agent("adopt=true,gomaxprocs=1").collector("UseSerialGC").flags("-Xmx24m");
  }

  private static void finishWithoutRoom(Jvm jvm, Action action) {
    Outcome<?> outcome = jvm.attempt(action.asProgram());
    assertThat(outcome.exitCode()).as("%s", outcome).isZero();
    // The JVM prints that if any thread loads a class meanwhile, under any agent.
    assertThat(outcome.messages()).allMatch(line -> line.contains("java.lang.instrument"));
  }

  private static void fillHeap() {
    for (int size = 1 << 18; size > 0; ) {
      try {
        Object[] block = new Object[size];
        block[0] = ballast;
        ballast = block;
      } catch (OutOfMemoryError e) {
        size /= 8;
      }
    }
  }

  private static void parkAndCount(AtomicInteger wakeUps) {
    LockSupport.park();
    Thread.interrupted();
    wakeUps.incrementAndGet();
  }

  private static Thread daemon(Runnable lap) {
    return Thread.ofPlatform()
        .daemon()
        .start(() -> {
          while (true) {
            lap.run();
          }
        });
  }

  /** Overflows its stack, and acts when it has climbed back by a tenth. */
  private static final class NineTenths {
    private final Action action;
    int deepest;
    boolean acted;

    NineTenths(Action action) {
      this.action = action;
    }

    /** Returns the number of frames below this one. */
    int descend(int depth) throws Exception {
      int below;
      try {
        below = descend(depth + 1) + 1;
      } catch (StackOverflowError e) {
        below = 0;
        deepest = depth;
      }
      if (below == deepest / 10 && !acted) {
        action.run();
        acted = below > 0;
      }
      return below;
    }
  }
}
