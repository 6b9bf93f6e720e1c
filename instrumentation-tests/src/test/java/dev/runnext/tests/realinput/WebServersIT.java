package dev.runnext.tests.realinput;

import static dev.runnext.tests.realinput.Applications.main;
import static dev.runnext.tests.realinput.Applications.schedTicks;
import static dev.runnext.tests.realinput.Applications.serve;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.samples.serving.Site;
import dev.runnext.samples.support.Threads;
import dev.runnext.tests.realinput.Applications.Served;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class WebServersIT {
  private static final int CLIENTS = 20;
  private static final int REQUESTS = 1000;

  @Test
  void springBootRunsTomcatsPoolOnFewOsThreads() throws Exception {
    assertPoolIsAdopted(Applications.SPRING_BOOT);
  }

  @Test
  void jettyRunsItsPoolOnFewOsThreads() throws Exception {
    assertPoolIsAdopted(main("JettyServer"));
  }

  @Test
  void nettyServesOnNio() throws Exception {
    assertEventLoopsServe("nio");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void nettyServesOnItsNativeTransport() throws Exception {
    assertEventLoopsServe("epoll");
  }

  private static void assertPoolIsAdopted(List<String> server) throws Exception {
    Served<Long> served =
        serve(
            server,
            port -> {
              checkSquares(port);
              return osThreadsUnderACrowd(port);
            });
    // The JVM's own threads grow with the CPUs, but stay well below this.
    assertThat(served.result()).as("OS threads").isBetween(1L, Site.CROWD * 2L / 3);
    assertThat(schedTicks(served.server())).isGreaterThan(Site.CROWD);
  }

  private static void assertEventLoopsServe(String transport) throws Exception {
    Served<?> served = serve(main("NettyServer", transport), WebServersIT::checkSquares);
    assertThat(schedTicks(served.server())).isPositive();
  }

  private static long[] checkSquares(int port) throws Exception {
    long[] squares = new long[REQUESTS];
    Threads.Body client =
        first -> {
          for (int n = first; n < REQUESTS; n += CLIENTS) {
            squares[n] = get(port, Site.SQUARE + n);
          }
        };
    Threads.startVirtual(CLIENTS, client).join();
    assertThat(squares).isEqualTo(LongStream.range(0, REQUESTS).map(n -> n * n).toArray());
    return squares;
  }

  private static long osThreadsUnderACrowd(int port) throws Exception {
    long[] counts = new long[Site.CROWD];
    Threads.startVirtual(Site.CROWD, i -> counts[i] = get(port, Site.GATHER)).join();
    return counts[0];
  }

  private static long get(int port, String path) throws IOException {
    URI uri = URI.create("http://127.0.0.1:" + port + path);
    try (InputStream in = uri.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      return Long.parseLong(new String(in.readAllBytes(), StandardCharsets.UTF_8));
    }
  }
}
