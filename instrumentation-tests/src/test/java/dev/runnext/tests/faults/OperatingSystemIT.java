package dev.runnext.tests.faults;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.awaitParked;
import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnext.Go;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Libc;
import dev.runnext.tests.harness.Machines;
import dev.runnext.tests.harness.MixedWork;
import dev.runnext.tests.harness.OsThreads;
import dev.runnext.tests.harness.Outcome;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class OperatingSystemIT {
  private static final String OPTIONS = "adopt=true,gomaxprocs=2";
  private static final String HUGE_STACKS = "-Xss1g";

  @Test
  void whenThreadsAreRefusedBlockingCallsTakeTurnsAndTheJvmSeldomWarns() {
    Outcome<?> outcome =
        Jvm.agent(OPTIONS)
            .nativeAccess()
            .flags(HUGE_STACKS)
            .finish(() -> {
              joinAll(goMany(1, unused -> Libc.FFM.link()));
              refuseThreads();
              joinAll(goMany(30, unused -> Libc.FFM.usleep(20_000)));
              limitAddressSpace("unlimited");
              MixedWork.round(1);
            });
    assertThat(outcome.stdout().lines().filter(line -> line.contains("\"runnext-m")).count())
        .as("%s", outcome)
        .isBetween(1L, 20L);
  }

  @Test
  @Tag("calm")
  void whenThreadsAreRefusedTheLastFreeOneLeavesThePoller() {
    Jvm.agent("gomaxprocs=1")
        .flags(HUGE_STACKS)
        .finish(() -> {
          Pipe pipe = Pipe.open();
          awaitParked(go(() -> pipe.source().read(ByteBuffer.allocate(1))));
          await(() -> {
            go(() -> Thread.sleep(20)).join();
            return Machines.count() > 1;
          });
          // A thread that ends leaves room for another.
          List<String> passing = List.of("runnext-rewriter", "runnext-dump-setup");
          await(() -> Collections.disjoint(OsThreads.names(), passing));
          refuseThreads();
          assertThatThrownBy(OperatingSystemIT::useUpThreads).isInstanceOf(OutOfMemoryError.class);
          for (int busy = 1; busy < Machines.count(); busy++) {
            awaitParked(
                go(() -> {
                  Go.lockOSThread();
                  new Semaphore(0).acquire();
                }));
          }
          go(() -> {}).join();
        });
  }

  @Test
  void aReadWaitsEvenIfNoDescriptorIsLeft() {
    int received =
        Jvm.agent(OPTIONS)
            .after("ulimit -n 256")
            .callAsOnStock(OperatingSystemIT::readWithNoDescriptorLeft);
    assertThat(received).isEqualTo(7);
  }

  @ParameterizedTest
  @ValueSource(strings = {"exec 2>&-", "exec 2>/dev/full"})
  void aClosedOrFullStderrHarmsNothing(String redirection) {
    Jvm.agent(OPTIONS + ",schedtrace=1ms").after(redirection).finish(() -> MixedWork.round(1));
  }

  @Test
  void workCarriesOnAfterTheProcessIsStoppedAndContinued() {
    Jvm.agent(OPTIONS)
        .finish(() -> {
          String pause = "sleep 0.1; kill -STOP $0; sleep 0.2; kill -CONT $0; ";
          Process stopper = shell(pause.repeat(3));
          for (int round = 0; stopper.isAlive(); round++) {
            MixedWork.round(round);
          }
          MixedWork.round(-1);
        });
  }

  @Test
  void anExitUnderLoadRunsItsHooksAndKeepsItsStatus() {
    Outcome<?> outcome =
        Jvm.agent(OPTIONS)
            .attempt(() -> {
              Runnable hook = () -> System.out.print("hook");
              Runtime.getRuntime().addShutdownHook(Thread.ofVirtual().unstarted(hook));
              Hogs.start(4, Thread::onSpinWait);
              MixedWork.round(0);
              Hogs.start(4, () -> MixedWork.round(1));
              System.exit(3);
              return null;
            });
    assertThat(outcome).isEqualTo(new Outcome<>(3, "hook", "", null));
  }

  private static int readWithNoDescriptorLeft() throws Exception {
    // As in any server, the JDK has loaded its network libraries.
    new ServerSocket(0, 0, InetAddress.getLoopbackAddress()).close();
    Pipe pipe = Pipe.open(); // unlike a connection, it is made with no wait
    FutureTask<Integer> reader = new FutureTask<>(() -> pipe.source().read(ByteBuffer.allocate(9)));
    Thread thread = new Thread(reader);
    List<InputStream> files = useUpDescriptors();
    thread.start();
    thread.join(50);
    pipe.sink().write(ByteBuffer.allocate(7));
    thread.join();
    for (InputStream file : files) {
      file.close();
    }
    return reader.get();
  }

  private static List<InputStream> useUpDescriptors() {
    List<InputStream> files = new ArrayList<>();
    try {
      while (true) {
        files.add(new FileInputStream("/dev/null"));
      }
    } catch (FileNotFoundException none) {
      return files;
    }
  }

  private static void useUpThreads() {
    for (int i = 0; i < 10; i++) {
      Thread.ofPlatform().daemon().start(new Semaphore(0)::acquireUninterruptibly);
    }
  }

  /** Leaves room for anything but another thread's stack. */
  private static void refuseThreads() throws Exception {
    long pages = Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ")[0]);
    limitAddressSpace(Long.toString(pages * 4096 + (900 << 20)));
  }

  private static void limitAddressSpace(String bytes) throws Exception {
    if (shell("prlimit --pid $0 --as=" + bytes + ":").waitFor() != 0) {
      throw new AssertionError("prlimit failed");
    }
  }

  /** In the script, $0 is this JVM's process id. */
  private static Process shell(String script) throws Exception {
    String pid = Long.toString(ProcessHandle.current().pid());
    return new ProcessBuilder("sh", "-c", script, pid).inheritIO().start();
  }
}
