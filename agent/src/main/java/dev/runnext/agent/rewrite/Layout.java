package dev.runnext.agent.rewrite;

import java.util.Arrays;
import java.util.List;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/** A method's code with new instructions spliced in, and where that puts the old ones. */
final class Layout {
  static final int LENGTH_LIMIT = 65_535;
  static final byte[] NOTHING = {};

  final Code code;

  /** Runs first. No jump leads back to it. */
  final byte[] prologue;

  /**
   * The pcs, ascending, of the instructions that change. They include every jump, unless all the
   * code moves as one and has no switch.
   */
  final int[] points;

  /** For each point, what goes before it if it is a jump, and otherwise in its place. */
  final byte[] @Nullable [] texts;

  /** Follows the code, and catches whatever that throws. */
  byte[] handler = NOTHING;

  /** For the jump targets in the new instructions, ascending. */
  List<Frame> addedFrames = List.of();

  int extraStack;

  /** Element i is how far the code moves that has i points before it. */
  private final int[] shifts;

  Layout(Code code, byte[] prologue, int[] points, byte[] @Nullable [] texts) {
    this.code = code;
    this.prologue = prologue;
    this.points = points;
    this.texts = texts;
    shifts = new int[points.length + 1];
    shifts[0] = prologue.length;
    for (int i = 0; i < points.length; i++) {
      int pc = points[i];
      int shift = movedJump(i) - pc;
      if (!isJump(i)) {
        shift -= code.next(pc) - pc;
      } else if (Instructions.isSwitch(code.opcode(pc))) {
        shift += Instructions.switchPadding(pc + shift) - Instructions.switchPadding(pc);
      }
      shifts[i + 1] = shift;
    }
  }

  int length() {
    return code.length + shifts[points.length] + handler.length;
  }

  boolean hasHandler() {
    return handler.length > 0;
  }

  boolean isJump(int point) {
    return Instructions.JUMPS[code.opcode(points[point])];
  }

  /**
   * Returns the new position of a label. A label at a point comes before that point's text, so no
   * path avoids the text and the label's frame still holds. Label 0 follows the prologue.
   */
  @DontInline
  int moved(int pc) {
    int found = points.length == 0 ? 0 : Arrays.binarySearch(points, pc);
    return pc + shifts[found < 0 ? ~found : found];
  }

  /** Returns the new distance from a point that is a jump to one of its targets. */
  int distance(int point, int targetIndex) {
    return moved(code.target(points[point], targetIndex)) - movedJump(point);
  }

  /** Returns the new position after a point's text. */
  int movedJump(int point) {
    byte[] text = texts[point];
    return points[point] + shifts[point] + (text == null ? 0 : text.length);
  }

  /** Widening a conditional jump would need a new stack map frame, so every jump must fit as is. */
  boolean jumpsFit() {
    if (length() <= Short.MAX_VALUE) {
      return true;
    }
    for (int i = 0; i < points.length; i++) {
      if (Instructions.isShortJump(code.opcode(points[i]))
          && distance(i, 0) != (short) distance(i, 0)) {
        return false;
      }
    }
    return true;
  }
}
