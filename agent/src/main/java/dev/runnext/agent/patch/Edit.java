package dev.runnext.agent.patch;

import dev.runnext.agent.patch.PatchedMethod.Target;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * A change at the entry or the exits of a method, made of calls to {@link Hook}s. An edit keeps the
 * method's annotations, adds no local variable, and loads no class. {@link SiteEdit} has the
 * changes within a method.
 */
abstract class Edit {
  /** Whether it has found its place, which for an edit of this class is the method itself. */
  boolean isPlaced() {
    return true;
  }

  /** If no edit of a method does, its frames and stack need no analysis. */
  boolean changesShape() {
    return true;
  }

  void atEntry(MethodVisitor code, PatchedMethod method) {}

  void beforeReturn(MethodVisitor code, PatchedMethod method) {}

  MethodVisitor apply(MethodVisitor out, PatchedMethod method) {
    return new MethodVisitor(Opcodes.ASM9, out) {
      @Override
      public void visitCode() {
        super.visitCode();
        atEntry(out, method);
      }

      @Override
      public void visitInsn(int opcode) {
        if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
          beforeReturn(out, method);
        }
        super.visitInsn(opcode);
      }
    };
  }

  /** Changes nothing: for a method that only has to exist. */
  static Edit none() {
    return new Edit() {};
  }

  /** {@code hook(arguments); ...} */
  static Edit before(Hook hook) {
    return new Edit() {
      @Override
      void atEntry(MethodVisitor code, PatchedMethod method) {
        hook.callWithArguments(code, method, 0);
      }
    };
  }

  /** {@code ...; hook(arguments);} unless the method throws. */
  static Edit after(Hook hook) {
    return beforeEachReturn(hook, 0);
  }

  /** {@code return hook(result, arguments)} */
  static Edit filterResult(Hook hook) {
    return beforeEachReturn(hook, 1);
  }

  /** {@code first = hook(first); ...}, for an instance method whose first argument is an object. */
  static Edit filterArgument(Hook hook) {
    return new Edit() {
      @Override
      void atEntry(MethodVisitor code, PatchedMethod method) {
        hook.callWithArguments(code, method, 0);
        code.visitVarInsn(Opcodes.ASTORE, 1);
      }
    };
  }

  /** {@code if (condition(arguments)) return hook(arguments); ...} */
  static Edit divert(Hook condition, Hook hook) {
    return new Edit() {
      @Override
      void atEntry(MethodVisitor code, PatchedMethod method) {
        Target original = method.targetLikeHere();
        condition.callWithArguments(code, method, 0);
        code.visitJumpInsn(Opcodes.IFEQ, original.label);
        hook.callWithArguments(code, method, 0);
        code.visitInsn(method.returnOpcode());
        original.place(code);
      }
    };
  }

  /** {@code return hook(arguments)} in place of the body; with no hook, nothing or null. */
  static Edit replace(@Nullable Hook hook) {
    return new Edit() {
      @Override
      MethodVisitor apply(MethodVisitor out, PatchedMethod method) {
        return new MethodVisitor(Opcodes.ASM9, out) {
          @Override
          public void visitCode() {
            out.visitCode();
            if (hook != null) {
              hook.callWithArguments(out, method, 0);
            } else if (method.returnOpcode() == Opcodes.ARETURN) {
              out.visitInsn(Opcodes.ACONST_NULL);
            }
            out.visitInsn(method.returnOpcode());
            out.visitMaxs(0, 0);
            mv = null;
          }
        };
      }
    };
  }

  /** {@code enter(); try { ... } finally { exit(); }} */
  static Edit bracket(Hook enter, Hook exit) {
    return new Edit() {
      @Override
      MethodVisitor apply(MethodVisitor out, PatchedMethod method) {
        Label start = new Label();
        return new MethodVisitor(Opcodes.ASM9, after(exit).apply(out, method)) {
          @Override
          public void visitCode() {
            super.visitCode();
            enter.callWithArguments(out, method, 0);
            out.visitLabel(start);
          }

          @Override
          public void visitMaxs(int maxStack, int maxLocals) {
            Target handler = new Target(new Object[0], new Object[] {"java/lang/Throwable"});
            handler.place(out);
            out.visitTryCatchBlock(start, handler.label, handler.label, null);
            exit.call(out);
            out.visitInsn(Opcodes.ATHROW);
            super.visitMaxs(maxStack, maxLocals);
          }
        };
      }
    };
  }

  private static Edit beforeEachReturn(Hook hook, int operands) {
    return new Edit() {
      @Override
      void beforeReturn(MethodVisitor code, PatchedMethod method) {
        hook.callWithArguments(code, method, operands);
      }
    };
  }
}
