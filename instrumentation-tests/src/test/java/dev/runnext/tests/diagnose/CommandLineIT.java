package dev.runnext.tests.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Cli;
import dev.runnext.tests.harness.Jdk;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Outcome;
import java.io.File;
import java.util.List;
import org.junit.jupiter.api.Test;

class CommandLineIT {
  @Test
  void aProcessThatIsNoJvmIsRefusedAndGetsNoSignal() throws Exception {
    Process shell = new ProcessBuilder("sh", "-c", "trap 'exit 3' QUIT; read line").start();
    try {
      Outcome<?> outcome = Cli.onThisJdk().run("dump", "" + shell.pid());
      assertThat(outcome.exitCode()).isOne();
      assertThat(outcome.stderr()).contains("is not a JVM").hasLineCount(1);
      try (var input = shell.outputWriter()) {
        input.write("go on\n");
      }
      assertThat(shell.waitFor()).isZero();
    } finally {
      shell.destroyForcibly();
    }
  }

  @Test
  void aPidOfNoProcessGetsOneLine() throws Exception {
    Outcome<?> outcome = Cli.onThisJdk().run("dump", "999999999");
    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.stderr()).contains("there is no process 999999999").hasLineCount(1);
  }

  @Test
  void aJvmWithoutTheAgentGetsOneLineAndIsLeftAsItWas() {
    Cli cli = Cli.onThisJdk();
    Outcome<String> target =
        Jvm.stock()
            .succeed(() -> {
              List<String> files = List.of(new File(".").list());
              String message = cli.run("dump", "" + ProcessHandle.current().pid()).stderr();
              assertThat(new File(".").list()).containsExactlyInAnyOrderElementsOf(files);
              return message;
            });
    assertThat(target.value()).contains("runs without the agent").hasLineCount(1);
    assertThat(target.stdout()).isEmpty();
  }

  @Test
  void withNoPidTheJvmsAreListed() throws Exception {
    Outcome<?> outcome = Cli.onThisJdk().run("dump");
    assertThat(outcome.exitCode()).isZero();
    assertThat(outcome.stdout()).contains(" " + ProcessHandle.current().pid() + "  ");
  }

  @Test
  void anotherJdkReachesAJvmThatTheJdkDoesNotList() {
    Cli cli =
        Cli.onJdk(System.getenv().getOrDefault(Jdk.OLD_HOME, System.getProperty("java.home")));
    String dump = Jvm.agent("adopt=true").flags("-XX:-UsePerfData").call(() -> cli.onSelf("dump"));
    assertThat(dump).contains("\"main\" m=nil [process wait");
  }
}
