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

  /** Which names the user exempts; null until adoption is enabled. */
  private static volatile @Nullable Predicate<String> exempt;

  private static volatile boolean exiting;

  private Adopter() {}

  public static void enable(Predicate<String> exemptNames) {
    exempt = exemptNames;
  }

  /** Shutdown hooks run on the OS, so that a busy scheduler cannot hold up the exit. */
  public static void disable() {
    exiting = true;
  }

  /** Starts the thread as a goroutine, or returns false for the JVM to start it. */
  public static boolean tryStart(Thread thread) {
    boolean adopted = !exiting && obstacle(thread) == null;
    if (adopted) {
      StartedThread.start(thread);
    }
    return adopted;
  }

  /** For a thread that runs on the OS; worded to follow "this thread". */
  public static String whyLeftAlone(Thread thread) {
    String obstacle = obstacle(thread);
    return obstacle != null ? obstacle : "was started by native code, before the agent or at exit";
  }

  private static @Nullable String obstacle(Thread thread) {
    Predicate<String> names = exempt;
    if (names == null) {
      return "is an ordinary thread, and adopt is off";
    }
    if (ServiceThreads.includes(thread)
        || PlatformThreads.isJdkService(thread)
        || thread.getThreadGroup() == ServiceThreads.SYSTEM_GROUP) {
      return "belongs to the JVM or the agent";
    }
    if (PlatformThreads.hasOwnStackSize(thread)) {
      return "has a stack size of its own";
    }
    boolean stays =
        names.test(thread.getName())
            || staysOnTheOs(thread, names)
            || staysOnTheOs(PlatformThreads.task(thread), names);
    return stays ? "matches noadopt, or runs a native event loop of the JDK" : null;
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
