package dev.runnext.tests.adoption;

import dev.runnext.tests.harness.Action;
import java.util.Arrays;

/** What a scenario observed. The stock JDK's notes are the expected ones. */
final class Notes {
  private final StringBuffer text = new StringBuffer();

  void add(String label, Object... values) {
    text.append(label + ": " + Arrays.deepToString(values) + "\n");
  }

  /** Notes what the action throws, if anything. */
  void attempt(String label, Action action) {
    try {
      action.run();
      add(label, "returned");
    } catch (Exception e) {
      add(label, e);
    }
  }

  /** Notes what the action throws, and clears and notes the interrupt flag that it leaves. */
  void attemptAndClear(String label, Action action) {
    attempt(label, action);
    add(label + " left an interrupt", Thread.currentThread().isInterrupted(), Thread.interrupted());
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
