package dev.runnext.internal.jdk;

import static dev.runnext.internal.jdk.Fields.UNSAFE;

import java.lang.reflect.Method;
import jdk.internal.misc.MethodFinder;
import jdk.internal.vm.Continuation;
import jdk.internal.vm.ThreadContainer;
import org.jspecify.annotations.Nullable;

/** JDK 25. */
public final class Jdk25 implements Release {
  Jdk25() {
    // A trace or a snapshot may first need these in a full heap.
    Classes.initialise(JvmSnapshot.Request.class, SwitchGate.class);
  }

  @Override
  public boolean monitorsPin() {
    return false;
  }

  @Override
  public String sleepMethod() {
    return "sleepNanos";
  }

  @Override
  public Method mainMethod(Class<?> mainClass) {
    return MethodFinder.findMainMethod(mainClass);
  }

  @Override
  public void expectClassicMain() {
    Class<?> launcher = JavaLauncher.helper();
    UNSAFE.putBoolean(launcher, Fields.offset(launcher, "isStaticMain"), true);
    UNSAFE.putBoolean(launcher, Fields.offset(launcher, "noArgMain"), false);
  }

  @Override
  public void removeFromContainer(ThreadContainer container, Thread thread) {
    container.remove(thread);
  }

  @Override
  public @Nullable ThreadSnapshot snapshot(Thread thread) {
    return JvmSnapshot.of(thread);
  }

  @Override
  public @Nullable ThreadSnapshot snapshotUnmounted(Thread virtualThread) {
    return JvmSnapshot.whileUnmounted(virtualThread);
  }

  @Override
  public StackTraceElement[] traceHeld(Continuation held) {
    return JvmSnapshot.Request.whileHeld(held);
  }
}
