package dev.runnext.agent.rewrite;

/** Copies a {@code StackMapTable} (JVMS 4.7.4) with the same frames at their new positions. */
final class StackMapMover {
  /** Frame types below this, and the same number above, hold their distance in the type byte. */
  private static final int ONE_ITEM = 64;

  private static final int RESERVED = 128;
  private static final int ONE_ITEM_EXTENDED = 247;
  private static final int SAME_EXTENDED = 251;
  private static final int FULL = 255;
  private static final int ITEM_OBJECT = 7;
  private static final int ITEM_UNINITIALIZED = 8;

  private final Layout layout;
  private final ClassFile file;
  private final Output out;
  private int at;
  private int pc = -1;
  private int movedPc = -1;

  StackMapMover(Layout layout, Output out) {
    this.layout = layout;
    this.file = layout.code.file;
    this.out = out;
  }

  void write(int attribute) {
    int copy = out.size();
    at = attribute + ClassFile.ATTRIBUTE_HEADER_SIZE;
    out.copy(attribute, at);
    for (int left = copyCount(); left > 0; left--) {
      copyFrame();
    }
    out.endAttribute(copy);
  }

  private void copyFrame() {
    int type = file.readByte(at++);
    if (type < RESERVED) {
      copyCompactFrame(type);
      return;
    }
    if (type < ONE_ITEM_EXTENDED) {
      throw new IllegalArgumentException("A stack map frame has a reserved type");
    }
    out.putByte(type);
    out.putShort(advance(readShort()));
    if (type == FULL) {
      copyItems(copyCount());
      copyItems(copyCount());
    } else {
      copyItems(type == ONE_ITEM_EXTENDED ? 1 : Math.max(0, type - SAME_EXTENDED));
    }
  }

  private void copyCompactFrame(int type) {
    int items = type / ONE_ITEM;
    int delta = advance(type % ONE_ITEM);
    if (delta < ONE_ITEM) {
      out.putByte(items * ONE_ITEM + delta);
    } else {
      out.putByte(items == 0 ? SAME_EXTENDED : ONE_ITEM_EXTENDED);
      out.putShort(delta);
    }
    copyItems(items);
  }

  /** Steps to the next frame, and returns its new {@code offset_delta}. */
  private int advance(int delta) {
    int previous = movedPc;
    pc += delta + 1;
    movedPc = layout.moved(pc);
    return movedPc - previous - 1;
  }

  private void copyItems(int count) {
    for (int i = 0; i < count; i++) {
      int tag = file.readByte(at++);
      out.putByte(tag);
      if (tag == ITEM_OBJECT) {
        out.putShort(readShort());
      } else if (tag == ITEM_UNINITIALIZED) {
        out.putShort(layout.moved(readShort()));
      }
    }
  }

  private int copyCount() {
    int count = readShort();
    out.putShort(count);
    return count;
  }

  private int readShort() {
    at += 2;
    return file.readUnsignedShort(at - 2);
  }
}
