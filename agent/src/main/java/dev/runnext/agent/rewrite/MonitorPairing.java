package dev.runnext.agent.rewrite;

import dev.runnext.internal.preempt.CheckKind;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Predicts whether HotSpot can pair a method's {@code monitorenter} and {@code monitorexit}
 * instructions. If it cannot, neither compiler takes the method.
 *
 * <p>Pairing needs all paths to an instruction to hold the same monitors, and no path to leave the
 * method holding one. A check is a call, so it adds a path to each handler that covers it, and out
 * of the method unless one of those catches everything.
 */
final class MonitorPairing {
  private static final int UNREACHED = 0;
  private static final int NO_MONITOR = -1;

  private final Code code;
  private final boolean[] checked;

  /** By pc: one more than the pc that entered the innermost monitor held, or a constant above. */
  private final int[] held;

  private final int[] pending;
  private int pendingCount;
  private boolean paired = true;

  private MonitorPairing(Code code, boolean[] checked) {
    this.code = code;
    this.checked = checked;
    held = new int[code.length];
    pending = new int[code.length];
  }

  /** Clears those loop checks that would break the pairing. */
  static void dropUnsafeChecks(Code code, @Nullable CheckKind[] kinds) {
    boolean[] checked = new boolean[code.length];
    if (!new MonitorPairing(code, checked).pairs()) {
      return; // The method stays interpreted whatever is added.
    }
    for (int i = 0; i < kinds.length; i++) {
      if (kinds[i] != null) {
        checked[code.jumps[i]] = true;
        if (!new MonitorPairing(code, checked).pairs()) {
          checked[code.jumps[i]] = false;
          kinds[i] = null;
        }
      }
    }
  }

  private boolean pairs() {
    reach(0, NO_MONITOR);
    while (paired && pendingCount > 0) {
      step(pending[--pendingCount]);
    }
    return paired;
  }

  private void step(int pc) {
    int opcode = code.opcode(pc);
    int monitor = held[pc];
    if (checked[pc] || Instructions.mayThrow(opcode)) {
      reachHandlers(pc, monitor);
    }
    if (opcode == Opcodes.MONITORENTER) {
      reach(pc + 1, pc + 1);
    } else if (opcode == Opcodes.MONITOREXIT) {
      if (monitor == NO_MONITOR) {
        paired = false;
      } else {
        reach(pc + 1, held[monitor - 1]);
      }
    } else if (Instructions.isReturn(opcode)) {
      paired &= monitor == NO_MONITOR;
    } else if (code.plainOpcode(pc) == Opcodes.RET) {
      reachSubroutineCallers(pc, monitor);
    } else {
      reachSuccessors(pc, monitor);
    }
  }

  private void reachSuccessors(int pc, int monitor) {
    if (Instructions.JUMPS[code.opcode(pc)]) {
      for (int i = code.targetCount(pc) - 1; i >= 0; i--) {
        reach(code.target(pc, i), monitor);
      }
    }
    if (Instructions.fallsThrough(code.opcode(pc))) {
      reach(code.next(pc), monitor);
    }
  }

  private void reachHandlers(int pc, int monitor) {
    ClassFile file = code.file;
    for (int at = code.handlersStart(); at < code.handlersEnd(); at += Code.HANDLER_SIZE) {
      if (file.readUnsignedShort(at) <= pc && pc < file.readUnsignedShort(at + 2)) {
        reach(file.readUnsignedShort(at + 4), monitor);
        boolean catchesAll = file.readUnsignedShort(at + 6) == 0;
        if (catchesAll) {
          return;
        }
      }
    }
    paired &= monitor == NO_MONITOR;
  }

  /** A {@code ret} ends the nearest subroutine above it that saved its address in that local. */
  private void reachSubroutineCallers(int ret, int monitor) {
    int entry = -1;
    for (int pc : code.jumps) {
      if (Instructions.isSubroutineCall(code.opcode(pc))) {
        int target = code.target(pc, 0);
        if (target > entry
            && target < ret
            && code.plainOpcode(target) == Opcodes.ASTORE
            && code.local(target) == code.local(ret)) {
          entry = target;
        }
      }
    }
    for (int pc : code.jumps) {
      if (Instructions.isSubroutineCall(code.opcode(pc)) && code.target(pc, 0) == entry) {
        reach(code.next(pc), monitor);
      }
    }
  }

  private void reach(int pc, int monitor) {
    if (held[pc] == UNREACHED) {
      held[pc] = monitor;
      pending[pendingCount++] = pc;
    } else {
      paired &= held[pc] == monitor;
    }
  }
}
