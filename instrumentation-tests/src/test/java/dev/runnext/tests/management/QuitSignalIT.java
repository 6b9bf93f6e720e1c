package dev.runnext.tests.management;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.management.Scenes.OS;
import static dev.runnext.tests.management.Scenes.agent;
import static dev.runnext.tests.management.Scenes.deadlock;
import static dev.runnext.tests.management.Scenes.holding;
import static dev.runnext.tests.management.Scenes.start;
import static dev.runnext.tests.management.Scenes.startUntil;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Jcmd;
import dev.runnext.tests.harness.Jdk;
import dev.runnext.tests.harness.Jvm;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;

class QuitSignalIT {
  private static final String START = "Full thread dump of the threads that Runnext";
  private static final String END = "End of Runnext's thread dump.";

  @Test
  void addsAdoptedThreadsAndTheirDeadlocksAfterTheJvmsDump() {
    String stdout =
        agent()
            .finish(() -> {
              System.setOut(new PrintStream(OutputStream.nullOutputStream()));
              Object monitor = new Object();
              startUntil(
                  Thread.State.WAITING,
                  "wait0",
                  "50%s\n\u001b[2J",
                  () -> holding(monitor, monitor::wait));
              deadlock(List.of("left", OS + "right"), List.of(new ReentrantLock(), List.of()));
              quitUntilDumped();
            })
            .stdout();
    assertThat(stdout).containsSubsequence("Full thread dump OpenJDK", "JNI global refs", START);
    assertThat(stdout.substring(stdout.indexOf(START), stdout.indexOf(END)))
        .containsSubsequence(
            "\"main\" #",
            "QuitSignalIT.quitUntilDumped(QuitSignalIT.java:",
            "\"50%s\\u000a\\u001b[2J\" #",
            " daemon prio=5 in Object.wait()\n",
            "   java.lang.Thread.State: WAITING (on object monitor)\n",
            "\t- waiting on <0x",
            "\"left\" #",
            "BLOCKED (on object monitor)",
            "\t- waiting to lock <0x",
            "Found one Java-level deadlock:",
            "which is held by \"os-right\"",
            "which is held by \"left\"",
            "\t- parking to wait for  <0x",
            Jdk.MONITORS_PIN ? "Scenes.holding" : "\t- locked <0x",
            "Found 1 deadlock.");
    assertThat(stdout.substring(stdout.indexOf(START), stdout.indexOf("Found one")))
        .doesNotContain("dev.runnext.internal", "VirtualThread");
  }

  @Test
  void jcmdGetsTheSameDump() {
    String stdout =
        agent()
            .finish(() -> {
              startUntil(Thread.State.TIMED_WAITING, "sleep", "idle", Scenes::sleepForEver);
              await(() -> {
                Jcmd.onSelf("JVMTI.data_dump");
                return hasDumped();
              });
            })
            .stdout();
    assertThat(stdout).containsSubsequence(START, "\"idle\" #", "TIMED_WAITING (sleeping)", END);
  }

  /** Loops with no checks hold every M, so the last of them has not begun and has no frames. */
  @Test
  void worksWhileEveryProcessorIsStuck() {
    String stdout =
        Jvm.agent("adopt=true,gomaxprocs=1,maxthreads=2,exclude=dev.runnext.tests.*,noadopt=main")
            .attempt(() -> {
              for (int i = 0; i < 100; i++) {
                start("stuck-" + i, QuitSignalIT::spinForEver);
              }
              quitUntilDumped();
              return true;
            })
            .stdout();
    assertThat(stdout.substring(stdout.indexOf(START), stdout.indexOf(END)))
        .containsSubsequence("\"stuck-0\" #", "QuitSignalIT.spinForEver", "\"stuck-99\" #")
        .endsWith("RUNNABLE\n\n");
  }

  private static void spinForEver() {
    while (true) {
      Thread.onSpinWait();
    }
  }

  @Test
  void aShortProgramLoadsNeitherManagementNorTheLinker() {
    String loaded = agent().flags("-verbose:class").launch("-version").stdout();
    assertThat(loaded)
        .contains("dev.runnext.internal.manage.QuitSignal")
        .doesNotContain("java.lang.management.", "jdk.internal.foreign.abi.CABI");
  }

  /** Until the agent has subscribed, a signal brings the JVM's dump alone. */
  private static void quitUntilDumped() throws Exception {
    String pid = Long.toString(ProcessHandle.current().pid());
    while (!hasDumped()) {
      assertThat(new ProcessBuilder("sh", "-c", "kill -3 " + pid).start().waitFor()).isZero();
      Thread.sleep(200);
    }
  }

  private static boolean hasDumped() throws Exception {
    return Files.readString(Path.of("stdout")).contains(END);
  }
}
