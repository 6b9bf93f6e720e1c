package dev.runnext;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The operations of the agent, found by name so that this API also loads without the agent. */
enum Agent {
  LOCK_OS_THREAD("lockOSThread", MethodType.methodType(void.class)),
  UNLOCK_OS_THREAD("unlockOSThread", MethodType.methodType(void.class)),
  NUM_GOROUTINE("numGoroutine", MethodType.methodType(long.class)),
  METRICS("metrics", MethodType.methodType(Map.class)),
  GET_GOMAXPROCS("gomaxprocs", MethodType.methodType(int.class)),
  SET_GOMAXPROCS("gomaxprocs", MethodType.methodType(int.class, int.class)),
  SET_MAX_THREADS("setMaxThreads", MethodType.methodType(int.class, int.class));

  private final String method;

  @SuppressWarnings("ImmutableEnumChecker") // A method handle is immutable.
  private final @Nullable MethodHandle handle;

  Agent(String method, MethodType type) {
    this.method = method;
    this.handle = find(method, type);
  }

  static boolean isAttached() {
    return GET_GOMAXPROCS.handle != null;
  }

  Number ask(Object... arguments) {
    return (Number) Objects.requireNonNull(call(arguments));
  }

  @Nullable Object call(Object... arguments) {
    if (handle == null) {
      throw new IllegalStateException(
          "Go."
              + method
              + " needs the Runnext agent: start java with -javaagent:runnext-agent.jar");
    }
    try {
      return handle.invokeWithArguments(arguments);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }

  private static @Nullable MethodHandle find(String method, MethodType type) {
    try {
      Class<?> hooks = Class.forName("java.lang.RunnextApi", false, null);
      return MethodHandles.publicLookup().findStatic(hooks, method, type);
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }
}
