package dev.runnext.samples.serving;

import dev.runnext.samples.support.OsThreads;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;

/** The pages that every sample web server serves. */
public final class Site {
  /** Followed by a number, gives its square. */
  public static final String SQUARE = "/square/";

  /** Holds its thread until a crowd has gathered, then gives the process's count of OS threads. */
  public static final String GATHER = "/gather";

  /** Fits in the default pools of Tomcat and Jetty, which have 200 threads. */
  public static final int CROWD = 150;

  private final CyclicBarrier crowd = new CyclicBarrier(CROWD);

  /** The barrier orders its write and its reads. */
  private long osThreads;

  public String page(String path) throws Exception {
    if (path.equals(GATHER)) {
      // One thread counts while the others wait, or their own file I/O would add to the count.
      if (crowd.await(1, TimeUnit.MINUTES) == 0) {
        osThreads = OsThreads.count();
      }
      crowd.await(1, TimeUnit.MINUTES);
      return Long.toString(osThreads);
    }
    long n = Long.parseLong(path.substring(SQUARE.length()));
    return Long.toString(n * n);
  }
}
