package dev.runnext.tests.api;

import static dev.runnext.tests.harness.Goroutines.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.runnext.Chan;
import dev.runnext.Go;
import dev.runnext.Timer;
import dev.runnext.WaitGroup;
import dev.runnext.tests.harness.Jvm;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ControlsIT {
  @Test
  void settersReturnThePreviousValueAndRefuseBadOnes() {
    List<Integer> values =
        Jvm.agent("gomaxprocs=3,maxthreads=500")
            .call(() -> {
              assertThat(Go.hasAgent()).isTrue();
              assertThatIllegalArgumentException().isThrownBy(() -> Go.gomaxprocs(0));
              assertThatIllegalArgumentException().isThrownBy(() -> Go.setMaxThreads(1));
              return List.of(
                  Go.gomaxprocs(5), Go.gomaxprocs(), Go.setMaxThreads(50), Go.setMaxThreads(60));
            });
    assertThat(values).containsExactly(3, 5, 500, 50);
  }

  @Test
  void numGoroutineCountsThoseThatHaveNotEnded() {
    Jvm.agent("gomaxprocs=2")
        .finish(() -> {
          long before = Go.numGoroutine();
          Chan<Boolean> gate = Chan.unbuffered();
          for (int i = 0; i < 100; i++) {
            Go.go(gate::receive);
          }
          assertThat(Go.numGoroutine()).isEqualTo(before + 100);
          gate.close();
          await(() -> Go.numGoroutine() == before);
        });
  }

  @Test
  void resizingUnderLoadLosesNoGoroutineAndNoTimer() {
    int fired =
        Jvm.agent("gomaxprocs=4")
            .call(() -> {
              AtomicInteger count = new AtomicInteger();
              WaitGroup group = new WaitGroup();
              for (int i = 0; i < 200; i++) {
                Duration delay = Duration.ofNanos(i * 20_000);
                group.go(() -> awaitTimers(delay, count));
              }
              for (int i = 0; !group.await(Duration.ofNanos(200_000)); i++) {
                Go.gomaxprocs(1 + i * 5 % 8);
              }
              return count.get();
            });
    assertThat(fired).isEqualTo(200 * 100);
  }

  private static void awaitTimers(Duration delay, AtomicInteger count) throws InterruptedException {
    for (int i = 0; i < 100; i++) {
      Timer.after(delay).receive();
      count.incrementAndGet();
      Go.gosched();
    }
  }
}
