package dev.runnext.internal.preempt;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import jdk.internal.vm.annotation.Stable;

/**
 * The switch behind all checks with one site number.
 *
 * <p>The JIT treats a call site's target as a constant. While that is {@link #DORMANT} a check
 * compiles to nothing; changing it deoptimises the methods that hold the check, even in mid-loop.
 */
public final class Site extends MutableCallSite {
  /** Indexed by site number. An element is set before any class that uses it is defined. */
  @SuppressWarnings("MutablePublicArray") // a check must index it with no call in between
  @Stable
  public static final Site[] TABLE = new Site[CheckKind.SITE_COUNT];

  // Two distinct handles of one type. They are compared, never called.
  public static final MethodHandle DORMANT = marker("currentTimeMillis");
  private static final MethodHandle COMPILED_IN = marker("nanoTime");

  private static boolean bornArmed;

  /**
   * False while some G has been asked to yield and this site is to answer. It is this way round
   * because C2, lacking a profile, takes a test for zero to be rare.
   */
  public boolean lowered = true;

  /** Compiled in and meant to answer; if not, it is dormant or muted. The armer writes it. */
  volatile boolean armed;

  // The armer's own.
  long changedAt;
  int timesCompiledIn;

  private Site() {
    super(bornArmed ? COMPILED_IN : DORMANT);
    armed = bornArmed;
    lowered = !bornArmed;
  }

  /** For the chaos mode. Such sites stay armed, since the armer never hears of them. */
  public static void armAllFromNowOn() {
    bornArmed = true;
  }

  /** Makes sure that a site exists. */
  public static void declare(int number) {
    if (TABLE[number] == null) {
      synchronized (TABLE) {
        if (TABLE[number] == null) {
          TABLE[number] = new Site();
        }
      }
    }
  }

  boolean isCompiledIn() {
    return getTarget() != DORMANT;
  }

  /** Waits for every thread to reach a safepoint poll. */
  void setCompiledIn(boolean compiledIn) {
    setTarget(compiledIn ? COMPILED_IN : DORMANT);
  }

  private static MethodHandle marker(String name) {
    try {
      return MethodHandles.lookup()
          .findStatic(System.class, name, MethodType.methodType(long.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }
}
