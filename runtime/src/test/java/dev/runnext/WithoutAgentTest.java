package dev.runnext;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import org.junit.jupiter.api.Test;

class WithoutAgentTest {
  @Test
  void goroutinesArePlainVirtualThreads() throws Exception {
    Thread thread = Go.go(Go::gosched);
    thread.join();
    assertThat(thread.isVirtual()).isTrue();
    assertThat(Go.hasAgent()).isFalse();
  }

  @Test
  void controlsSayThatTheAgentIsMissing() {
    List<Task> controls =
        List.of(
            Go::numGoroutine,
            Go::gomaxprocs,
            () -> Go.gomaxprocs(2),
            () -> Go.setMaxThreads(100),
            Go::lockOSThread,
            Go::unlockOSThread);
    for (Task control : controls) {
      assertThatIllegalStateException()
          .isThrownBy(control::run)
          .withMessageContaining("-javaagent");
    }
  }
}
