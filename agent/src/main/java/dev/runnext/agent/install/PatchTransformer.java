package dev.runnext.agent.install;

import dev.runnext.agent.patch.ClassPatch;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies the JDK patches, again whenever any agent retransforms one of those classes. */
final class PatchTransformer implements ClassFileTransformer {
  private final Map<String, ClassPatch> patches;

  PatchTransformer(Map<String, ClassPatch> patches) {
    this.patches = patches;
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String className,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    ClassPatch patch = loader == null ? patches.get(className) : null;
    return patch == null ? null : patch.apply(classFile);
  }
}
