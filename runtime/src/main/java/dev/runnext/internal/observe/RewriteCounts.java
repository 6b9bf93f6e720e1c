package dev.runnext.internal.observe;

import java.util.concurrent.atomic.AtomicInteger;

/** How much code got preemption checks, and how much could not and runs unchanged. */
public final class RewriteCounts {
  public static final AtomicInteger REWRITTEN_CLASSES = new AtomicInteger();
  public static final AtomicInteger SKIPPED_CLASSES = new AtomicInteger();
  public static final AtomicInteger SKIPPED_METHODS = new AtomicInteger();

  private RewriteCounts() {}

  public static String summary() {
    return "rewritten classes = "
        + REWRITTEN_CLASSES
        + ", skipped classes = "
        + SKIPPED_CLASSES
        + ", skipped methods = "
        + SKIPPED_METHODS;
  }
}
