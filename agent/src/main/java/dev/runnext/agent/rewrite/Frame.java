package dev.runnext.agent.rewrite;

import java.util.List;

/**
 * A stack map frame for rewritten code. An item is the verifier's tag, and above its low byte the
 * tag's operand: the index of a class, or the old pc of a {@code new}.
 */
final class Frame {
  static final int TOP = 0;
  static final int INTEGER = 1;
  static final int FLOAT = 2;
  static final int DOUBLE = 3;
  static final int LONG = 4;
  static final int UNINITIALISED_THIS = 6;
  static final int OBJECT = 7;
  static final int UNINITIALISED = 8;

  /** In the rewritten code. */
  final int pc;

  final int type;
  final Output body = new Output(16);

  /** One that repeats the previous frame's locals, with an empty stack. */
  Frame(int pc) {
    this.pc = pc;
    type = FrameReader.SAME;
  }

  Frame(int pc, List<Integer> locals, List<Integer> stack, Layout layout) {
    this.pc = pc;
    type = FrameReader.FULL;
    put(locals, layout);
    put(stack, layout);
  }

  /** Returns the item for a value with this descriptor. */
  static int item(String descriptor, ConstantPool pool) {
    return switch (descriptor.charAt(0)) {
      case 'F' -> FLOAT;
      case 'D' -> DOUBLE;
      case 'J' -> LONG;
      case 'L', '[' -> object(pool.type(Descriptors.className(descriptor)));
      default -> INTEGER;
    };
  }

  static int object(int classIndex) {
    return (classIndex << 8) | OBJECT;
  }

  static boolean isWide(int item) {
    return item == LONG || item == DOUBLE;
  }

  private void put(List<Integer> items, Layout layout) {
    body.putShort(items.size());
    for (int item : items) {
      int tag = item & 0xFF;
      body.putByte(tag);
      if (tag == OBJECT) {
        body.putShort(item >> 8);
      } else if (tag == UNINITIALISED) {
        body.putShort(layout.moved(item >> 8));
      }
    }
  }
}
