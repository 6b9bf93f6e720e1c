package dev.runnext.tests.api;

import static dev.runnext.tests.harness.Goroutines.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.runnext.Go;
import dev.runnext.tests.harness.Jdk;
import dev.runnext.tests.harness.Jvm;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jdk.management.VirtualThreadSchedulerMXBean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnJre;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.condition.OS;

/**
 * A forked JVM changes its own affinity, which the agent reads together with the cgroup's quota.
 */
@EnabledOnOs(OS.LINUX)
@Tag("calm")
class CpuLimitIT {
  @Test
  void procsFollowTheUsableCpusDownAndUp() {
    assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
    Jvm.agent("")
        .finish(() -> {
          int initial = Go.gomaxprocs();
          assertThat(initial).isEqualTo(Runtime.getRuntime().availableProcessors());
          assertThatIllegalArgumentException().isThrownBy(() -> Go.gomaxprocs(0));
          String all = allowedCpus();
          allow(all.split("[-,]")[0]);
          await(() -> Go.gomaxprocs() == 1);
          allow(all);
          await(() -> Go.gomaxprocs() == initial);
        });
  }

  @Test
  void settingThroughTheApiEndsTheFollowing() {
    int procs =
        Jvm.agent("")
            .call(() -> {
              Go.gomaxprocs(777);
              return procsOnceUnfollowed();
            });
    assertThat(procs).isEqualTo(777);
  }

  @Test
  @DisabledOnJre(value = JRE.JAVA_21, disabledReason = Jdk.NO_SCHEDULER_TOOLS)
  void settingThroughTheMxBeanEndsTheFollowing() {
    int procs =
        Jvm.agent("")
            .call(() -> {
              ManagementFactory.getPlatformMXBean(VirtualThreadSchedulerMXBean.class)
                  .setParallelism(777);
              return procsOnceUnfollowed();
            });
    assertThat(procs).isEqualTo(777);
  }

  @Test
  void countThatIsFixedAtStartUpIsNotFollowed() {
    for (Jvm jvm :
        List.of(Jvm.agent("gomaxprocs=1"), Jvm.agent("").flags("-XX:ActiveProcessorCount=1"))) {
      assertThat(jvm.call(() -> List.<Object>of(Go.gomaxprocs(), isFollowed())))
          .containsExactly(1, false);
    }
    assertThat(Jvm.agent("").call(CpuLimitIT::isFollowed)).isTrue();
  }

  private static int procsOnceUnfollowed() throws Exception {
    await(() -> !isFollowed());
    return Go.gomaxprocs();
  }

  private static boolean isFollowed() {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().equals("runnext-gomaxprocs"));
  }

  private static String allowedCpus() throws Exception {
    return Files.readString(Path.of("/proc/self/status"))
        .replaceAll("(?s).*Cpus_allowed_list:\\s*(\\S+).*", "$1");
  }

  /** Affinity belongs to each thread, so all of them are changed. */
  private static void allow(String cpus) throws Exception {
    // One at a time: taskset gives up at a thread that has just ended.
    String each = "for t in $(ls /proc/$PPID/task); do taskset --cpu-list --pid $0 $t; done";
    new ProcessBuilder("sh", "-c", each, cpus).start().waitFor();
  }
}
