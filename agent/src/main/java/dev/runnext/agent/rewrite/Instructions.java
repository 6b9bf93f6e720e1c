package dev.runnext.agent.rewrite;

import java.util.Arrays;
import org.objectweb.asm.Opcodes;

/** Facts about opcodes, including the encodings that ASM's {@link Opcodes} hides. */
final class Instructions {
  static final int LDC_W = 19;
  static final int LDC2_W = 20;
  static final int ASTORE_0 = 75;
  static final int WIDE = 196;
  static final int GOTO_W = 200;
  static final int JSR_W = 201;

  private static final byte[] SIZES = new byte[JSR_W + 1];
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

    setMayThrow(Opcodes.LDC, LDC2_W);
    setMayThrow(Opcodes.IALOAD, Opcodes.SALOAD);
    setMayThrow(Opcodes.IASTORE, Opcodes.SASTORE);
    setMayThrow(Opcodes.IDIV, Opcodes.LDIV);
    setMayThrow(Opcodes.IREM, Opcodes.LREM);
    setMayThrow(Opcodes.GETSTATIC, Opcodes.MONITORENTER);
    setMayThrow(Opcodes.MULTIANEWARRAY, Opcodes.MULTIANEWARRAY);
  }

  private Instructions() {}

  private static void setSize(int size, int first, int last) {
    Arrays.fill(SIZES, first, last + 1, (byte) size);
  }

  private static void setMayThrow(int first, int last) {
    Arrays.fill(MAY_THROW, first, last + 1, true);
  }

  /** Returns the instruction's size in bytes, or 0 if that depends on its operands. */
  static int fixedSize(int opcode) {
    return SIZES[opcode];
  }

  /** Whether HotSpot assumes an exception here in a method whose monitors pair up. */
  static boolean mayThrow(int opcode) {
    return MAY_THROW[opcode];
  }

  /** Whether the instruction holds code offsets. */
  static boolean isJump(int opcode) {
    return opcode >= Opcodes.IFNULL
        || (opcode >= Opcodes.IFEQ && opcode <= Opcodes.LOOKUPSWITCH && opcode != Opcodes.RET);
  }

  static boolean isShortJump(int opcode) {
    return isJump(opcode) && SIZES[opcode] == 3;
  }

  static boolean isSwitch(int opcode) {
    return opcode == Opcodes.TABLESWITCH || opcode == Opcodes.LOOKUPSWITCH;
  }

  static boolean isSubroutineCall(int opcode) {
    return opcode == Opcodes.JSR || opcode == JSR_W;
  }

  static boolean isCall(int opcode) {
    return opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEDYNAMIC;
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
