package dev.runnext.agent.rewrite;

import dev.runnext.internal.preempt.CheckKind;
import java.util.function.IntConsumer;
import org.objectweb.asm.Opcodes;

/** Writes the {@code Code} attributes of one class with their checks. */
final class CodeWriter {
  private static final int MAX_STACK_LIMIT = 65_535;

  private final Output out;
  private final String className;
  private final int checkReference;
  private final IntConsumer siteUsed;

  CodeWriter(Output out, String className, int checkReference, IntConsumer siteUsed) {
    this.out = out;
    this.className = className;
    this.checkReference = checkReference;
    this.siteUsed = siteUsed;
  }

  void write(Layout layout) {
    Code code = layout.code;
    int attribute = out.size();
    out.copy(code.attribute, code.attribute + ClassFile.ATTRIBUTE_HEADER_SIZE);
    out.putShort(maxStack(layout));
    out.putShort(code.maxLocals());
    out.putInt(layout.length());
    writeInstructions(layout);
    new CodeTables(layout, out).write();
    out.endAttribute(attribute);
  }

  /** The prologue finds the operand stack empty; a back-edge may find it full. */
  private static int maxStack(Layout layout) {
    int original = layout.code.maxStack();
    return CheckPlanner.count(layout.loopChecks) == 0
        ? Math.max(original, 1)
        : Math.min(original + 1, MAX_STACK_LIMIT);
  }

  private void writeInstructions(Layout layout) {
    Code code = layout.code;
    writeCheck(CheckKind.PROLOGUE, code);
    int copied = 0;
    for (int i = 0; i < code.jumps.length; i++) {
      int pc = code.jumps[i];
      out.copy(code.start + copied, code.start + pc);
      CheckKind kind = layout.loopChecks[i];
      if (kind != null) {
        writeCheck(kind, code);
      }
      writeJump(layout, i);
      copied = code.next(pc);
    }
    out.copy(code.start + copied, code.start + code.length);
  }

  private void writeJump(Layout layout, int jump) {
    Code code = layout.code;
    int pc = code.jumps[jump];
    int opcode = code.opcode(pc);
    out.putByte(opcode);
    if (Instructions.isShortJump(opcode)) {
      out.putShort(layout.distance(jump, 0));
      return;
    }
    if (Instructions.isSwitch(opcode)) {
      out.reserve(Instructions.switchPadding(layout.movedJump(jump)));
    }
    int toCopy = out.copy(code.targetOperand(pc, 0), code.start + code.next(pc));
    for (int i = code.targetCount(pc) - 1; i >= 0; i--) {
      out.setInt(code.targetOperand(pc, i) + toCopy, layout.distance(jump, i));
    }
  }

  private void writeCheck(CheckKind kind, Code code) {
    int site = kind.site(className, code.file.name(code.method));
    out.putByte(Opcodes.SIPUSH);
    out.putShort(site);
    out.putByte(Opcodes.INVOKESTATIC);
    out.putShort(checkReference);
    siteUsed.accept(site);
  }
}
