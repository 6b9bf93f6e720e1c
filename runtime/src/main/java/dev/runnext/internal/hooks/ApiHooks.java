package dev.runnext.internal.hooks;

import dev.runnext.internal.diagnose.Audits;
import dev.runnext.internal.diagnose.Metrics;
import dev.runnext.internal.observe.Deferred;
import dev.runnext.internal.sched.ThreadLocking;
import java.util.List;
import java.util.Map;

/**
 * What {@code dev.runnext.Go} calls, by name. The agent's jar holds it as {@code
 * java.lang.RunnextApi}, so it may use only public members of the runtime and has no nested class.
 */
public final class ApiHooks {
  private ApiHooks() {}

  public static void lockOSThread() {
    ThreadLocking.lock();
  }

  public static void unlockOSThread() {
    ThreadLocking.unlock();
  }

  public static long numGoroutine() {
    return Installed.scheduler().goroutineCount();
  }

  public static Map<String, Object> metrics() {
    Deferred.define(Deferred.DIAGNOSE);
    return new Metrics(Installed.scheduler()).byName();
  }

  /** For tests: the names of the scheduler's invariants that are broken. */
  public static List<String> audit() {
    Deferred.define(Deferred.DIAGNOSE);
    return Audits.faults(Installed.scheduler());
  }

  public static int gomaxprocs() {
    return Installed.scheduler().gomaxprocs();
  }

  public static int gomaxprocs(int count) {
    return Installed.gomaxprocs().set(count);
  }

  public static int setMaxThreads(int count) {
    return Installed.scheduler().setMaxThreads(count);
  }
}
