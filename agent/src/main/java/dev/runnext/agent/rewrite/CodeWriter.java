package dev.runnext.agent.rewrite;

import jdk.internal.vm.annotation.DontInline;

/** Writes the {@code Code} attribute that a {@link Layout} describes. */
final class CodeWriter {
  private static final int MAX_STACK_LIMIT = 65_535;

  private final Layout layout;
  private final Code code;
  private final Output out;

  CodeWriter(Layout layout, Output out) {
    this.layout = layout;
    this.code = layout.code;
    this.out = out;
  }

  @DontInline
  void write(ConstantPool pool) {
    int attribute = out.beginAttribute(code.file.readUnsignedShort(code.attribute));
    out.putShort(Math.min(code.maxStack() + layout.extraStack, MAX_STACK_LIMIT));
    out.putShort(code.maxLocals());
    out.putInt(layout.length());
    out.put(layout.prologue);
    int copied = layout.points.length == 0 ? 0 : writePoints();
    copy(copied, code.length);
    out.put(layout.handler);
    new CodeTables(layout, pool, out).write();
    out.endAttribute(attribute);
  }

  /** Returns the pc after the last. */
  private int writePoints() {
    int copied = 0;
    for (int i = 0; i < layout.points.length; i++) {
      int pc = layout.points[i];
      copy(copied, pc);
      byte[] text = layout.texts[i];
      if (text != null) {
        out.put(text);
      }
      if (layout.isJump(i)) {
        writeJump(i);
      }
      copied = code.next(pc);
    }
    return copied;
  }

  private void writeJump(int point) {
    int pc = layout.points[point];
    int opcode = code.opcode(pc);
    out.putByte(opcode);
    if (Instructions.isShortJump(opcode)) {
      out.putShort(layout.distance(point, 0));
      return;
    }
    if (Instructions.isSwitch(opcode)) {
      out.reserve(Instructions.switchPadding(layout.movedJump(point)));
    }
    int toCopy = copy(code.targetOperand(pc, 0) - code.start, code.next(pc));
    for (int i = code.targetCount(pc) - 1; i >= 0; i--) {
      out.setInt(code.targetOperand(pc, i) + toCopy, layout.distance(point, i));
    }
  }

  private int copy(int fromPc, int toPc) {
    return out.copy(code.file.bytes, code.start + fromPc, code.start + toPc);
  }
}
