package dev.runnext.agent.patch;

import dev.runnext.agent.rewrite.Assembler;
import dev.runnext.agent.rewrite.Descriptors;
import dev.runnext.agent.rewrite.MethodEditor;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A static method of the runtime that patched code calls. */
final class Hook {
  private static final String THREAD = "Ljava/lang/Thread;";

  private final String owner;
  private final String name;
  private final String descriptor;
  private final List<String> parameters;
  private final String result;

  private Hook(Method method) {
    this.owner = Descriptors.internalName(method.getDeclaringClass());
    this.name = method.getName();
    this.descriptor = Descriptors.of(method);
    this.parameters = Descriptors.parameters(descriptor);
    this.result = method.getReturnType().descriptorString();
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
  void call(Assembler code) {
    code.callStatic(owner, name, descriptor);
  }

  /**
   * Calls it on some operands, and then on as many of the patched method's arguments as it takes.
   * Those start with {@code this} only if the hook takes a Thread there.
   */
  void callWithArguments(Assembler code, MethodEditor method, int operands) {
    boolean takesThis = parameters.size() > operands && parameters.get(operands).equals(THREAD);
    int local = method.isStatic() || takesThis ? 0 : 1;
    for (int i = operands; i < parameters.size(); i++) {
      local = code.load(parameters.get(i), local);
    }
    call(code);
  }

  /** A hook cannot name every type: some are private, or in a module that may be absent. */
  void castResult(Assembler code, String type) {
    if (!result.equals(type)) {
      code.cast(type);
    }
  }
}
