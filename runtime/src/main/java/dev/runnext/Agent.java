package dev.runnext;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** One operation of the agent, found by name so that this API also loads without the agent. */
final class Agent {
  private final String name;
  private final @Nullable MethodHandle handle;

  Agent(String name) {
    this.name = name;
    this.handle = find(name);
  }

  void run() {
    if (handle == null) {
      throw new IllegalStateException(
          "Go." + name + " needs the Runnext agent: start java with -javaagent:runnext-agent.jar");
    }
    try {
      handle.invokeExact();
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }

  private static @Nullable MethodHandle find(String name) {
    try {
      Class<?> hooks = Class.forName("java.lang.RunnextHooks", false, null);
      return MethodHandles.publicLookup()
          .findStatic(hooks, name, MethodType.methodType(void.class));
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }
}
