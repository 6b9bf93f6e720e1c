package dev.runnext.applications;

import com.zaxxer.hikari.HikariDataSource;
import dev.runnext.samples.bench.workloads.Statistics;
import dev.runnext.samples.support.Threads;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import javax.sql.DataSource;

/**
 * Queries an {@link H2Server} through HikariCP, and fails on a wrong answer. It takes the port and
 * the seconds to warm up and to measure, and prints what its connections cost the server, then
 * queries a second and their p99 in nanoseconds.
 */
public final class H2Client {
  private static final int CONNECTIONS = 64;

  private H2Client() {}

  public static void main(String[] args) throws Exception {
    int seconds = Integer.parseInt(args[2]);
    String url = "jdbc:h2:tcp://127.0.0.1:" + args[0] + "/" + H2Server.DATABASE;
    long threadsBefore = serverOsThreads(url);
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(url);
      pool.setMaximumPoolSize(CONNECTIONS);
      fill(pool);
      System.out.println(
          "OS threads added to the server: " + (serverOsThreads(url) - threadsBefore));
      load(pool, Integer.parseInt(args[1]));
      double[] latencies = load(pool, seconds);
      System.out.println((double) latencies.length / seconds);
      System.out.println(Statistics.percentile(latencies, 99));
    }
  }

  private static long serverOsThreads(String url) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        PreparedStatement call = connection.prepareStatement("call os_threads()");
        ResultSet row = call.executeQuery()) {
      row.next();
      return row.getLong(1);
    }
  }

  private static void fill(DataSource pool) throws SQLException {
    List<Connection> borrowed = new ArrayList<>();
    while (borrowed.size() < CONNECTIONS) {
      borrowed.add(pool.getConnection());
    }
    for (Connection connection : borrowed) {
      connection.close();
    }
  }

  private static double[] load(DataSource pool, int seconds) throws Exception {
    long end = System.nanoTime() + Duration.ofSeconds(seconds).toNanos();
    double[][] latencies = new double[CONNECTIONS][];
    Threads.start(Thread::new, CONNECTIONS, i -> latencies[i] = queryUntil(pool, end)).join();
    return Stream.of(latencies).flatMapToDouble(DoubleStream::of).toArray();
  }

  private static double[] queryUntil(DataSource pool, long end) throws SQLException {
    DoubleStream.Builder latencies = DoubleStream.builder();
    for (long start = System.nanoTime(); start - end < 0; start = System.nanoTime()) {
      query(pool, ThreadLocalRandom.current().nextInt(H2Server.ROWS));
      latencies.add((double) (System.nanoTime() - start));
    }
    return latencies.build().toArray();
  }

  private static void query(DataSource pool, int n) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement select =
            connection.prepareStatement("select square from squares where n = ?")) {
      select.setInt(1, n);
      try (ResultSet row = select.executeQuery()) {
        if (!row.next() || row.getLong(1) != (long) n * n) {
          throw new IllegalStateException("the server has the wrong square of " + n);
        }
      }
    }
  }
}
