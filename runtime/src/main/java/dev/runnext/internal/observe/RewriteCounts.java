package dev.runnext.internal.observe;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** How much code got preemption checks, and how much could not and runs unchanged. */
public final class RewriteCounts {
  public static final AtomicInteger REWRITTEN_CLASSES = new AtomicInteger();
  private static final AtomicInteger SKIPPED_CLASSES = new AtomicInteger();
  public static final AtomicInteger SKIPPED_METHODS = new AtomicInteger();

  /** Bounds the memory of a process that keeps generating classes. */
  private static final int MAX_OMISSIONS = 50_000;

  /** Guarded by its own monitor. */
  private static final List<Omission> OMISSIONS = new ArrayList<>();

  /** The reason is worded to follow "this class". */
  public record Omission(String internalName, String reason) {}

  private RewriteCounts() {}

  public static void omit(String internalName, String reason) {
    synchronized (OMISSIONS) {
      if (OMISSIONS.size() < MAX_OMISSIONS) {
        OMISSIONS.add(new Omission(internalName, reason));
      }
    }
  }

  public static void skipClass(String internalName, String reason) {
    SKIPPED_CLASSES.incrementAndGet();
    omit(internalName, reason);
  }

  public static List<Omission> omissions() {
    synchronized (OMISSIONS) {
      return new ArrayList<>(OMISSIONS);
    }
  }

  public static String summary() {
    return "rewritten classes = "
        + REWRITTEN_CLASSES
        + ", skipped classes = "
        + SKIPPED_CLASSES
        + ", skipped methods = "
        + SKIPPED_METHODS;
  }
}
