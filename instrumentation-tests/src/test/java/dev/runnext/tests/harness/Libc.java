package dev.runnext.tests.harness;

import com.sun.jna.Native;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;

/** The C library by both ways into native code. The JVM needs {@link Jvm#nativeAccess}. */
public enum Libc {
  JNI {
    @Override
    public int gettid() {
      return Jni.gettid();
    }

    @Override
    public int usleep(int micros) {
      return Jni.usleep(micros);
    }
  },
  FFM {
    @Override
    public int gettid() {
      try {
        return (int) Ffm.GETTID.invokeExact();
      } catch (Throwable e) {
        throw new AssertionError(e);
      }
    }

    @Override
    public int usleep(int micros) {
      try {
        return (int) Ffm.USLEEP.invokeExact(micros);
      } catch (Throwable e) {
        throw new AssertionError(e);
      }
    }
  };

  public abstract int gettid();

  public abstract int usleep(int micros);

  /** Links both functions, so that a later call does nothing but call. */
  public void link() {
    gettid();
    usleep(0);
  }

  /** JNA's direct mapping binds real native methods, with no C to compile. */
  private static final class Jni {
    static {
      Native.register(Jni.class, "c");
    }

    static native int gettid();

    static native int usleep(int micros);
  }

  private static final class Ffm {
    static final MethodHandle GETTID = find("gettid", FunctionDescriptor.of(ValueLayout.JAVA_INT));
    static final MethodHandle USLEEP =
        find("usleep", FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.JAVA_INT));

    private static MethodHandle find(String name, FunctionDescriptor type) {
      Linker linker = Linker.nativeLinker();
      return linker.downcallHandle(linker.defaultLookup().find(name).orElseThrow(), type);
    }
  }
}
