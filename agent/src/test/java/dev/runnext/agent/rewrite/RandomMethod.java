package dev.runnext.agent.rewrite;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Generates {@code Built.run} from a seed: blocks that jump to one another in any direction, so
 * loops overlap and have several entries. Each block burns fuel, so every run ends.
 */
public final class RandomMethod implements Opcodes {
  private static final int[] VERSIONS = {V1_1, V1_4, V1_6, V1_7, V17};
  private static final int MAX_BLOCKS = 12;
  private static final int MAX_STEPS = 60;
  private static final String TALLY = Type.getInternalName(Tally.class);

  // Locals. The last needs wide instructions.
  private static final int VALUE = 0;
  private static final int FUEL = 1;
  private static final int SCRATCH = 2;
  private static final int MONITORS = 4;
  private static final int COUNTER = 12;
  private static final int RETURN_ADDRESS = 300;

  private final Random random;
  private final MethodVisitor code;
  private final boolean hasSubroutines;
  private final List<Label> blocks;
  private final Label exit = new Label();
  private final Label subroutine = new Label();

  /** How many ints stay on the operand stack from block to block. */
  private final int carried;

  private RandomMethod(long seed, int version, MethodVisitor code) {
    this.random = new Random(seed);
    this.code = code;
    hasSubroutines = (version & 0xFFFF) < V1_6;
    carried = random.nextBoolean() ? 0 : random.nextInt(4);
    blocks = Stream.generate(Label::new).limit(1 + random.nextInt(MAX_BLOCKS)).toList();
  }

  public static byte[] build(int seed) {
    return build(seed, 0);
  }

  /** Pads one block so that the method is about this long, if it is not longer already. */
  static byte[] buildOfLength(int seed, int length) {
    for (int padding = length - length(build(seed)); ; padding -= 16) {
      try {
        return build(seed, padding);
      } catch (MethodTooLargeException | ArrayIndexOutOfBoundsException e) {
        // Jumps across the padding have grown, or ASM has failed to widen one.
      }
    }
  }

  static int length(byte[] built) {
    return new ClassFile(built).allCode().get(0).length;
  }

  /** All that running it shows, for a few arguments. */
  public static List<String> behaviour(byte[] built) throws ReflectiveOperationException {
    Class<?> type = Classes.load(built);
    List<String> seen = new ArrayList<>();
    for (int argument = 0; argument < 6; argument++) {
      Tally.INSTANCE.total = 0;
      Object outcome;
      try {
        outcome = type.getMethod("run", int.class).invoke(null, argument * 7_919);
      } catch (InvocationTargetException e) {
        outcome = e.getCause().getClass();
      }
      seen.add(outcome + " " + Tally.INSTANCE.total + " " + Thread.holdsLock(Tally.INSTANCE));
    }
    return seen;
  }

  private static byte[] build(int seed, int padding) {
    int version = VERSIONS[seed % VERSIONS.length];
    // Neighbouring seeds would give nearly the same first numbers.
    long mixed = seed * 0x9E3779B97F4A7C15L;
    return Classes.build(version, code -> new RandomMethod(mixed, version, code).write(padding));
  }

  private void write(int padding) {
    code.visitIntInsn(BIPUSH, MAX_STEPS);
    code.visitVarInsn(ISTORE, FUEL);
    pushCarried();
    int padded = random.nextInt(blocks.size());
    for (int i = 0; i < blocks.size(); i++) {
      code.visitLabel(blocks.get(i));
      code.visitIincInsn(FUEL, -1);
      code.visitVarInsn(ILOAD, FUEL);
      code.visitJumpInsn(IFLE, exit);
      pad(i == padded ? padding : 0);
      for (int left = random.nextInt(5); left > 0; left--) {
        statement(0);
      }
      leaveBlock();
    }
    code.visitLabel(exit);
    Classes.finish(code);
    if (hasSubroutines) {
      code.visitLabel(subroutine);
      code.visitVarInsn(ASTORE, RETURN_ADDRESS);
      loop(this::stir);
      code.visitVarInsn(RET, RETURN_ADDRESS);
    }
  }

  /** Long instructions, since ASM limits the work that it spends on one method. */
  private void pad(int bytes) {
    int wideIncrement = 6;
    for (int i = 0; i < bytes / wideIncrement; i++) {
      code.visitIincInsn(VALUE, Short.MAX_VALUE);
    }
    Classes.pad(code, bytes % wideIncrement);
  }

  private void statement(int monitorsHeld) {
    switch (random.nextInt(10)) {
      case 0 -> loop(this::stir);
      case 1 -> holdMonitor(monitorsHeld);
      case 2 -> loopAroundAnUninitialisedObject();
      case 3 -> askForTheThread();
      case 4, 5 -> addToTally();
      case 6 -> {
        if (hasSubroutines && monitorsHeld == 0 && carried == 0) {
          code.visitJumpInsn(JSR, subroutine);
        }
      }
      case 7 -> {
        if (random.nextInt(4) == 0) {
          mayThrow();
        }
      }
      default -> stir();
    }
  }

  private void leaveBlock() {
    switch (random.nextInt(6)) {
      case 0 -> code.visitJumpInsn(GOTO, anyBlock());
      case 1 -> {
        pushSomeBits();
        code.visitJumpInsn(random.nextBoolean() ? IFEQ : IFNE, anyBlock());
      }
      case 2 -> {
        pushSomeBits();
        Label[] cases = anyBlocks(1 + random.nextInt(4));
        code.visitTableSwitchInsn(-1, cases.length - 2, anyBlock(), cases);
      }
      case 3 -> {
        pushSomeBits();
        Label[] cases = anyBlocks(random.nextInt(4));
        code.visitLookupSwitchInsn(anyBlock(), IntStream.range(0, cases.length).toArray(), cases);
      }
      case 4 -> throwToAHandlerAbove();
      default -> {}
    }
  }

