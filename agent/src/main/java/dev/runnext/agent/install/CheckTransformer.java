package dev.runnext.agent.install;

import dev.runnext.agent.rewrite.CheckInserter;
import dev.runnext.agent.rewrite.Rewritten;
import dev.runnext.internal.observe.RewriteCounts;
import dev.runnext.internal.preempt.Site;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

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
    try {
      String name = className != null ? className : new ClassReader(classFile).getClassName();
      if (!scope.getsChecks(module, loader, name)) {
        return null;
      }
      if (ClassScope.canSeeHooks(loader)) {
        return insertChecks(classFile);
      }
    } catch (RuntimeException | StackOverflowError e) {
      // Counted below. If the class file is at fault, the JVM tells the application as usual.
    }
    RewriteCounts.SKIPPED_CLASSES.incrementAndGet();
    return null;
  }

  private byte @Nullable [] insertChecks(byte[] classFile) {
    Rewritten rewritten = inserter.insert(classFile);
    RewriteCounts.SKIPPED_METHODS.addAndGet(rewritten.skippedMethods());
    if (rewritten.bytes() != null) {
      RewriteCounts.REWRITTEN_CLASSES.incrementAndGet();
    }
    return rewritten.bytes();
  }
}
