package dev.runnext.samples.bench.workloads;

import java.util.concurrent.locks.ReentrantLock;

/** Mutual exclusion, by either of Java's two means. */
public interface Guard {
  void run(Runnable section);

  static Guard lock() {
    ReentrantLock lock = new ReentrantLock();
    return section -> {
      lock.lock();
      try {
        section.run();
      } finally {
        lock.unlock();
      }
    };
  }

  static Guard monitor() {
    Object monitor = new Object();
    return section -> {
      synchronized (monitor) {
        section.run();
      }
    };
  }
}
