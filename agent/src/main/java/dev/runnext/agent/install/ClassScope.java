package dev.runnext.agent.install;

import dev.runnext.agent.options.Options;
import dev.runnext.agent.rewrite.Descriptors;
import dev.runnext.internal.hooks.ApplicationHooks;
import org.jspecify.annotations.Nullable;

/** Which classes are the application's, and which classes get preemption checks. */
final class ClassScope {
  static final String HOOKS = Descriptors.internalName(ApplicationHooks.class);

  /**
   * The JDK's pure computation. These touch only the heap. Left out is whatever keeps state per
   * carrier, guards native memory, spins, or is used by class loading or by the scheduler.
   */
  private static final String[] PURE_JDK_PREFIXES = {
    "com/sun/crypto/provider/",
    "com/sun/org/apache/xalan/",
    "com/sun/org/apache/xerces/",
    "com/sun/org/apache/xpath/",
    "java/math/",
    "java/util/BitSet",
    "java/util/ComparableTimSort",
    "java/util/DualPivotQuicksort",
    "java/util/TimSort",
    "java/util/regex/",
    "java/util/stream/",
    "sun/security/ec/",
    "sun/security/rsa/",
    "sun/security/util/math/",
  };

  private static final String API = "dev/runnext/";

  private static final ClassLoader PLATFORM = ClassLoader.getPlatformClassLoader();

  private final Options options;

  ClassScope(Options options) {
    this.options = options;
  }

  static boolean isApplication(Module module, @Nullable ClassLoader loader) {
    return !module.isNamed() || (loader != null && loader != PLATFORM);
  }

  /** A loader that filters even {@code java.*} would fail to link the rewritten class. */
  static boolean canSeeHooks(@Nullable ClassLoader loader) {
    try {
      return Class.forName(ApplicationHooks.class.getName(), false, loader)
          == ApplicationHooks.class;
    } catch (ClassNotFoundException | RuntimeException | LinkageError e) {
      return false;
    }
  }

  boolean getsChecks(Module module, @Nullable ClassLoader loader, String internalName) {
    return isEligible(module, loader, internalName) && options.checksClass(internalName);
  }

  /** Whether it would get checks if the options had no say. */
  static boolean isEligible(Module module, @Nullable ClassLoader loader, String internalName) {
    return isApplication(module, loader)
        ? !isLauncher(internalName) && !isPublicApi(internalName)
        : startsWithAny(internalName, PURE_JDK_PREFIXES);
  }

  /** The agent's few classes on the application's class path. */
  static boolean isLauncher(String internalName) {
    return internalName.startsWith("dev/runnext/agent/");
  }

  /** A goroutine must not be preempted in a channel's short spin lock. */
  private static boolean isPublicApi(String internalName) {
    return internalName.startsWith(API) && internalName.indexOf('/', API.length()) < 0;
  }

  static boolean startsWithAny(String internalName, String[] prefixes) {
    for (String prefix : prefixes) {
      if (internalName.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
