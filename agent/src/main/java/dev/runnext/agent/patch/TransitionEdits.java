package dev.runnext.agent.patch;

import static dev.runnext.agent.patch.JdkPatches.VIRTUAL_THREAD;

import dev.runnext.agent.rewrite.Assembler;
import dev.runnext.agent.rewrite.Descriptors;
import dev.runnext.agent.rewrite.MethodEditor;
import java.util.List;
import org.objectweb.asm.Opcodes;

/**
 * Edits to how JDK 21 tells JVMTI that a mount or an unmount begins and ends. With any agent
 * attached, loading a class there waits until no thread at all is in such a transition, so one that
 * stays open stops the JVM. The notifications are private, and only patched code can send them.
 */
final class TransitionEdits {
  private static final String NOTIFY_UNMOUNT = "notifyJvmtiUnmount";

  private TransitionEdits() {}

  /** In place of {@code VirtualThread.run}, which ends the first transition and begins the last. */
  static Edit runInstead(Hook condition, Hook body) {
    return new Edit() {
      @Override
      void apply(MethodEditor method) {
        Assembler code = method.atEntry();
        condition.call(code);
        int original = code.jump(Opcodes.IFEQ);
        callOnCurrentThread(code, "notifyJvmtiStart");
        body.call(code);
        callOnCurrentThread(code, "notifyJvmtiEnd");
        code.emit(Opcodes.RETURN);
        code.land(original, List.of());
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
      void apply(MethodEditor method) {
        List<Integer> switches = method.callsOf("java/lang/Thread", "setCurrentThread");
        if (switches.size() != 1) {
          return;
        }
        int switched = switches.get(0);
        Assembler code = method.insteadOf(switched);
        method.copy(switched, code);
        code.load(Descriptors.OBJECT, 0);
        code.emit(Opcodes.ICONST_0);
        code.callVirtual(VIRTUAL_THREAD, NOTIFY_UNMOUNT, "(Z)V");
        for (int pc : method.callsOf(VIRTUAL_THREAD, NOTIFY_UNMOUNT)) {
          if (pc > switched && method.descriptorAt(pc).equals("(Z)V")) {
            method.insteadOf(pc).emit(Opcodes.POP2);
            placed = true;
          }
        }
      }
    };
  }

  /**
   * For {@code onPinned}, which runs in the transition of a yield that has failed. The printer of
   * {@code jdk.tracePinnedThreads} loads classes there, takes locks and meets preemption checks.
   */
  static Edit leaveTransitionMeanwhile() {
    return new Edit() {
      @Override
      void apply(MethodEditor method) {
        Assembler leave = method.newCode();
        notify(leave, "notifyJvmtiMount", /* begins= */ false);
        Assembler enter = method.newCode();
        notify(enter, NOTIFY_UNMOUNT, /* begins= */ true);
        method.bracket(leave, enter);
      }

      private void notify(Assembler code, String method, boolean begins) {
        pushCurrentThread(code);
        code.emit(begins ? Opcodes.ICONST_1 : Opcodes.ICONST_0);
        code.callVirtual(VIRTUAL_THREAD, method, "(Z)V");
      }
    };
  }

  private static void callOnCurrentThread(Assembler code, String method) {
    pushCurrentThread(code);
    code.callVirtual(VIRTUAL_THREAD, method, "()V");
  }

  private static void pushCurrentThread(Assembler code) {
    code.callStatic("java/lang/Thread", "currentThread", "()Ljava/lang/Thread;");
    code.cast("L" + VIRTUAL_THREAD + ";");
  }
}
