package dev.runnext.agent.patch;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The JDK method that an {@link Edit} is being applied to. */
record PatchedMethod(String owner, int access, String name, String descriptor) {
  boolean isStatic() {
    return (access & Opcodes.ACC_STATIC) != 0;
  }

  /** The slots that its arguments take, with room for {@code this}. */
  int argumentSlots() {
    return Type.getArgumentsAndReturnSizes(descriptor) >> 2;
  }

  int returnOpcode() {
    return Type.getReturnType(descriptor).getOpcode(Opcodes.IRETURN);
  }
}
