package dev.runnext.tests.blocking;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.isIn;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static dev.runnext.tests.harness.Goroutines.spinFor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Libc;
import dev.runnext.tests.harness.Rounds;
import dev.runnext.tests.harness.Trace;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * While no other goroutine waits, only the handoff of a blocked call takes a P from its M. So these
 * tests start one goroutine, and wait for its M to be without a P.
 */
@EnabledOnOs(OS.LINUX)
class HandoffIT {
  private static final String OPTIONS = "gomaxprocs=1,schedtrace=5,scheddetail=true";

  interface ByteReader {
    int read(Path file) throws IOException;
  }

  enum FileApi {
    FILE_INPUT_STREAM(file -> new FileInputStream(file.toFile()).read()),
    RANDOM_ACCESS_FILE(file -> new RandomAccessFile(file.toFile(), "r").read()),
    FILES(file -> Files.newInputStream(file).read()),
    FILE_CHANNEL(file -> {
      ByteBuffer buffer = ByteBuffer.allocate(1);
      FileChannel.open(file).read(buffer);
      return buffer.get(0);
    });

    final ByteReader reader;

    FileApi(ByteReader reader) {
      this.reader = reader;
    }
  }

  @ParameterizedTest
  @EnumSource
  void openingAndReadingAFileHandOff(FileApi api) {
    int read =
        Jvm.agent(OPTIONS)
            .call(() -> {
              Path fifo = Fifo.create("fifo");
              AtomicInteger result = new AtomicInteger();
              Thread reader = go(() -> result.set(api.reader.read(fifo)));
              Trace.awaitWithoutProcessor(reader);
              try (RandomAccessFile writer = Fifo.holdOpen(fifo)) {
                await(() -> isIn(reader, "read0"));
                Trace.awaitWithoutProcessor(reader);
                writer.write(42);
                reader.join();
              }
              return result.get();
            });
    assertThat(read).isEqualTo(42);
  }

  @Test
  void resolvingANameHandsOff() {
    // The C library reads this file in its first look-up.
    Jvm.agent(OPTIONS)
        .env("RESOLV_HOST_CONF", "fifo")
        .finish(() -> {
          Fifo.create("fifo");
          Trace.awaitWithoutProcessor(go(() -> InetAddress.getByName("localhost")));
        });
  }

  @Test
  void readingStdinHandsOff() {
    handsOff(Jvm.agent(OPTIONS), () -> System.in.read());
  }

  @Test
  void writingToAFullStdoutHandsOff() {
    handsOff(Jvm.agent(OPTIONS).unreadStdout(), () -> System.out.write(new byte[1 << 22]));
  }

  @Test
  void readingAndWritingTheStreamsOfAProcessHandOff() {
    Jvm.agent(OPTIONS)
        .finish(() -> {
          // It ends when this JVM closes its pipes.
          Process reader = new ProcessBuilder("cat").start();
          Process writer = new ProcessBuilder("cat").start();
          Trace.awaitWithoutProcessor(go(() -> reader.getInputStream().read()));
          Trace.awaitWithoutProcessor(go(() -> writer.getOutputStream().write(new byte[1 << 22])));
        });
  }

  @ParameterizedTest
  @EnumSource
  void aNativeCallHandsOff(Libc libc) {
    handsOff(Jvm.agent(OPTIONS).nativeAccess(), () -> libc.usleep(Integer.MAX_VALUE));
  }

  @Test
  void aGoroutineThatComputesAloneKeepsItsProcessor() {
    Jvm.agent(OPTIONS)
        .finish(() -> {
          Thread hog = Hogs.start(1, Thread::onSpinWait).getFirst();
          for (int i = 0; i < 5; i++) {
            Trace.awaitDetail("p=0 curg=" + hog.threadId() + " ");
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  @Tag("calm")
  void shortCallsKeepTheirProcessor(Libc libc) {
    boolean kept =
        Jvm.agent("gomaxprocs=1")
            .nativeAccess()
            .call(() -> {
              libc.link();
              try (InputStream zeros = new FileInputStream("/dev/zero")) {
                return Rounds.usualResult(() -> {
                  AtomicBoolean otherRan = new AtomicBoolean();
                  go(() -> otherRan.set(true));
                  for (int i = 0; i < 20; i++) {
                    libc.gettid();
                    zeros.read();
                  }
                  return !otherRan.get();
                });
              }
            });
    assertThat(kept).isTrue();
  }

  @Test
  @Tag("calm")
  void aGoroutineBackFromACallWaitsForAProcessor() {
    int atOnce =
        Jvm.agent("gomaxprocs=1")
            .nativeAccess()
            .call(() -> {
              Libc.FFM.link();
              return Rounds.usualResult(() -> {
                AtomicInteger running = new AtomicInteger();
                AtomicInteger most = new AtomicInteger();
                AtomicLong longest = new AtomicLong();
                joinAll(
                    goMany(
                        4,
                        unused -> {
                          Libc.FFM.usleep(2000);
                          long start = System.nanoTime();
                          most.accumulateAndGet(running.incrementAndGet(), Math::max);
                          spinFor(Duration.ofNanos(400_000));
                          running.decrementAndGet();
                          longest.accumulateAndGet(System.nanoTime() - start, Math::max);
                        }));
                // One that the OS held up for a millisecond may rightly have lost its P.
                return longest.get() < 1_000_000 ? most.get() : null;
              });
            });
    assertThat(atOnce).isOne();
  }

  private static void handsOff(Jvm jvm, Action call) {
    jvm.finish(() -> {
      Trace.awaitWithoutProcessor(go(call));
      go(Thread::yield).join();
    });
  }
}
