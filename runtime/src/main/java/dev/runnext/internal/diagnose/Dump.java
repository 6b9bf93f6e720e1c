package dev.runnext.internal.diagnose;

import dev.runnext.internal.jdk.PlatformThreads;
import dev.runnext.internal.jdk.ThreadLink;
import dev.runnext.internal.sched.Goroutine;
import dev.runnext.internal.sched.Machine;
import dev.runnext.internal.sched.Scheduler;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Every G, in the layout of Go's SIGQUIT dump. It holds one stack at a time, or one per group. */
final class Dump {
  private final Scheduler scheduler;
  private final Writer out;

  /** The live threads that are not Gs, which can be parents too. */
  private final Map<Long, Thread> osThreads = new HashMap<>();

  Dump(Scheduler scheduler, Writer out) {
    this.scheduler = scheduler;
    this.out = out;
    for (Thread thread : PlatformThreads.all()) {
      if (ThreadLink.of(thread) == null) {
        osThreads.put(thread.threadId(), thread);
      }
    }
  }

  void write(boolean grouped) throws IOException {
    List<Goroutine> all = Goroutines.all(scheduler);
    out.write("runnext: " + Words.count(all.size(), "goroutine"));
    out.write(", gomaxprocs=" + scheduler.gomaxprocs() + "\n");
    if (!Goroutines.areAllTracked()) {
      out.write("-Djdk.trackAllThreads=false hides waiting virtual threads of no executor.\n");
    }
    if (grouped) {
      for (Group group : Group.of(all)) {
        StringBuilder text = new StringBuilder("\n").append(group.heading()).append('\n');
        group.first.stack().appendTo(text);
        out.append(text);
      }
    } else {
      for (Goroutine g : all) {
        Sighting seen = Sighting.of(g);
        if (seen != null) {
          out.append(describe(seen));
        }
      }
    }
  }

  private StringBuilder describe(Sighting seen) {
    Machine m = seen.machine();
    StringBuilder text = new StringBuilder("\ngoroutine ").append(seen.label());
    text.append(" m=").append(m == null ? "nil" : m.id()).append(" [").append(seen.state());
    if (seen.waitedSeconds() > 0) {
      text.append(", ").append(Words.waited(seen.waitedSeconds()));
    }
    text.append(seen.notes()).append("]:\n");
    seen.stack().appendTo(text);
    long parent = seen.goroutine().parentId();
    Thread osThread = osThreads.get(parent);
    if (osThread != null) {
      text.append("created by thread ").append(Words.label(osThread)).append('\n');
    } else if (parent != 0 && parent != seen.goroutine().id()) {
      text.append("created by goroutine ").append(parent).append('\n');
    }
    return text;
  }
}
