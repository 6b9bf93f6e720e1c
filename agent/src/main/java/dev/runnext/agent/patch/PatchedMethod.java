package dev.runnext.agent.patch;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.AnalyzerAdapter;

/** The JDK method that {@link Edit}s are being applied to, and the end of their chain. */
final class PatchedMethod extends AnalyzerAdapter {
  final boolean isStatic;
  private final String descriptor;

  PatchedMethod(String owner, int access, String name, String descriptor, MethodVisitor writer) {
    super(Opcodes.ASM9, owner, access, name, descriptor, writer);
    this.isStatic = (access & Opcodes.ACC_STATIC) != 0;
    this.descriptor = descriptor;
  }

  int returnOpcode() {
    return Type.getReturnType(descriptor).getOpcode(Opcodes.IRETURN);
  }

  /** A place to jump to, with the types that the method has at this instruction. */
  Target targetLikeHere() {
    return new Target(frameTypes(locals), frameTypes(stack));
  }

  /** A label and its stack map frame. */
  static final class Target {
    final Label label = new Label();
    private final Object[] locals;
    private final Object[] stack;

    Target(Object[] locals, Object[] stack) {
      this.locals = locals;
      this.stack = stack;
    }

    void place(MethodVisitor code) {
      code.visitLabel(label);
      code.visitFrame(Opcodes.F_NEW, locals.length, locals, stack.length, stack);
      code.visitInsn(Opcodes.NOP); // the next instruction may have a frame of its own
    }
  }

  /** The analyser gives a long or a double two entries, and a frame one. */
  private static Object[] frameTypes(List<Object> slots) {
    List<Object> types = new ArrayList<>();
    for (int i = 0; i < slots.size(); i++) {
      Object type = slots.get(i);
      types.add(type);
      if (Opcodes.LONG.equals(type) || Opcodes.DOUBLE.equals(type)) {
        i++;
      }
    }
    return types.toArray();
  }
}
