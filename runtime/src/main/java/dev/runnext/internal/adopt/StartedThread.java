package dev.runnext.internal.adopt;

import dev.runnext.internal.jdk.PlatformThreads;
import dev.runnext.internal.observe.Stderr;
import dev.runnext.internal.sched.Headroom;
import jdk.internal.vm.annotation.Hidden;

/** A thread that was adopted at {@code Thread.start}: does for it what the JVM otherwise would. */
final class StartedThread extends Adoption {
  private final boolean keepsJvmAlive;

  private StartedThread(Thread visible) {
    super(visible);
    PlatformThreads.copyId(visible, hidden);
    keepsJvmAlive = !visible.isDaemon();
  }

  /** The caller holds the thread's monitor, so the thread cannot end before this returns. */
  static void start(Thread thread) {
    Headroom.demand(); // an overflow must come before the start, and not halfway
    new StartedThread(thread).start();
  }

  private void start() {
    linkHidden();
    boolean started = false;
    try {
      if (keepsJvmAlive) {
        ExitKeeper.hold();
      }
      begin();
      PlatformThreads.setStarted(visible, true);
      hidden.start();
      started = true;
    } finally {
      if (!started) {
        PlatformThreads.setStarted(visible, false);
        end();
        releaseJvm();
      }
    }
  }

  @Override
  @Hidden
  @SuppressWarnings("DoNotCall") // this is the thread's own goroutine
  public void live() {
    try {
      visible.run();
    } catch (Throwable uncaught) {
      report(uncaught);
    } finally {
      exit();
    }
  }

  @Hidden
  private void report(Throwable uncaught) {
    try {
      visible.getUncaughtExceptionHandler().uncaughtException(visible, uncaught);
    } catch (Throwable fromHandler) {
      // The JVM's own words for this case.
      new Stderr()
          .write(
              "\nException: "
                  + fromHandler.getClass().getName()
                  + " thrown from the UncaughtExceptionHandler in thread \""
                  + visible.getName()
                  + "\"\n");
    }
  }

  private void exit() {
    try {
      PlatformThreads.cleanUp(visible);
    } finally {
      synchronized (visible) {
        PlatformThreads.setTerminated(visible);
        end();
        visible.notifyAll();
      }
      waits.wakeJoiners();
      releaseJvm();
    }
  }

  private void releaseJvm() {
    if (keepsJvmAlive) {
      ExitKeeper.release();
    }
  }
}
