package dev.runnext.applications;

import dev.runnext.samples.serving.Leash;
import dev.runnext.samples.support.OsThreads;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import org.h2.tools.Server;

/** H2's TCP server, which has a thread for each connection, over a table of squares in memory. */
public final class H2Server {
  static final String DATABASE = "mem:squares";
  static final int ROWS = 10_000;

  private H2Server() {}

  public static void main(String[] args) throws Exception {
    System.setProperty("h2.bindAddress", "127.0.0.1");
    // The database lasts as long as this connection.
    try (Connection owner = DriverManager.getConnection("jdbc:h2:" + DATABASE);
        Statement statement = owner.createStatement()) {
      statement.execute(
          "create table squares(n int primary key, square bigint)"
              + " as select x, x * x from system_range(0, %d)".formatted(ROWS - 1));
      statement.execute("create alias os_threads for '" + OsThreads.class.getName() + ".count'");
      Server server = Server.createTcpServer("-tcpPort", "0").start();
      try {
        Leash.serve(args, server.getPort());
      } finally {
        server.stop();
      }
    }
  }
}
