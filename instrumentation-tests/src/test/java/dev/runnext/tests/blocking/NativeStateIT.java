package dev.runnext.tests.blocking;

import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static dev.runnext.tests.harness.Goroutines.onGoroutine;
import static dev.runnext.tests.harness.Goroutines.spinFor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Libc;
import java.io.IOException;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NativeStateIT {
  /** It has no serialVersionUID, so the default one is a hash of its methods and their flags. */
  @SuppressWarnings("serial")
  static class WithNatives implements Serializable {
    public native int instanceCall(long value);

    protected static synchronized native void staticCall(String... values) throws IOException;

    @Deprecated
    private native Object hiddenCall();
  }

  @ParameterizedTest
  @EnumSource
  @EnabledOnOs(OS.LINUX)
  void preemptionNeverMovesAGoroutineBetweenItsNativeCalls(Libc libc) {
    int moves =
        Jvm.agent("gomaxprocs=2")
            .nativeAccess()
            .call(() -> {
              libc.link();
              go(() -> spinFor(Duration.ZERO)).join();
              AtomicInteger moved = new AtomicInteger();
              Hogs.start(2, Thread::onSpinWait);
              joinAll(
                  goMany(
                      6,
                      unused -> {
                        for (int i = 0; i < 8; i++) {
                          int before = libc.gettid();
                          spinFor(Duration.ofMillis(30));
                          moved.addAndGet(libc.gettid() == before ? 0 : 1);
                        }
                      }));
              return moved.get();
            });
    assertThat(moves).isZero();
  }

  @Test
  void aClassWithNativeMethodsLooksAsItDoesWithoutTheAgent() {
    List<String> view =
        Jvm.agent("")
            .callAsOnStock(() -> {
              List<String> lines = new ArrayList<>();
              for (Method method : WithNatives.class.getDeclaredMethods()) {
                lines.add(method.toGenericString() + Arrays.toString(method.getAnnotations()));
              }
              lines.add("fields " + Arrays.toString(WithNatives.class.getDeclaredFields()));
              lines.add("uid " + ObjectStreamClass.lookup(WithNatives.class).getSerialVersionUID());
              return lines.stream().sorted().toList();
            });
    assertThat(view).filteredOn(line -> line.contains(" native ")).hasSize(3);
  }

  @Test
  void anUnboundNativeMethodStillThrowsUnsatisfiedLinkError() {
    String thrown =
        Jvm.agent("")
            .callAsOnStock(() ->
                onGoroutine(() -> {
                  try {
                    return "returned " + new WithNatives().instanceCall(1);
                  } catch (LinkageError e) {
                    return e.getClass().getSimpleName();
                  }
                }));
    assertThat(thrown).isEqualTo("UnsatisfiedLinkError");
  }
}
