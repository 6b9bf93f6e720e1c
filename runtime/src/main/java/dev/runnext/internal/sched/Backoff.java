package dev.runnext.internal.sched;

/** Makes attempts to start a thread grow rarer, since the JVM prints a warning for each refusal. */
final class Backoff {
  private final long longest;
  private long delay;
  private long retryAt;

  Backoff(long longest) {
    this.longest = longest;
  }

  boolean allows(long now) {
    return now >= retryAt;
  }

  void succeeded() {
    delay = 0;
  }

  void failed(long now) {
    delay = Math.clamp(2 * delay, Retaker.SLICE, longest);
    retryAt = now + delay;
  }
}
