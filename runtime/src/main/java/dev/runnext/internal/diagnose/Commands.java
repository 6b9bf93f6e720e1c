package dev.runnext.internal.diagnose;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnext.internal.observe.Deferred;
import dev.runnext.internal.sched.Clock;
import dev.runnext.internal.sched.Scheduler;
import dev.runnext.internal.trace.Recorder;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;

/** What the command line can ask of the agent. */
final class Commands {
  private Commands() {}

  /**
   * Runs on a thread of its own, which is interrupted if the user gives up. The first word names
   * the command. The message of an IOException reaches the user as it is.
   */
  static void run(List<String> words, Scheduler scheduler, OutputStream out)
      throws IOException, InterruptedException {
    Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    switch (words.get(0)) {
      case "dump" ->
          new Dump(scheduler, part -> write(text, part)).write(Boolean.parseBoolean(words.get(1)));
      case "report" ->
          text.write(
              Report.after(
                  Long.parseLong(words.get(1)) * Clock.MILLISECOND,
                  Math.ceilDiv(Long.parseLong(words.get(2)), 1000),
                  scheduler));
      case "trace" -> {
        Deferred.define(Deferred.TRACE);
        Recorder.record(scheduler, Long.parseLong(words.get(1)), out);
      }
      default -> throw new IOException("its agent has no command " + words.get(0));
    }
    text.flush();
  }

  private static void write(Writer out, String part) {
    try {
      out.write(part);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
