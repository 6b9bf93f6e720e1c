package dev.runnext.agent.patch;

import dev.runnext.agent.rewrite.Assembler;
import dev.runnext.agent.rewrite.MethodEditor;
import dev.runnext.agent.rewrite.MethodFinder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * A change at the entry or the exits of a method, made of calls to {@link Hook}s. An edit keeps the
 * method's annotations, uses no new local variable, and loads no class. {@link SiteEdit} has the
 * changes within a method.
 */
abstract class Edit {
  abstract void apply(MethodEditor method);

  /** Whether it has found its place, which for an edit of this class is the method itself. */
  boolean isPlaced() {
    return true;
  }

  /** The methods that have a place for it. Only the edit of a call can look for those. */
  List<Integer> placesIn(MethodFinder methods) {
    return List.of();
  }

  /** Changes nothing: for a method that only has to exist. */
  static Edit none() {
    return new Edit() {
      @Override
      void apply(MethodEditor method) {}
    };
  }

  /** {@code hook(arguments); ...} */
  static Edit before(Hook hook) {
    return new Edit() {
      @Override
      void apply(MethodEditor method) {
        hook.callWithArguments(method.atEntry(), method, 0);
      }
    };
  }

  /** {@code ...; hook(arguments);} unless the method throws. */
  static Edit after(Hook hook) {
    return beforeEachReturn(hook, /* takesResult= */ false);
  }

  /** {@code return hook(result, arguments)} */
  static Edit filterResult(Hook hook) {
    return beforeEachReturn(hook, /* takesResult= */ true);
  }

  /** {@code first = hook(first); ...}, for an instance method whose first argument is an object. */
  static Edit filterArgument(Hook hook) {
    return new Edit() {
      @Override
      void apply(MethodEditor method) {
        Assembler code = method.atEntry();
        hook.callWithArguments(code, method, 0);
        code.storeReference(1);
      }
    };
  }

  /** {@code if (condition(arguments)) return hook(arguments); ...} */
  static Edit divert(Hook condition, Hook hook) {
    return new Edit() {
      @Override
      void apply(MethodEditor method) {
        Assembler code = method.atEntry();
        condition.callWithArguments(code, method, 0);
        int original = code.jump(Opcodes.IFEQ);
        hook.callWithArguments(code, method, 0);
        code.returnValue(method.resultType());
        code.land(original, List.of());
      }
    };
  }

  /** {@code return hook(arguments)} in place of the body; with no hook, nothing or null. */
  static Edit replace(@Nullable Hook hook) {
    return new Edit() {
      @Override
      void apply(MethodEditor method) {
        Assembler code = method.asBody();
        if (hook != null) {
          hook.callWithArguments(code, method, 0);
        } else if (!method.resultType().equals("V")) {
          code.emit(Opcodes.ACONST_NULL);
        }
        code.returnValue(method.resultType());
      }
    };
  }

  /** {@code hook()} in place of a void method's body, in a frame with this many unused locals. */
  static Edit replaceInWideFrame(Hook hook, int locals) {
    return new Edit() {
      @Override
      void apply(MethodEditor method) {
        Assembler code = method.asBodyWith(locals);
        hook.call(code);
        code.returnValue(method.resultType());
      }
    };
  }

  /** {@code enter(arguments); try { ... } finally { exit(); }} */
  static Edit bracket(Hook enter, Hook exit) {
    return new Edit() {
      @Override
      void apply(MethodEditor method) {
        Assembler entering = method.newCode();
        enter.callWithArguments(entering, method, 0);
        Assembler exiting = method.newCode();
        exit.call(exiting);
        method.bracket(entering, exiting);
      }
    };
  }

  /** {@code try { ... } catch (Throwable t) { hook(t); }}, for a void method. */
  static Edit recover(Hook hook) {
    return new Edit() {
      @Override
      void apply(MethodEditor method) {
        Assembler code = method.newCode();
        hook.call(code);
        method.recover(code);
      }
    };
  }

  private static Edit beforeEachReturn(Hook hook, boolean takesResult) {
    return new Edit() {
      @Override
      void apply(MethodEditor method) {
        for (int pc : method.returns()) {
          Assembler code = method.insteadOf(pc);
          hook.callWithArguments(code, method, takesResult ? 1 : 0);
          if (takesResult) {
            hook.castResult(code, method.resultType());
          }
          method.copy(pc, code);
        }
      }
    };
  }
}
