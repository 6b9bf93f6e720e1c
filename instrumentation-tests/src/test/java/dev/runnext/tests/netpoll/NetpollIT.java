package dev.runnext.tests.netpoll;

import static dev.runnext.tests.harness.Goroutines.awaitParked;
import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static dev.runnext.tests.harness.Goroutines.onGoroutine;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Machines;
import dev.runnext.tests.netpoll.Waits.Connection;
import java.io.OutputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.Channels;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class NetpollIT {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "netpoll=epoll,gomaxprocs=1",
        "netpoll=epoll,gomaxprocs=4",
        "netpoll=jdk,gomaxprocs=1"
      })
  void everyWaitEndsAsOnTheStockJdk(String options) {
    Map<String, String> endings = Jvm.agent(options).callAsOnStock(Scenarios::runAll);
    assertThat(endings)
        .containsEntry("socket: data", "7")
        .containsEntry("socket: time-out, then data", "SocketTimeoutException 7")
        .containsEntry("channel: large write", "true")
        .containsEntry("datagram: after disconnect", "true")
        .containsEntry("descriptor reuse", "[7, AsynchronousCloseException]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"epoll", "jdk"})
  void manyConnectionsLoseNoWakeUpAndNeedNoMoreMachines(String poller) {
    int machines =
        Jvm.agent("gomaxprocs=2,netpoll=" + poller)
            .call(() -> {
              onGoroutine(() -> echo(2));
              joinAll(goMany(200, unused -> echo(100)));
              return Machines.count();
            });
    assertThat(machines).isBetween(1, Machines.ALLOWED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"epoll", "jdk"})
  void socketsAreServedWhileHogsFillEveryProcessor(String poller) {
    int echoed =
        Jvm.agent("gomaxprocs=1,netpoll=" + poller)
            .call(() -> {
              Hogs.start(2, Thread::onSpinWait);
              return onGoroutine(() -> echo(5));
            });
    assertThat(echoed).isEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource({"epoll, false", "jdk, true"})
  void theMachinesPollUnlessTheJdksPollerIsChosen(String poller, boolean expected) {
    assertThat(usesTheJdksPoller(Jvm.agent("netpoll=" + poller))).isEqualTo(expected);
  }

  @Test
  void aDistantTimerFiresWhileTheOnlyMachineWaitsInThePoller() {
    String ending =
        Jvm.agent("gomaxprocs=1,wakeuppreempt=false")
            .call(() -> {
              try (ServerSocket listener = new ServerSocket()) {
                listener.bind(Waits.ANY_PORT);
                listener.setSoTimeout(300);
                Waits.ending(() -> onGoroutine(listener::accept));
                return onGoroutine(() -> Waits.ending(listener::accept));
              }
            });
    assertThat(ending).isEqualTo("SocketTimeoutException");
  }

  @Test
  void aGoroutineGoesOnWritingAfterAnOsThreadHasWaitedToRead() {
    int length = 32 << 20;
    long received =
        Jvm.agent("gomaxprocs=1")
            .call(() -> {
              try (ServerSocket listener = new ServerSocket();
                  Socket near = new Socket()) {
                listener.bind(Waits.ANY_PORT);
                near.connect(listener.getLocalSocketAddress());
                Socket far = listener.accept();
                near.setSoTimeout(1);
                Callable<String> read = () -> Waits.ending(near.getInputStream()::read);
                assertThat(onGoroutine(read)).isEqualTo("SocketTimeoutException");
                awaitParked(
                    go(() -> {
                      near.getOutputStream().write(new byte[length]);
                      near.shutdownOutput();
                    }));
                assertThat(read.call()).isEqualTo("SocketTimeoutException");
                return far.getInputStream().transferTo(OutputStream.nullOutputStream());
              }
            });
    assertThat(received).isEqualTo(length);
  }

  /** The JDK's adapter writes inside a monitor, which pins on JDK 21. */
  @ParameterizedTest
  @ValueSource(strings = {"epoll", "jdk"})
  void aLargeWriteInsideAMonitorArrives(String poller) {
    boolean arrived =
        Jvm.agent("gomaxprocs=1,netpoll=" + poller)
            .call(() -> {
              try (Connection pair = Connection.open()) {
                OutputStream out = pair.near().socket().getOutputStream();
                return onGoroutine(
                    () -> Waits.carriesALargeWrite(Channels.newChannel(out), pair.far()));
              }
            });
    assertThat(arrived).isTrue();
  }

  @Test
  void offLinuxTheAgentInstallsWithTheJdksPoller() {
    assertThat(usesTheJdksPoller(Jvm.agent("").flags("-Dos.name=FreeBSD"))).isTrue();
  }

  private static boolean usesTheJdksPoller(Jvm jvm) {
    List<String> threads =
        jvm.call(() -> {
          onGoroutine(() -> echo(5));
          return Thread.getAllStackTraces().keySet().stream().map(Thread::getName).toList();
        });
    assertThat(threads).anyMatch(name -> name.startsWith(Machines.PREFIX));
    return threads.stream().anyMatch(name -> name.endsWith("Poller"));
  }

  /** Returns how many bytes came back. */
  private static int echo(int count) throws Exception {
    try (Connection pair = Connection.open()) {
      Thread server =
          go(() -> {
            for (int i = 0; i < count; i++) {
              Waits.writeByte(pair.far(), Waits.readByte(pair.far()));
            }
          });
      int echoed = 0;
      for (int i = 0; i < count; i++) {
        Waits.writeByte(pair.near(), i);
        echoed += Waits.readByte(pair.near()) == i ? 1 : 0;
      }
      server.join();
      return echoed;
    }
  }
}
