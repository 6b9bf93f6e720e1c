package dev.runnext.internal.diagnose;

import dev.runnext.internal.jdk.PlatformThreads;
import dev.runnext.internal.jdk.ThreadLink;
import dev.runnext.internal.sched.Goroutine;
import dev.runnext.internal.sched.Scheduler;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Every G, in the layout of Go's SIGQUIT dump. It holds one stack at a time, or one per group. */
public final class Dump {
  private static final int WRITE_CHARS = 16 * 1024;

  private final Scheduler scheduler;
  private final Consumer<String> sink;
  private final StringBuilder text = new StringBuilder();

  /** The live threads that are not Gs, which can be parents too. */
  private final Map<Long, Thread> osThreads = new HashMap<>();

  public Dump(Scheduler scheduler, Consumer<String> sink) {
    this.scheduler = scheduler;
    this.sink = sink;
    for (Thread thread : PlatformThreads.all()) {
      if (ThreadLink.of(thread) == null) {
        osThreads.put(thread.threadId(), thread);
      }
    }
  }

  public void write(boolean grouped) {
    List<Goroutine> all = Goroutines.all(scheduler);
    text.append("runnext: ").append(Words.count(all.size(), "goroutine"));
    text.append(", gomaxprocs=").append(scheduler.gomaxprocs()).append('\n');
    if (!Goroutines.areAllTracked()) {
      text.append("-Djdk.trackAllThreads=false hides waiting virtual threads of no executor.\n");
    }
    if (grouped) {
      for (Group group : Group.of(all)) {
        text.append('\n').append(group.heading()).append('\n');
        group.first.stack().appendTo(text);
        flushAt(WRITE_CHARS);
      }
    } else {
      for (Goroutine g : all) {
        Sighting seen = Sighting.of(g);
        if (seen != null) {
          describe(seen);
          flushAt(WRITE_CHARS);
        }
      }
    }
    flushAt(0);
  }

  private void flushAt(int length) {
    if (text.length() >= length) {
      sink.accept(text.toString());
      text.setLength(0);
    }
  }

  private void describe(Sighting seen) {
    text.append("\ngoroutine ").append(seen.label());
    text.append(" m=").append(GoroutineLines.id(seen.machine())).append(" [").append(seen.state());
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
  }
}
