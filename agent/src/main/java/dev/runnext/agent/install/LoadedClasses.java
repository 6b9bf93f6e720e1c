package dev.runnext.agent.install;

import dev.runnext.agent.patch.JdkPatches;
import dev.runnext.internal.observe.RewriteCounts;
import dev.runnext.internal.sched.ServiceThreads;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;

/** Rewrites the classes that were loaded before the transformers were there. */
final class LoadedClasses implements Runnable {
  private final Instrumentation instrumentation;

  /** The JDK's classes whose behaviour changes. They must take that, before main starts. */
  private final List<Class<?>> patched = new ArrayList<>();

  /** The classes of earlier agents, or of an AOT cache. They may fail to. */
  private final List<Class<?>> application = new ArrayList<>();

  /** The JDK's classes that only get checks: a quarter of the start-up time, and they can wait. */
  private final List<Class<?>> checked = new ArrayList<>();

  LoadedClasses(
      Instrumentation instrumentation, JdkPatches patches, ClassScope scope, boolean adopt) {
    this.instrumentation = instrumentation;
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      String name = type.getName().replace('.', '/');
      if (type.isHidden() || type.isArray() || ClassScope.isLauncher(name)) {
        continue;
      }
      Module module = type.getModule();
      ClassLoader loader = type.getClassLoader();
      boolean changes =
          (loader == null && patches.find(name) != null)
              || (adopt && IdentityTransformer.covers(module, name));
      if (!changes && !scope.getsChecks(module, loader, name)) {
        continue;
      }
      if (ClassScope.isApplication(module, loader)) {
        application.add(type);
      } else {
        (changes ? patched : checked).add(type);
      }
    }
  }

  void rewrite() throws UnmodifiableClassException {
    instrumentation.retransformClasses(patched.toArray(new Class<?>[0]));
    rewriteLeniently(application);
  }

  void rewriteTheRestInTheBackground() {
    ServiceThreads.create("rewriter", this).start();
  }

  @Override
  public void run() {
    rewriteLeniently(checked);
  }

  /** One bad class fails its whole batch, so a failed batch is split. */
  private void rewriteLeniently(List<Class<?>> classes) {
    try {
      if (!classes.isEmpty()) {
        instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
      }
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
      if (classes.size() == 1) {
        RewriteCounts.skipClass(
            classes.get(0).getName().replace('.', '/'),
            "was loaded before the agent, and could not be changed");
      } else {
        rewriteLeniently(classes.subList(0, classes.size() / 2));
        rewriteLeniently(classes.subList(classes.size() / 2, classes.size()));
      }
    }
  }
}
