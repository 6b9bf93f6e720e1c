package dev.runnext.agent.trace;

import dev.runnext.internal.trace.Format;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a recording's events mean: the spans that each goroutine spent in each state, and what
 * happened around them. Times are in nanoseconds, and each table is in order of its first column.
 */
final class Timeline {
  // The columns. Spans and pauses have a length; marks and queues have a P in its place.
  static final int TIME = 0;
  static final int LENGTH = 1;
  static final int PROCESSOR = 1;
  static final int SUBJECT = 2;
  static final int KIND = 3;
  static final int DETAIL = 4;
  static final int QUEUED = 2;

  /** A runnable span's detail is a thread, or else the complement of an index in this list. */
  static final List<String> CAUSES =
      List.of(
          "woken by the network poller",
          "woken by a timer or the scheduler",
          "preempted",
          "yielded",
          "back from a handoff");

  private static final int NETWORK = ~0;
  private static final int SCHEDULER = ~1;
  private static final int PREEMPTED = ~2;
  private static final int YIELDED = ~3;
  private static final int RETURNED = ~4;
  private static final int NONE = -1;

  enum Mark {
    /** The subject is a thread. */
    PREEMPTION,
    /** The subject is a thread, and the detail its new state. */
    HANDOFF,
    /** The subject is the victim's P, and the detail the number of goroutines. */
    STEAL
  }

  /** A goroutine, or a platform thread that woke one. Tables refer to it by its index. */
  static final class Actor {
    final int index;
    final long id;
    String name = "";
    private int openSpan = NONE;
    private boolean seen;

    private Actor(int index, long id) {
      this.index = index;
      this.id = id;
    }

    boolean isGoroutine() {
      return seen;
    }
  }

  final long pid;
  final long duration;
  final long dropped;
  final List<Actor> threads = new ArrayList<>();

  /** The kind is a {@link State}. The detail is a P, except in a runnable span. */
  final Table spans = new Table("time", "length", "thread", "state", "detail");

  final Table marks = new Table("time", "processor", "subject", "kind", "detail");
  final Table queues = new Table("time", "processor", "queued");
  final Table pauses = new Table("time", "length");
  int processors;
  long events;

  private final Map<Long, Actor> byId = new HashMap<>();
  private final Map<Long, Integer> lastRunOn = new HashMap<>();

  Timeline(long[] recording) {
    pid = recording[Format.PID];
    duration = recording[Format.END];
    dropped = recording[Format.DROPPED];
    processors = (int) recording[Format.PROCESSORS];
    for (Events event = new Events(recording); event.next(); ) {
      if (event.kind() == Format.NAME) {
        thread(event.subject()).name = event.name();
      } else {
        events++;
        apply(event.time(), event.kind(), event.subject(), event.detail());
      }
    }
  }

  private void apply(long time, int kind, long subject, long detail) {
    switch (kind) {
      case Format.RUNNABLE -> wake(thread(subject), time, detail);
      case Format.RUNNING -> run(thread(subject), time, processor(detail));
      case Format.PREEMPTED -> {
        mark(time, detail, thread(subject).index, Mark.PREEMPTION, 0);
        enter(thread(subject), time, State.RUNNABLE, PREEMPTED);
      }
      case Format.YIELDED -> enter(thread(subject), time, State.RUNNABLE, YIELDED);
      case Format.BLOCKED -> enter(thread(subject), time, State.BLOCKED, detail);
      case Format.EXITED -> leave(thread(subject), time);
      case Format.SYSCALL -> handOff(thread(subject), time, State.SYSCALL, detail);
      case Format.PINNED -> handOff(thread(subject), time, State.PINNED, detail);
      case Format.UNPREEMPTED -> handOff(thread(subject), time, State.UNPREEMPTED, detail);
      case Format.LEFT_SCHEDULER -> handOff(thread(subject), time, State.LEFT_SCHEDULER, detail);
      case Format.STOLE ->
          mark(time, subject, detail & 0xFFFFFFFFL, Mark.STEAL, detail >>> Integer.SIZE);
      case Format.QUEUE -> queues.add(time, processor(subject), detail);
      case Format.GC -> pause(subject, time, detail);
      default -> throw new IllegalArgumentException("unknown kind of event: " + kind);
    }
  }

  private void wake(Actor g, long time, long waker) {
    long cause;
    if (waker < 0) {
      cause = waker == Format.BY_NETWORK ? NETWORK : SCHEDULER;
    } else {
      cause = waker == g.id ? RETURNED : thread(waker).index;
    }
    enter(g, time, State.RUNNABLE, cause);
  }

  private void run(Actor g, long time, long p) {
    Integer previous = lastRunOn.get(p);
    if (previous != null) {
      // A run is reported over only after its P is free, so the next can be reported first.
      endBy(previous, time);
    }
    enter(g, time, State.RUNNING, p);
    lastRunOn.put(p, g.openSpan);
  }

  private void handOff(Actor g, long time, State state, long p) {
    // At time 0 it only tells how things stood.
    if (time > 0) {
      mark(time, p, g.index, Mark.HANDOFF, state.ordinal());
    }
    // Sysmon's report can come after the goroutine's own next event.
    if (!g.seen || (g.openSpan != NONE && spans.get(g.openSpan, KIND) == State.RUNNING.ordinal())) {
      enter(g, time, state, p);
    }
  }

  private void enter(Actor g, long time, State state, long detail) {
    leave(g, time);
    g.openSpan = spans.add(time, duration - time, g.index, state.ordinal(), detail);
  }

  private void leave(Actor g, long time) {
    if (g.openSpan != NONE) {
      endBy(g.openSpan, time);
    }
    g.openSpan = NONE;
    g.seen = true;
  }

  private void endBy(int span, long time) {
    spans.set(span, LENGTH, Math.min(spans.get(span, LENGTH), time - spans.get(span, TIME)));
  }

  private void mark(long time, long p, long subject, Mark mark, long detail) {
    marks.add(time, processor(p), subject, mark.ordinal(), detail);
  }

  /** No span begins during a pause, so it goes in the middle of the window's longest silence. */
  private void pause(long windowStart, long windowEnd, long length) {
    int last = pauses.size() - 1;
    long from =
        Math.max(windowStart, last < 0 ? 0 : pauses.get(last, TIME) + pauses.get(last, LENGTH));
    long silenceStart = from;
    long silence = 0;
    long later = windowEnd;
    for (int span = spans.size() - 1; later > from; span--) {
      long earlier = span < 0 ? from : Math.max(from, spans.get(span, TIME));
      if (later - earlier > silence) {
        silence = later - earlier;
        silenceStart = earlier;
      }
      later = earlier;
    }
    // Several pauses in one window can add up to more than any one silence.
    long fitted = Math.min(length, windowEnd - from);
    long centred = silenceStart + (silence - fitted) / 2;
    pauses.add(Math.max(from, Math.min(centred, windowEnd - fitted)), fitted);
  }

  /** There may have been more Ps than at the end. */
  private long processor(long p) {
    processors = Math.max(processors, (int) p + 1);
    return p;
  }

  private Actor thread(long id) {
    Actor known = byId.get(id);
    if (known == null) {
      known = new Actor(threads.size(), id);
      threads.add(known);
      byId.put(id, known);
    }
    return known;
  }
}
