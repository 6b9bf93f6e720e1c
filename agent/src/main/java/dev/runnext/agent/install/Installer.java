package dev.runnext.agent.install;

import dev.runnext.agent.options.Options;
import dev.runnext.agent.patch.ClassPatch;
import dev.runnext.agent.patch.JdkPatches;
import dev.runnext.internal.hooks.Installed;
import dev.runnext.internal.hooks.NativeCallHooks;
import dev.runnext.internal.jdk.Classes;
import dev.runnext.internal.observe.RewriteCounts;
import dev.runnext.internal.observe.SchedTrace;
import dev.runnext.internal.observe.Stderr;
import dev.runnext.internal.preempt.Armer;
import dev.runnext.internal.sched.Scheduler;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sets the agent up, once its classes are in their module. Whatever it throws stops the JVM. */
public final class Installer {
  private final Options options;
  private final Instrumentation instrumentation;

  private Installer(Options options, Instrumentation instrumentation) {
    this.options = options;
    this.instrumentation = instrumentation;
  }

  public static void install(@Nullable String arguments, Instrumentation instrumentation)
      throws UnmodifiableClassException {
    new Installer(Options.ofThisProcess(arguments), instrumentation).install();
  }

  private void install() throws UnmodifiableClassException {
    Stderr stderr = new Stderr();
    Scheduler scheduler =
        new Scheduler(options.gomaxprocs(), options.maxThreads(), new Armer(), stderr);
    Installed.set(scheduler);
    scheduler.start();
    patchJdk();
    rewriteApplication();
    if (options.schedtraceNanos() > 0) {
      new SchedTrace(scheduler, stderr, options.schedtraceNanos(), options.scheddetail()).start();
    }
  }

  private void patchJdk() throws UnmodifiableClassException {
    Map<String, ClassPatch> patches = JdkPatches.create(options.ownNetpoller() && pollerIsUnused());
    List<Class<?>> loaded = new ArrayList<>();
    instrumentation.addTransformer(new PatchTransformer(patches), /* canRetransform= */ true);
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (type.getClassLoader() == null && patches.containsKey(internalName(type))) {
        loaded.add(type);
      }
    }
    instrumentation.retransformClasses(loaded.toArray(new Class<?>[0]));
    for (ClassPatch patch : patches.values()) {
      if (patch.isRequired()) {
        Classes.load(patch.binaryName());
        patch.verify();
      }
    }
  }

  /** If an earlier agent has threads waiting in the JDK's poller, that poller has to stay. */
  private static boolean pollerIsUnused() {
    return !Classes.isInitialised(Classes.load(JdkPatches.POLLER.replace('/', '.')));
  }

  private void rewriteApplication() {
    NativeTransformer natives = new NativeTransformer();
    instrumentation.addTransformer(natives, /* canRetransform= */ false);
    instrumentation.setNativeMethodPrefix(natives, NativeCallHooks.PREFIX);
    ClassScope scope = new ClassScope(options);
    instrumentation.addTransformer(new CheckTransformer(scope), /* canRetransform= */ true);
    List<Class<?>> loaded = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (scope.getsChecks(type.getModule(), type.getClassLoader(), internalName(type))
          && instrumentation.isModifiableClass(type)) {
        loaded.add(type);
      }
    }
    retransform(loaded);
  }

  /** One bad class fails its whole batch, so a failed batch is split. */
  private void retransform(List<Class<?>> classes) {
    try {
      if (!classes.isEmpty()) {
        instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
      }
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
      if (classes.size() == 1) {
        RewriteCounts.SKIPPED_CLASSES.incrementAndGet();
      } else {
        retransform(classes.subList(0, classes.size() / 2));
        retransform(classes.subList(classes.size() / 2, classes.size()));
      }
    }
  }

  private static String internalName(Class<?> type) {
    return type.getName().replace('.', '/');
  }
}
