package dev.runnext.internal.jdk;

import static java.lang.invoke.MethodType.methodType;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** One Linux epoll instance with its event buffer, through the JDK's own native binding. */
public final class Epoll {
  public static final int IN = 0x1;
  public static final int OUT = 0x4;
  public static final int ERROR = 0x8;
  public static final int HANG_UP = 0x10;
  public static final int READ_HANG_UP = 0x2000;
  public static final int ONE_SHOT = 1 << 30;
  public static final int EDGE_TRIGGERED = 1 << 31;

  private static final int ADD = 1;
  private static final int DELETE = 2;
  private static final int MODIFY = 3;

  /** Events taken per call: Go's value. */
  private static final int BATCH = 128;

  private static final Class<?> BINDING = Classes.load("sun.nio.ch.EPoll");
  private static final MethodHandle CREATE = find("create", methodType(int.class));
  private static final MethodHandle ALLOCATE =
      find("allocatePollArray", methodType(long.class, int.class));
  private static final MethodHandle CONTROL =
      find("ctl", methodType(int.class, int.class, int.class, int.class, int.class));
  private static final MethodHandle WAIT =
      find("wait", methodType(int.class, int.class, long.class, int.class, int.class));
  private static final MethodHandle EVENT =
      find("getEvent", methodType(long.class, long.class, int.class));
  private static final MethodHandle DESCRIPTOR =
      find("getDescriptor", methodType(int.class, long.class));
  private static final MethodHandle EVENTS = find("getEvents", methodType(int.class, long.class));

  private final int epollDescriptor;
  private final long buffer;

  public Epoll() throws IOException {
    try {
      epollDescriptor = (int) CREATE.invokeExact();
      buffer = (long) ALLOCATE.invokeExact(BATCH);
    } catch (IOException e) {
      throw e;
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  /** Sets the events to report for a descriptor. A wrong {@code added} costs a second call. */
  public void watch(int descriptor, int events, boolean added) throws IOException {
    int errno = control(added ? MODIFY : ADD, descriptor, events);
    if (errno != 0 && control(added ? ADD : MODIFY, descriptor, events) != 0) {
      throw new IOException("epoll_ctl failed with " + errno);
    }
  }

  /** Fails only if the kernel has dropped the descriptor already. */
  public void forget(int descriptor) {
    control(DELETE, descriptor, 0);
  }

  /** Fills the buffer and returns the number of events. One thread at a time may use the buffer. */
  public int poll(boolean block) {
    try {
      int count = (int) WAIT.invokeExact(epollDescriptor, buffer, BATCH, block ? -1 : 0);
      return Math.max(count, 0); // negative: interrupted by a signal
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  public int descriptorAt(int index) {
    return read(DESCRIPTOR, index);
  }

  public int eventsAt(int index) {
    return read(EVENTS, index);
  }

  private int read(MethodHandle field, int index) {
    try {
      return (int) field.invokeExact((long) EVENT.invokeExact(buffer, index));
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  private int control(int operation, int descriptor, int events) {
    try {
      return (int) CONTROL.invokeExact(epollDescriptor, operation, descriptor, events);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  private static Error unchecked(Throwable thrown) {
    return thrown instanceof Error error ? error : new InternalError(thrown);
  }

  private static MethodHandle find(String name, MethodType type) {
    try {
      return MethodHandles.privateLookupIn(BINDING, MethodHandles.lookup())
          .findStatic(BINDING, name, type);
    } catch (ReflectiveOperationException e) {
      throw new MissingHookException(BINDING.getName() + "." + name, e);
    }
  }
}
