package dev.runnext.internal.jdk;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StackSizeTest {
  @ParameterizedTest
  @CsvSource({
    "-Xmx1g, amd64, 1024",
    "-Xmx1g, aarch64, 2048",
    "-Xss256K, aarch64, 256",
    "-Xss1g -Xss8m, amd64, 8192",
    "-Xss524288, amd64, 512",
    "-Xss0x80000, amd64, 512",
    "-Xss2m -XX:ThreadStackSize=300, amd64, 300",
    "-XX:ThreadStackSize=4k, amd64, 4096",
    "-Xss4m -Xss0, x86_64, 1024"
  })
  void theLastFlagOrElseThePlatformSetsIt(String arguments, String architecture, long kilobytes) {
    assertThat(StackSize.of(arguments.split(" "), architecture)).isEqualTo(kilobytes << 10);
  }
}
