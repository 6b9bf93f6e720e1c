package dev.runnext.tests.harness;

/** An endless loop that needs no other class, so that any loader or module can define it. */
public final class Spinner implements Runnable {
  private long state = 1;

  @Override
  public void run() {
    while (state != 0) {
      state = state * 6364136223846793005L | 1;
    }
  }
}
