package dev.runnext;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;

/** A call on another thread, which a test knows to be parked in the API. */
record Background<T>(Thread thread, FutureTask<T> task) {
  static <T> Background<T> parked(Callable<T> call) throws InterruptedException {
    FutureTask<T> task = new FutureTask<>(call);
    Thread thread = Thread.startVirtualThread(task);
    while (LockSupport.getBlocker(thread) == null) {
      if (task.isDone()) {
        throw new AssertionError("the call did not wait: " + task);
      }
      Thread.sleep(1);
    }
    return new Background<>(thread, task);
  }

  static Background<Boolean> parkedIn(Task action) throws InterruptedException {
    return parked(() -> {
      action.run();
      return true;
    });
  }

  /** Returns or throws what the call did. */
  T result() throws Exception {
    try {
      return task.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }

  T interrupt() throws Exception {
    thread.interrupt();
    return result();
  }
}
