package dev.runnext.agent.launch;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.instrument.Instrumentation;
import java.lang.module.ModuleDescriptor;
import java.lang.reflect.Field;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Defines the agent's classes as a named module of the boot loader. There the JDK can call them,
 * the JIT honours their annotations, and the application cannot reach into them. Appending to the
 * boot class path would leave them open to the application, and print a warning.
 *
 * <p>All but the deferred packages are defined at once, so the scheduler and the transformers never
 * load one of their own. This class runs in a private loader, and may refer to no other class of
 * the agent but {@link AgentJar}.
 */
public final class ModuleDefiner implements Consumer<String> {
  static final String HOOKS = "java.lang.RunnextHooks";

  private static final Set<String> CLASS_PATH_PACKAGES =
      Set.of("dev.runnext.agent.launch", "dev.runnext.agent.cli", "dev.runnext.agent.trace");

  /** The few classes in these belong to java.base. */
  private static final Set<String> JDK_PACKAGES = Set.of("java.lang", "sun.nio.ch");

  /** Read and defined on first use, through {@code observe.Deferred}. */
  private static final Set<String> DEFERRED_PACKAGES =
      Set.of(
          "dev.runnext.internal.diagnose",
          "dev.runnext.internal.jfr",
          "dev.runnext.internal.jmx",
          "dev.runnext.internal.pool",
          "dev.runnext.internal.trace");

  private static final String DEFERRED = "dev.runnext.internal.observe.Deferred";
  private static final String INSTALLER = "dev.runnext.agent.install.Installer";
  private static final String[] JDK_INTERNALS = {
    "jdk.internal.access",
    "jdk.internal.misc",
    "jdk.internal.platform",
    "jdk.internal.vm",
    "jdk.internal.vm.annotation"
  };

  private static final JavaLangAccess LANG = SharedSecrets.getJavaLangAccess();

  private final AgentJar jar;

  private ModuleDefiner(AgentJar jar) {
    this.jar = jar;
  }

  public static void defineAndInstall(@Nullable String arguments, Instrumentation instrumentation)
      throws ReflectiveOperationException, IOException, URISyntaxException {
    URL location = ModuleDefiner.class.getProtectionDomain().getCodeSource().getLocation();
    AgentJar jar = new AgentJar(new File(location.toURI()));
    Set<String> later = new HashSet<>(DEFERRED_PACKAGES);
    later.addAll(CLASS_PATH_PACKAGES);
    Map<String, byte[]> classes = jar.readAllBut(later);
    Set<String> packages = new HashSet<>(DEFERRED_PACKAGES);
    for (String name : classes.keySet()) {
      packages.add(AgentJar.packageOf(name));
    }
    packages.removeAll(JDK_PACKAGES);
    Module module = defineModule(packages);
    defineClasses(classes);
    LANG.addExports(module, AgentJar.packageOf(INSTALLER), ModuleDefiner.class.getModule());
    LANG.addExports(Object.class.getModule(), "jdk.internal.misc", ModuleDefiner.class.getModule());
    handOver(new ModuleDefiner(jar));
    Class.forName(INSTALLER, true, null)
        .getMethod("install", String.class, Instrumentation.class) // as premain: see Launcher
        .invoke(null, arguments, instrumentation);
  }

  /** Reflection would take 4 ms to link a call with another signature, or a field's setter. */
  private static void handOver(Consumer<String> definer) throws ReflectiveOperationException {
    Field field = Class.forName(DEFERRED, true, null).getDeclaredField("definer");
    Unsafe unsafe = Unsafe.getUnsafe();
    unsafe.putReference(unsafe.staticFieldBase(field), unsafe.staticFieldOffset(field), definer);
  }

  /** Defines a deferred package. */
  @Override
  public void accept(String deferredPackage) {
    Map<String, byte[]> classes;
    try {
      classes = jar.read(deferredPackage);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // An earlier attempt may have run out of memory halfway.
    classes.keySet().removeIf(name -> LANG.findBootstrapClassOrNull(name) != null);
    defineClasses(classes);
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
    List<String> names = new ArrayList<>(classes.keySet());
    int failuresInARow = 0;
    while (!names.isEmpty()) {
      String name = names.remove(0);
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
}
