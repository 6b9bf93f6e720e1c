package dev.runnext.agent.patch;

import dev.runnext.agent.rewrite.Assembler;
import dev.runnext.agent.rewrite.Descriptors;
import dev.runnext.agent.rewrite.MethodEditor;
import dev.runnext.agent.rewrite.MethodFinder;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** A change at each place where a method calls some other method, or stores to a field. */
abstract class SiteEdit extends Edit {
  final String owner;
  final String member;
  private volatile boolean placed;

  /** Takes {@code owner.member}, with the owner's internal name. */
  private SiteEdit(String target) {
    this.owner = target.substring(0, target.indexOf('.'));
    this.member = target.substring(target.indexOf('.') + 1);
  }

  /** Writes the code that takes the place of one instruction. */
  abstract void rewrite(Assembler code, MethodEditor method, int pc);

  List<Integer> sitesIn(MethodEditor method) {
    return method.callsOf(owner, member);
  }

  @Override
  boolean isPlaced() {
    return placed;
  }

  @Override
  List<Integer> placesIn(MethodFinder methods) {
    return methods.callersOf(owner, member);
  }

  @Override
  void apply(MethodEditor method) {
    for (int pc : sitesIn(method)) {
      placed = true;
      rewrite(method.insteadOf(pc), method, pc);
    }
  }

  /** {@code hook(receiver, arguments)} in place of the call. */
  static Edit redirect(String callee, Hook hook) {
    return new SiteEdit(callee) {
      @Override
      void rewrite(Assembler code, MethodEditor method, int pc) {
        hook.call(code);
        hook.castResult(code, Descriptors.result(method.descriptorAt(pc)));
      }
    };
  }

  /**
   * {@code if (!hook(last)) call}, for a call of a void instance method that is a statement of its
   * own; last is its last operand.
   */
  static Edit intercept(String callee, Hook hook) {
    return new SiteEdit(callee) {
      @Override
      void rewrite(Assembler code, MethodEditor method, int pc) {
        List<String> operands = Descriptors.parameters(method.descriptorAt(pc));
        operands.add(0, "L" + owner + ";");
        code.duplicate(operands.get(operands.size() - 1));
        hook.call(code);
        int original = code.jump(Opcodes.IFEQ);
        for (int i = operands.size() - 1; i >= 0; i--) {
          code.drop(operands.get(i));
        }
        int done = code.jump(Opcodes.GOTO);
        code.land(original, operands);
        method.copy(pc, code);
        code.land(done, List.of());
      }
    };
  }

  /** {@code this.field = hook(value, this)} */
  static Edit filterStore(String field, Hook hook) {
    return new SiteEdit(field) {
      @Override
      List<Integer> sitesIn(MethodEditor method) {
        return method.storesTo(owner, member);
      }

      @Override
      void rewrite(Assembler code, MethodEditor method, int pc) {
        hook.callWithArguments(code, method, 1);
        method.copy(pc, code);
      }
    };
  }
}
