package dev.runnext.internal.sched;

import jdk.internal.vm.annotation.DontInline;

/**
 * Tests for stack before a G enters one of the scheduler's slow paths, where an overflow halfway
 * through would strand a P or a G.
 */
final class Headroom {
  /** At 16 bytes or more a frame, twice what the deepest path needs when interpreted. */
  private static final int FRAMES = 256;

  private Headroom() {}

  static boolean isAvailable() {
    try {
      return descend(FRAMES) == FRAMES;
    } catch (StackOverflowError e) {
      return false;
    }
  }

  @DontInline
  private static int descend(int frames) {
    return frames == 0 ? 0 : descend(frames - 1) + 1;
  }
}
