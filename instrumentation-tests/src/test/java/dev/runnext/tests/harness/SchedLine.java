package dev.runnext.tests.harness;

import java.io.Serializable;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One line of schedtrace. Only a line in exactly Go's format parses. */
public record SchedLine(
    long millis,
    int gomaxprocs,
    int idleProcs,
    int threads,
    int spinningThreads,
    int idleThreads,
    int runQueue,
    List<Long> localQueues,
    List<Long> schedTicks)
    implements Serializable {
  private static final String HEAD =
      "SCHED (\\d+)ms: gomaxprocs=(\\d+) idleprocs=(\\d+) threads=(\\d+) spinningthreads=(\\d+)"
          + " needspinning=[01] idlethreads=(\\d+) runqueue=(\\d+)";
  private static final Pattern SUMMARY =
      Pattern.compile(HEAD + " \\[((?: \\d+)+) ] schedticks=\\[((?: \\d+)+) ]");
  private static final Pattern DETAIL = Pattern.compile(HEAD + "|  [PMG]\\d+: .*");

  /** The runnable goroutines, but for those in runnext. */
  public long queued() {
    return runQueue + localQueues.stream().mapToLong(Long::longValue).sum();
  }

  static boolean isTrace(String line) {
    return SUMMARY.matcher(line).matches() || DETAIL.matcher(line).matches();
  }

  static List<SchedLine> parseAll(String text) {
    return text.lines().map(SUMMARY::matcher).filter(Matcher::matches).map(SchedLine::of).toList();
  }

  private static SchedLine of(Matcher line) {
    int[] n = IntStream.rangeClosed(1, 7).map(i -> Integer.parseInt(line.group(i))).toArray();
    return new SchedLine(
        n[0], n[1], n[2], n[3], n[4], n[5], n[6], numbers(line.group(8)), numbers(line.group(9)));
  }

  private static List<Long> numbers(String text) {
    return Stream.of(text.strip().split(" ")).map(Long::valueOf).toList();
  }
}
