package dev.runnext.agent.options;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class OptionsDocumentTest {
  @Test
  void theDocumentedTableIsTheParsersTable() throws IOException {
    List<String> documented =
        Files.readAllLines(Path.of("../docs/options.md")).stream()
            .dropWhile(line -> !line.startsWith("| Option |"))
            .skip(2)
            .takeWhile(line -> line.startsWith("|"))
            .map(line -> line.replace("`", ""))
            .toList();
    assertThat(documented)
        .isEqualTo(Arrays.stream(Option.values()).map(OptionsDocumentTest::row).toList());
  }

  private static String row(Option option) {
    return "| %s | %s | %s | %s |"
        .formatted(option.key(), option.accepts(), option.defaultText(), option.meaning());
  }
}
