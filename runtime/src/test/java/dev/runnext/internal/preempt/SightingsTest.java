package dev.runnext.internal.preempt;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class SightingsTest {
  private final Sightings sightings = new Sightings();

  @Test
  void aHogIsConfirmedAndStaysSo() {
    for (int i = 1; i <= 2 * Sightings.NEEDED; i++) {
      assertEquals(i >= Sightings.NEEDED, sight(i * Sightings.LONGEST_GAP));
    }
  }

  @Test
  void briefStallsNeverAddUpToAHog() {
    for (int stall = 1; stall <= 10; stall++) {
      for (int i = 1; i < Sightings.NEEDED; i++) {
        assertFalse(sight(stall * 2 * Sightings.LONGEST_GAP + i));
      }
    }
  }

  @Test
  void oneSlowSampleIsEnough() {
    assertTrue(sightings.confirm(Sightings.LONGEST_DOUBT, 0));
  }

  private boolean sight(long now) {
    return sightings.confirm(now, now);
  }
}
