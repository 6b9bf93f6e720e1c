package dev.runnext.agent.install;

import dev.runnext.agent.patch.JdkPatches;
import dev.runnext.agent.rewrite.Descriptors;
import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.observe.RewriteCounts;
import dev.runnext.internal.sched.ServiceThreads;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Rewrites the classes that were loaded before the transformers were there. */
final class LoadedClasses implements Runnable {
  /** A program that is over by then has no use for checks in the JDK's classes. */
  private static final long DELAY = TimeUnit.MILLISECONDS.toNanos(100);

  private final Instrumentation instrumentation;
  private final ClassScope scope;

  /** The JDK's classes whose behaviour changes. They must take that, before main starts. */
  private final List<Class<?>> patched = new ArrayList<>();

  /** The classes of earlier agents, or of an AOT cache. They may fail to. */
  private final List<Class<?>> application = new ArrayList<>();

  /** The JDK's other classes. Some get checks, and that can wait. */
  private final List<Class<?>> others = new ArrayList<>();

  LoadedClasses(
      Instrumentation instrumentation, JdkPatches patches, ClassScope scope, boolean adopt) {
    this.instrumentation = instrumentation;
    this.scope = scope;
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (type.isArray() || type.isHidden()) {
        continue;
      }
      String name = Descriptors.internalName(type);
      Module module = type.getModule();
      ClassLoader loader = type.getClassLoader();
      boolean changes =
          (loader == null && patches.find(name) != null)
              || (adopt && IdentityTransformer.covers(module, name));
      if (!ClassScope.isApplication(module, loader)) {
        (changes ? patched : others).add(type);
      } else if (!ClassScope.isLauncher(name) && (changes || getsChecks(type))) {
        application.add(type);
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
    Carriers.park(DELAY);
    try {
      List<Class<?>> checked = new ArrayList<>();
      for (Class<?> type : others) {
        if (getsChecks(type)) {
          checked.add(type);
        }
      }
      rewriteLeniently(checked);
    } catch (OutOfMemoryError e) {
      // The heap is the application's to exhaust. A loop in these classes then loses its P instead.
    }
  }

  private boolean getsChecks(Class<?> type) {
    return scope.getsChecks(
        type.getModule(), type.getClassLoader(), Descriptors.internalName(type));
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
            Descriptors.internalName(classes.get(0)),
            "was loaded before the agent, and could not be changed");
      } else {
        rewriteLeniently(classes.subList(0, classes.size() / 2));
        rewriteLeniently(classes.subList(classes.size() / 2, classes.size()));
      }
    }
  }
}
