package dev.runnext.tests.coexistence;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.runnext.tests.harness.AtWork;
import dev.runnext.tests.harness.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("extended")
class OpenTelemetryIT {
  private static final Pattern SPAN = Pattern.compile(" : (\\w{32}) \\w{16} (CLIENT|SERVER) ");

  /** Spans go to stderr, and nothing else goes anywhere. */
  private static final String[] FLAGS = {
    "-Dotel.traces.exporter=logging",
    "-Dotel.metrics.exporter=none",
    "-Dotel.logs.exporter=none",
    "-Dotel.java.enabled.resource.providers=io.opentelemetry.instrumentation.resources.OsResourceProvider",
    "-XX:TieredStopAtLevel=1"
  };

  @ParameterizedTest
  @EnumSource
  void aTraceFollowsARequestAcrossThreadsAndSockets(Order order) {
    Outcome<?> outcome =
        order
            .beside(Jars.other("opentelemetry-javaagent").toString())
            .flags(FLAGS)
            .attempt(() -> {
              requestThatMakesAnother();
              AtWork.prove();
              return true;
            });
    assertThat(outcome.exitCode()).as("%s", outcome).isZero();
    assertThat(outcome.stderr())
        .contains("thread.name=main")
        .doesNotContain("runnext:", "Exception", "ERROR");
    List<MatchResult> spans = SPAN.matcher(outcome.stderr()).results().toList();
    assertThat(spans.stream().map(span -> span.group(2)))
        .containsExactlyInAnyOrder("CLIENT", "SERVER", "CLIENT", "SERVER");
    assertThat(spans.stream().map(span -> span.group(1)).distinct()).as("traces").hasSize(1);
  }

  private static void requestThatMakesAnother() throws Exception {
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    try (ExecutorService handlers = Executors.newCachedThreadPool();
        ExecutorService workers = Executors.newVirtualThreadPerTaskExecutor()) {
      server.setExecutor(handlers);
      server.createContext("/inner", exchange -> exchange.sendResponseHeaders(204, -1));
      server.createContext(
          "/outer",
          exchange -> {
            CompletableFuture.runAsync(() -> get(server, "/inner"), workers).join();
            exchange.sendResponseHeaders(204, -1);
          });
      server.start();
      get(server, "/outer");
    }
  }

  private static void get(HttpServer server, String path) {
    URI address = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + path);
    try (InputStream in = address.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      in.readAllBytes();
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
