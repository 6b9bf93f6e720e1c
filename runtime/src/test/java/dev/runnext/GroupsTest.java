package dev.runnext;

import static dev.runnext.Background.parkedIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class GroupsTest {
  private final Chan<Boolean> gate = Chan.unbuffered();

  @Test
  void waitGroupReleasesEveryWaiterAtZeroAndCanBeUsedAgain() throws Exception {
    WaitGroup group = new WaitGroup();
    for (int round = 0; round < 2; round++) {
      group.add(2);
      var waiters = List.of(parkedIn(group::await), parkedIn(group::await));
      group.done();
      assertThat(group.await(Duration.ofMillis(1))).isFalse();
      group.done();
      for (var waiter : waiters) {
        assertThat(waiter.result()).isTrue();
      }
    }
  }

  @Test
  void countOutOfRangeIsRefusedAndChangesNothing() throws Exception {
    WaitGroup group = new WaitGroup();
    assertThatIllegalStateException().isThrownBy(group::done);
    group.add(1);
    assertThatIllegalStateException().isThrownBy(() -> group.add(Integer.MAX_VALUE));
    group.done();
    assertThat(group.await(Duration.ZERO)).isTrue();
  }

  @Test
  void checkedExceptionReachesTheHandlerAsItIsAndStillCountsAsDone() throws Exception {
    IOException failure = new IOException();
    Chan<Throwable> handled = Chan.buffered(1);
    WaitGroup group = new WaitGroup();
    group.go(() -> {
      Thread.currentThread().setUncaughtExceptionHandler((thread, e) -> handled.trySend(e));
      throw failure;
    });
    group.await();
    assertThat(handled.tryReceive()).isSameAs(failure);
  }

  @Test
  void errorGroupHoldsTasksBackAtItsLimit() throws Exception {
    ErrorGroup group = ErrorGroup.withLimit(2);
    AtomicInteger ran = new AtomicInteger();
    group.go(gate::receive);
    assertThat(group.tryGo(gate::receive)).isTrue();
    assertThat(group.tryGo(ran::incrementAndGet)).isFalse();
    var third = parkedIn(() -> group.go(ran::incrementAndGet));
    assertThat(ran).hasValue(0);
    gate.close();
    third.result();
    group.await();
    assertThat(ran).hasValue(1);
    assertThatIllegalArgumentException().isThrownBy(() -> ErrorGroup.withLimit(0));
  }

  @Test
  void firstFailureIsReportedAndInterruptsEarlierAndLaterTasks() throws Exception {
    IOException failure = new IOException();
    ErrorGroup group = ErrorGroup.unlimited();
    group.go(() -> {
      gate.send(true);
      gate.receive();
    });
    gate.receive();
    group.go(() -> {
      throw failure;
    });
    assertThatThrownBy(group::await).isInstanceOf(ExecutionException.class).hasCause(failure);
    group.go(gate::receive);
    assertThatThrownBy(group::await).hasCause(failure);
  }
}
