package dev.runnext.samples.bench;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A Java program that the build has made.
 *
 * @param file shows that it is built
 * @param arguments what follows {@code java} and a peer's own options
 */
record Program(Path file, List<String> arguments) implements Served.Server {
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final Path SAMPLES_JAR = locateSamples();

  /** Finds a file of the samples' module from where the build leaves their jar. */
  static Path inSamples(String path) {
    return SAMPLES_JAR.resolveSibling("../" + path).normalize();
  }

  static Program sample(Class<?> main) {
    return onClassPath(SAMPLES_JAR, main.getName());
  }

  static Program onClassPath(Path jar, String main) {
    return new Program(jar, List.of("-cp", jar.toString(), main));
  }

  Program with(String... more) {
    return new Program(file, Stream.concat(arguments.stream(), Stream.of(more)).toList());
  }

  /** The command line, with the given options for the JVM. */
  ProcessBuilder command(String... options) {
    List<String> words = new ArrayList<>(List.of(JAVA));
    words.addAll(List.of(options));
    words.addAll(arguments);
    return new ProcessBuilder(words);
  }

  @Override
  public ProcessBuilder command(Launcher launcher, Benchmark benchmark, Peer peer) {
    return launcher.java(benchmark, peer, this);
  }

  @Override
  public Optional<String> obstacle() {
    return Files.exists(file) ? Optional.empty() : Optional.of(file + " is not built");
  }

  private static Path locateSamples() {
    try {
      return Path.of(Program.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
