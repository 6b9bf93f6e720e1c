package dev.runnext.agent.launch;

import dev.runnext.agent.options.OptionException;
import dev.runnext.agent.options.Options;
import dev.runnext.agent.trace.TraceFile;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** Has the agent's classes defined from its jar, and turns a failure into one line. */
final class Launcher {
  private static final String DEFINER = "dev.runnext.agent.launch.ModuleDefiner";

  private Launcher() {}

  static boolean isEnabled(@Nullable String arguments) {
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
    if (Class.forName(Object.class.getModule(), ModuleDefiner.HOOKS) != null) {
      return; // attached twice; the first one stands
    }
    try {
      JarFile jar = openJar();
      // Internals are exported to a loader of our own, never to the application's.
      Class<?> definer = new PrivateLoader().define(jar);
      Map<String, Set<Module>> exports = Map.of("jdk.internal.access", Set.of(definer.getModule()));
      instrumentation.redefineModule(
          Object.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
      definer
          .getMethod("defineAndInstall", JarFile.class, String.class, Instrumentation.class)
          .invoke(null, jar, arguments, instrumentation);
    } catch (ReflectiveOperationException | IOException | URISyntaxException | LinkageError e) {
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

  /** It stays open, so that deferred classes come from this jar even after it is replaced. */
  private static JarFile openJar() throws IOException, URISyntaxException {
    File path =
        new File(Launcher.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    return new JarFile(path, /* verify= */ false);
  }

  private static final class PrivateLoader extends ClassLoader {
    PrivateLoader() {
      super(ClassLoader.getPlatformClassLoader());
    }

    Class<?> define(JarFile jar) throws ClassNotFoundException, IOException {
      JarEntry entry = jar.getJarEntry(DEFINER.replace('.', '/') + ".class");
      if (entry == null) {
        throw new ClassNotFoundException(DEFINER + " is missing from the agent's jar");
      }
      try (InputStream in = jar.getInputStream(entry)) {
        byte[] bytes = in.readAllBytes();
        return defineClass(DEFINER, bytes, 0, bytes.length);
      }
    }
  }
}
