package dev.runnext.applications;

import dev.runnext.samples.bench.workloads.Batches;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.codehaus.janino.SimpleCompiler;
import tools.jackson.databind.ObjectMapper;

/** Times a library that only computes: sql, json or compiler. It prints nanoseconds. */
public final class PureLibraries {
  private static final Duration WARM_UP = Duration.ofSeconds(9);
  private static final int SIZE = 200;

  /** What the mapper writes and reads. */
  public record Order(long id, String customer, double total, List<String> items) {}

  private PureLibraries() {}

  public static void main(String[] args) throws Exception {
    Batches.Batch work =
        switch (args[0]) {
          case "sql" -> joinInH2();
          case "json" -> mapWithJackson();
          case "compiler" -> compileWithJanino();
          default -> throw new IllegalArgumentException("no library is named " + args[0]);
        };
    System.out.println(Batches.quickNanos(WARM_UP, work));
  }

  private static Batches.Batch joinInH2() throws SQLException {
    Connection database = DriverManager.getConnection("jdbc:h2:mem:;OPTIMIZE_REUSE_RESULTS=0");
    database
        .createStatement()
        .execute(
            "create table t(n int primary key, name varchar)"
                + " as select x, 'name' || mod(x, %d) from system_range(1, 5000)".formatted(SIZE));
    PreparedStatement query =
        database.prepareStatement(
            "select count(*) from (select a.name, sum(b.n) from t a join t b on b.n = a.n / 2 + 1"
                + " group by a.name order by 2)");
    return () -> {
      try (ResultSet row = query.executeQuery()) {
        check(row.next() && row.getInt(1) == SIZE);
      }
    };
  }

  private static Batches.Batch mapWithJackson() {
    ObjectMapper mapper = new ObjectMapper();
    Order[] orders =
        IntStream.range(0, SIZE)
            .mapToObj(i -> new Order(i, "customer " + i, i * 1.25, List.of("tea", "item " + i)))
            .toArray(Order[]::new);
    return () -> {
      Order[] copy = mapper.readValue(mapper.writeValueAsBytes(orders), Order[].class);
      check(copy[SIZE - 1].equals(orders[SIZE - 1]));
    };
  }

  private static Batches.Batch compileWithJanino() {
    String method =
        "int f%d(int[] a) { int s = 0; for (int x : a) s += x > 2 ? x * x : (\"n\" + x).length();"
            + " return s; }";
    String source =
        IntStream.range(0, SIZE / 10)
            .mapToObj(method::formatted)
            .collect(Collectors.joining("\n", "class Sums {", "}"));
    return () -> {
      SimpleCompiler compiler = new SimpleCompiler();
      compiler.cook(source);
      check(compiler.getBytecodes().containsKey("Sums"));
    };
  }

  private static void check(boolean right) {
    if (!right) {
      throw new IllegalStateException("the library gave a wrong result");
    }
  }
}
