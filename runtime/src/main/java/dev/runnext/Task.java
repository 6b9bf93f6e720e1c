package dev.runnext;

/** The body of a goroutine. Unlike a {@link Runnable}, it may throw checked exceptions. */
@FunctionalInterface
public interface Task {
  /** Does the work. */
  void run() throws Exception;
}
