package dev.runnext.agent.rewrite;

import java.util.Arrays;
import org.objectweb.asm.Opcodes;

/** Facts about opcodes, including the encodings that ASM's {@link Opcodes} hides. */
final class Instructions {
  static final int LDC_W = 19;
  static final int LDC2_W = 20;
  private static final int ILOAD_0 = 26;
  private static final int ISTORE_0 = 59;
  static final int WIDE = 196;
  static final int GOTO_W = 200;
  static final int JSR_W = 201;

  /** Each instruction's size in bytes, or 0 if that depends on its operands. */
  static final byte[] SIZES = new byte[JSR_W + 1];

  static final boolean[] CALLS = new boolean[JSR_W + 1];

  /** The instructions that hold code offsets. */
  static final boolean[] JUMPS = new boolean[JSR_W + 1];

  private static final boolean[] MAY_THROW = new boolean[JSR_W + 1];

  static {
    Arrays.fill(SIZES, (byte) 1);
    setSize(2, Opcodes.BIPUSH, Opcodes.ALOAD);
    setSize(3, Opcodes.SIPUSH, Opcodes.SIPUSH);
    setSize(3, LDC_W, LDC2_W);
    setSize(2, Opcodes.ISTORE, Opcodes.ASTORE);
    setSize(3, Opcodes.IINC, Opcodes.IINC);
    setSize(3, Opcodes.IFEQ, Opcodes.JSR);
    setSize(2, Opcodes.RET, Opcodes.RET);
    setSize(0, Opcodes.TABLESWITCH, Opcodes.LOOKUPSWITCH);
    setSize(3, Opcodes.GETSTATIC, Opcodes.ANEWARRAY);
    setSize(5, Opcodes.INVOKEINTERFACE, Opcodes.INVOKEDYNAMIC);
    setSize(2, Opcodes.NEWARRAY, Opcodes.NEWARRAY);
    setSize(3, Opcodes.CHECKCAST, Opcodes.INSTANCEOF);
    setSize(0, WIDE, WIDE);
    setSize(4, Opcodes.MULTIANEWARRAY, Opcodes.MULTIANEWARRAY);
    setSize(3, Opcodes.IFNULL, Opcodes.IFNONNULL);
    setSize(5, GOTO_W, JSR_W);

    mark(CALLS, Opcodes.INVOKEVIRTUAL, Opcodes.INVOKEDYNAMIC);

    mark(JUMPS, Opcodes.IFEQ, Opcodes.JSR);
    mark(JUMPS, Opcodes.TABLESWITCH, Opcodes.LOOKUPSWITCH);
    mark(JUMPS, Opcodes.IFNULL, JSR_W);

    mark(MAY_THROW, Opcodes.LDC, LDC2_W);
    mark(MAY_THROW, Opcodes.IALOAD, Opcodes.SALOAD);
    mark(MAY_THROW, Opcodes.IASTORE, Opcodes.SASTORE);
    mark(MAY_THROW, Opcodes.IDIV, Opcodes.LDIV);
    mark(MAY_THROW, Opcodes.IREM, Opcodes.LREM);
    mark(MAY_THROW, Opcodes.GETSTATIC, Opcodes.MONITORENTER);
    mark(MAY_THROW, Opcodes.MULTIANEWARRAY, Opcodes.MULTIANEWARRAY);
  }

  private Instructions() {}

  private static void setSize(int size, int first, int last) {
    Arrays.fill(SIZES, first, last + 1, (byte) size);
  }

  private static void mark(boolean[] table, int first, int last) {
    Arrays.fill(table, first, last + 1, true);
  }

  /** Turns {@code iload_2} into {@code iload}, and so on. Any other opcode stays. */
  static int withOperand(int opcode) {
    if (opcode >= ILOAD_0 && opcode < Opcodes.IALOAD) {
      return Opcodes.ILOAD + (opcode - ILOAD_0) / 4;
    }
    if (opcode >= ISTORE_0 && opcode < Opcodes.IASTORE) {
      return Opcodes.ISTORE + (opcode - ISTORE_0) / 4;
    }
    return opcode;
  }

  /** Returns the 2 of {@code iload_2} or {@code astore_2}. */
  static int impliedLocal(int opcode) {
    return (opcode - (opcode < ISTORE_0 ? ILOAD_0 : ISTORE_0)) % 4;
  }

  /** Whether HotSpot assumes an exception here in a method whose monitors pair up. */
  static boolean mayThrow(int opcode) {
    return MAY_THROW[opcode];
  }

  static boolean isShortJump(int opcode) {
    return JUMPS[opcode] && SIZES[opcode] == 3;
  }

  static boolean isSwitch(int opcode) {
    return opcode == Opcodes.TABLESWITCH || opcode == Opcodes.LOOKUPSWITCH;
  }

  static boolean isSubroutineCall(int opcode) {
    return opcode == Opcodes.JSR || opcode == JSR_W;
  }

  static boolean isReturn(int opcode) {
    return opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN;
  }

  static boolean fallsThrough(int opcode) {
    return !(opcode >= Opcodes.GOTO && opcode <= Opcodes.RETURN)
        && opcode != Opcodes.ATHROW
        && opcode < GOTO_W;
  }

  /** Returns the number of bytes that align the operands of a switch at this position. */
  static int switchPadding(int pc) {
    return ~pc & 3;
  }
}
