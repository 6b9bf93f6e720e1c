package dev.runnext.agent.rewrite;

/** Runs a property for one seed after another, and names the first for which it fails. */
public final class Seeds {
  /** {@code -Dtests.seeds} makes a longer search. */
  public static final int COUNT = Integer.getInteger("tests.seeds", 500);

  /** Throws if it does not hold. */
  public interface Property {
    void check(int seed) throws Exception;
  }

  private Seeds() {}

  public static void forEach(int count, Property property) {
    for (int seed = 0; seed < count; seed++) {
      try {
        property.check(seed);
      } catch (Exception | AssertionError | LinkageError e) {
        throw new AssertionError("seed " + seed + ": " + e, e);
      }
    }
  }
}
