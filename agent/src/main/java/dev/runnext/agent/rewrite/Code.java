package dev.runnext.agent.rewrite;

import java.util.Arrays;
import jdk.internal.vm.annotation.DontInline;
import org.objectweb.asm.Opcodes;

/**
 * One method's {@code Code} attribute, read in place. A "pc" counts from the first instruction; an
 * "offset" counts from the start of the class file.
 */
final class Code {
  static final int HANDLER_SIZE = 8;
  static final int[] NONE = {};
  private static final int MAX_STACK_OFFSET = 6;
  private static final int LENGTH_OFFSET = 10;

  /** The shortest call or jump. */
  private static final int MIN_SIZE = 3;

  final ClassFile file;
  final int method;
  final int attribute;

  /** The offset of the first instruction. */
  final int start;

  final int length;

  /** The pc of every branch, switch and {@code jsr}, ascending. */
  final int[] jumps;

  /** The pc of every invocation, ascending. */
  final int[] calls;

  final boolean entersMonitor;

  /** False if every jump is a plain branch forwards, so that it has no loop and no padding. */
  final boolean mayLoop;

  Code(ClassFile file, int method, int attribute) {
    this.file = file;
    this.method = method;
    this.attribute = attribute;
    start = attribute + LENGTH_OFFSET + 4;
    length = file.readInt(attribute + LENGTH_OFFSET);
    if (length < 0 || length > file.attributeEnd(attribute) - start) {
      throw new IllegalArgumentException("A method's code runs past the end of its attribute");
    }
    // Every instruction of every class passes here, at first in the interpreter: it makes no call.
    byte[] bytes = file.bytes;
    byte[] sizes = Instructions.SIZES;
    int[] jumpsFound = new int[length / MIN_SIZE];
    int[] callsFound = new int[length / MIN_SIZE];
    int jumpCount = 0;
    int callCount = 0;
    boolean monitorFound = false;
    boolean oddJumpFound = false;
    for (int at = start, end = start + length; at < end; ) {
      int opcode = bytes[at] & 0xFF;
      int size = sizes[opcode];
      if (opcode >= Opcodes.IFEQ) {
        if (Instructions.CALLS[opcode]) {
          callsFound[callCount++] = at - start;
        } else if (Instructions.JUMPS[opcode]) {
          jumpsFound[jumpCount++] = at - start;
          oddJumpFound |=
              size != MIN_SIZE || bytes[at + 1] < 0 || (bytes[at + 1] | bytes[at + 2]) == 0;
        } else if (opcode == Opcodes.MONITORENTER) {
          monitorFound = true;
        }
      }
      at = size != 0 ? at + size : start + next(at - start);
    }
    jumps = jumpCount == 0 ? NONE : Arrays.copyOf(jumpsFound, jumpCount);
    calls = callCount == 0 ? NONE : Arrays.copyOf(callsFound, callCount);
    entersMonitor = monitorFound;
    mayLoop = oddJumpFound;
  }

  int maxStack() {
    return file.readUnsignedShort(attribute + MAX_STACK_OFFSET);
  }

  int maxLocals() {
    return file.readUnsignedShort(attribute + MAX_STACK_OFFSET + 2);
  }

  /** Returns the offset of the exception table's first entry. */
  int handlersStart() {
    return start + length + 2;
  }

  int handlersEnd() {
    return handlersStart() + HANDLER_SIZE * file.readUnsignedShort(start + length);
  }

  int opcode(int pc) {
    return file.bytes[start + pc] & 0xFF;
  }

  @DontInline
  int next(int pc) {
    int size = Instructions.SIZES[opcode(pc)];
    if (size != 0) {
      return pc + size;
    }
    if (opcode(pc) == Instructions.WIDE) {
      return pc + (opcode(pc + 1) == Opcodes.IINC ? 6 : 4);
    }
    int cases = targetCount(pc) - 1;
    int operandsSize = opcode(pc) == Opcodes.TABLESWITCH ? 12 + 4 * cases : 8 + 8 * cases;
    return pc + 1 + Instructions.switchPadding(pc) + operandsSize;
  }

  /** Returns how many targets a jump has. A switch's default is its target 0. */
  @DontInline
  int targetCount(int pc) {
    int opcode = opcode(pc);
    if (!Instructions.isSwitch(opcode)) {
      return 1;
    }
    int operands = targetOperand(pc, 0);
    long cases =
        opcode == Opcodes.TABLESWITCH
            ? 1L + file.readInt(operands + 8) - file.readInt(operands + 4)
            : file.readInt(operands + 4);
    if (cases < 0 || cases > length) {
      throw new IllegalArgumentException("A switch runs past the end of its method");
    }
    return (int) cases + 1;
  }

  /** Returns the offset at which a jump stores the distance to one of its targets. */
  int targetOperand(int pc, int index) {
    int opcode = opcode(pc);
    if (!Instructions.isSwitch(opcode)) {
      return start + pc + 1;
    }
    int operands = start + pc + 1 + Instructions.switchPadding(pc);
    if (opcode == Opcodes.LOOKUPSWITCH) {
      return index == 0 ? operands : operands + 4 + 8 * index;
    }
    return index == 0 ? operands : operands + 8 + 4 * index;
  }

  @DontInline
  int target(int pc, int index) {
    int at = targetOperand(pc, index);
    return pc + (Instructions.isShortJump(opcode(pc)) ? file.readShort(at) : file.readInt(at));
  }

  /** Returns the local variable of a load, a store or a {@code ret}. */
  int local(int pc) {
    int opcode = opcode(pc);
    if (opcode == Instructions.WIDE) {
      return file.readUnsignedShort(start + pc + 2);
    }
    return Instructions.SIZES[opcode] == 1
        ? Instructions.impliedLocal(opcode)
        : file.readByte(start + pc + 1);
  }

  /** Returns the instruction's opcode in the form that has a local variable as its operand. */
  int plainOpcode(int pc) {
    int opcode = opcode(pc);
    return opcode == Instructions.WIDE ? opcode(pc + 1) : Instructions.withOperand(opcode);
  }

  /** Returns the index of the constant that the instruction names. */
  int operand(int pc) {
    return file.readUnsignedShort(start + pc + 1);
  }

  /** Returns the field or method that the instruction names. */
  Member member(int pc) {
    return new Member(file, operand(pc));
  }

  boolean invokes(int pc, String owner, String name) {
    return member(pc).is(owner, name);
  }
}
