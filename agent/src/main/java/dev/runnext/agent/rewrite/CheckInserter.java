package dev.runnext.agent.rewrite;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Inserts preemption checks at method prologues and before loop back-edges. A check is {@code
 * sipush site; invokestatic hookOwner.check(I)V}. It has no branch, so the frames stay valid.
 *
 * <p>The checks are spliced into the bytes instead of passing through ASM's visitors. Those decode
 * the whole constant pool, choose their own encoding for each instruction, which hides a method's
 * final size, and move unknown attributes out of {@code Code}.
 *
 * <p>Thread-safe if the site consumer is.
 */
public final class CheckInserter {
  private static final String CHECK = "check";
  private static final int CONSTANT_UTF8 = 1;
  private static final int CONSTANT_CLASS = 7;
  private static final int CONSTANT_METHODREF = 10;
  private static final int CONSTANT_NAME_AND_TYPE = 12;
  private static final int CONSTANT_COUNT_LIMIT = 65_535;

  private final String hookOwner;
  private final IntConsumer siteUsed;

  /** Creates an inserter that reports the site number of each check it emits to the consumer. */
  public CheckInserter(String hookOwnerInternalName, IntConsumer siteUsed) {
    this.hookOwner = hookOwnerInternalName;
    this.siteUsed = siteUsed;
  }

  /**
   * Returns the class with its checks. A class that already has checks is left unchanged.
   *
   * @throws RuntimeException if the class file is malformed, too new, or out of constant pool slots
   */
  public Rewritten insert(byte[] classFile) {
    ClassFile file = new ClassFile(classFile);
    List<Code> methods = new ArrayList<>(file.methods.length);
    for (int method : file.methods) {
      int attribute = file.attribute(method, "Code");
      if (attribute != 0) {
        Code code = new Code(file, method, attribute);
        if (hasCheck(code)) {
          return new Rewritten(null, 0);
        }
        methods.add(code);
      }
    }
    CheckPlanner planner = new CheckPlanner(methods);
    List<Layout> layouts = new ArrayList<>(methods.size());
    for (int i = 0; i < methods.size(); i++) {
      Layout layout = planner.plan(methods.get(i));
      if (layout != null) {
        layouts.add(layout);
      }
    }
    return new Rewritten(layouts.isEmpty() ? null : write(file, layouts), planner.skippedMethods());
  }

  private boolean hasCheck(Code code) {
    for (int pc : code.calls) {
      if (code.invokes(pc, hookOwner, CHECK)) {
        return true;
      }
    }
    return false;
  }

  private byte[] write(ClassFile file, List<Layout> layouts) {
    Output out = new Output(file.bytes);
    out.copy(0, file.header);
    int checkReference = appendCheckReference(out, file.getItemCount());
    String className = file.getClassName().replace('/', '.');
    CodeWriter writer = new CodeWriter(out, className, checkReference, siteUsed);
    int copied = file.header;
    for (int i = 0; i < layouts.size(); i++) {
      Layout layout = layouts.get(i);
      out.copy(copied, layout.code.attribute);
      writer.write(layout);
      copied = file.attributeEnd(layout.code.attribute);
    }
    out.copy(copied, file.bytes.length);
    return out.toByteArray();
  }

  /** Extends the constant pool from its first free index, and returns the method reference's. */
  private int appendCheckReference(Output out, int firstFree) {
    int next = firstFree;
    int ownerName = appendText(out, next++, hookOwner);
    int name = appendText(out, next++, CHECK);
    int descriptor = appendText(out, next++, "(I)V");
    int owner = next++;
    out.putByte(CONSTANT_CLASS);
    out.putShort(ownerName);
    int nameAndType = appendPair(out, next++, CONSTANT_NAME_AND_TYPE, name, descriptor);
    int reference = appendPair(out, next++, CONSTANT_METHODREF, owner, nameAndType);
    if (next > CONSTANT_COUNT_LIMIT) {
      throw new IllegalArgumentException("The constant pool has no room for a check");
    }
    out.setShort(ClassFile.CONSTANT_COUNT_OFFSET, next);
    return reference;
  }

  private static int appendText(Output out, int index, String text) {
    out.putByte(CONSTANT_UTF8);
    out.putText(text);
    return index;
  }

  private static int appendPair(Output out, int index, int tag, int first, int second) {
    out.putByte(tag);
    out.putShort(first);
    out.putShort(second);
    return index;
  }
}
