package dev.runnext.tests.coexistence;

import java.util.function.LongSupplier;

/** Calls a native method, and needs no other class, so that any loader can define it. */
public final class Unnamed implements LongSupplier {
  @Override
  public long getAsLong() {
    return unbound();
  }

  private static native long unbound();
}
