package dev.runnext.internal.hooks;

import dev.runnext.internal.adopt.AdoptedThreads;
import dev.runnext.internal.jdk.Classes;
import dev.runnext.internal.jdk.PlatformThreads;
import dev.runnext.internal.jdk.Reflected;
import dev.runnext.internal.netpoll.Netpoller;
import dev.runnext.internal.preempt.Site;
import dev.runnext.internal.procs.Gomaxprocs;
import dev.runnext.internal.sched.Headroom;
import dev.runnext.internal.sched.Scheduler;
import jdk.internal.vm.annotation.Stable;

/** The process's one scheduler and its companions. The agent sets them before it patches. */
@SuppressWarnings("NullAway.Init")
public final class Installed {
  @Stable static Scheduler scheduler;
  @Stable static Netpoller netpoller;
  @Stable static Gomaxprocs gomaxprocs;

  private Installed() {}

  public static void set(Scheduler installed) {
    Classes.initialise(
        Site.class,
        Reflected.class,
        PlatformThreads.class,
        // The armer's first sample needs these two, and may meet a full heap.
        TraceHooks.class,
        Classes.load("java.lang.StackTraceElement$HashedModules"));
    scheduler = installed;
    netpoller = new Netpoller(installed);
    gomaxprocs = new Gomaxprocs(installed);
    Headroom.onRunningOut(
        new Runnable() {
          @Override
          public void run() {
            netpoller.signalAll();
            AdoptedThreads.wakeAll();
          }
        });
  }

  public static Scheduler scheduler() {
    return scheduler;
  }

  public static Gomaxprocs gomaxprocs() {
    return gomaxprocs;
  }
}
