package dev.runnext.applications;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import dev.runnext.samples.bench.workloads.Batches;
import dev.runnext.samples.support.Threads;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Has several ordinary threads each add up the numbers to 10,000 through native code. The first
 * argument is sqlite or jna. It prints the total, or after {@code --time} the median nanoseconds.
 */
public final class NativeLibraries {
  private static final int THREADS = 4;
  private static final int LAST = 10_000;

  /** With four busy threads on two CPUs, the JIT takes this long over the driver. */
  private static final Duration WARM_UP = Duration.ofSeconds(8);

  /** The part of the C library that JNA is to bind. */
  public interface C extends Library {
    int abs(int value);
  }

  private NativeLibraries() {}

  public static void main(String[] args) throws Exception {
    Callable<Long> sum =
        switch (args[0]) {
          case "sqlite" -> NativeLibraries::sumInSqlite;
          case "jna" -> sumThrough(Native.load(Platform.C_LIBRARY_NAME, C.class));
          default -> throw new IllegalArgumentException("no library is named " + args[0]);
        };
    if (args[args.length - 1].equals("--time")) {
      System.out.println(Batches.medianNanos(WARM_UP, () -> total(sum)));
    } else {
      System.out.println(total(sum));
    }
  }

  private static long total(Callable<Long> sum) throws Exception {
    AtomicLong total = new AtomicLong();
    Threads.start(Thread::new, THREADS, unused -> total.addAndGet(sum.call())).join();
    return total.get();
  }

  private static Callable<Long> sumThrough(C libc) {
    return () -> {
      long sum = 0;
      for (int n = 1; n <= LAST; n++) {
        sum += libc.abs(-n);
      }
      return sum;
    };
  }

  private static long sumInSqlite() throws SQLException {
    try (Connection database = DriverManager.getConnection("jdbc:sqlite::memory:");
        Statement statement = database.createStatement()) {
      statement.execute("create table numbers(n integer primary key)");
      database.setAutoCommit(false);
      try (PreparedStatement insert = database.prepareStatement("insert into numbers values(?)")) {
        for (int n = 1; n <= LAST; n++) {
          insert.setInt(1, n);
          insert.executeUpdate();
        }
      }
      database.commit();
      long sum = 0;
      try (ResultSet rows = statement.executeQuery("select n from numbers")) {
        while (rows.next()) {
          sum += rows.getLong(1);
        }
      }
      return sum;
    }
  }
}
