package dev.runnext.agent.rewrite;

import dev.runnext.internal.preempt.CheckKind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where a method's instructions land once it has a prologue check and the given loop checks. */
final class Layout {
  /** A {@code sipush} and an {@code invokestatic}. */
  static final int CHECK_SIZE = 6;

  final Code code;

  /** The check before each of {@link Code#jumps}, if any. */
  final @Nullable CheckKind[] loopChecks;

  /** Element i is how far the code moves that has i jumps before it. */
  private final int[] shifts;

  Layout(Code code, @Nullable CheckKind[] loopChecks) {
    this.code = code;
    this.loopChecks = loopChecks;
    shifts = new int[loopChecks.length + 1];
    shifts[0] = CHECK_SIZE;
    for (int i = 0; i < loopChecks.length; i++) {
      int pc = code.jumps[i];
      int shift = movedJump(i) - pc;
      if (Instructions.isSwitch(code.opcode(pc))) {
        shift += Instructions.switchPadding(pc + shift) - Instructions.switchPadding(pc);
      }
      shifts[i + 1] = shift;
    }
  }

  int length() {
    return code.length + shifts[loopChecks.length];
  }

  /**
   * Returns the new position of a label. A label at a back-edge comes before that edge's check, so
   * no path avoids the check and the label's frame still holds. Label 0 follows the prologue.
   */
  int moved(int pc) {
    int found = Arrays.binarySearch(code.jumps, pc);
    return pc + shifts[found < 0 ? ~found : found];
  }

  /** Returns the new distance from one of {@link Code#jumps} to one of its targets. */
  int distance(int jump, int targetIndex) {
    return moved(code.target(code.jumps[jump], targetIndex)) - movedJump(jump);
  }

  int movedJump(int jump) {
    return code.jumps[jump] + shifts[jump] + (loopChecks[jump] == null ? 0 : CHECK_SIZE);
  }

  /** Widening a conditional jump would need a new stack map frame, so every jump must fit as is. */
  boolean jumpsFit() {
    if (length() <= Short.MAX_VALUE) {
      return true;
    }
    for (int i = 0; i < loopChecks.length; i++) {
      int distance = distance(i, 0);
      if (Instructions.isShortJump(code.opcode(code.jumps[i])) && distance != (short) distance) {
        return false;
      }
    }
    return true;
  }
}
