package dev.runnext.samples.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The Go versions of the workloads, built into one program. */
record GoTwins(Path program, String version) {
  /** A first build also compiles Go's standard library. */
  private static final Duration BUILD_TIMEOUT = Duration.ofMinutes(3);

  /** Builds the twins, or returns nothing if Go is not installed. */
  static Optional<GoTwins> build(Path sources, Path program)
      throws IOException, InterruptedException {
    Optional<Path> found = findGo();
    if (found.isEmpty()) {
      return Optional.empty();
    }
    String go = found.get().toAbsolutePath().toString();
    run(sources, go, "build", "-buildvcs=false", "-o", program.toString(), ".");
    return Optional.of(new GoTwins(program, run(sources, go, "env", "GOVERSION")));
  }

  private static Optional<Path> findGo() {
    Map<String, String> env = System.getenv();
    return Stream.of(
            Stream.ofNullable(env.get("GO")).map(go -> Path.of(go)),
            Stream.ofNullable(env.get("GOROOT")).map(root -> Path.of(root, "bin", "go")),
            Arrays.stream(env.getOrDefault("PATH", "").split(":")).map(dir -> Path.of(dir, "go")))
        .flatMap(candidates -> candidates)
        .filter(go -> Files.isRegularFile(go) && Files.isExecutable(go))
        .findFirst();
  }

  private static String run(Path directory, String... words)
      throws IOException, InterruptedException {
    ProcessBuilder command = new ProcessBuilder(words).directory(directory.toFile());
    // The twins use no C, so they should not need a C compiler.
    command.environment().put("CGO_ENABLED", "0");
    Execution execution = Execution.of(command, BUILD_TIMEOUT);
    if (!execution.succeeded()) {
      throw new IOException(String.join(" ", words) + " failed:\n" + execution.stderr());
    }
    return execution.stdout();
  }
}
