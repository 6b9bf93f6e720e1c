package dev.runnext.agent.launch;

import java.lang.instrument.Instrumentation;
import java.lang.module.ModuleDescriptor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;
import org.jspecify.annotations.Nullable;

/**
 * Defines the agent's classes as a named module of the boot loader. There the JDK can call them,
 * the JIT honours their annotations, and the application cannot reach into them. Appending to the
 * boot class path would give none of the last, and would print a warning.
 *
 * <p>Every class is defined at once, so the scheduler and the transformers never load one of their
 * own. This class runs in a private loader, and may refer to no other class of the agent.
 */
public final class ModuleDefiner {
  static final String HOOKS = "java.lang.RunnextHooks";

  private static final Set<String> CLASS_PATH_PACKAGES =
      Set.of("dev.runnext.agent.launch", "dev.runnext.agent.cli");
  private static final String INSTALLER = "dev.runnext.agent.install.Installer";
  private static final String[] JDK_INTERNALS = {
    "jdk.internal.access",
    "jdk.internal.misc",
    "jdk.internal.platform",
    "jdk.internal.vm",
    "jdk.internal.vm.annotation"
  };

  private static final JavaLangAccess LANG = SharedSecrets.getJavaLangAccess();

  private ModuleDefiner() {}

  /** The classes are keyed by binary name. */
  public static void defineAndInstall(
      Map<String, byte[]> classes, @Nullable String arguments, Instrumentation instrumentation)
      throws ReflectiveOperationException {
    Deque<String> names = new ArrayDeque<>();
    Set<String> packages = new HashSet<>();
    for (String name : classes.keySet()) {
      if (!CLASS_PATH_PACKAGES.contains(packageOf(name))) {
        names.add(name);
        packages.add(packageOf(name));
      }
    }
    packages.remove(packageOf(HOOKS));
    Module module = defineModule(packages);
    defineClasses(names, classes);
    LANG.addExports(module, packageOf(INSTALLER), ModuleDefiner.class.getModule());
    Class.forName(INSTALLER, true, null)
        .getMethod("install", String.class, Instrumentation.class)
        .invoke(null, arguments, instrumentation);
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
  private static void defineClasses(Deque<String> names, Map<String, byte[]> classes) {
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
