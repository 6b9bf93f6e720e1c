package dev.runnext.internal.jdk;

import static dev.runnext.internal.jdk.Fields.UNSAFE;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.vm.Continuation;
import org.jspecify.annotations.Nullable;

/** One thread's state, stack and monitors at one moment, as the JVM takes it for a thread dump. */
public final class ThreadSnapshot {
  private static final Class<?> TYPE = Classes.load("jdk.internal.vm.ThreadSnapshot");
  private static final Class<?> LOCK = Classes.load(TYPE.getName() + "$ThreadLock");
  private static final Class<?> BLOCKER_TYPE = Classes.load(TYPE.getName() + "$ThreadBlocker");
  private static final Method OF = method(TYPE, "of", Thread.class);
  private static final Method STATE = method(TYPE, "threadState");
  private static final Method LOCK_OBJECT = method(LOCK, "lockObject");
  private static final Method BLOCKER_OBJECT = method(BLOCKER_TYPE, "obj");
  private static final long STACK = Fields.offset(TYPE, "stackTrace");
  private static final long LOCKS = Fields.offset(TYPE, "locks");
  private static final long BLOCKER = Fields.offset(TYPE, "blocker");
  private static final long DEPTH = Fields.offset(LOCK, "depth");

  private final Object snapshot;

  /** A monitor, and the index in the stack of the frame that entered it. */
  public record HeldMonitor(Object monitor, int depth) {}

  private ThreadSnapshot(Object snapshot) {
    this.snapshot = snapshot;
  }

  /**
   * Returns null if the virtual thread is mounted, or has no stack. The JDK holds an unmounted
   * thread still while it takes its stack trace, and that is patched to call {@link
   * Request#whileHeld}.
   */
  public static @Nullable ThreadSnapshot whileUnmounted(Thread thread) {
    Request request = new Request(thread);
    Request.CURRENT.set(request);
    try {
      thread.getStackTrace();
    } finally {
      Request.CURRENT.remove();
    }
    return request.answer;
  }

  /** A wish for a snapshot in place of the stack trace that this thread is about to take. */
  public static final class Request {
    private static final ThreadLocal<@Nullable Request> CURRENT = new ThreadLocal<>();

    private final Thread thread;
    private @Nullable ThreadSnapshot answer;

    private Request(Thread thread) {
      this.thread = thread;
    }

    public static StackTraceElement[] whileHeld(Continuation held) {
      Request request = CURRENT.get();
      if (request == null) {
        return held.getStackTrace();
      }
      request.answer = of(request.thread);
      return new StackTraceElement[0];
    }
  }

  /** Returns null for a thread that has ended. For a G, see {@code sched.Stacks} instead. */
  public static @Nullable ThreadSnapshot of(Thread thread) {
    Object snapshot = call(OF, null, thread);
    return snapshot == null ? null : new ThreadSnapshot(snapshot);
  }

  /** The JDK's own object. */
  public Object unwrap() {
    return snapshot;
  }

  public Thread.State state() {
    return call(STATE, snapshot) instanceof Thread.State state ? state : Thread.State.TERMINATED;
  }

  public StackTraceElement[] stack() {
    return (StackTraceElement[]) UNSAFE.getReference(snapshot, STACK);
  }

  /** The monitor that it is entering or waiting on, or the blocker of its park. */
  public @Nullable Object blockedOn() {
    Object blocker = UNSAFE.getReference(snapshot, BLOCKER);
    return blocker == null ? null : call(BLOCKER_OBJECT, blocker);
  }

  public List<HeldMonitor> heldMonitors() {
    List<HeldMonitor> held = new ArrayList<>();
    for (Object lock : (Object[]) UNSAFE.getReference(snapshot, LOCKS)) {
      Object monitor = call(LOCK_OBJECT, lock);
      if (monitor != null) {
        held.add(new HeldMonitor(monitor, UNSAFE.getInt(lock, DEPTH)));
      }
    }
    return held;
  }

  public Object[] monitors() {
    List<HeldMonitor> held = heldMonitors();
    Object[] monitors = new Object[held.size()];
    for (int i = 0; i < monitors.length; i++) {
      monitors[i] = held.get(i).monitor();
    }
    return monitors;
  }

  private static @Nullable Object call(
      Method method, @Nullable Object target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof Error error ? error : new InternalError(e.getCause());
    } catch (IllegalAccessException e) {
      throw new InternalError(e);
    }
  }

  private static Method method(Class<?> owner, String name, Class<?>... parameters) {
    try {
      Method method = owner.getDeclaredMethod(name, parameters);
      method.setAccessible(true);
      return method;
    } catch (NoSuchMethodException e) {
      throw new MissingHookException(owner.getName() + "." + name, e);
    }
  }
}
