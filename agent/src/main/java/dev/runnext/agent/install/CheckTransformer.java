package dev.runnext.agent.install;

import dev.runnext.agent.rewrite.CheckInserter;
import dev.runnext.agent.rewrite.ClassEditor;
import dev.runnext.agent.rewrite.Rewritten;
import dev.runnext.internal.observe.RewriteCounts;
import dev.runnext.internal.preempt.Site;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Gives classes their preemption checks. A class that cannot take them runs as it is. */
final class CheckTransformer implements ClassFileTransformer, IntConsumer {
  private final ClassScope scope;
  private final CheckInserter inserter = new CheckInserter(ClassScope.HOOKS, this);

  CheckTransformer(ClassScope scope) {
    this.scope = scope;
  }

  @Override
  public void accept(int site) {
    Site.declare(site);
  }

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String className,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    String name = className;
    try {
      name = name != null ? name : new ClassEditor(classFile).internalName();
      if (!scope.getsChecks(module, loader, name)) {
        if (ClassScope.isApplication(module, loader)
            && ClassScope.isEligible(module, loader, name)) {
          RewriteCounts.omit(name, "is left out by the include or exclude option");
        }
      } else if (ClassScope.canSeeHooks(loader)) {
        return insertChecks(name, classFile);
      } else {
        RewriteCounts.skipClass(name, "has a class loader that hides the agent");
      }
    } catch (RuntimeException | StackOverflowError e) {
      // If the class file is at fault, the JVM tells the application as usual.
      RewriteCounts.skipClass(String.valueOf(name), "could not be rewritten");
    }
    return null;
  }

  private byte @Nullable [] insertChecks(String name, byte[] classFile) {
    Rewritten rewritten = inserter.insert(classFile);
    if (rewritten.skippedMethods() > 0) {
      RewriteCounts.SKIPPED_METHODS.addAndGet(rewritten.skippedMethods());
      RewriteCounts.omit(name, "has a method that could not take checks");
    }
    if (rewritten.bytes() != null) {
      RewriteCounts.REWRITTEN_CLASSES.incrementAndGet();
    }
    return rewritten.bytes();
  }
}
