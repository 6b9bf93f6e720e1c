package dev.runnext.agent.launch;

import dev.runnext.agent.options.OptionException;
import dev.runnext.agent.options.Options;
import dev.runnext.agent.trace.TraceFile;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Has the agent's classes defined from its jar, and turns a failure into one line. */
final class Launcher {
  private static final String DEFINER = "dev.runnext.agent.launch.ModuleDefiner";

  private Launcher() {}

  /** Whether the options ask for the agent, and no earlier copy of it is at work. */
  static boolean isWanted(@Nullable String arguments) {
    if (Class.forName(Object.class.getModule(), ModuleDefiner.HOOKS) == null) {
      return isEnabled(arguments);
    }
    if (arguments != null && !arguments.isBlank()) {
      System.err.println(
          "runnext: the agent is attached twice, and the second one's options are ignored."
              + " Give them to the first, or as -Drunnext.KEY=VALUE.");
    }
    return false;
  }

  private static boolean isEnabled(@Nullable String arguments) {
    try {
      Options options = Options.ofThisProcess(arguments);
      String traceFile = options.traceFile();
      if (traceFile != null) {
        TraceFile.check(traceFile);
      }
      return options.enabled();
    } catch (OptionException | IOException e) {
      Premain.refuse(String.valueOf(e.getMessage()));
      return false;
    }
  }

  static void launch(@Nullable String arguments, Instrumentation instrumentation) {
    URL[] jar = {Launcher.class.getProtectionDomain().getCodeSource().getLocation()};
    // Internals are exported to a loader of our own, never to the application's.
    try (URLClassLoader loader = new URLClassLoader(jar, ClassLoader.getPlatformClassLoader())) {
      Map<String, Set<Module>> exports =
          Map.of("jdk.internal.access", Set.of(loader.getUnnamedModule()));
      instrumentation.redefineModule(
          Object.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
      // The JVM has linked a reflective call with these parameters, for premain. Others take 4 ms.
      loader
          .loadClass(DEFINER)
          .getMethod("defineAndInstall", String.class, Instrumentation.class)
          .invoke(null, arguments, instrumentation);
    } catch (ReflectiveOperationException | IOException | LinkageError e) {
      Premain.refuse(
          "cannot attach to "
              + System.getProperty("java.vm.name")
              + " "
              + Runtime.version()
              + ": "
              + describe(e)
              + "\nUse a standard OpenJDK build of "
              + Premain.SUPPORTED_JDKS
              + ", recently updated and with no other scheduler agent, or add"
              + " -Drunnext.enabled=false.");
    }
  }

  private static String describe(Throwable failure) {
    Throwable cause = failure;
    while (cause.getMessage() == null && cause.getCause() != null) {
      cause = cause.getCause();
    }
    return cause instanceof LinkageError || cause.getMessage() == null
        ? cause.toString()
        : cause.getMessage();
  }
}
