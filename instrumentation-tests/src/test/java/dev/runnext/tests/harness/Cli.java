package dev.runnext.tests.harness;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Lets a program run the agent's command line. The test makes it, and the program captures it. */
public record Cli(String javaHome, String jar) implements Serializable {
  public static Cli onJdk(String javaHome) {
    return new Cli(javaHome, Jvm.AGENT_JAR.toAbsolutePath().toString());
  }

  public static Cli onThisJdk() {
    return onJdk(System.getProperty("java.home"));
  }

  /** Returns what a command that must succeed prints about the calling JVM. */
  public String onSelf(String command, String... options) throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of(command, "" + ProcessHandle.current().pid()));
    words.addAll(List.of(options));
    Outcome<?> outcome = run(words.toArray(String[]::new));
    if (outcome.exitCode() != 0 || !outcome.stderr().isEmpty()) {
      throw new AssertionError(outcome);
    }
    return outcome.stdout();
  }

  public Outcome<?> run(String... words) throws IOException, InterruptedException {
    Path out = Files.createTempFile("cli", ".out");
    Path err = Files.createTempFile("cli", ".err");
    ProcessBuilder builder =
        new ProcessBuilder(javaHome + "/bin/java", "-XX:TieredStopAtLevel=1", "-jar", jar);
    builder.command().addAll(List.of(words));
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      int status = process.waitFor(50, TimeUnit.SECONDS) ? process.exitValue() : -1;
      return new Outcome<>(status, Files.readString(out), Files.readString(err), null);
    } finally {
      process.destroyForcibly();
      Files.delete(out);
      Files.delete(err);
    }
  }
}
