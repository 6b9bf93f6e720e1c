package dev.runnext.agent.rewrite;

import dev.runnext.internal.preempt.CheckKind;
import java.util.function.IntConsumer;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Makes the checks of one class. */
final class Checks {
  static final String METHOD = "check";

  /** A {@code sipush} and an {@code invokestatic}. */
  static final int SIZE = 6;

  private final ConstantPool pool;
  private final String className;
  private final String hookOwner;
  private final IntConsumer siteUsed;

  /** 0 until the first check. */
  private int reference;

  Checks(ClassEditor editor, String hookOwner, IntConsumer siteUsed) {
    this.pool = editor.pool;
    this.className = editor.internalName().replace('/', '.');
    this.hookOwner = hookOwner;
    this.siteUsed = siteUsed;
  }

  /** Takes the check before each of {@link Code#jumps}, or no array elements if it cannot loop. */
  @DontInline
  Layout layOut(Code code, @Nullable CheckKind[] loopChecks) {
    byte[] @Nullable [] texts = new byte[loopChecks.length][];
    boolean loops = false;
    for (int i = 0; i < texts.length; i++) {
      CheckKind kind = loopChecks[i];
      if (kind != null) {
        texts[i] = check(kind, code);
        loops = true;
      }
    }
    Layout layout =
        new Layout(
            code, check(CheckKind.PROLOGUE, code), code.mayLoop ? code.jumps : Code.NONE, texts);
    // The prologue finds the operand stack empty; a back-edge may find it full.
    layout.extraStack = loops || code.maxStack() == 0 ? 1 : 0;
    return layout;
  }

  @DontInline
  private byte[] check(CheckKind kind, Code code) {
    if (reference == 0) {
      reference = pool.method(hookOwner, METHOD, "(I)V", /* isInterface= */ false);
    }
    int site = kind.site(className, code.file.name(code.method));
    siteUsed.accept(site);
    return new byte[] {
      Opcodes.SIPUSH,
      (byte) (site >> 8),
      (byte) site,
      (byte) Opcodes.INVOKESTATIC,
      (byte) (reference >> 8),
      (byte) reference
    };
  }
}
