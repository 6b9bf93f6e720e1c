package dev.runnext.internal.jdk;

import static dev.runnext.internal.jdk.Fields.UNSAFE;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.vm.Continuation;
import org.jspecify.annotations.Nullable;

/** The snapshot that the JVM of JDK 25 takes for a thread dump, all at one moment. */
public final class JvmSnapshot implements ThreadSnapshot {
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

  /** Guarded by the class's monitor. */
  private static @Nullable Thread unstarted;

  private final Object snapshot;

  private JvmSnapshot(Object snapshot) {
    this.snapshot = snapshot;
  }

  /**
   * Returns null if the virtual thread is mounted, or has no stack. The JDK holds an unmounted
   * thread still while it takes its stack trace, and that is patched to call {@link
   * Request#whileHeld}.
   */
  static @Nullable ThreadSnapshot whileUnmounted(Thread thread) {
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
  static final class Request {
    private static final ThreadLocal<@Nullable Request> CURRENT = new ThreadLocal<>();

    private final Thread thread;
    private @Nullable ThreadSnapshot answer;

    private Request(Thread thread) {
      this.thread = thread;
    }

    static StackTraceElement[] whileHeld(Continuation held) {
      Request request = CURRENT.get();
      if (request == null) {
        return held.getStackTrace();
      }
      request.answer = wrap(behindGate(request.thread, /* maySwitch= */ false));
      return new StackTraceElement[0];
    }
  }

  static @Nullable ThreadSnapshot of(Thread thread) {
    boolean maySwitch = thread.isVirtual() && thread != Thread.currentThread();
    return wrap(maySwitch ? behindGate(thread, /* maySwitch= */ true) : call(OF, null, thread));
  }

  private static @Nullable ThreadSnapshot wrap(@Nullable Object snapshot) {
    return snapshot == null ? null : new JvmSnapshot(snapshot);
  }

  /** The caller must not unmount, or others would wait for its turn. */
  private static synchronized @Nullable Object behindGate(Thread thread, boolean maySwitch) {
    SwitchGate.close(thread);
    try {
      return call(OF, null, thread);
    } finally {
      SwitchGate.open(thread);
      if (maySwitch) {
        wakeThoseAtTheGate();
      }
    }
  }

  /** The JVM does that at the end of any virtual thread's snapshot. */
  private static void wakeThoseAtTheGate() {
    if (unstarted == null) {
      Runnable nothing =
          new Runnable() {
            @Override
            public void run() {}
          };
      unstarted = Thread.ofVirtual().inheritInheritableThreadLocals(false).unstarted(nothing);
    }
    call(OF, null, unstarted);
  }

  /** The JDK's own object. */
  public Object unwrap() {
    return snapshot;
  }

  @Override
  public Thread.State state() {
    if (!(call(STATE, snapshot) instanceof Thread.State state)) {
      return Thread.State.TERMINATED;
    }
    // It has just been given its monitor.
    return state == Thread.State.BLOCKED && blockedOn() == null ? Thread.State.RUNNABLE : state;
  }

  @Override
  public StackTraceElement[] stack() {
    return (StackTraceElement[]) UNSAFE.getReference(snapshot, STACK);
  }

  @Override
  public @Nullable Object blockedOn() {
    Object blocker = UNSAFE.getReference(snapshot, BLOCKER);
    return blocker == null ? presumablyAwaited() : call(BLOCKER_OBJECT, blocker);
  }

  /** Once {@code Object.wait} is compiled, the JVM lists its monitor only among the held ones. */
  private @Nullable Object presumablyAwaited() {
    boolean waits =
        call(STATE, snapshot) != Thread.State.RUNNABLE && ThreadSnapshot.inWait(stack());
    List<HeldMonitor> held = waits ? heldMonitors() : List.of();
    return held.isEmpty() ? null : held.getFirst().monitor();
  }

  @Override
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
