package dev.runnext.internal.diagnose;

import dev.runnext.internal.observe.Stderr;
import dev.runnext.internal.sched.Clock;
import dev.runnext.internal.sched.Goroutine;
import dev.runnext.internal.sched.Probes;
import dev.runnext.internal.sched.Scheduler;
import dev.runnext.internal.sched.ServiceThreads;
import java.util.ArrayList;
import java.util.List;

/** What is wrong, in plain words and worst first. It covers the time since it was made. */
public final class Report {
  /** How long a G must have waited to be a suspect, unless the user says otherwise. */
  public static final long LEAK_SECONDS = 10;

  private static final int SHOWN = 5;

  private final Scheduler scheduler;
  private final Sampler sampler;
  private final Metrics atStart;
  private final long startedAt = Clock.now();
  private final StringBuilder text = new StringBuilder();
  private final List<String> notFound = new ArrayList<>();

  private Report(Scheduler scheduler) {
    this.scheduler = scheduler;
    this.sampler = new Sampler(scheduler);
    this.atStart = new Metrics(scheduler);
  }

  static String after(long nanos, long leakSeconds, Scheduler scheduler)
      throws InterruptedException {
    Report report = new Report(scheduler);
    report.sampler.sampleUntil(Clock.now() + nanos);
    return report.write(leakSeconds, /* withTotals= */ true);
  }

  /** Samples from now on. */
  public static void printAtExit(Scheduler scheduler, Stderr stderr) {
    Report report = new Report(scheduler);
    ServiceThreads.create("report", report::sampleForEver).start();
    Runnable print = () -> stderr.write(report.write(LEAK_SECONDS, /* withTotals= */ false));
    Runtime.getRuntime().addShutdownHook(ServiceThreads.create("report-at-exit", print));
  }

  private void sampleForEver() {
    while (true) {
      try {
        sampler.sampleUntil(Clock.NEVER);
      } catch (InterruptedException e) {
        // Meant for the application's threads.
      }
    }
  }

  private String write(long leakSeconds, boolean withTotals) {
    Metrics now = new Metrics(scheduler);
    summarise(now);
    List<Goroutine> all = Goroutines.all(scheduler);
    section("Deadlocks", "deadlocks", Cycles.describe(all));
    synchronized (sampler) {
      section("Could not be preempted", "unpreemptable code", sampler.unpreemptable.describe());
      section("Methods that hog their P", "hogs", sampler.hogs.describe());
      section(
          "Calls that block an OS thread, so that its P is handed off",
          "blocking calls",
          sampler.blockedCalls.describe());
    }
    section(
        "Probable leaks: waiting for " + Words.count(leakSeconds, "second") + " or more",
        "leaks",
        leaks(all, leakSeconds));
    text.append("\nScheduler latency, from runnable to running (1 wait in ");
    text.append(Probes.LATENCY_SAMPLING).append(" is timed)\n");
    text.append("  while watched: ").append(now.latencies.since(atStart.latencies).describe());
    if (withTotals) {
      text.append("\n  since start-up: ").append(now.latencies.describe());
    }
    text.append('\n');
    section("Classes left without preemption checks", "classes left alone", LeftAlone.classes());
    section("Threads left on the OS", "threads left alone", LeftAlone.threads());
    if (!notFound.isEmpty()) {
      text.append("\nNone found: ").append(String.join(", ", notFound)).append(".\n");
    }
    return text.toString();
  }

  private void summarise(Metrics now) {
    text.append("runnext: watched for " + Words.time(Clock.now() - startedAt) + ": ");
    text.append(Words.count(now.preemptions - atStart.preemptions, "preemption") + ", ");
    text.append(Words.count(now.handoffs - atStart.handoffs, "handoff") + ", ");
    text.append(Words.count(now.steals - atStart.steals, "steal") + "\n");
    text.append(Words.count(now.goroutines(), "goroutine") + " (" + now.running + " running, ");
    text.append(now.runnable + " runnable, " + now.inSyscall + " in a syscall, ");
    text.append(now.waiting + " waiting), gomaxprocs=" + now.gomaxprocs);
    text.append(", threads=" + now.threads + "\n");
  }

  private void section(String title, String subject, List<String> entries) {
    if (entries.isEmpty()) {
      notFound.add(subject);
      return;
    }
    text.append('\n').append(title).append('\n');
    entries.stream().limit(SHOWN).forEach(entry -> text.append(entry.indent(2)));
    if (entries.size() > SHOWN) {
      text.append("  and ").append(entries.size() - SHOWN).append(" more\n");
    }
  }

  /** A pool's idle worker is meant to wait. */
  private static List<String> leaks(List<Goroutine> all, long seconds) {
    return Group.of(all.stream().filter(g -> g.waitedSeconds() >= seconds).toList()).stream()
        .filter(group -> group.first.status() == Sighting.Status.WAITING)
        .filter(group -> !group.first.state().equals(WaitReasons.IDLE_WORKER))
        .map(group -> group.heading() + "\n" + Stack.describe(group.first.stack().path()))
        .toList();
  }
}
