package dev.runnext.agent.install;

import dev.runnext.agent.adopt.MainReplacer;
import dev.runnext.agent.options.Options;
import dev.runnext.agent.patch.ClassPatch;
import dev.runnext.agent.patch.JdkPatches;
import dev.runnext.internal.adopt.Adopter;
import dev.runnext.internal.diagnose.Report;
import dev.runnext.internal.diagnose.SchedTrace;
import dev.runnext.internal.hooks.IdentityHooks;
import dev.runnext.internal.hooks.Installed;
import dev.runnext.internal.jdk.Classes;
import dev.runnext.internal.jdk.Reflected;
import dev.runnext.internal.manage.QuitSignal;
import dev.runnext.internal.observe.Deferred;
import dev.runnext.internal.observe.Stderr;
import dev.runnext.internal.preempt.Armer;
import dev.runnext.internal.preempt.Site;
import dev.runnext.internal.sched.Chaos;
import dev.runnext.internal.sched.Scheduler;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import org.jspecify.annotations.Nullable;

/** Sets the agent up, once its classes are in their module. Whatever it throws stops the JVM. */
public final class Installer {
  private final Options options;
  private final Instrumentation instrumentation;
  private final ClassScope scope;
  private final JdkPatches patches;

  private Installer(Options options, Instrumentation instrumentation) {
    this.options = options;
    this.instrumentation = instrumentation;
    this.scope = new ClassScope(options);
    this.patches = new JdkPatches(options.ownNetpoller() && pollerIsUnused(), options.adopt());
  }

  public static void install(@Nullable String arguments, Instrumentation instrumentation)
      throws UnmodifiableClassException {
    new Installer(Options.ofThisProcess(arguments), instrumentation).install();
  }

  private void install() throws UnmodifiableClassException {
    Stderr stderr = new Stderr();
    Scheduler scheduler =
        new Scheduler(
            options.gomaxprocs(),
            options.maxThreads(),
            options.wakeUpPreemption(),
            new Armer(),
            stderr);
    Installed.set(scheduler);
    if (options.chaosSeed() != 0) {
      Site.armAllFromNowOn();
      Chaos.unleash(scheduler, options.chaosSeed());
    }
    scheduler.start();
    addTransformers();
    LoadedClasses loaded = new LoadedClasses(instrumentation, patches, scope, options.adopt());
    loaded.rewrite();
    verifyPatches();
    loaded.rewriteTheRestInTheBackground();
    if (!options.gomaxprocsIsExplicit()) {
      Installed.gomaxprocs().followCpus();
    }
    if (options.adopt()) {
      Adopter.enable(options.noAdopt());
    }
    QuitSignal.printOnRequest(new QuitDump(scheduler, options.adopt()));
    if (options.report()) {
      Deferred.define(Deferred.DIAGNOSE);
      Report.printAtExit(scheduler, stderr);
    }
    String traceFile = options.traceFile();
    if (traceFile != null) {
      TraceAtExit.start(scheduler, traceFile, stderr);
    }
    if (options.schedtraceNanos() > 0) {
      Deferred.define(Deferred.DIAGNOSE);
      new SchedTrace(scheduler, stderr, options.schedtraceNanos(), options.scheddetail()).start();
    }
  }

  /** If an earlier agent has threads waiting in the JDK's poller, that poller has to stay. */
  private static boolean pollerIsUnused() {
    return !Classes.isInitialised(Classes.load(JdkPatches.POLLER.replace('/', '.')));
  }

  private void addTransformers() {
    NativeTransformer natives = new NativeTransformer();
    instrumentation.addTransformer(natives, /* canRetransform= */ true);
    instrumentation.setNativeMethodPrefix(natives, Reflected.NATIVE_PREFIX);
    instrumentation.addTransformer(new PatchTransformer(patches), /* canRetransform= */ true);
    if (options.adopt()) {
      IdentityTransformer identity = new IdentityTransformer();
      IdentityHooks.configure(identity.rewriter, new MainReplacer());
      instrumentation.addTransformer(identity, /* canRetransform= */ true);
    }
    instrumentation.addTransformer(new CheckTransformer(scope), /* canRetransform= */ true);
  }

  private void verifyPatches() {
    for (ClassPatch patch : patches.all()) {
      if (patch.isRequired()) {
        Classes.load(patch.binaryName());
        patch.verify();
      }
    }
  }
}
