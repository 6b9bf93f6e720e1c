package dev.runnext.tests.netpoll;

import static dev.runnext.tests.harness.Goroutines.go;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Rounds;
import dev.runnext.tests.netpoll.Waits.Connection;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class TurnsIT {
  /** Reading these one by one takes many turns, and only a fraction of a slice. */
  private static final int BYTES = 1000;

  @Test
  void aReaderThatNeverHasToWaitGivesWayToOtherSockets() {
    boolean served =
        Jvm.agent("gomaxprocs=1,wakeuppreempt=false")
            .call(() -> Rounds.usualResult(TurnsIT::isServedDuringAFlood));
    assertThat(served).isTrue();
  }

  private static boolean isServedDuringAFlood() throws Exception {
    try (ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
        Socket flooding = new Socket(listener.getInetAddress(), listener.getLocalPort());
        Socket flooded = listener.accept();
        Connection quiet = Connection.open()) {
      Semaphore served = new Semaphore(0);
      Thread other =
          go(() -> {
            for (int i = 0; i < 2; i++) {
              served.release(Waits.readByte(quiet.far()));
            }
          });
      // The P is never idle from here on, and the first byte ends any M's wait in the poller.
      yieldUntilParked(other);
      Waits.writeByte(quiet.near(), 1);
      while (!served.tryAcquire()) {
        Thread.yield();
      }
      yieldUntilParked(other);
      flooding.getOutputStream().write(new byte[BYTES]);
      Waits.writeByte(quiet.near(), 1);
      InputStream in = flooded.getInputStream();
      for (int i = 0; i < BYTES; i++) {
        in.read();
      }
      boolean servedMeanwhile = served.tryAcquire();
      other.join();
      return servedMeanwhile;
    }
  }

  private static void yieldUntilParked(Thread thread) {
    while (thread.getState() != Thread.State.WAITING) {
      Thread.yield();
    }
  }
}
