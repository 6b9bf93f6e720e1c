package dev.runnext.agent.install;

import dev.runnext.agent.patch.ClassPatch;
import dev.runnext.agent.patch.JdkPatches;
import dev.runnext.internal.hooks.Installed;
import dev.runnext.internal.jdk.Classes;
import dev.runnext.internal.jdk.MissingHookException;
import dev.runnext.internal.observe.Stderr;
import dev.runnext.internal.sched.ClassLoading;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** Applies the JDK patches, again whenever any agent retransforms one of those classes. */
final class PatchTransformer implements ClassFileTransformer {
  private final JdkPatches patches;

  PatchTransformer(JdkPatches patches) {
    this.patches = patches;
  }

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String className,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    ClassLoading.note(); // this transformer sees every class
    ClassPatch patch = loader == null ? patches.find(className) : null;
    if (patch == null) {
      return null;
    }
    Classes.exportPackageOf(Installed.class, module);
    byte[] patched = patch.apply(classFile);
    try {
      patch.verify();
      return patched;
    } catch (MissingHookException e) {
      // Half a patch is worse than none. For a required class, the installer refuses to go on.
      if (!patch.isRequired()) {
        new Stderr()
            .accept("runnext: " + e.getMessage() + " to patch, so that class stays as it is");
      }
      return null;
    }
  }
}
