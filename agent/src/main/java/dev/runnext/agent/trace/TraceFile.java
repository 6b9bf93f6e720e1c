package dev.runnext.agent.trace;

import dev.runnext.agent.options.Text;
import java.io.BufferedWriter;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Locale;

/** Where a trace goes. The message of each exception is one line, ready to show. */
public final class TraceFile {
  private TraceFile() {}

  /** Fails now if {@link #write} would fail later, and leaves the file as it was. */
  public static void check(String name) throws IOException {
    if (!isPerfetto(name) && !name.toLowerCase(Locale.ROOT).endsWith(".html")) {
      throw refusal(name, "the name must end in .html, or in .json for Perfetto");
    }
    File file = new File(name);
    boolean existed = file.exists();
    try {
      new FileOutputStream(file, /* append= */ true).close();
      if (!existed) {
        Files.delete(file.toPath().toRealPath());
      }
    } catch (IOException e) {
      throw refusal(name, cause(e));
    }
  }

  /** Returns a line that tells the user what was written. */
  public static String write(long[] recording, String name) throws IOException {
    Timeline timeline;
    try {
      timeline = new Timeline(recording);
    } catch (OutOfMemoryError e) {
      throw refusal(name, "the heap is too small; raise -Xmx");
    }
    try (Writer out =
        new BufferedWriter(
            new OutputStreamWriter(new FileOutputStream(name), StandardCharsets.UTF_8))) {
      if (isPerfetto(name)) {
        new Perfetto(timeline, out).write();
      } else {
        new Page(timeline, out).write();
      }
    } catch (IOException e) {
      throw refusal(name, cause(e));
    }
    return String.format(
        Locale.ROOT,
        "wrote %,d events over %.2f s to %s; %s",
        timeline.events,
        timeline.duration / 1e9,
        name,
        timeline.dropped == 0
            ? "none dropped"
            : String.format(
                Locale.ROOT, "%,d later ones dropped, as the buffer was full", timeline.dropped));
  }

  private static boolean isPerfetto(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".json");
  }

  /** A failure to open reads "name (cause)". */
  private static String cause(IOException failure) {
    return String.valueOf(failure.getMessage()).replaceFirst("(?s).*\\((.*)\\)$", "$1");
  }

  private static IOException refusal(String name, String cause) {
    return new IOException("cannot write the trace to " + Text.quote(name) + ": " + cause);
  }
}
