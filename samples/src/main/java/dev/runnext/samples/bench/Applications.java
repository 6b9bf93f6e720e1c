package dev.runnext.samples.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** The benchmarks of real applications. {@code demo} knows them by the "app-" in their names. */
final class Applications {
  private static final Path JAR = Program.inSamples("applications/target/runnext-applications.jar");
  private static final Path FAT_JAR =
      Program.inSamples("spring-boot/target/runnext-spring-boot.jar");
  private static final Path MAVEN = JAR.resolveSibling("maven.args");

  /** On two CPUs the JIT competes with the load, and a framework takes it far longer. */
  private static final int WARM_UP_SECONDS = 20;

  private static final int FRAMEWORK_WARM_UP_SECONDS = 30;
  private static final int SECONDS = 5;
  private static final Duration TIMEOUT = Duration.ofSeconds(90);

  private Applications() {}

  static List<Benchmark> all() {
    Program spring = new Program(FAT_JAR, List.of("-jar", FAT_JAR.toString()));
    Wrk wrk = new Wrk(WARM_UP_SECONDS, SECONDS);
    return List.of(
        loaded("spring-load", "Spring Boot", spring, new Wrk(FRAMEWORK_WARM_UP_SECONDS, SECONDS)),
        loaded("spring-cold", "Spring Boot's first 3 s", spring, new Wrk(0, 3)),
        loaded("jetty", "Jetty", application("JettyServer"), wrk),
        loaded("netty-nio", "Netty on NIO", application("NettyServer").with("nio"), wrk),
        loaded("netty-epoll", "Netty on epoll", application("NettyServer").with("epoll"), wrk)
            .onlyOn(unused -> System.getProperty("os.name").equals("Linux")),
        loaded("h2", "H2 behind HikariCP", application("H2Server"), Applications::queryH2),
        timed(
            "sqlite", "sqlite-jdbc, 4 threads each write and read 10,000 rows", library("sqlite")),
        timed("jna", "JNA, 4 threads each make 10,000 calls", library("jna")),
        timed("jni", "Call a trivial C function by JNI", new Job.SelfTimed(application("JniCall"))),
        timed("pure-sql", "H2 joins and groups 5,000 rows", computing("sql")),
        timed("pure-json", "Jackson writes and reads 200 records", computing("json")),
        timed("pure-compiler", "Janino compiles 20 methods", computing("compiler")),
        timed(
            "maven",
            "Maven builds a tiny project",
            new WallTime(1, new Program(MAVEN, List.of("@" + MAVEN)))),
        timed(
            "spring-startup",
            "Spring Boot, start to ready",
            new Served(spring, target -> Execution.reporting((double) target.startUpNanos()))));
  }

  private static Benchmark loaded(String name, String title, Program server, Served.Client client) {
    return Benchmark.program(
            "app-" + name,
            new Served(server, client),
            new Figure(title + ", 64 connections: requests", Unit.PER_SECOND),
            new Figure(title + ", 64 connections: p99", Unit.NANOSECONDS))
        .within(TIMEOUT);
  }

  private static Benchmark timed(String name, String title, Job job) {
    return Benchmark.program("app-" + name, job, new Figure(title, Unit.NANOSECONDS))
        .within(TIMEOUT);
  }

  private static Job library(String name) {
    return new Job.SelfTimed(application("NativeLibraries").with(name, "--time"));
  }

  private static Job computing(String name) {
    return new Job.SelfTimed(application("PureLibraries").with(name));
  }

  private static Execution queryH2(Served.Target target) throws IOException, InterruptedException {
    Program client =
        application("H2Client")
            .with(
                Integer.toString(target.port()),
                Integer.toString(WARM_UP_SECONDS),
                Integer.toString(SECONDS));
    return Execution.of(client.command(), target.timeout());
  }

  private static Program application(String main) {
    return Program.onClassPath(JAR, "dev.runnext.applications." + main);
  }
}
