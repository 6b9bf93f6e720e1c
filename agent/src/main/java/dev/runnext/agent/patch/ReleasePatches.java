package dev.runnext.agent.patch;

import dev.runnext.internal.jdk.Jdk21;
import dev.runnext.internal.jdk.Release;

/** The rows of the patch tables that differ between releases: the other half of {@link Release}. */
interface ReleasePatches {
  static ReleasePatches of(Release release) {
    return release instanceof Jdk21 ? new Jdk21Patches() : new Jdk25Patches();
  }

  /** Adds to {@link SchedulerPatches}. */
  void schedule(JdkPatches jdk, boolean ownNetpoller);

  /** Adds to {@link AdoptionPatches}. */
  void adopt(JdkPatches jdk);
}
