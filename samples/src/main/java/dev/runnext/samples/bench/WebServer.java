package dev.runnext.samples.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.runnext.samples.serving.Leash;
import dev.runnext.samples.serving.Site;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ThreadFactory;

/** Just enough HTTP for {@code wrk}, on a thread for each connection. Its twin is web.go. */
public final class WebServer {
  private static final int BACKLOG = 1024;
  private static final int BUFFER_BYTES = 4096;

  private final Site site = new Site();

  private WebServer() {}

  /** Takes the arguments of a {@link Fork}, and then the leash. */
  public static void main(String[] args) throws Exception {
    ThreadFactory factory = Peer.ThreadKind.valueOf(args[1]).factory();
    ServerSocket listener = new ServerSocket(0, BACKLOG, InetAddress.getLoopbackAddress());
    factory.newThread(() -> new WebServer().accept(listener, factory)).start();
    Leash.serve(args, listener.getLocalPort());
    System.exit(0);
  }

  private void accept(ServerSocket listener, ThreadFactory factory) {
    try {
      while (true) {
        Socket connection = listener.accept();
        factory.newThread(() -> converse(connection)).start();
      }
    } catch (IOException e) {
      throw new IllegalStateException("cannot accept", e);
    }
  }

  private void converse(Socket connection) {
    try (connection) {
      connection.setTcpNoDelay(true);
      InputStream in = connection.getInputStream();
      byte[] buffer = new byte[BUFFER_BYTES];
      String request = "";
      for (int length = in.read(buffer); length > 0; length = in.read(buffer)) {
        request += new String(buffer, 0, length, ISO_8859_1);
        if (request.endsWith("\r\n\r\n")) {
          int start = request.indexOf(' ') + 1;
          String path = request.substring(start, request.indexOf(' ', start));
          connection.getOutputStream().write(response(site.page(path)));
          request = "";
        }
      }
    } catch (IOException e) {
      // At the end of a run, wrk drops its connections with requests outstanding.
    } catch (Exception e) {
      throw new IllegalStateException("cannot answer", e);
    }
  }

  private static byte[] response(String body) {
    return ("HTTP/1.1 200 OK\r\nContent-Length: " + body.length() + "\r\n\r\n" + body)
        .getBytes(ISO_8859_1);
  }
}
