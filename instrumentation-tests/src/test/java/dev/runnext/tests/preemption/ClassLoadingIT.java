package dev.runnext.tests.preemption;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.Go;
import dev.runnext.tests.harness.ClassFiles;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Machines;
import dev.runnext.tests.harness.Spinner;
import java.nio.channels.spi.AbstractInterruptibleChannel;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnJre;
import org.junit.jupiter.api.condition.JRE;

class ClassLoadingIT {
  /** The JVM keeps state for each thread that loads a class, and reports its loss on stderr. */
  @Test
  void goroutinesLoadClassesBetweenSwitchesAndExit() {
    Jvm.agent("gomaxprocs=4")
        .finish(() -> {
          byte[] classFile = ClassFiles.of(Spinner.class);
          for (int round = 0; round < 100; round++) {
            joinAll(
                goMany(
                    8,
                    unused -> {
                      for (int i = 0; i < 3; i++) {
                        LockSupport.parkNanos(1000);
                        Thread.yield();
                        ClassFiles.isolated(Runnable.class, classFile);
                      }
                    }));
          }
        });
  }

  /**
   * The interrupter holds a lock that its target needs to unmount, and on JDK 21 an agent makes it
   * wait for every unmount to end before it can load a class.
   */
  @Test
  @EnabledOnJre(value = JRE.JAVA_21, disabledReason = "JDK 25 closes the channel outside that lock")
  void anInterrupterCanLoadAClassWhileItsTargetUnmounts() {
    int closes =
        Jvm.agent("gomaxprocs=2")
            .call(() -> {
              SlowToClose channel = new SlowToClose();
              Thread target = go(channel::use);
              await(() -> channel.carrier != null);
              target.interrupt();
              target.join();
              return channel.closes.get();
            });
    assertThat(closes).isOne();
  }

  private static final class SlowToClose extends AbstractInterruptibleChannel {
    final AtomicInteger closes = new AtomicInteger();
    volatile Thread carrier;
    private volatile boolean closing;

    void use() {
      Go.lockOSThread();
      String name = Machines.current();
      begin();
      carrier =
          Thread.getAllStackTraces().keySet().stream()
              .filter(m -> m.getName().equals(name))
              .findAny()
              .orElseThrow();
      while (!closing) {
        Thread.onSpinWait();
      }
      Thread.yield();
    }

    @Override
    protected void implCloseChannel() {
      closing = true;
      while (carrier.getState() != Thread.State.BLOCKED) {
        Thread.onSpinWait();
      }
      closes.addAndGet(LoadedLate.one());
    }
  }

  private static final class LoadedLate {
    static int one() {
      return 1;
    }
  }
}
