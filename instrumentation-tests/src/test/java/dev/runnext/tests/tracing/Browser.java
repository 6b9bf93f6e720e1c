package dev.runnext.tests.tracing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Headless Chromium. */
final class Browser {
  private static final Duration TIME_OUT = Duration.ofSeconds(60);
  private static final Pattern RESULT = Pattern.compile("data-result=\"(.*?)\"");
  private static final List<String> FLAGS =
      List.of(
          "--headless",
          "--disable-gpu",
          "--disable-quic",
          "--no-first-run",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync",
          "--window-size=1280,900",
          "--dump-dom");

  private final Path program;

  private Browser(Path program) {
    this.program = program;
  }

  /** Skips the test if there is none. */
  static Browser onPath() {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .flatMap(folder -> Stream.of(Path.of(folder, "chromium"), Path.of(folder, "google-chrome")))
        .filter(Files::isExecutable)
        .findFirst()
        .map(Browser::new)
        .orElseGet(() -> abort("chromium is not on PATH, so the trace page is not tested"));
  }

  /** Opens the page, and returns what a function with this body returns there. */
  JsonNode evaluate(Path page, String body) throws IOException, InterruptedException {
    String script =
        """
        <script>
        let result;
        try { result = (() => { %s })(); } catch (e) { result = { failure: e.stack }; }
        document.body.dataset.result = encodeURIComponent(JSON.stringify(result));
        </script>\
        """
            .formatted(body);
    Path driven =
        Files.writeString(page.resolveSibling("driven.html"), Files.readString(page) + script);
    Matcher result = RESULT.matcher(dumpDom(driven));
    assertThat(result.find()).as("the script ran").isTrue();
    JsonNode value =
        TraceJson.PARSER.readTree(URLDecoder.decode(result.group(1), StandardCharsets.UTF_8));
    assertThat(value.path("failure").asString()).isEmpty();
    return value;
  }

  private String dumpDom(Path page) throws IOException, InterruptedException {
    Path dom = page.resolveSibling("dom");
    Path log = page.resolveSibling("log");
    ProcessBuilder builder = new ProcessBuilder(program.toString());
    builder.command().addAll(FLAGS);
    if (System.getProperty("user.name").equals("root")) {
      builder.command().add("--no-sandbox"); // it will not start as root otherwise
    }
    builder.command().add("--user-data-dir=" + page.resolveSibling("profile"));
    builder.command().add(page.toUri().toString());
    Process process = builder.redirectOutput(dom.toFile()).redirectError(log.toFile()).start();
    try {
      assertThat(process.waitFor(TIME_OUT.toSeconds(), TimeUnit.SECONDS))
          .as("chromium ended")
          .isTrue();
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    assertThat(process.exitValue()).as(Files.readString(log)).isZero();
    return Files.readString(dom);
  }
}
