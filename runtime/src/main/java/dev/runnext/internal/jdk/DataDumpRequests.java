package dev.runnext.internal.jdk;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.invoke.MethodType.methodType;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * JVMTI's DataDumpRequest event, which follows the JVM's thread dump on SIGQUIT, and which {@code
 * jcmd PID JVMTI.data_dump} sends. Java code cannot handle that signal itself.
 */
public final class DataDumpRequests {
  // From jni.h and jvmti.h. Functions are given by their index in their table.
  private static final int GET_ENV = 6;
  private static final int SET_EVENT_NOTIFICATION_MODE = 1;
  private static final int SET_EVENT_CALLBACKS = 121;
  private static final int JVMTI_VERSION_1_2 = 0x30010200;
  private static final int FIRST_EVENT = 50;
  private static final int DATA_DUMP_REQUEST = 71;
  private static final int ENABLE = 1;

  private static volatile @Nullable Runnable listener;

  private DataDumpRequests() {}

  /**
   * Runs the listener at each request, on the JVM's thread that took it. Subscribing takes about
   * 100 ms. Call from an OS thread: a goroutine would be treated as one that runs native code.
   *
   * @throws IllegalStateException if the JVM refuses, as it does while it exits
   */
  public static void subscribe(Runnable listener) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment jvmti = newEnvironment(arena);
      MemorySegment callbacks = pointers(arena, DATA_DUMP_REQUEST - FIRST_EVENT + 1);
      MemorySegment callback = callback();
      call(callback); // its first call links, which with a full heap would end the process
      DataDumpRequests.listener = listener;
      callbacks.setAtIndex(ADDRESS, DATA_DUMP_REQUEST - FIRST_EVENT, callback);
      call(function(jvmti, SET_EVENT_CALLBACKS), jvmti, callbacks, (int) callbacks.byteSize());
      call(
          function(jvmti, SET_EVENT_NOTIFICATION_MODE),
          jvmti,
          ENABLE,
          DATA_DUMP_REQUEST,
          MemorySegment.NULL);
    }
  }

  private static MemorySegment newEnvironment(Arena arena) {
    MemorySegment result = arena.allocate(ADDRESS);
    call(JvmLibrary.find("JNI_GetCreatedJavaVMs"), result, 1, arena.allocate(JAVA_INT));
    MemorySegment vm = result.get(ADDRESS, 0);
    call(function(vm, GET_ENV), vm, result, JVMTI_VERSION_1_2);
    return result.get(ADDRESS, 0);
  }

  private static MemorySegment pointers(Arena arena, int count) {
    return arena.allocate(count * ADDRESS.byteSize(), ADDRESS.byteAlignment());
  }

  /** An interface of JNI or JVMTI points to a pointer to its table of functions. */
  private static MemorySegment function(MemorySegment self, int index) {
    return pointerAt(pointerAt(self, 0), index);
  }

  private static MemorySegment pointerAt(MemorySegment array, int index) {
    if (array.address() == 0) {
      throw new IllegalStateException("the JVM gave a null pointer");
    }
    return array.reinterpret((index + 1) * ADDRESS.byteSize()).getAtIndex(ADDRESS, index);
  }

  /** Calls a function of pointers and ints that returns 0 for success. */
  private static void call(MemorySegment function, Object... arguments) {
    MemoryLayout[] layouts = new MemoryLayout[arguments.length];
    for (int i = 0; i < layouts.length; i++) {
      layouts[i] = arguments[i] instanceof Integer ? JAVA_INT : ADDRESS;
    }
    MethodHandle handle =
        Linker.nativeLinker().downcallHandle(function, FunctionDescriptor.of(JAVA_INT, layouts));
    int error;
    try {
      error = (Integer) handle.invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
    if (error != 0) {
      throw new IllegalStateException("the JVM gave error " + error);
    }
  }

  /** It ignores the JVM's argument, since wrapping that would need memory. */
  private static MemorySegment callback() {
    MethodHandle target;
    try {
      target =
          MethodHandles.lookup()
              .findStatic(DataDumpRequests.class, "deliver", methodType(int.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("deliver", e);
    }
    return Linker.nativeLinker()
        .upcallStub(target, FunctionDescriptor.of(JAVA_INT), Arena.global());
  }

  @SuppressWarnings("UnusedMethod") // the upcall's target
  private static int deliver() {
    try {
      Runnable subscribed = listener;
      if (subscribed != null) {
        subscribed.run();
      }
    } catch (Throwable e) {
      // An exception that leaves an upcall ends the process, which is worse than a short dump.
    }
    return 0;
  }
}
