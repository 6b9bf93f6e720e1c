package dev.runnext.tests.realinput;

import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Machines;
import dev.runnext.tests.harness.Trace;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.VirtualThreadPool;
import org.junit.jupiter.api.Test;

class JettyIT {
  private static final int EXPENSIVE = 8;
  private static final int CHEAP = 10;

  @Test
  void cheapRequestsAreAnsweredWhileExpensiveOnesFillEveryProcessor() {
    List<String> answers =
        Jvm.agent("gomaxprocs=2,schedtrace=20")
            .flags("-Dslf4j.internal.verbosity=ERROR")
            .call(() -> {
              Site site = new Site();
              int port = serve(site);
              List<String> inOrder = Collections.synchronizedList(new ArrayList<>());
              get(port, "/cheap");
              List<Thread> expensive =
                  goMany(EXPENSIVE, unused -> inOrder.add(get(port, "/expensive")));
              site.computing.await();
              // Retaking alone would leave them all running, and none in a queue.
              Trace.awaitLine(line -> line.idleProcs() == 0 && line.queued() >= EXPENSIVE - 2);
              for (int i = 0; i < CHEAP; i++) {
                inOrder.add(get(port, "/cheap"));
              }
              site.finished = true;
              joinAll(expensive);
              return List.copyOf(inOrder);
            });
    assertThat(answers).hasSize(CHEAP + EXPENSIVE);
    assertThat(answers.subList(0, CHEAP))
        .allMatch(body -> body.startsWith("/cheap on " + Machines.PREFIX));
    assertThat(answers.subList(CHEAP, answers.size()))
        .allMatch(body -> body.startsWith("/expensive on " + Machines.PREFIX));
  }

  private static int serve(Handler handler) throws Exception {
    Server server = new Server(new VirtualThreadPool());
    ServerConnector connector = new ServerConnector(server);
    connector.setHost(InetAddress.getLoopbackAddress().getHostAddress());
    server.addConnector(connector);
    server.setHandler(handler);
    server.start();
    return connector.getLocalPort();
  }

  private static String get(int port, String path) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.getOutputStream().write(("GET " + path + " HTTP/1.0\r\n\r\n").getBytes());
      return new String(socket.getInputStream().readAllBytes()).lines().toList().getLast();
    }
  }

  private static final class Site extends Handler.Abstract {
    final CountDownLatch computing = new CountDownLatch(EXPENSIVE);
    volatile boolean finished;

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
      String path = Request.getPathInContext(request);
      if (path.equals("/expensive")) {
        computing.countDown();
        BigInteger prime = BigInteger.ONE.shiftLeft(256);
        while (!finished) {
          prime = prime.nextProbablePrime();
        }
      }
      Content.Sink.write(response, true, path + " on " + Machines.current(), callback);
      return true;
    }
  }
}
