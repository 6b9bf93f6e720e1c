package dev.runnext.agent.rewrite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Collects new instructions for one method. All pcs are those of the code as it was. */
public final class MethodEditor {
  private static final String THROWABLE = "Ljava/lang/Throwable;";

  final Code code;
  private final ConstantPool pool;
  private @Nullable Assembler entry;
  private @Nullable Assembler handler;
  private @Nullable Assembler body;
  private int extraLocals;

  // In step, and ascending by pc.
  private final List<Integer> replacedPcs = new ArrayList<>();
  private final List<Assembler> replacements = new ArrayList<>();

  MethodEditor(Code code, ConstantPool pool) {
    this.code = code;
    this.pool = pool;
  }

  public boolean isStatic() {
    return code.file.isStatic(code.method);
  }

  public String resultType() {
    return Descriptors.result(code.file.descriptor(code.method));
  }

  public List<Integer> returns() {
    List<Integer> found = new ArrayList<>();
    for (int pc = 0; pc < code.length; pc = code.next(pc)) {
      if (Instructions.isReturn(code.opcode(pc))) {
        found.add(pc);
      }
    }
    return found;
  }

  public List<Integer> callsOf(String owner, String name) {
    List<Integer> found = new ArrayList<>();
    for (int pc : code.calls) {
      if (code.invokes(pc, owner, name)) {
        found.add(pc);
      }
    }
    return found;
  }

  public List<Integer> storesTo(String owner, String field) {
    List<Integer> found = new ArrayList<>();
    for (int pc = 0; pc < code.length; pc = code.next(pc)) {
      if (code.opcode(pc) == Opcodes.PUTFIELD && code.member(pc).is(owner, field)) {
        found.add(pc);
      }
    }
    return found;
  }

  /** The descriptor of the method or field that an instruction names. */
  public String descriptorAt(int pc) {
    return code.member(pc).descriptor();
  }

  /** Runs before the method's code. Its jumps must land with an empty stack. */
  public Assembler atEntry() {
    entry = new Assembler(pool);
    return entry;
  }

  public Assembler newCode() {
    return new Assembler(pool);
  }

  /** {@code enter(); try { ... } finally { exit(); }}, where exit uses no local and no jump. */
  public void bracket(Assembler enter, Assembler exit) {
    entry = enter;
    for (int pc : returns()) {
      Assembler text = insteadOf(pc);
      text.append(exit);
      copy(pc, text);
    }
    handler = new Assembler(pool);
    handler.append(exit);
    handler.emit(Opcodes.ATHROW);
  }

  /** Ends a void method with this code, in place of throwing. It starts with the throwable. */
  public void recover(Assembler text) {
    handler = text;
    handler.emit(Opcodes.RETURN);
  }

  /** Takes the place of all the method's code. It must not jump. */
  public Assembler asBody() {
    body = new Assembler(pool);
    return body;
  }

  /** As {@link #asBody}, with this many more local variables. */
  public Assembler asBodyWith(int locals) {
    extraLocals = locals;
    return asBody();
  }

  /** Takes the place of an instruction that is no jump. Calls must come in the code's order. */
  public Assembler insteadOf(int pc) {
    Assembler text = new Assembler(pool);
    replacedPcs.add(pc);
    replacements.add(text);
    return text;
  }

  /** Appends an instruction of the method that is no jump. */
  public void copy(int pc, Assembler to) {
    to.out.copy(code.file.bytes, code.start + pc, code.start + code.next(pc));
  }

  void write(Output out) {
    if (body != null) {
      body.writeAsMethod(code.maxLocals() + extraLocals, out);
      return;
    }
    Layout layout = layOut();
    if (layout.length() > Layout.LENGTH_LIMIT || !layout.jumpsFit()) {
      throw new IllegalArgumentException("A method has no room for its new code");
    }
    if (code.file.hasFrames()) {
      layout.addedFrames = frames(layout);
    }
    new CodeWriter(layout, out).write(pool);
  }

  private Layout layOut() {
    int[] points = Arrays.copyOf(code.jumps, code.jumps.length + replacedPcs.size());
    for (int i = 0; i < replacedPcs.size(); i++) {
      insert(points, code.jumps.length + i, replacedPcs.get(i));
    }
    byte[] @Nullable [] texts = new byte[points.length][];
    int extraStack = Math.max(stackNeeded(entry), stackNeeded(handler));
    for (int i = 0; i < replacedPcs.size(); i++) {
      texts[Arrays.binarySearch(points, replacedPcs.get(i))] = bytes(replacements.get(i));
      extraStack = Math.max(extraStack, stackNeeded(replacements.get(i)));
    }
    Layout layout = new Layout(code, bytes(entry), points, texts);
    layout.handler = bytes(handler);
    layout.extraStack = extraStack;
    return layout;
  }

  /** The JDK's sort is a class that gets checks, so no transformer may be the first to load it. */
  private static void insert(int[] sorted, int count, int value) {
    int at = ~Arrays.binarySearch(sorted, 0, count, value);
    System.arraycopy(sorted, at, sorted, at + 1, count - at);
    sorted[at] = value;
  }

  private List<Frame> frames(Layout layout) {
    List<Frame> frames = new ArrayList<>();
    if (entry != null) {
      for (Assembler.Target target : entry.targets) {
        frames.add(new Frame(target.offset()));
      }
    }
    for (int i = 0; i < replacements.size(); i++) {
      if (!replacements.get(i).targets.isEmpty()) {
        addFrames(replacedPcs.get(i), replacements.get(i), layout, frames);
      }
    }
    if (handler != null) {
      frames.add(
          new Frame(layout.moved(code.length), List.of(), items(List.of(THROWABLE)), layout));
    }
    return frames;
  }

  private void addFrames(int pc, Assembler text, Layout layout, List<Frame> frames) {
    int start = layout.moved(pc);
    if (!frames.isEmpty() && frames.get(frames.size() - 1).pc > start) {
      frames.remove(frames.size() - 1); // an earlier text's next frame is this one's too
    }
    LocalTypes locals = new LocalTypes(code, pc, pool);
    for (Assembler.Target target : text.targets) {
      frames.add(new Frame(start + target.offset(), locals.here, items(target.stack()), layout));
    }
    Frame next = locals.nextFrame(layout);
    if (next != null) {
      frames.add(next);
    }
  }

  private List<Integer> items(List<String> types) {
    List<Integer> items = new ArrayList<>();
    for (String type : types) {
      items.add(Frame.item(type, pool));
    }
    return items;
  }

  private static byte[] bytes(@Nullable Assembler text) {
    return text == null ? Layout.NOTHING : text.out.toByteArray();
  }

  private static int stackNeeded(@Nullable Assembler text) {
    return text == null ? 0 : text.stackNeeded();
  }
}
