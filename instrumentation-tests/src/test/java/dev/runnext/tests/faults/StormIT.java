package dev.runnext.tests.faults;

import static dev.runnext.tests.harness.Goroutines.spinFor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Jvm;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class StormIT {
  private static final int STORMS = 4;
  private static final int READS = 1000;

  /** The descriptors' numbers are reused all the while, by the other storms too. */
  @Test
  void everyReadEndsAmidAStormOfInterruptsAndCloses() {
    int ended =
        Jvm.agent("adopt=true,gomaxprocs=2")
            .call(() -> {
              List<FutureTask<Integer>> storms = new ArrayList<>();
              for (int i = 0; i < STORMS; i++) {
                Random random = new Random(i);
                storms.add(new FutureTask<>(() -> storm(random)));
                new Thread(storms.getLast()).start();
              }
              int sum = 0;
              for (FutureTask<Integer> storm : storms) {
                sum += storm.get();
              }
              return sum;
            });
    assertThat(ended).isEqualTo(STORMS * READS);
  }

  /** Returns how many reads ended as their disturbance allows. */
  private static int storm(Random random) throws Exception {
    int right = 0;
    for (int i = 0; i < READS; i++) {
      Pipe pipe = Pipe.open();
      FutureTask<Boolean> read = new FutureTask<>(() -> readsOneByte(pipe));
      Thread reader = (random.nextBoolean() ? Thread.ofVirtual() : Thread.ofPlatform()).start(read);
      if (random.nextBoolean()) {
        TimeUnit.MICROSECONDS.sleep(random.nextInt(100));
      }
      spinFor(Duration.ofNanos(random.nextInt(20_000)));
      int disturbance = random.nextInt(4);
      if ((disturbance & 1) != 0) {
        reader.interrupt();
      }
      if ((disturbance & 2) != 0) {
        pipe.source().close();
      }
      if (disturbance == 0) {
        pipe.sink().write(ByteBuffer.allocate(1));
      }
      right += read.get() == (disturbance == 0) ? 1 : 0;
      pipe.source().close();
      pipe.sink().close();
    }
    return right;
  }

  private static boolean readsOneByte(Pipe pipe) throws IOException {
    try {
      return pipe.source().read(ByteBuffer.allocate(1)) == 1;
    } catch (ClosedChannelException e) {
      return false;
    }
  }
}
