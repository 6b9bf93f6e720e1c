package dev.runnext.samples.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** The hardware and software behind a table. */
final class Host {
  private Host() {}

  static String describe() throws IOException, InterruptedException {
    return "%s, %d CPUs, %s %s, %s %s"
        .formatted(
            cpuModel().orElse(System.getProperty("os.arch")),
            Runtime.getRuntime().availableProcessors(),
            System.getProperty("os.name"),
            System.getProperty("os.version"),
            System.getProperty("java.vm.name"),
            Runtime.version());
  }

  private static Optional<String> cpuModel() throws IOException, InterruptedException {
    if (System.getProperty("os.name").startsWith("Mac")) {
      ProcessBuilder sysctl =
          new ProcessBuilder("/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string");
      return Optional.of(Execution.of(sysctl, Duration.ofSeconds(5)))
          .filter(Execution::succeeded)
          .map(Execution::stdout);
    }
    Path cpuInfo = Path.of("/proc/cpuinfo");
    if (!Files.isReadable(cpuInfo)) {
      return Optional.empty();
    }
    return Files.readAllLines(cpuInfo).stream()
        .filter(line -> line.startsWith("model name"))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst();
  }
}
