package dev.runnext.internal.jdk;

import static dev.runnext.internal.jdk.Fields.UNSAFE;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import jdk.internal.vm.Continuation;
import jdk.internal.vm.ThreadContainer;
import org.jspecify.annotations.Nullable;

/** JDK 21. The agent is compiled against a later release, so this finds its methods by name. */
public final class Jdk21 implements Release {
  private static final long ACCESS_CONTEXT =
      Fields.offset(Thread.class, "inheritedAccessControlContext");
  private static final long INTERRUPT_LOCK = Fields.offset(Thread.class, "interruptLock");

  Jdk21() {
    // A park at the end of the stack stays pinned, and there the transformers would overflow.
    Classes.initialise(Classes.load("jdk.internal.event.VirtualThreadPinnedEvent"));
  }

  /** The {@code AccessControlContext} of the thread's creator, which carries its subject. */
  public static @Nullable Object inheritedContext(Thread thread) {
    return UNSAFE.getReference(thread, ACCESS_CONTEXT);
  }

  public static Object interruptLock(Thread thread) {
    return UNSAFE.getReference(thread, INTERRUPT_LOCK);
  }

  @Override
  public boolean monitorsPin() {
    return true;
  }

  @Override
  public String sleepMethod() {
    return "sleep";
  }

  @Override
  public Method mainMethod(Class<?> mainClass) {
    try {
      return (Method)
          Classes.load("jdk.internal.misc.MainMethodFinder")
              .getMethod("findMainMethod", Class.class)
              .invoke(null, mainClass);
    } catch (ReflectiveOperationException e) {
      throw new MissingHookException("MainMethodFinder.findMainMethod", e);
    }
  }

  @Override
  public void expectClassicMain() {
    Class<?> launcher = JavaLauncher.helper();
    UNSAFE.putInt(launcher, Fields.offset(launcher, "mainType"), 0);
  }

  @Override
  public void removeFromContainer(ThreadContainer container, Thread thread) {
    try {
      Containers.ON_EXIT.invokeExact(container, thread);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new InternalError(e);
    }
  }

  @Override
  public @Nullable ThreadSnapshot snapshot(Thread thread) {
    return AssembledSnapshot.of(thread);
  }

  @Override
  public @Nullable ThreadSnapshot snapshotUnmounted(Thread virtualThread) {
    return VirtualThreads.hasStack(virtualThread) ? snapshot(virtualThread) : null;
  }

  @Override
  public StackTraceElement[] traceHeld(Continuation held) {
    return held.getStackTrace();
  }

  private static final class Containers {
    static final MethodHandle ON_EXIT = find();

    private static MethodHandle find() {
      try {
        return MethodHandles.lookup()
            .findVirtual(ThreadContainer.class, "onExit", methodType(void.class, Thread.class));
      } catch (ReflectiveOperationException e) {
        throw new MissingHookException("ThreadContainer.onExit", e);
      }
    }
  }
}
