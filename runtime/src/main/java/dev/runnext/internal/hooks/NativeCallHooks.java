package dev.runnext.internal.hooks;

import static java.lang.invoke.MethodType.methodType;

import dev.runnext.internal.jdk.Reflected;
import dev.runnext.internal.sched.Syscalls;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Makes the application's FFM calls visible to the scheduler, and its JNI wrappers invisible. */
public final class NativeCallHooks {

  private NativeCallHooks() {}

  public static MethodHandle wrapDowncall(MethodHandle downcall) {
    Class<?> result = downcall.type().returnType();
    MethodHandle exit =
        result == void.class
            ? Brackets.EXIT
            : MethodHandles.foldArguments(MethodHandles.identity(result), Brackets.EXIT);
    return MethodHandles.foldArguments(
        MethodHandles.tryFinally(downcall, MethodHandles.dropArguments(exit, 0, Throwable.class)),
        Brackets.ENTER);
  }

  /**
   * Shows reflection a class's methods as they were written: renamed natives are left out, and
   * their wrappers are native again. The default serialVersionUID depends on both.
   */
  public static Method[] hideWrappers(Method[] methods) {
    List<Method> visible = null;
    for (Method method : methods) {
      if (Modifier.isNative(method.getModifiers())
          && method.getName().startsWith(Reflected.NATIVE_PREFIX)) {
        visible = visible != null ? visible : new ArrayList<>(Arrays.asList(methods));
        visible.remove(method);
        restoreWrapper(method, methods);
      }
    }
    return visible == null ? methods : visible.toArray(new Method[0]);
  }

  private static void restoreWrapper(Method renamed, Method[] methods) {
    String name = renamed.getName().substring(Reflected.NATIVE_PREFIX.length());
    for (Method method : methods) {
      if (method.getName().equals(name)
          && method.getReturnType() == renamed.getReturnType()
          && Arrays.equals(method.getParameterTypes(), renamed.getParameterTypes())) {
        Reflected.markNative(method);
      }
    }
  }

  private static final class Brackets {
    static final MethodHandle ENTER = find("enterNative");
    static final MethodHandle EXIT = find("exit");

    private static MethodHandle find(String name) {
      try {
        return MethodHandles.lookup().findStatic(Syscalls.class, name, methodType(void.class));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(name, e);
      }
    }
  }
}
