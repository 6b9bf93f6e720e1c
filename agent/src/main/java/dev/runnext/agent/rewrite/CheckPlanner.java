package dev.runnext.agent.rewrite;

import dev.runnext.internal.preempt.CheckKind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * Decides which checks the methods of one class get.
 *
 * <p>A method with any check has the prologue check. That one proves that the stack has room for
 * the others, so a check can only overflow the stack where the method's own entry could.
 */
final class CheckPlanner {
  /** HotSpot's MaxInlineSize: the largest method inlined at a call that is not hot. */
  private static final int COLD_INLINE_LIMIT = 35;

  /** HotSpot's FreqInlineSize: the largest method inlined at all. */
  private static final int HOT_INLINE_LIMIT = 325;

  /** HotSpot's HugeMethodLimit: the largest method compiled. */
  private static final int COMPILE_LIMIT = 8_000;

  private static final CheckKind[] NO_LOOPS = {};
  private static final String INTRINSIC = "Ljdk/internal/vm/annotation/IntrinsicCandidate;";

  /** The name and descriptor of each method that a prologue would push over an inlining limit. */
  private final Set<String> nearInlineLimit = new HashSet<>();

  private final Checks checks;
  private int skippedMethods;

  CheckPlanner(List<Code> methods, Checks checks) {
    this.checks = checks;
    for (Code code : methods) {
      if (isNearInlineLimit(code)) {
        nearInlineLimit.add(code.file.nameAndDescriptor(code.method));
      }
    }
  }

  int skippedMethods() {
    return skippedMethods;
  }

  /** Returns the method's layout with its checks, or null if it gets none. */
  @DontInline
  @Nullable Layout plan(Code code) {
    @Nullable CheckKind[] loopChecks = code.mayLoop ? Loops.classify(code) : NO_LOOPS;
    boolean loops = count(loopChecks) > 0;
    if (!(loops || needsPrologueAlone(code)) || isExempt(code)) {
      return null;
    }
    if (loops && code.entersMonitor) {
      MonitorPairing.dropUnsafeChecks(code, loopChecks);
    }
    int limit = code.length <= COMPILE_LIMIT ? COMPILE_LIMIT : Layout.LENGTH_LIMIT;
    do {
      Layout layout = checks.layOut(code, loopChecks);
      if (layout.length() <= limit && layout.jumpsFit()) {
        return layout;
      }
    } while (thin(loopChecks));
    skippedMethods++;
    return null;
  }

  /** A static initialiser cannot yield, and the compilers replace an intrinsic's body. */
  private static boolean isExempt(Code code) {
    return code.file.isNamed(code.method, "<clinit>")
        || code.file.isAnnotated(code.method, INTRINSIC);
  }

  /**
   * Without a loop, only recursion keeps a method running. A method near an inlining limit leaves
   * the check to its callees, unless one of them, or the method itself, might do the same.
   */
  private boolean needsPrologueAlone(Code code) {
    boolean nearLimit = isNearInlineLimit(code);
    for (int pc : code.calls) {
      if (!code.invokes(pc, "java/lang/Object", "<init>")
          && (!nearLimit || nearInlineLimit.contains(code.member(pc).nameAndDescriptor()))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isNearInlineLimit(Code code) {
    int limit = code.length <= COLD_INLINE_LIMIT ? COLD_INLINE_LIMIT : HOT_INLINE_LIMIT;
    return code.length <= limit && code.length + Checks.SIZE > limit;
  }

  /**
   * Drops some loop checks, or returns false if none is left. Outer checks go first, since their
   * loops still pass inner checks. A sixteenth goes at a time, which bounds the number of layouts.
   */
  private static boolean thin(@Nullable CheckKind[] loopChecks) {
    int count = count(loopChecks);
    drop(loopChecks, CheckKind.INNER_LOOP, drop(loopChecks, CheckKind.OUTER_LOOP, count / 16 + 1));
    return count > 0;
  }

  /** Drops up to {@code quota} checks of a kind, last first, and returns the unused quota. */
  private static int drop(@Nullable CheckKind[] loopChecks, CheckKind kind, int quota) {
    int left = quota;
    for (int i = loopChecks.length - 1; i >= 0 && left > 0; i--) {
      if (loopChecks[i] == kind) {
        loopChecks[i] = null;
        left--;
      }
    }
    return left;
  }

  private static int count(@Nullable CheckKind[] loopChecks) {
    int count = 0;
    for (CheckKind kind : loopChecks) {
      if (kind != null) {
        count++;
      }
    }
    return count;
  }
}
