package dev.runnext.agent.rewrite;

import org.jspecify.annotations.Nullable;

/** The outcome of inserting checks into one class. */
public final class Rewritten {
  private final byte @Nullable [] bytes;
  private final int skippedMethods;

  Rewritten(byte @Nullable [] bytes, int skippedMethods) {
    this.bytes = bytes;
    this.skippedMethods = skippedMethods;
  }

  /** Returns the new class file, or null if the class is unchanged. */
  public byte @Nullable [] bytes() {
    return bytes;
  }

  /** Returns how many methods needed checks but had room for none. */
  public int skippedMethods() {
    return skippedMethods;
  }
}
