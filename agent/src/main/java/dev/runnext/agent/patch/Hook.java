package dev.runnext.agent.patch;

import java.lang.reflect.Method;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A static method of the runtime that patched code calls. */
final class Hook {
  private static final Type THREAD = Type.getType(Thread.class);

  private final String owner;
  private final String name;
  private final String descriptor;

  Hook(Class<?> owner, String name) {
    this.owner = Type.getInternalName(owner);
    this.name = name;
    this.descriptor = Type.getMethodDescriptor(find(owner, name));
  }

  /** Calls it on the operands that are on the stack. */
  void call(MethodVisitor code) {
    code.visitMethodInsn(Opcodes.INVOKESTATIC, owner, name, descriptor, false);
  }

  /**
   * Calls it on as many of the patched method's arguments as it takes. Those start with {@code
   * this} only for a hook whose first parameter is a Thread.
   */
  void callWithArguments(MethodVisitor code, PatchedMethod method) {
    Type[] parameters = Type.getArgumentTypes(descriptor);
    boolean takesThis = parameters.length > 0 && parameters[0].equals(THREAD);
    int local = method.isStatic() || takesThis ? 0 : 1;
    for (Type parameter : parameters) {
      code.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), local);
      local += parameter.getSize();
    }
    call(code);
  }

  private static Method find(Class<?> owner, String name) {
    for (Method method : owner.getDeclaredMethods()) {
      if (method.getName().equals(name)) {
        return method;
      }
    }
    throw new NoSuchMethodError(owner.getName() + "." + name);
  }
}
