package dev.runnext.agent.rewrite;

import java.util.List;
import java.util.function.IntConsumer;

/**
 * Inserts preemption checks at method prologues and before loop back-edges. A check is {@code
 * sipush site; invokestatic hookOwner.check(I)V}. It has no branch, so the frames stay valid.
 *
 * <p>Thread-safe if the site consumer is.
 */
public final class CheckInserter {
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
   * @throws RuntimeException if the class file is malformed or out of constant pool slots
   */
  public Rewritten insert(byte[] classFile) {
    ClassFile file = new ClassFile(classFile);
    List<Code> methods = file.allCode();
    if (file.mentions(hookOwner) && hasCheck(methods)) {
      return new Rewritten(null, 0);
    }
    ClassEditor editor = new ClassEditor(file);
    CheckPlanner planner = new CheckPlanner(methods, new Checks(editor, hookOwner, siteUsed));
    for (int i = 0; i < methods.size(); i++) {
      Layout layout = planner.plan(methods.get(i));
      if (layout != null) {
        editor.change(layout);
      }
    }
    return new Rewritten(editor.isChanged() ? editor.toBytes() : null, planner.skippedMethods());
  }

  private boolean hasCheck(List<Code> methods) {
    for (Code code : methods) {
      for (int pc : code.calls) {
        if (code.invokes(pc, hookOwner, Checks.METHOD)) {
          return true;
        }
      }
    }
    return false;
  }
}
