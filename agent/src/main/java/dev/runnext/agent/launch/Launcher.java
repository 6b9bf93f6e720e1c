package dev.runnext.agent.launch;

import dev.runnext.agent.options.OptionException;
import dev.runnext.agent.options.Options;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** Reads the agent's classes from its jar, has them defined, and turns a failure into one line. */
final class Launcher {
  private static final String DEFINER = "dev.runnext.agent.launch.ModuleDefiner";

  private Launcher() {}

  static boolean isEnabled(@Nullable String arguments) {
    try {
      return Options.ofThisProcess(arguments).enabled();
    } catch (OptionException e) {
      Premain.refuse(String.valueOf(e.getMessage()));
      return false;
    }
  }

  static void launch(@Nullable String arguments, Instrumentation instrumentation) {
    if (Class.forName(Object.class.getModule(), ModuleDefiner.HOOKS) != null) {
      return; // attached twice; the first one stands
    }
    try {
      Map<String, byte[]> classes = readClasses();
      // Internals are exported to a loader of our own, never to the application's.
      Class<?> definer = new PrivateLoader().define(classes.get(DEFINER));
      Map<String, Set<Module>> exports = Map.of("jdk.internal.access", Set.of(definer.getModule()));
      instrumentation.redefineModule(
          Object.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
      definer
          .getMethod("defineAndInstall", Map.class, String.class, Instrumentation.class)
          .invoke(null, classes, arguments, instrumentation);
    } catch (ReflectiveOperationException | IOException | URISyntaxException | LinkageError e) {
      Premain.refuse(
          "cannot attach to "
              + System.getProperty("java.vm.name")
              + " "
              + Runtime.version()
              + ": "
              + describe(e)
              + "\nUse a standard OpenJDK 25 build with no other scheduler agent, or add"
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

  private static Map<String, byte[]> readClasses() throws IOException, URISyntaxException {
    Map<String, byte[]> classes = new HashMap<>();
    File path =
        new File(Launcher.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (JarFile jar = new JarFile(path, /* verify= */ false)) {
      for (var entries = jar.entries(); entries.hasMoreElements(); ) {
        JarEntry entry = entries.nextElement();
        String file = entry.getName();
        if (file.endsWith(".class")) {
          try (InputStream in = jar.getInputStream(entry)) {
            String name = file.substring(0, file.lastIndexOf('.')).replace('/', '.');
            classes.put(name, in.readNBytes((int) entry.getSize()));
          }
        }
      }
    }
    return classes;
  }

  private static final class PrivateLoader extends ClassLoader {
    PrivateLoader() {
      super(ClassLoader.getPlatformClassLoader());
    }

    Class<?> define(byte @Nullable [] bytes) throws ClassNotFoundException {
      if (bytes == null) {
        throw new ClassNotFoundException(DEFINER + " is missing from the agent's jar");
      }
      return defineClass(DEFINER, bytes, 0, bytes.length);
    }
  }
}
