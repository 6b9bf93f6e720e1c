package dev.runnext.samples.bench;

import static dev.runnext.samples.bench.Benchmark.forked;
import static dev.runnext.samples.bench.Benchmark.timed;

import dev.runnext.samples.bench.workloads.BesideHogs;
import dev.runnext.samples.bench.workloads.Chores;
import dev.runnext.samples.bench.workloads.Contention;
import dev.runnext.samples.bench.workloads.Footprint;
import dev.runnext.samples.bench.workloads.Guard;
import dev.runnext.samples.bench.workloads.Handoffs;
import dev.runnext.samples.bench.workloads.Report;
import dev.runnext.samples.bench.workloads.SharedSocket;
import dev.runnext.samples.bench.workloads.Switches;
import java.util.List;

/** The benchmarks of what ordinary threaded programs do. */
final class OrdinaryWork {
  private OrdinaryWork() {}

  static List<Benchmark> handoffs() {
    return List.of(
        timed("queue-array", "ArrayBlockingQueue round trip", Handoffs::arrayQueue),
        timed("queue-timed", "LinkedBlockingQueue round trip, timed", Handoffs::timedQueue),
        timed("queue-synchronous", "SynchronousQueue round trip", Handoffs::synchronousQueue),
        timed("pool", "Pool submit().get()", Handoffs::pool).withoutGo(),
        timed("wait-notify", "wait/notify round trip", Handoffs::waitAndNotify).withoutGo(),
        timed("start-batch", "Start a thread, in batches of 1,000", Switches::startInBatches),
        timed("contended-lock", "ReentrantLock, 8 threads", new Contention(Guard.lock())),
        timed("contended-monitor", "synchronized, 8 threads", new Contention(Guard.monitor())),
        timed("shared-socket", "32 threads share a socket in a monitor", SharedSocket::roundTrip)
            .withoutGo());
  }

  static List<Benchmark> chores() {
    return List.of(
        timed("parallel-stream", "Parallel stream", Chores.parallelStream()).withoutGo(),
        timed("file-copy", "4 threads each copy 4 MB", Chores::copyFiles).withoutGo(),
        timed("logging", "Log a record to a file, 4 threads", Chores::log).withoutGo(),
        timed("file-read", "Read one cached byte of a file", Chores.readCachedByte()),
        timed("ffm-call", "Call a trivial C function by FFM", Chores.callC()).withoutGo());
  }

  static List<Benchmark> besideHogs() {
    return List.of(
        forked(
            "hogs-alone",
            factory -> List.of(BesideHogs.nothing(factory)),
            new Figure("64 hogs alone: laps", Unit.PER_SECOND)),
        siege("hogs-timer", "2 ms timer", BesideHogs::timer),
        siege("hogs-request", "Socket request", BesideHogs::socket),
        siege("hogs-start", "New thread", BesideHogs::newThread),
        siege("hogs-lock", "Shared ReentrantLock", BesideHogs.sharing(Guard.lock())),
        siege("hogs-monitor", "Shared monitor", BesideHogs.sharing(Guard.monitor())));
  }

  static List<Benchmark> footprints() {
    return List.of(
        forked(
            "idle-cpu",
            factory -> List.of(Footprint.ofTicker(factory)),
            new Figure("CPU while one thread wakes every 10 ms", Unit.SHARE)),
        forked(
            "idle-asleep",
            factory -> List.of(Footprint.ofSleep()),
            new Figure("CPU while all sleep", Unit.SHARE)),
        Benchmark.program(
            "startup-hello",
            new WallTime(7, Program.sample(Hello.class)),
            new Figure("Hello world, start to exit", Unit.NANOSECONDS)));
  }

  private static Benchmark siege(String name, String request, Report report) {
    return forked(
        name,
        report,
        new Figure(request + " beside 64 hogs: p99", Unit.NANOSECONDS),
        new Figure(request + " beside 64 hogs: p99 in seconds 2 and 3", Unit.NANOSECONDS),
        new Figure(request + " beside 64 hogs: their laps", Unit.PER_SECOND));
  }
}
