package dev.runnext.internal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import org.jetbrains.lincheck.Lincheck;

/** A small race on the real classes, which throws or hangs if their protocol is broken. */
public abstract class Model implements Runnable {
  private static final int INTERLEAVINGS = Integer.getInteger("tests.interleavings", 300);

  /** Checks that it holds in every interleaving explored, and fails in one with the fault. */
  public final void holdsUnless(Fault fault) throws Exception {
    Lincheck.runConcurrentTest(INTERLEAVINGS, this);
    Constructor<?> faulty = fault.copyOf(getClass()).getDeclaredConstructor();
    faulty.setAccessible(true);
    Runnable broken = (Runnable) faulty.newInstance();
    assertThatThrownBy(() -> Lincheck.runConcurrentTest(INTERLEAVINGS, broken), "%s", fault)
        .satisfiesAnyOf(Model::namesTheFault, Model::isAnUnprintableHang);
  }

  private static void namesTheFault(Throwable thrown) {
    assertThat(thrown)
        .isInstanceOf(AssertionError.class)
        .hasMessageFindingMatch("broken: |hung|livelock");
  }

  /** Lincheck's report of a failure throws this if the model's body never returned in the trace. */
  private static void isAnUnprintableHang(Throwable thrown) {
    assertThat(thrown)
        .hasMessage("GPMC trace is expected")
        .hasStackTraceContaining("lincheck.ReporterKt.appendTrace");
  }

  protected static void race(Runnable... racers) {
    List<Thread> threads = new ArrayList<>();
    List<RuntimeException> failures = new ArrayList<>();
    for (Runnable racer : racers) {
      threads.add(
          new Thread(() -> {
            try {
              racer.run();
            } catch (RuntimeException e) {
              failures.add(e);
            }
          }));
      threads.getLast().start();
    }
    try {
      for (Thread thread : threads) {
        thread.join();
      }
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    check(failures.isEmpty(), "a racer threw " + failures);
  }

  protected static void check(boolean holds, String otherwise) {
    if (!holds) {
      throw new AssertionError("broken: " + otherwise);
    }
  }
}
