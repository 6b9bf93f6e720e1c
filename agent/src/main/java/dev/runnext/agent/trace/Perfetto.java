package dev.runnext.agent.trace;

import static dev.runnext.agent.trace.Timeline.DETAIL;
import static dev.runnext.agent.trace.Timeline.KIND;
import static dev.runnext.agent.trace.Timeline.LENGTH;
import static dev.runnext.agent.trace.Timeline.PROCESSOR;
import static dev.runnext.agent.trace.Timeline.SUBJECT;
import static dev.runnext.agent.trace.Timeline.TIME;

import dev.runnext.agent.trace.Timeline.Actor;
import dev.runnext.agent.trace.Timeline.Mark;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;

/** Writes a timeline in the Chrome trace event format, which Perfetto opens. */
final class Perfetto {
  // The format groups tracks by process. Track numbers are never 0, which is the kernel's.
  private static final int PROCESSORS = 1;
  private static final int GOROUTINES = 2;
  private static final State[] STATES = State.values();

  private final Timeline timeline;
  private final Writer out;
  private final long gcTrack;
  private String separator = "\n";

  Perfetto(Timeline timeline, Writer out) {
    this.timeline = timeline;
    this.out = out;
    this.gcTrack = processorTrack(timeline.processors);
  }

  void write() throws IOException {
    out.write("{\"displayTimeUnit\":\"ns\",\"otherData\":{\"pid\":" + timeline.pid);
    out.write(",\"events\":" + timeline.events + ",\"droppedEvents\":" + timeline.dropped);
    out.write("},\"traceEvents\":[");
    writeTrackNames();
    for (int row = 0; row < timeline.spans.size(); row++) {
      writeSpan(timeline.spans, row);
    }
    for (int row = 0; row < timeline.marks.size(); row++) {
      writeMark(timeline.marks, row);
    }
    for (int row = 0; row < timeline.queues.size(); row++) {
      writeQueue(timeline.queues, row);
    }
    for (int row = 0; row < timeline.pauses.size(); row++) {
      event("X", PROCESSORS, gcTrack, "GC pause", extent(timeline.pauses, row), "");
    }
    out.write("\n]}\n");
  }

  private void writeTrackNames() throws IOException {
    String loss = timeline.dropped == 0 ? "" : " (" + timeline.dropped + " later events dropped)";
    event("M", PROCESSORS, gcTrack, "process_name", "", text("name", "Processors" + loss));
    event("M", GOROUTINES, gcTrack + 1, "process_name", "", text("name", "Goroutines"));
    event("M", PROCESSORS, gcTrack, "thread_name", "", text("name", "GC"));
    for (int p = 0; p < timeline.processors; p++) {
      event("M", PROCESSORS, processorTrack(p), "thread_name", "", text("name", "P" + p));
    }
    for (Actor g : timeline.threads) {
      if (g.isGoroutine()) {
        event("M", GOROUTINES, track(g), "thread_name", "", text("name", label(g)));
      }
    }
  }

  private void writeSpan(Table spans, int row) throws IOException {
    Actor g = thread(spans.get(row, SUBJECT));
    State state = STATES[(int) spans.get(row, KIND)];
    long detail = spans.get(row, DETAIL);
    String extent = extent(spans, row);
    String arguments = "";
    if (state == State.RUNNING) {
      event("X", PROCESSORS, processorTrack(detail), label(g), extent, "\"goroutine\":" + g.id);
      arguments = "\"p\":" + detail;
    } else if (state == State.RUNNABLE) {
      String cause =
          detail < 0 ? Timeline.CAUSES.get((int) ~detail) : "woken by " + label(thread(detail));
      arguments = text("cause", cause);
    }
    event("X", GOROUTINES, track(g), state.label, extent, arguments);
  }

  private void writeMark(Table marks, int row) throws IOException {
    long track = processorTrack(marks.get(row, PROCESSOR));
    long subject = marks.get(row, SUBJECT);
    long detail = marks.get(row, DETAIL);
    String when = start(marks, row) + ",\"s\":\"t\"";
    long kind = marks.get(row, KIND);
    if (kind == Mark.STEAL.ordinal()) {
      event("i", PROCESSORS, track, "steal", when, "\"from\":" + subject + ",\"count\":" + detail);
    } else if (kind == Mark.HANDOFF.ordinal()) {
      String arguments =
          "\"goroutine\":" + thread(subject).id + "," + text("state", STATES[(int) detail].label);
      event("i", PROCESSORS, track, "handoff", when, arguments);
    } else {
      event("i", PROCESSORS, track, "preemption", when, "\"goroutine\":" + thread(subject).id);
    }
  }

  private void writeQueue(Table queues, int row) throws IOException {
    long p = queues.get(row, PROCESSOR);
    String name = p < 0 ? "global queue" : "P" + p + " queue";
    String length = "\"length\":" + queues.get(row, Timeline.QUEUED);
    event("C", PROCESSORS, gcTrack, name, start(queues, row), length);
  }

  private void event(
      String phase, int group, long track, String name, String timing, String arguments)
      throws IOException {
    out.write(separator + "{\"ph\":\"" + phase + "\",\"pid\":" + group + ",\"tid\":" + track);
    out.write("," + text("name", name) + timing + ",\"args\":{" + arguments + "}}");
    separator = ",\n";
  }

  /** Past the groups' numbers, since a track with its group's number is taken for a main thread. */
  private static long processorTrack(long p) {
    return GOROUTINES + 1 + p;
  }

  private long track(Actor g) {
    return gcTrack + 1 + g.index;
  }

  private Actor thread(long index) {
    return timeline.threads.get((int) index);
  }

  private static String label(Actor thread) {
    String id = (thread.isGoroutine() ? "G" : "thread ") + thread.id;
    return thread.name.isEmpty() ? id : id + " " + thread.name;
  }

  private static String text(String key, String value) {
    return "\"" + key + "\":" + Json.quote(value);
  }

  private static String start(Table table, int row) {
    return ",\"ts\":" + micros(table.get(row, TIME));
  }

  private static String extent(Table table, int row) {
    return start(table, row) + ",\"dur\":" + micros(table.get(row, LENGTH));
  }

  private static String micros(long nanos) {
    return BigDecimal.valueOf(nanos, 3).toPlainString();
  }
}
