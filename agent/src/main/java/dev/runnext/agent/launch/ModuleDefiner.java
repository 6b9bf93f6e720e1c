package dev.runnext.agent.launch;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.Instrumentation;
import java.lang.module.ModuleDescriptor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;
import org.jspecify.annotations.Nullable;

/**
 * Defines the agent's classes as a named module of the boot loader. There the JDK can call them,
 * the JIT honours their annotations, and the application cannot reach into them. Appending to the
 * boot class path would give none of the last, and would print a warning.
 *
 * <p>All but the deferred packages are defined at once, so the scheduler and the transformers never
 * load one of their own. This class runs in a private loader, and may refer to no other class of
 * the agent.
 */
public final class ModuleDefiner implements Consumer<String> {
  static final String HOOKS = "java.lang.RunnextHooks";

  private static final Set<String> CLASS_PATH_PACKAGES =
      Set.of("dev.runnext.agent.launch", "dev.runnext.agent.cli", "dev.runnext.agent.trace");

  /** Read and defined on first use, through {@code observe.Deferred}. */
  private static final Set<String> DEFERRED_PACKAGES =
      Set.of(
          "dev.runnext.internal.diagnose",
          "dev.runnext.internal.jfr",
          "dev.runnext.internal.jmx",
          "dev.runnext.internal.pool",
          "dev.runnext.internal.trace");

  private static final String INSTALLER = "dev.runnext.agent.install.Installer";
  private static final String[] JDK_INTERNALS = {
    "jdk.internal.access",
    "jdk.internal.misc",
    "jdk.internal.platform",
    "jdk.internal.vm",
    "jdk.internal.vm.annotation"
  };

  private static final JavaLangAccess LANG = SharedSecrets.getJavaLangAccess();

  private final JarFile jar;

  private ModuleDefiner(JarFile jar) {
    this.jar = jar;
  }

  public static void defineAndInstall(
      JarFile jar, @Nullable String arguments, Instrumentation instrumentation)
      throws ReflectiveOperationException {
    ModuleDefiner definer = new ModuleDefiner(jar);
    Map<String, byte[]> classes = definer.read(null);
    Set<String> packages = new HashSet<>(DEFERRED_PACKAGES);
    for (String name : classes.keySet()) {
      packages.add(packageOf(name));
    }
    packages.remove(packageOf(HOOKS));
    Module module = defineModule(packages);
    defineClasses(classes);
    LANG.addExports(module, packageOf(INSTALLER), ModuleDefiner.class.getModule());
    Class.forName(INSTALLER, true, null)
        .getMethod("install", String.class, Instrumentation.class, Consumer.class)
        .invoke(null, arguments, instrumentation, definer);
  }

  /** Defines a deferred package. */
  @Override
  public void accept(String deferredPackage) {
    Map<String, byte[]> classes = read(deferredPackage);
    // An earlier attempt may have run out of memory halfway.
    classes.keySet().removeIf(name -> LANG.findBootstrapClassOrNull(name) != null);
    defineClasses(classes);
  }

  /** The classes of one deferred package or, with null, those of start-up, by binary name. */
  private Map<String, byte[]> read(@Nullable String deferredPackage) {
    Map<String, byte[]> classes = new HashMap<>();
    for (var entries = jar.entries(); entries.hasMoreElements(); ) {
      JarEntry entry = entries.nextElement();
      String file = entry.getName();
      if (!file.endsWith(".class")) {
        continue;
      }
      String name = file.substring(0, file.lastIndexOf('.')).replace('/', '.');
      String home = packageOf(name);
      if (deferredPackage == null ? isNeededAtStartUp(home) : home.equals(deferredPackage)) {
        try (InputStream in = jar.getInputStream(entry)) {
          classes.put(name, in.readNBytes((int) entry.getSize()));
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
    return classes;
  }

  private static boolean isNeededAtStartUp(String packageName) {
    return !CLASS_PATH_PACKAGES.contains(packageName) && !DEFERRED_PACKAGES.contains(packageName);
  }

  private static Module defineModule(Set<String> packages) {
    ModuleDescriptor descriptor =
        SharedSecrets.getJavaLangModuleAccess()
            .newModuleBuilder("dev.runnext", /* strict= */ false, Set.of())
            .packages(packages)
            .build();
    Module module = LANG.defineModule(null, descriptor, null);
    Module base = Object.class.getModule();
    LANG.addReads(module, base);
    LANG.addReads(module, Instrumentation.class.getModule());
    LANG.addReads(base, module);
    for (String internal : JDK_INTERNALS) {
      LANG.addExports(base, internal, module);
    }
    LANG.addOpens(base, "sun.nio.ch", module);
    LANG.addOpens(base, "jdk.internal.vm", module);
    for (String own : packages) {
      LANG.addExports(module, own, base);
    }
    return module;
  }

  /** A class whose supertype is not there yet goes to the back of the line. */
  private static void defineClasses(Map<String, byte[]> classes) {
    Deque<String> names = new ArrayDeque<>(classes.keySet());
    int failuresInARow = 0;
    for (String name = names.poll(); name != null; name = names.poll()) {
      try {
        LANG.defineClass(null, name, classes.get(name), null, null);
        failuresInARow = 0;
      } catch (NoClassDefFoundError e) {
        if (++failuresInARow > names.size()) {
          throw e;
        }
        names.add(name);
      }
    }
  }

  private static String packageOf(String className) {
    return className.substring(0, className.lastIndexOf('.'));
  }
}
