package dev.runnext.internal.preempt;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The sites in a stack that might make its G yield, cheapest first. A site nearer the top of the
 * stack runs more often, so it answers sooner and costs more while it is armed.
 *
 * @param cheap how many come before the site in the tightest loop or recursion
 * @param linking the G is loading, initialising or linking, and will soon be back in its own code
 */
record Candidates(List<Site> sites, int cheap, boolean linking) {
  /** How many of the top frames' prologues are tried when nothing else has worked. */
  private static final int LAST_PROLOGUES = 2;

  /** Empty if the stack cannot be unmounted, or is not running Java code. */
  static Candidates of(StackTraceElement[] stack) {
    Set<Site> ordered = new LinkedHashSet<>();
    Set<Site> prologues = new HashSet<>();
    boolean callerHasChecks = true;
    for (int i = stack.length - 1; i >= 0; i--) {
      StackTraceElement frame = stack[i];
      if (frame.isNativeMethod() || isLinking(frame)) {
        return new Candidates(List.of(), 0, isLinking(frame));
      }
      // A prologue stands in for a loop that is out of sight: recursion, or one with no checks.
      Site prologue = site(CheckKind.PROLOGUE, frame);
      if (prologue != null && (!prologues.add(prologue) || !callerHasChecks)) {
        ordered.add(prologue);
      }
      addIfPresent(ordered, site(CheckKind.OUTER_LOOP, frame));
      addIfPresent(ordered, site(CheckKind.INNER_LOOP, frame));
      callerHasChecks = prologue != null || (callerHasChecks && prologues.isEmpty());
    }
    int cheap = Math.max(0, ordered.size() - 1);
    for (int i = Math.min(LAST_PROLOGUES, stack.length) - 1; i >= 0; i--) {
      addIfPresent(ordered, site(CheckKind.PROLOGUE, stack[i]));
    }
    return new Candidates(new ArrayList<>(ordered), cheap, /* linking= */ false);
  }

  /** Whether only a retake can stop the G: every site has been armed since this time or before. */
  boolean areExhausted(long time) {
    for (Site site : sites) {
      if (!site.armed || site.changedAt > time) {
        return false;
      }
    }
    return !linking;
  }

  private static boolean isLinking(StackTraceElement frame) {
    return frame.getMethodName().equals("<clinit>")
        || frame.getClassName().equals("java.lang.ClassLoader")
        || frame.getClassName().equals("java.lang.invoke.MethodHandleNatives");
  }

  private static @Nullable Site site(CheckKind kind, StackTraceElement frame) {
    return Site.TABLE[kind.site(frame.getClassName(), frame.getMethodName())];
  }

  private static void addIfPresent(Set<Site> sites, @Nullable Site site) {
    if (site != null) {
      sites.add(site);
    }
  }
}
