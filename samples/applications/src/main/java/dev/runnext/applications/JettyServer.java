package dev.runnext.applications;

import dev.runnext.samples.serving.Leash;
import dev.runnext.samples.serving.Site;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;

/** Serves the {@link Site} from Jetty's default pool. */
public final class JettyServer extends Handler.Abstract {
  private final Site site = new Site();

  public static void main(String[] args) throws Exception {
    Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    server.setHandler(new JettyServer());
    server.start();
    try {
      Leash.serve(args, server.getURI().getPort());
    } finally {
      server.stop();
    }
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    Content.Sink.write(response, true, site.page(Request.getPathInContext(request)), callback);
    return true;
  }
}
