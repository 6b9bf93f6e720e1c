package dev.runnext.internal.preempt;

/**
 * Where in a method a check stands. A check's site number is a hash of its class, method and kind,
 * so a stack frame names its sites with no registry. Each kind has its own range of numbers: arming
 * a cheap kind never slows an unrelated innermost loop that happens to share the hash.
 */
public enum CheckKind {
  PROLOGUE(0, CheckKind.FIRST_LOOP_SITE),
  /** The back-edge of a loop that contains another loop. */
  OUTER_LOOP(CheckKind.FIRST_LOOP_SITE, 4_096),
  /** The back-edge of a loop that contains no other. */
  INNER_LOOP(16_384, 16_384);

  /** Site numbers lie below this, so that each fits a {@code sipush}. */
  public static final int SITE_COUNT = 32_768;

  /** The prologues have the numbers below this. */
  public static final int FIRST_LOOP_SITE = 12_288;

  private final int first;
  private final int count;

  CheckKind(int first, int count) {
    this.first = first;
    this.count = count;
  }

  /** Returns the site number for a method of the class with this binary (dotted) name. */
  public int site(String className, String methodName) {
    int hash = (className.hashCode() * 31 + methodName.hashCode()) * 0x9E3779B9;
    return first + (int) ((Integer.toUnsignedLong(hash) * count) >>> 32);
  }
}
