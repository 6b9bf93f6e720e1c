package dev.runnext.agent.trace;

import dev.runnext.agent.trace.Timeline.Actor;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a timeline as one HTML file, with its data, scripts and styles inside. */
final class Page {
  /** In the template, stands for the data or for the resource of that name. */
  private static final Pattern INCLUDE = Pattern.compile("\\{\\{(.+?)}}");

  private final Timeline timeline;
  private final Writer out;

  Page(Timeline timeline, Writer out) {
    this.timeline = timeline;
    this.out = out;
  }

  void write() throws IOException {
    String template = resource("page.html");
    int written = 0;
    for (Matcher include = INCLUDE.matcher(template); include.find(); written = include.end()) {
      out.append(template, written, include.start());
      if (include.group(1).equals("data")) {
        writeData();
      } else {
        out.write(resource(include.group(1)));
      }
    }
    out.append(template, written, template.length());
  }

  private void writeData() throws IOException {
    List<Actor> threads = timeline.threads;
    State[] states = State.values();
    out.write("{\"pid\":" + timeline.pid + ",\"duration\":" + timeline.duration);
    out.write(",\"events\":" + timeline.events + ",\"dropped\":" + timeline.dropped);
    out.write(",\"processors\":" + timeline.processors);
    writeArray(",", "states", states.length, i -> Json.quote(states[i].label));
    writeArray(",", "causes", Timeline.CAUSES.size(), i -> Json.quote(Timeline.CAUSES.get(i)));
    writeArray(",", "ids", threads.size(), i -> Long.toString(threads.get(i).id));
    writeArray(",", "names", threads.size(), i -> Json.quote(threads.get(i).name));
    writeTable("spans", timeline.spans);
    writeTable("marks", timeline.marks);
    writeTable("queues", timeline.queues);
    writeTable("pauses", timeline.pauses);
    out.write('}');
  }

  /** An array for each column. Each time is given as the step from the one before. */
  private void writeTable(String name, Table table) throws IOException {
    out.write(",\"" + name + "\":");
    for (int i = 0; i < table.columns.size(); i++) {
      int column = i;
      writeArray(
          column == 0 ? "{" : ",",
          table.columns.get(column),
          table.size(),
          row -> {
            long base = column == Timeline.TIME && row > 0 ? table.get(row - 1, column) : 0;
            return Long.toString(table.get(row, column) - base);
          });
    }
    out.write('}');
  }

  private void writeArray(String before, String name, int size, IntFunction<String> element)
      throws IOException {
    out.write(before + "\n\"" + name + "\":[");
    for (int i = 0; i < size; i++) {
      out.write(i == 0 ? element.apply(i) : "," + element.apply(i));
    }
    out.write(']');
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Page.class.getResourceAsStream(name)) {
      if (in == null) {
        throw new FileNotFoundException(name + " is missing from the agent's jar");
      }
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
