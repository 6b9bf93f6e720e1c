package dev.runnext.agent.options;

import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The agent's validated, immutable configuration. {@link Option} describes each setting. */
public final class Options {
  private final boolean enabled;
  private final int gomaxprocs;
  private final boolean gomaxprocsIsExplicit;
  private final int maxThreads;
  private final boolean wakeUpPreemption;
  private final boolean adopt;
  private final NamePatterns noAdopt;
  private final long schedtraceNanos;
  private final boolean scheddetail;
  private final boolean report;
  private final @Nullable String traceFile;
  private final boolean ownNetpoller;
  private final NamePatterns include;
  private final NamePatterns exclude;
  private final long chaosSeed;

  private Options(boolean enabled, Settings settings, boolean linux, int usableCpus) {
    this.enabled = enabled;
    settings.refuseUnknownKeys();
    int defaultProcs = Math.max(Option.GOMAXPROCS.min, Math.min(usableCpus, Option.GOMAXPROCS.max));
    gomaxprocs = (int) settings.scalar(Option.GOMAXPROCS, Integer.toString(defaultProcs));
    gomaxprocsIsExplicit = !settings.given(Option.GOMAXPROCS).isEmpty();
    maxThreads = (int) settings.scalar(Option.MAX_THREADS);
    wakeUpPreemption = settings.scalar(Option.WAKE_UP_PREEMPT) != 0;
    adopt = settings.scalar(Option.ADOPT) != 0;
    noAdopt = settings.patterns(Option.NO_ADOPT);
    schedtraceNanos = settings.scalar(Option.SCHEDTRACE);
    scheddetail = settings.scalar(Option.SCHEDDETAIL) != 0;
    report = settings.scalar(Option.REPORT) != 0;
    traceFile = settings.file(Option.TRACE);
    ownNetpoller = choosesEpoll(settings, linux);
    include = settings.patterns(Option.INCLUDE);
    exclude = settings.patterns(Option.EXCLUDE);
    chaosSeed = settings.scalar(Option.CHAOS);
  }

  /**
   * Reads the three sources, highest first. With enabled=false the rest keep their defaults.
   *
   * @throws OptionException for an unknown key, or a bad value that no higher source overrides
   */
  public static Options parse(
      @Nullable String agentArguments,
      Properties systemProperties,
      Map<String, String> environment,
      boolean linux,
      int usableCpus) {
    Settings settings =
        new Settings(
            List.of(
                Sources.arguments(agentArguments),
                Sources.properties(systemProperties),
                Sources.environment(environment)));
    boolean enabled = settings.scalar(Option.ENABLED) != 0;
    return new Options(enabled, enabled ? settings : new Settings(List.of()), linux, usableCpus);
  }

  /** Reads the options from this JVM's properties and environment, below the agent's arguments. */
  public static Options ofThisProcess(@Nullable String agentArguments) {
    return parse(
        agentArguments,
        System.getProperties(),
        System.getenv(),
        "Linux".equals(System.getProperty("os.name")),
        Runtime.getRuntime().availableProcessors());
  }

  private static boolean choosesEpoll(Settings settings, boolean linux) {
    long choice = settings.scalar(Option.NETPOLL, linux ? "epoll" : "jdk");
    boolean epoll = choice == Option.NETPOLL.choices.indexOf("epoll");
    if (epoll && !linux) {
      throw settings.given(Option.NETPOLL).get(0).refuse("epoll needs Linux; use netpoll=jdk");
    }
    return epoll;
  }

  public boolean enabled() {
    return enabled;
  }

  public int gomaxprocs() {
    return gomaxprocs;
  }

  /** Whether the user chose {@link #gomaxprocs}, in any source. */
  public boolean gomaxprocsIsExplicit() {
    return gomaxprocsIsExplicit;
  }

  /** The limit on Ms plus sysmon. It may be lower than {@link #gomaxprocs}. */
  public int maxThreads() {
    return maxThreads;
  }

  public boolean wakeUpPreemption() {
    return wakeUpPreemption;
  }

  public boolean adopt() {
    return adopt;
  }

  public NamePatterns noAdopt() {
    return noAdopt;
  }

  /** Zero for off, otherwise at least a millisecond. */
  public long schedtraceNanos() {
    return schedtraceNanos;
  }

  public boolean scheddetail() {
    return scheddetail;
  }

  public boolean report() {
    return report;
  }

  /** Null for off. */
  public @Nullable String traceFile() {
    return traceFile;
  }

  public boolean ownNetpoller() {
    return ownNetpoller;
  }

  /** Zero for off. */
  public long chaosSeed() {
    return chaosSeed;
  }

  /** Whether the user lets this class get preemption checks. Internal names work too. */
  public boolean checksClass(String binaryName) {
    return (include.isEmpty() || include.test(binaryName)) && !exclude.test(binaryName);
  }
}