  private void stir() {
    code.visitVarInsn(ILOAD, VALUE);
    code.visitLdcInsn(random.nextInt() | 1);
    code.visitInsn(IMUL);
    code.visitVarInsn(ILOAD, FUEL);
    code.visitInsn(IADD);
    code.visitVarInsn(ISTORE, VALUE);
    Classes.pad(code, random.nextInt(4));
  }

  private void loop(Runnable body) {
    code.visitIntInsn(BIPUSH, 1 + random.nextInt(3));
    code.visitVarInsn(ISTORE, COUNTER);
    Label header = Classes.mark(code);
    body.run();
    code.visitIincInsn(COUNTER, -1);
    code.visitVarInsn(ILOAD, COUNTER);
    code.visitJumpInsn(IFGT, header);
  }

  /** As javac writes {@code synchronized}, with a handler that covers itself. */
  private void holdMonitor(int held) {
    code.visitFieldInsn(GETSTATIC, TALLY, "INSTANCE", "L" + TALLY + ";");
    code.visitInsn(DUP);
    code.visitVarInsn(ASTORE, MONITORS + held);
    code.visitInsn(MONITORENTER);
    Label start = Classes.mark(code);
    statement(held + 1);
    loop(this::stir);
    Label end = release(held);
    Label after = new Label();
    code.visitJumpInsn(GOTO, after);
    Label handler = Classes.mark(code);
    Label released = release(held);
    code.visitInsn(ATHROW);
    code.visitLabel(after);
    code.visitTryCatchBlock(start, end, handler, null);
    code.visitTryCatchBlock(handler, released, handler, null);
  }

  private Label release(int held) {
    code.visitVarInsn(ALOAD, MONITORS + held);
    code.visitInsn(MONITOREXIT);
    return Classes.mark(code);
  }

  private void loopAroundAnUninitialisedObject() {
    if (!hasSubroutines) { // the old verifier allows no such loop
      code.visitTypeInsn(NEW, "java/lang/Object");
      loop(this::stir);
      code.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
    }
  }

  private void askForTheThread() {
    String owner = random.nextBoolean() ? "java/lang/Thread" : Type.getInternalName(Heir.class);
    code.visitMethodInsn(INVOKESTATIC, owner, "currentThread", "()Ljava/lang/Thread;", false);
    code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Thread", "getPriority", "()I", false);
    addToValue();
  }

  /** A call that is a statement of its own, while a local holds what no frame has yet named. */
  private void addToTally() {
    if (carried > 0) {
      return;
    }
    boolean wide = random.nextBoolean();
    code.visitVarInsn(ILOAD, VALUE);
    if (wide) {
      code.visitInsn(I2L);
    } else {
      code.visitMethodInsn(
          INVOKESTATIC, "java/lang/String", "valueOf", "(I)Ljava/lang/String;", false);
    }
    code.visitVarInsn(wide ? LSTORE : ASTORE, SCRATCH);
    code.visitFieldInsn(GETSTATIC, TALLY, "INSTANCE", "L" + TALLY + ";");
    code.visitVarInsn(ILOAD, VALUE);
    code.visitInsn(I2L);
    code.visitMethodInsn(INVOKEVIRTUAL, TALLY, "add", "(J)V", false);
    code.visitVarInsn(wide ? LLOAD : ALOAD, SCRATCH);
    if (wide) {
      code.visitInsn(L2I);
    } else {
      code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/String", "length", "()I", false);
    }
    addToValue();
  }

  private void throwToAHandlerAbove() {
    Label start = new Label();
    code.visitJumpInsn(GOTO, start);
    Label handler = Classes.mark(code);
    code.visitInsn(POP);
    pushCarried();
    code.visitJumpInsn(GOTO, anyBlock());
    code.visitLabel(start);
    mayThrow();
    code.visitTryCatchBlock(start, Classes.mark(code), handler, "java/lang/ArithmeticException");
  }

  private void mayThrow() {
    code.visitVarInsn(ILOAD, FUEL);
    pushSomeBits();
    code.visitInsn(IDIV);
    addToValue();
  }

  private void addToValue() {
    code.visitVarInsn(ILOAD, VALUE);
    code.visitInsn(IADD);
    code.visitVarInsn(ISTORE, VALUE);
  }

  private void pushSomeBits() {
    code.visitVarInsn(ILOAD, VALUE);
    code.visitIntInsn(BIPUSH, random.nextInt(12));
    code.visitInsn(IUSHR);
    code.visitInsn(ICONST_3);
    code.visitInsn(IAND);
  }

  private void pushCarried() {
    for (int i = 0; i < carried; i++) {
      code.visitVarInsn(ILOAD, VALUE);
    }
  }

  private Label anyBlock() {
    return blocks.get(random.nextInt(blocks.size()));
  }

  private Label[] anyBlocks(int count) {
    return Stream.generate(this::anyBlock).limit(count).toArray(Label[]::new);
  }

  /** Depends on the order of what is added. */
  public static final class Tally {
    public static final Tally INSTANCE = new Tally();
    private long total;

    private Tally() {}

    public void add(long amount) {
      total = 31 * total + amount;
    }
  }

  /** Inherits {@code currentThread}. */
  public static final class Heir extends Thread {
    private Heir() {}
  }
}
