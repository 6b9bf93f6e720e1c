package dev.runnext.internal.observe;

import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Defines the packages that start-up leaves out. Call {@link #define} before the first use of any
 * of a package's classes: the JVM remembers a reference that has failed.
 */
public final class Deferred {
  public static final String DIAGNOSE = "dev.runnext.internal.diagnose";
  public static final String JFR = "dev.runnext.internal.jfr";
  public static final String JMX = "dev.runnext.internal.jmx";
  public static final String POOL = "dev.runnext.internal.pool";
  public static final String TRACE = "dev.runnext.internal.trace";

  private static final Set<String> DEFINED = ConcurrentHashMap.newKeySet();

  /** {@code ModuleDefiner} sets it, by name, before the agent starts any thread. */
  private static @Nullable Consumer<String> definer;

  private Deferred() {}

  public static void define(String packageName) {
    if (!DEFINED.contains(packageName)) {
      defineOnce(packageName);
    }
  }

  private static synchronized void defineOnce(String packageName) {
    if (!DEFINED.contains(packageName)) {
      Objects.requireNonNull(definer).accept(packageName);
      DEFINED.add(packageName);
    }
  }
}
