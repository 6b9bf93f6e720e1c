package dev.runnext.agent.rewrite;

import java.util.Arrays;
import org.objectweb.asm.Opcodes;

/**
 * One method's {@code Code} attribute, read in place. A "pc" counts from the first instruction; an
 * "offset" counts from the start of the class file.
 */
final class Code {
  static final int HANDLER_SIZE = 8;
  private static final int MAX_STACK_OFFSET = 6;
  private static final int LENGTH_OFFSET = 10;
  private static final int[] NONE = {};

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

  Code(ClassFile file, int method, int attribute) {
    this.file = file;
    this.method = method;
    this.attribute = attribute;
    start = attribute + LENGTH_OFFSET + 4;
    length = file.readInt(attribute + LENGTH_OFFSET);
    int[] jumpsFound = NONE;
    int[] callsFound = NONE;
    int jumpCount = 0;
    int callCount = 0;
    boolean monitorFound = false;
    for (int pc = 0; pc < length; pc = next(pc)) {
      int opcode = opcode(pc);
      if (opcode < Opcodes.IFEQ) {
        continue;
      }
      if (Instructions.isCall(opcode)) {
        callsFound = append(callsFound, callCount++, pc);
      } else if (Instructions.isJump(opcode)) {
        jumpsFound = append(jumpsFound, jumpCount++, pc);
      } else if (opcode == Opcodes.MONITORENTER) {
        monitorFound = true;
      }
    }
    jumps = Arrays.copyOf(jumpsFound, jumpCount);
    calls = Arrays.copyOf(callsFound, callCount);
    entersMonitor = monitorFound;
  }

  private static int[] append(int[] values, int count, int value) {
    int[] room = count < values.length ? values : Arrays.copyOf(values, 2 * count + 8);
    room[count] = value;
    return room;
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

  int next(int pc) {
    int size = Instructions.fixedSize(opcode(pc));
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

  int target(int pc, int index) {
    int at = targetOperand(pc, index);
    return pc + (Instructions.isShortJump(opcode(pc)) ? file.readShort(at) : file.readInt(at));
  }

  /** Whether the invocation at this pc names the given class and method. */
  boolean invokes(int pc, String owner, String name) {
    int reference = file.constant(start + pc + 1);
    return opcode(pc) != Opcodes.INVOKEDYNAMIC
        && file.textIs(file.constant(reference + 2), name)
        && file.text(file.constant(reference)).equals(owner);
  }

  String calleeNameAndDescriptor(int pc) {
    int nameAndType = file.constant(file.constant(start + pc + 1) + 2);
    return file.text(nameAndType).concat(file.text(nameAndType + 2));
  }
}
