package dev.runnext.agent.rewrite;

import java.util.List;
import jdk.internal.vm.annotation.DontInline;

/** Writes a method's frames at their new positions, and the added ones between them. */
final class StackMapMover {
  private final Layout layout;
  private final ClassFile file;
  private final Output out;
  private int count;
  private int added;
  private int lastPc = -1;

  StackMapMover(Layout layout, Output out) {
    this.layout = layout;
    this.file = layout.code.file;
    this.out = out;
  }

  @DontInline
  void write(int nameIndex, FrameReader frames) {
    int attribute = out.beginAttribute(nameIndex);
    int countAt = out.reserve(2);
    while (frames.next()) {
      int pc = layout.moved(frames.pc);
      writeAddedUpTo(pc);
      if (pc != lastPc) { // or else an added frame has taken its place
        begin(frames.type, pc);
        copyBody(frames);
      }
    }
    writeAddedUpTo(Layout.LENGTH_LIMIT);
    out.setShort(countAt, count);
    out.endAttribute(attribute);
  }

  private void writeAddedUpTo(int pc) {
    List<Frame> frames = layout.addedFrames;
    for (; added < frames.size() && frames.get(added).pc <= pc; added++) {
      Frame frame = frames.get(added);
      begin(frame.type, frame.pc);
      out.put(frame.body);
    }
  }

  private void begin(int type, int pc) {
    int delta = pc - lastPc - 1;
    if (delta < FrameReader.COMPACT_LIMIT && type == FrameReader.SAME) {
      out.putByte(delta);
    } else if (delta < FrameReader.COMPACT_LIMIT && type == FrameReader.ONE_ITEM) {
      out.putByte(FrameReader.COMPACT_LIMIT + delta);
    } else {
      out.putByte(type);
      out.putShort(delta);
    }
    lastPc = pc;
    count++;
  }

  private void copyBody(FrameReader frame) {
    if (frame.end > frame.body) {
      int toCopy = out.copy(file.bytes, frame.body, frame.end);
      moveUninitialised(frame, frame.locals, frame.localCount, toCopy);
      moveUninitialised(frame, frame.stack, frame.stackCount, toCopy);
    }
  }

  private void moveUninitialised(FrameReader frame, int first, int items, int toCopy) {
    for (int i = 0, at = first; i < items; i++, at = frame.skip(at, 1)) {
      if (file.bytes[at] == Frame.UNINITIALISED) {
        out.setShort(at + 1 + toCopy, layout.moved(file.readUnsignedShort(at + 1)));
      }
    }
  }
}
