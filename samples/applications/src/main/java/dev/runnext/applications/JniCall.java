package dev.runnext.applications;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import dev.runnext.samples.bench.workloads.Switches;
import dev.runnext.samples.support.Threads;

/**
 * Prints the nanoseconds of a trivial JNI call on a virtual thread, which unlike an ordinary one
 * stays in the scheduler. JNA's direct mapping binds a real native method, with no C to compile.
 */
public final class JniCall {
  private JniCall() {}

  private static native int abs(int value);

  public static void main(String[] args) throws Exception {
    Native.register(JniCall.class, Platform.C_LIBRARY_NAME);
    Threads.startVirtual(1, unused -> System.out.println(Switches.perOperation(() -> abs(-1))))
        .join();
  }
}
