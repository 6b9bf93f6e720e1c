package dev.runnext.agent.rewrite;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * The types of a method's locals at one instruction, as {@link Frame}'s items: those of the frame
 * above it, and what has been stored since.
 *
 * <p>A stored reference has the type that the instruction before gave it, or else Object. That is
 * never wrong, and exact for javac's usual code; where it is too vague, the verifier says so.
 */
final class LocalTypes {
  /** The items that {@code istore} to {@code dstore} leave. */
  private static final int[] PRIMITIVES = {Frame.INTEGER, Frame.LONG, Frame.FLOAT, Frame.DOUBLE};

  private final Code code;
  private final ConstantPool pool;
  private final FrameReader reader;
  private final boolean hasNextFrame;

  // As of the frame last applied.
  private final List<Integer> locals = new ArrayList<>();
  private final List<Integer> stack = new ArrayList<>();

  /** At the instruction. */
  final List<Integer> here;

  LocalTypes(Code code, int pc, ConstantPool pool) {
    this.code = code;
    this.pool = pool;
    reader =
        new FrameReader(
            code.file, code.file.attributeIn(code.handlersEnd(), FrameReader.ATTRIBUTE));
    addArguments();
    int framePc = 0;
    boolean more = reader.next();
    for (; more && reader.pc <= pc; more = reader.next()) {
      apply();
      framePc = reader.pc;
    }
    hasNextFrame = more;
    here = afterStores(framePc, pc);
  }

  /** The next frame in full: the class file gives it as a change to a frame no longer before it. */
  @Nullable Frame nextFrame(Layout layout) {
    if (!hasNextFrame) {
      return null;
    }
    apply();
    return new Frame(layout.moved(reader.pc), locals, stack, layout);
  }

  private void addArguments() {
    ClassFile file = code.file;
    if (!file.isStatic(code.method)) {
      boolean constructs = file.name(code.method).equals("<init>");
      locals.add(constructs ? Frame.UNINITIALISED_THIS : Frame.object(file.thisClass()));
    }
    for (String parameter : Descriptors.parameters(file.descriptor(code.method))) {
      locals.add(Frame.item(parameter, pool));
    }
  }

  private void apply() {
    if (reader.type == FrameReader.FULL) {
      locals.clear();
    } else if (reader.type != FrameReader.ONE_ITEM) {
      for (int type = reader.type; type < FrameReader.SAME; type++) {
        locals.remove(/* index */ locals.size() - 1);
      }
    }
    stack.clear();
    read(reader.locals, reader.localCount, locals);
    read(reader.stack, reader.stackCount, stack);
  }

  private void read(int first, int count, List<Integer> items) {
    for (int i = 0, at = first; i < count; i++, at = reader.skip(at, 1)) {
      int tag = code.file.readByte(at);
      items.add(tag < Frame.OBJECT ? tag : (code.file.readUnsignedShort(at + 1) << 8) | tag);
    }
  }

  private List<Integer> afterStores(int from, int to) {
    int[] slots = new int[code.maxLocals()];
    int slot = 0;
    for (int item : locals) {
      slots[slot] = item;
      slot += Frame.isWide(item) ? 2 : 1;
    }
    for (int pc = from, previous = -1; pc < to; pc = code.next(pc)) {
      int opcode = code.plainOpcode(pc);
      if (opcode == Opcodes.ASTORE) {
        store(slots, code.local(pc), pushedBy(previous, slots));
      } else if (opcode >= Opcodes.ISTORE && opcode < Opcodes.ASTORE) {
        store(slots, code.local(pc), PRIMITIVES[opcode - Opcodes.ISTORE]);
      }
      previous = opcode == Opcodes.DUP ? previous : pc;
    }
    List<Integer> items = new ArrayList<>();
    for (int i = 0; i < slots.length; i += Frame.isWide(slots[i]) ? 2 : 1) {
      items.add(slots[i]);
    }
    return items;
  }

  private static void store(int[] slots, int slot, int item) {
    if (slot > 0 && Frame.isWide(slots[slot - 1])) {
      slots[slot - 1] = Frame.TOP;
    }
    slots[slot] = item;
    if (Frame.isWide(item)) {
      slots[slot + 1] = Frame.TOP;
    }
  }

  /** A negative pc stands for the frame itself. */
  private int pushedBy(int pc, int[] slots) {
    if (pc < 0) {
      return stack.get(stack.size() - 1);
    }
    int opcode = code.plainOpcode(pc);
    if (opcode == Opcodes.ALOAD) {
      return slots[code.local(pc)];
    }
    if (opcode == Opcodes.CHECKCAST) {
      return Frame.object(code.operand(pc));
    }
    boolean namesType =
        Instructions.CALLS[opcode] || opcode == Opcodes.GETFIELD || opcode == Opcodes.GETSTATIC;
    String type = namesType ? Descriptors.result(code.member(pc).descriptor()) : "V";
    return Frame.item(type.equals("V") ? Descriptors.OBJECT : type, pool);
  }
}
