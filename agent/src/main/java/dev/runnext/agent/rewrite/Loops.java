package dev.runnext.agent.rewrite;

import dev.runnext.internal.preempt.CheckKind;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * Finds a method's back-edges and tells outer loops from innermost ones.
 *
 * <p>An outer check promises to be cheap when armed, so each back-edge is judged by the code that
 * it spans, and doubt is settled as "inner". Back-edges to one header never make each other outer,
 * because a nest that shares its header looks just like one loop with a {@code continue}.
 */
final class Loops {
  private static final int NO_HEADER = Integer.MAX_VALUE;

  private Loops() {}

  /** Returns the kind of check for each of {@link Code#jumps}: null unless it is a back-edge. */
  @DontInline
  static @Nullable CheckKind[] classify(Code code) {
    int[] jumps = code.jumps;
    int[] headers = new int[jumps.length];
    @Nullable CheckKind[] kinds = new CheckKind[jumps.length];
    for (int i = 0; i < jumps.length; i++) {
      headers[i] = header(code, jumps[i]);
      if (headers[i] != NO_HEADER) {
        kinds[i] = spansLoop(jumps, headers, i) ? CheckKind.OUTER_LOOP : CheckKind.INNER_LOOP;
      }
    }
    // javac lets an inner loop's exit test jump straight to the outer header. A check before that
    // jump runs on every inner iteration.
    for (int i = 0; i < jumps.length; i++) {
      if (kinds[i] == CheckKind.INNER_LOOP) {
        for (int j = i - 1; j >= 0 && jumps[j] >= headers[i]; j--) {
          if (kinds[j] != null) {
            kinds[j] = CheckKind.INNER_LOOP;
          }
        }
      }
    }
    return kinds;
  }

  /** Returns the nearest backward target, which gives the tightest loop through this jump. */
  private static int header(Code code, int pc) {
    if (Instructions.isSubroutineCall(code.opcode(pc))) {
      return NO_HEADER;
    }
    int header = NO_HEADER;
    for (int i = code.targetCount(pc) - 1; i >= 0; i--) {
      int target = code.target(pc, i);
      if (target <= pc && (header == NO_HEADER || target > header)) {
        header = target;
      }
    }
    return header;
  }

  private static boolean spansLoop(int[] jumps, int[] headers, int edge) {
    for (int i = edge - 1; i >= 0 && jumps[i] > headers[edge]; i--) {
      if (headers[i] != NO_HEADER && headers[i] > headers[edge]) {
        return true;
      }
    }
    return false;
  }
}
