package dev.runnext.internal.adopt;

import dev.runnext.internal.jdk.PlatformThreads;
import dev.runnext.internal.sched.ServiceThreads;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides which threads become goroutines when they start. */
public final class Adopter {
  /** Their threads live in native event loops, or belong to a toolkit that needs its OS thread. */
  private static final Set<String> MODULES_ON_THE_OS =
      Set.of("java.desktop", "javafx.graphics", "jdk.attach", "jdk.jfr");

  /** The watch services, which sit in a native poll for life. */
  private static final String FILE_SYSTEM_PACKAGE = "sun.nio.fs.";

  /** Which names the user exempts; null while nothing is adopted. */
  private static volatile @Nullable Predicate<String> exempt;

  private Adopter() {}

  public static void enable(Predicate<String> exemptNames) {
    exempt = exemptNames;
  }

  /** Shutdown hooks run on the OS, so that a busy scheduler cannot hold up the exit. */
  public static void disable() {
    exempt = null;
  }

  /** Starts the thread as a goroutine, or returns false for the JVM to start it. */
  public static boolean tryStart(Thread thread) {
    Predicate<String> names = exempt;
    boolean adopted =
        names != null
            && !ServiceThreads.includes(thread)
            && !PlatformThreads.isJdkService(thread)
            && !PlatformThreads.hasOwnStackSize(thread)
            && thread.getThreadGroup() != ServiceThreads.SYSTEM_GROUP
            && !names.test(thread.getName())
            && !staysOnTheOs(thread, names)
            && !staysOnTheOs(PlatformThreads.task(thread), names);
    if (adopted) {
      StartedThread.start(thread);
    }
    return adopted;
  }

  public static boolean adoptsMain(Class<?> mainClass) {
    Predicate<String> names = exempt;
    // On macOS, -XstartOnFirstThread is how a toolkit says that it needs main's own OS thread.
    return names != null
        && !names.test(Thread.currentThread().getName())
        && !staysOnTheOs(mainClass, names)
        && !mainClass.getName().startsWith("sun.launcher.")
        && !startedOnFirstThread();
  }

  private static boolean startedOnFirstThread() {
    for (String variable : System.getenv().keySet()) {
      if (variable.startsWith("JAVA_STARTED_ON_FIRST_THREAD_")) {
        return true;
      }
    }
    return false;
  }

  private static boolean staysOnTheOs(@Nullable Object code, Predicate<String> names) {
    return code != null && staysOnTheOs(code.getClass(), names);
  }

  private static boolean staysOnTheOs(Class<?> type, Predicate<String> names) {
    Module module = type.getModule();
    return names.test(type.getName())
        || (module.isNamed()
            && (MODULES_ON_THE_OS.contains(module.getName())
                || type.getName().startsWith(FILE_SYSTEM_PACKAGE)));
  }
}
