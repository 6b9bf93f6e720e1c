package dev.runnext.agent.install;

import dev.runnext.agent.patch.ClassPatch;
import dev.runnext.agent.patch.JdkPatches;
import dev.runnext.internal.hooks.Installed;
import dev.runnext.internal.jdk.Classes;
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
    ClassPatch patch = loader == null ? patches.find(className) : null;
    if (patch == null) {
      return null;
    }
    Classes.exportPackageOf(Installed.class, module);
    return patch.apply(classFile);
  }
}
