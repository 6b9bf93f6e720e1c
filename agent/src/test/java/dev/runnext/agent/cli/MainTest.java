package dev.runnext.agent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.agent.options.Option;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  private int run(String line) {
    List<String> args = line.isEmpty() ? List.of() : List.of(line.split(" "));
    return Main.run(args, new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--help", "-h", "help", "HELP"})
  void helpListsEveryOption(String line) {
    assertThat(run(line)).isZero();
    for (Option option : Option.values()) {
      assertThat(out.toString(UTF_8))
          .contains(option.key(), option.meaning(), "Default: " + option.defaultText());
    }
    assertThat(err.size()).isZero();
  }

  @Test
  void versionIsOneLine() {
    assertThat(run("--version")).isZero();
    assertThat(out.toString(UTF_8)).startsWith("runnext ").hasLineCount(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "schedtrace=500",
        "two\nlines",
        "--version extra",
        "dump abc",
        "dump 0",
        "dump 1 2",
        "dump --seconds 1",
        "report --seconds",
        "report --seconds -1",
        "report --seconds NaN"
      })
  void anythingElseFailsWithOneLine(String line) {
    assertThat(run(line)).isOne();
    assertThat(err.toString(UTF_8)).contains("--help").hasLineCount(1);
    assertThat(out.size()).isZero();
  }
}
