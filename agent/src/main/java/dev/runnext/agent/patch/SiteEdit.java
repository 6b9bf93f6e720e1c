package dev.runnext.agent.patch;

import dev.runnext.agent.patch.PatchedMethod.Target;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A change at each place where a method calls some other method, or stores to a field. */
abstract class SiteEdit extends Edit {
  private final String owner;
  private final String member;
  private volatile boolean placed;

  /** Takes {@code owner.member}, with the owner's internal name. */
  private SiteEdit(String target) {
    this.owner = target.substring(0, target.indexOf('.'));
    this.member = target.substring(target.indexOf('.') + 1);
  }

  abstract void rewrite(MethodVisitor code, PatchedMethod method, int opcode, String descriptor);

  @Override
  boolean isPlaced() {
    return placed;
  }

  @Override
  MethodVisitor apply(MethodVisitor out, PatchedMethod method) {
    return new MethodVisitor(Opcodes.ASM9, out) {
      @Override
      public void visitMethodInsn(
          int opcode, String type, String name, String descriptor, boolean isInterface) {
        if (!rewrites(opcode, type, name, descriptor)) {
          super.visitMethodInsn(opcode, type, name, descriptor, isInterface);
        }
      }

      @Override
      public void visitFieldInsn(int opcode, String type, String name, String descriptor) {
        if (opcode != Opcodes.PUTFIELD || !rewrites(opcode, type, name, descriptor)) {
          super.visitFieldInsn(opcode, type, name, descriptor);
        }
      }

      private boolean rewrites(int opcode, String type, String name, String descriptor) {
        boolean matches = name.equals(member) && type.equals(owner);
        if (matches) {
          placed = true;
          rewrite(out, method, opcode, descriptor);
        }
        return matches;
      }
    };
  }

  final void emitOriginal(MethodVisitor code, int opcode, String descriptor) {
    if (opcode == Opcodes.PUTFIELD) {
      code.visitFieldInsn(opcode, owner, member, descriptor);
    } else {
      code.visitMethodInsn(opcode, owner, member, descriptor, opcode == Opcodes.INVOKEINTERFACE);
    }
  }

  /** {@code hook(receiver, arguments)} in place of the call. */
  static Edit redirect(String callee, Hook hook) {
    return new SiteEdit(callee) {
      @Override
      void rewrite(MethodVisitor code, PatchedMethod method, int opcode, String descriptor) {
        hook.call(code);
        Type result = Type.getReturnType(descriptor);
        if (!result.equals(hook.resultType())) {
          code.visitTypeInsn(Opcodes.CHECKCAST, result.getInternalName()); // one it cannot name
        }
      }

      @Override
      boolean changesShape() {
        return false;
      }
    };
  }

  /** {@code if (!hook(last)) call}, for a void instance method; last is its last operand. */
  static Edit intercept(String callee, Hook hook) {
    return new SiteEdit(callee) {
      @Override
      void rewrite(MethodVisitor code, PatchedMethod method, int opcode, String descriptor) {
        Target original = method.targetLikeHere();
        code.visitInsn(hook.operandSize() == 2 ? Opcodes.DUP2 : Opcodes.DUP);
        hook.call(code);
        code.visitJumpInsn(Opcodes.IFEQ, original.label);
        Type[] arguments = Type.getArgumentTypes(descriptor);
        for (int i = arguments.length - 1; i >= 0; i--) {
          code.visitInsn(arguments[i].getSize() == 2 ? Opcodes.POP2 : Opcodes.POP);
        }
        code.visitInsn(Opcodes.POP);
        Target done = method.targetLikeHere();
        code.visitJumpInsn(Opcodes.GOTO, done.label);
        original.place(code);
        emitOriginal(code, opcode, descriptor);
        done.place(code);
      }
    };
  }

  /** {@code this.field = hook(value, this)} */
  static Edit filterStore(String field, Hook hook) {
    return new SiteEdit(field) {
      @Override
      void rewrite(MethodVisitor code, PatchedMethod method, int opcode, String descriptor) {
        hook.callWithArguments(code, method, 1);
        emitOriginal(code, opcode, descriptor);
      }
    };
  }
}
