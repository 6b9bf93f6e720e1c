package dev.runnext.tests.management;

import static dev.runnext.tests.harness.Goroutines.spinFor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.internal.jdk.ThreadSnapshot;
import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jvm;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnJre;
import org.junit.jupiter.api.condition.JRE;

class SwitchingThreadsIT {
  private static final Duration LENGTH = Duration.ofSeconds(4);

  /** The JVM's own snapshot of a virtual thread crashes if it catches the thread switching. */
  @Test
  void threadsThatSwitchAllTheTimeCanBeDumped() {
    Set<Long> seen =
        Jvm.agent("adopt=true,gomaxprocs=3")
            .call(() -> {
              SynchronousQueue<Integer> queue = new SynchronousQueue<>();
              for (int i = 0; i < 6; i++) {
                boolean sends = i % 2 == 0;
                Thread.ofPlatform().daemon().name("busy").start(() -> relay(queue, sends));
              }
              Set<Long> counts = new HashSet<>();
              for (long end = System.nanoTime() + LENGTH.toNanos(); System.nanoTime() < end; ) {
                ThreadInfo[] all = ManagementFactory.getThreadMXBean().dumpAllThreads(true, false);
                counts.add(
                    Arrays.stream(all).filter(t -> t.getThreadName().equals("busy")).count());
              }
              return counts;
            });
    assertThat(seen).containsExactly(6L);
  }

  /**
   * A dump waits for a thread to be still, so this takes the snapshots itself, on the class path.
   */
  @Test
  @DisabledOnJre(value = JRE.JAVA_21, disabledReason = "its JVM takes no snapshots")
  void aSnapshotCanBeginJustAsItsThreadSwitches() {
    Jvm.stock()
        .flags(
            "-javaagent:" + Jvm.AGENT_JAR + "=enabled=false", // the JVM's gate needs some agent
            "--add-exports=java.base/jdk.internal.access=ALL-UNNAMED",
            "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED",
            "--add-opens=java.base/jdk.internal.vm=ALL-UNNAMED")
        .finish(() -> {
          AtomicLong switches = new AtomicLong();
          Action lap =
              () -> {
                Thread.yield();
                switches.incrementAndGet();
              };
          Thread switching = Hogs.start(1, lap).getFirst();
          for (long end = System.nanoTime() + LENGTH.toNanos(); System.nanoTime() < end; ) {
            assertThat(ThreadSnapshot.of(switching).stack()).isNotEmpty();
            for (long seen = switches.get(); switches.get() == seen; ) {
              Thread.yield();
            }
          }
        });
  }

  @Test
  void aDumpOfARunningThreadLeavesAnOsThreadItsInterrupt() {
    boolean kept =
        Jvm.agent("adopt=true,gomaxprocs=2,noadopt=main")
            .call(() -> {
              Thread.ofPlatform().daemon().start(() -> spinFor(Duration.ofDays(1)));
              Thread.currentThread().interrupt();
              for (int i = 0; i < 20; i++) {
                ManagementFactory.getThreadMXBean().dumpAllThreads(true, false);
              }
              return Thread.interrupted();
            });
    assertThat(kept).isTrue();
  }

  private static void relay(SynchronousQueue<Integer> queue, boolean sends) {
    try {
      while (true) {
        if (sends) {
          queue.put(1);
        } else {
          queue.take();
        }
      }
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
