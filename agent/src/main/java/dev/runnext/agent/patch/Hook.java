package dev.runnext.agent.patch;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A static method of the runtime that patched code calls. */
final class Hook {
  private static final Type THREAD = Type.getType(Thread.class);

  private final String owner;
  private final String name;
  private final String descriptor;

  private Hook(Method method) {
    this.owner = Type.getInternalName(method.getDeclaringClass());
    this.name = method.getName();
    this.descriptor = Type.getMethodDescriptor(method);
  }

  /** The hooks of one class, by name. */
  static final class Source {
    private final Map<String, Method> methods = new HashMap<>();

    Source(Class<?> owner) {
      for (Method method : owner.getDeclaredMethods()) {
        methods.put(method.getName(), method);
      }
    }

    Hook get(String name) {
      Method method = methods.get(name);
      if (method == null) {
        throw new NoSuchMethodError(name);
      }
      return new Hook(method);
    }
  }

  /** Calls it on the operands that are on the stack. */
  void call(MethodVisitor code) {
    code.visitMethodInsn(Opcodes.INVOKESTATIC, owner, name, descriptor, false);
  }

  /**
   * Calls it on some operands, and then on as many of the patched method's arguments as it takes.
   * Those start with {@code this} only if the hook takes a Thread there.
   */
  void callWithArguments(MethodVisitor code, PatchedMethod method, int operands) {
    Type[] parameters = Type.getArgumentTypes(descriptor);
    boolean takesThis = parameters.length > operands && parameters[operands].equals(THREAD);
    int local = method.isStatic || takesThis ? 0 : 1;
    for (int i = operands; i < parameters.length; i++) {
      code.visitVarInsn(parameters[i].getOpcode(Opcodes.ILOAD), local);
      local += parameters[i].getSize();
    }
    call(code);
  }

  /** The size of its first parameter, in stack slots. */
  int operandSize() {
    return Type.getArgumentTypes(descriptor)[0].getSize();
  }

  Type resultType() {
    return Type.getReturnType(descriptor);
  }
}
