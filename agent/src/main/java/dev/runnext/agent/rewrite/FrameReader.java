package dev.runnext.agent.rewrite;

import jdk.internal.vm.annotation.DontInline;

/** Steps through a {@code StackMapTable} (JVMS 4.7.4). */
final class FrameReader {
  static final String ATTRIBUTE = "StackMapTable";

  /** Frame types below this, and the same number above, hold their distance in the type byte. */
  static final int COMPACT_LIMIT = 64;

  static final int ONE_ITEM = 247;

  /** The types just below this drop locals, and those just above add them. */
  static final int SAME = 251;

  static final int FULL = 255;

  private final ClassFile file;
  private int left;

  int pc = -1;

  /** Always in its extended form. */
  int type;

  /** The offsets around what follows the frame's distance. */
  int body;

  int end;

  /** The offset and number of the locals that the frame lists. */
  int locals;

  int localCount;
  int stack;
  int stackCount;

  /** Takes the offset of the attribute, or 0 for a method that has none. */
  FrameReader(ClassFile file, int attribute) {
    this.file = file;
    end = attribute + ClassFile.ATTRIBUTE_HEADER_SIZE + 2;
    left = attribute == 0 ? 0 : file.readUnsignedShort(end - 2);
  }

  @DontInline
  boolean next() {
    if (left == 0) {
      return false;
    }
    left--;
    type = file.readByte(end);
    if (type < 2 * COMPACT_LIMIT) {
      pc += type % COMPACT_LIMIT + 1;
      type = type < COMPACT_LIMIT ? SAME : ONE_ITEM;
      body = end + 1;
    } else if (type >= ONE_ITEM) {
      pc += file.readUnsignedShort(end + 1) + 1;
      body = end + 3;
    } else {
      throw new IllegalArgumentException("A stack map frame has a reserved type");
    }
    locateItems();
    return true;
  }

  private void locateItems() {
    if (type == FULL) {
      localCount = file.readUnsignedShort(body);
      locals = body + 2;
      stack = skip(locals, localCount) + 2;
      stackCount = file.readUnsignedShort(stack - 2);
    } else {
      localCount = type > SAME ? type - SAME : 0;
      locals = body;
      stack = skip(locals, localCount);
      stackCount = type == ONE_ITEM ? 1 : 0;
    }
    end = skip(stack, stackCount);
  }

  /** Returns the offset after so many items. */
  int skip(int item, int count) {
    int at = item;
    for (int i = 0; i < count; i++) {
      at += file.bytes[at] >= Frame.OBJECT ? 3 : 1;
    }
    return at;
  }
}
