package dev.runnext.agent.patch;

import static dev.runnext.agent.patch.JdkPatches.VIRTUAL_THREAD;

import dev.runnext.agent.patch.PatchedMethod.Target;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Edits to how JDK 21 tells JVMTI that a mount or an unmount begins and ends. With any agent
 * attached, loading a class there waits until no thread at all is in such a transition, so one that
 * stays open stops the JVM. The notifications are private, and only patched code can send them.
 */
final class TransitionEdits {
  private TransitionEdits() {}

  /** In place of {@code VirtualThread.run}, which ends the first transition and begins the last. */
  static Edit runInstead(Hook condition, Hook body) {
    return new Edit() {
      @Override
      void atEntry(MethodVisitor code, PatchedMethod method) {
        Target original = method.targetLikeHere();
        condition.call(code);
        code.visitJumpInsn(Opcodes.IFEQ, original.label);
        callOnCurrentThread(code, "notifyJvmtiStart");
        body.call(code);
        callOnCurrentThread(code, "notifyJvmtiEnd");
        code.visitInsn(Opcodes.RETURN);
        original.place(code);
      }
    };
  }

  /**
   * Ends the transition in {@code unmount} before that takes the thread's interrupt lock. An
   * interrupter holds that lock while it closes the thread's channel, which may load a class.
   */
  static Edit endBeforeLocking() {
    return new Edit() {
      private volatile boolean placed;

      @Override
      boolean isPlaced() {
        return placed;
      }

      @Override
      MethodVisitor apply(MethodVisitor out, PatchedMethod method) {
        return new MethodVisitor(Opcodes.ASM9, out) {
          private boolean ended;

          @Override
          public void visitMethodInsn(
              int opcode, String owner, String name, String descriptor, boolean isInterface) {
            if (ended && name.equals("notifyJvmtiUnmount") && descriptor.equals("(Z)V")) {
              out.visitInsn(Opcodes.POP2);
              placed = true;
              return;
            }
            out.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            if (name.equals("setCurrentThread")) {
              out.visitVarInsn(Opcodes.ALOAD, 0);
              out.visitInsn(Opcodes.ICONST_0);
              out.visitMethodInsn(
                  Opcodes.INVOKEVIRTUAL, VIRTUAL_THREAD, "notifyJvmtiUnmount", "(Z)V", false);
              ended = true;
            }
          }
        };
      }
    };
  }

  private static void callOnCurrentThread(MethodVisitor code, String method) {
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC, "java/lang/Thread", "currentThread", "()Ljava/lang/Thread;", false);
    code.visitTypeInsn(Opcodes.CHECKCAST, VIRTUAL_THREAD);
    code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, VIRTUAL_THREAD, method, "()V", false);
  }
}
