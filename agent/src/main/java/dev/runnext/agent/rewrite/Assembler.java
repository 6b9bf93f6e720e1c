package dev.runnext.agent.rewrite;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** A run of new instructions. It adds no local variable. Types are given by their descriptors. */
public final class Assembler {
  /** Room for a call's result, or for a copy of an operand. */
  private static final int SPARE_SLOTS = 2;

  final Output out = new Output(32);
  final List<Target> targets = new ArrayList<>();
  private final ConstantPool pool;
  private int loaded;

  /** A place that a jump lands on, and all that is then on the operand stack. */
  record Target(int offset, List<String> stack) {}

  Assembler(ConstantPool pool) {
    this.pool = pool;
  }

  /** Takes an instruction that has no operands in the code. */
  public void emit(int opcode) {
    out.putByte(opcode);
  }

  /** Pushes an argument, and returns the slot after it. */
  public int load(String type, int slot) {
    out.putByte(Opcodes.ILOAD + Descriptors.opcodeOffset(type));
    out.putByte(slot);
    loaded += Descriptors.size(type);
    return slot + Descriptors.size(type);
  }

  public void storeReference(int slot) {
    out.putByte(Opcodes.ASTORE);
    out.putByte(slot);
  }

  public void drop(String type) {
    emit(Descriptors.size(type) == 2 ? Opcodes.POP2 : Opcodes.POP);
  }

  public void duplicate(String type) {
    emit(Descriptors.size(type) == 2 ? Opcodes.DUP2 : Opcodes.DUP);
  }

  public void returnValue(String type) {
    emit(Opcodes.IRETURN + Descriptors.opcodeOffset(type));
  }

  public void cast(String type) {
    emit(Opcodes.CHECKCAST, pool.type(Descriptors.className(type)));
  }

  public void allocate(String className) {
    emit(Opcodes.NEW, pool.type(className));
  }

  public void callStatic(String className, String name, String descriptor) {
    call(Opcodes.INVOKESTATIC, className, name, descriptor, /* isInterface= */ false);
  }

  public void callVirtual(String className, String name, String descriptor) {
    call(Opcodes.INVOKEVIRTUAL, className, name, descriptor, /* isInterface= */ false);
  }

  /** Takes any invocation but {@code invokeinterface} and {@code invokedynamic}. */
  public void call(int opcode, String owner, String name, String descriptor, boolean isInterface) {
    emit(opcode, pool.method(owner, name, descriptor, isInterface));
  }

  /** Returns what {@link #land} takes. */
  public int jump(int opcode) {
    emit(opcode, 0);
    return out.size() - 3;
  }

  /** Makes a jump come here, where the operand stack holds just these types. */
  public void land(int jump, List<String> stack) {
    out.setShort(jump + 1, out.size() - jump);
    targets.add(new Target(out.size(), stack));
    emit(Opcodes.NOP); // the next instruction may have a frame of its own
  }

  /** Takes instructions that do not jump. */
  void append(Assembler other) {
    out.put(other.out);
    loaded += other.loaded;
  }

  /** An upper limit on what these instructions add to the operand stack. */
  int stackNeeded() {
    return loaded + SPARE_SLOTS;
  }

  /** Writes a {@code Code} attribute that has these instructions alone. They must not jump. */
  void writeAsMethod(int maxLocals, Output to) {
    int attribute = to.beginAttribute(pool.text("Code"));
    to.putShort(stackNeeded());
    to.putShort(maxLocals);
    to.putInt(out.size());
    to.put(out);
    to.putInt(0); // no handlers and no attributes
    to.endAttribute(attribute);
  }

  private void emit(int opcode, int operand) {
    out.putByte(opcode);
    out.putShort(operand);
  }
}
