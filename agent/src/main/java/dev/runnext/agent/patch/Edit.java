package dev.runnext.agent.patch;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * A change to one method's code, made of calls to {@link Hook}s. An edit keeps the method's
 * annotations and stack map frames, and adds no local variable, so nothing has to be recomputed and
 * no class is loaded.
 */
abstract class Edit {
  abstract MethodVisitor apply(MethodVisitor out, PatchedMethod method);

  /** Changes nothing: for a method that only has to exist. */
  static Edit none() {
    return new Edit() {
      @Override
      MethodVisitor apply(MethodVisitor out, PatchedMethod method) {
        return out;
      }
    };
  }

  /** {@code hook(arguments); ...} */
  static Edit before(Hook hook) {
    return new Edit() {
      @Override
      MethodVisitor apply(MethodVisitor out, PatchedMethod method) {
        return new Extended(out, method) {
          @Override
          public void visitCode() {
            super.visitCode();
            hook.callWithArguments(out, method);
          }
        };
      }
    };
  }

  /** {@code return hook(result)} */
  static Edit filterResult(Hook hook) {
    return new Edit() {
      @Override
      MethodVisitor apply(MethodVisitor out, PatchedMethod method) {
        return new Extended(out, method) {
          @Override
          void beforeReturn() {
            hook.call(out);
          }
        };
      }
    };
  }

  /** {@code if (condition(arguments)) return hook(arguments); ...} */
  static Edit divert(Hook condition, Hook hook) {
    return new Edit() {
      @Override
      MethodVisitor apply(MethodVisitor out, PatchedMethod method) {
        return new Extended(out, method) {
          @Override
          public void visitCode() {
            super.visitCode();
            Label original = new Label();
            condition.callWithArguments(out, method);
            out.visitJumpInsn(Opcodes.IFEQ, original);
            hook.callWithArguments(out, method);
            out.visitInsn(method.returnOpcode());
            out.visitLabel(original);
            out.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
            out.visitInsn(Opcodes.NOP); // the method's first instruction may have a frame too
          }
        };
      }
    };
  }

  /** {@code return hook(arguments)}, or just {@code return} for no hook, in place of the body. */
  static Edit replace(@Nullable Hook hook) {
    return new Edit() {
      @Override
      MethodVisitor apply(MethodVisitor out, PatchedMethod method) {
        return new MethodVisitor(Opcodes.ASM9, out) {
          @Override
          public void visitCode() {
            out.visitCode();
            if (hook != null) {
              hook.callWithArguments(out, method);
            }
            out.visitInsn(method.returnOpcode());
            out.visitMaxs(method.argumentSlots() + 1, method.argumentSlots());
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
        return new Extended(out, method) {
          private final Label start = new Label();

          @Override
          public void visitCode() {
            super.visitCode();
            enter.call(out);
            out.visitLabel(start);
          }

          @Override
          void beforeReturn() {
            exit.call(out);
          }

          @Override
          public void visitMaxs(int maxStack, int maxLocals) {
            Label handler = new Label();
            out.visitLabel(handler);
            out.visitTryCatchBlock(start, handler, handler, null);
            out.visitFrame(Opcodes.F_FULL, 0, null, 1, new Object[] {"java/lang/Throwable"});
            exit.call(out);
            out.visitInsn(Opcodes.ATHROW);
            super.visitMaxs(maxStack, maxLocals);
          }
        };
      }
    };
  }

  /** {@code this.field = hook(value, this, CONSTANT)}, for a static field of the same class. */
  static Edit filterStore(String field, Hook hook, String constant, String constantDescriptor) {
    return new Edit() {
      @Override
      MethodVisitor apply(MethodVisitor out, PatchedMethod method) {
        return new Extended(out, method) {
          @Override
          public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            if (opcode == Opcodes.PUTFIELD && name.equals(field)) {
              out.visitVarInsn(Opcodes.ALOAD, 0);
              out.visitFieldInsn(Opcodes.GETSTATIC, owner, constant, constantDescriptor);
              hook.call(out);
            }
            super.visitFieldInsn(opcode, owner, name, descriptor);
          }
        };
      }
    };
  }

  /** Passes a method's code on, with stack for a hook's arguments. */
  private static class Extended extends MethodVisitor {
    private final int extraStack;

    Extended(MethodVisitor out, PatchedMethod method) {
      super(Opcodes.ASM9, out);
      this.extraStack = method.argumentSlots() + 2;
    }

    void beforeReturn() {}

    @Override
    public void visitInsn(int opcode) {
      if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
        beforeReturn();
      }
      super.visitInsn(opcode);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      super.visitMaxs(maxStack + extraStack, maxLocals);
    }
  }
}
