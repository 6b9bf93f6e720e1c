package dev.runnext.tests.tracing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** A trace in the Chrome trace event format. */
record TraceJson(JsonNode root) {
  static final ObjectMapper PARSER = new ObjectMapper();

  static TraceJson read(Path file) throws IOException {
    return new TraceJson(PARSER.readTree(file.toFile()));
  }

  long figure(String name) {
    return root.required("otherData").required(name).asLong();
  }

  List<JsonNode> events(Predicate<JsonNode> wanted) {
    return root.required("traceEvents").valueStream().filter(wanted).toList();
  }

  List<JsonNode> named(String name) {
    return events(event -> name(event).equals(name));
  }

  /** The slices of the one P, or goroutine, that has this name. */
  List<JsonNode> track(String name) {
    List<JsonNode> tracks =
        named("thread_name").stream()
            .filter(track -> withoutId(track.at("/args/name").asString()).equals(name))
            .toList();
    assertThat(tracks).as("tracks named %s", name).hasSize(1);
    return events(event -> event.has("dur") && event.get("tid").equals(tracks.get(0).get("tid")));
  }

  /** Why the goroutine became runnable, each time. */
  List<String> causes(String goroutine) {
    return track(goroutine).stream()
        .filter(slice -> name(slice).equals("runnable"))
        .map(TraceJson::cause)
        .toList();
  }

  /** How often any goroutine became runnable for this reason. */
  int caused(String cause) {
    return events(event -> cause(event).equals(cause)).size();
  }

  private static String cause(JsonNode slice) {
    return withoutId(slice.at("/args/cause").asString());
  }

  double microsIn(String goroutine, String state) {
    return track(goroutine).stream()
        .filter(slice -> name(slice).equals(state))
        .mapToDouble(slice -> slice.get("dur").asDouble())
        .sum();
  }

  static String name(JsonNode event) {
    return event.required("name").asString();
  }

  static String withoutId(String label) {
    return label.replaceFirst("(G|thread )\\d+ ", "");
  }
}
