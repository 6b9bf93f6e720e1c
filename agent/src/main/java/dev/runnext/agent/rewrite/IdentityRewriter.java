package dev.runnext.agent.rewrite;

import java.util.function.UnaryOperator;
import org.objectweb.asm.Opcodes;

/** Makes a class's calls of {@code Thread.currentThread} return the application's own thread. */
public final class IdentityRewriter implements UnaryOperator<byte[]> {
  private static final String THREAD = "java/lang/Thread";
  private static final String NAME = "currentThread";
  private static final String DESCRIPTOR = "()Ljava/lang/Thread;";

  private final String hooks;

  /** Takes the internal name of the class with {@code currentThread()} and {@code visible}. */
  public IdentityRewriter(String hooks) {
    this.hooks = hooks;
  }

  /** Returns the same array if there is nothing to change, or the bytes are no class file. */
  @Override
  public byte[] apply(byte[] classFile) {
    try {
      ClassFile file = new ClassFile(classFile);
      return file.mentions(NAME) ? rewrite(file) : classFile;
    } catch (RuntimeException e) {
      return classFile;
    }
  }

  private byte[] rewrite(ClassFile file) {
    try {
      return rewrite(file, /* mayGrow= */ true);
    } catch (IllegalArgumentException noRoom) {
      return rewrite(file, /* mayGrow= */ false);
    }
  }

  private byte[] rewrite(ClassFile file, boolean mayGrow) {
    ClassEditor editor = new ClassEditor(file);
    for (Code code : file.allCode()) {
      MethodEditor method = null;
      for (int pc : code.calls) {
        if (code.opcode(pc) == Opcodes.INVOKESTATIC
            && mayBeCurrentThread(code.member(pc))
            && (mayGrow || code.member(pc).belongsTo(THREAD))) {
          method = method != null ? method : editor.edit(code);
          rewriteCall(method, pc);
        }
      }
    }
    return editor.toBytes();
  }

  private boolean mayBeCurrentThread(Member callee) {
    return callee.isNamed(NAME)
        && callee.descriptor().equals(DESCRIPTOR)
        && !callee.belongsTo(hooks);
  }

  private void rewriteCall(MethodEditor method, int pc) {
    Assembler text = method.insteadOf(pc);
    if (method.code.member(pc).belongsTo(THREAD)) {
      text.callStatic(hooks, NAME, DESCRIPTOR);
    } else {
      // A subclass of Thread calls it by its own name. For any other method this changes nothing.
      method.copy(pc, text);
      text.callStatic(hooks, "visible", "(Ljava/lang/Thread;)Ljava/lang/Thread;");
    }
  }
}
