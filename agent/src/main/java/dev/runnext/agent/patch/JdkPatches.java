package dev.runnext.agent.patch;

import dev.runnext.internal.jdk.Release;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every change that the agent makes to the behaviour of the JDK's classes. */
public final class JdkPatches {
  public static final String POLLER = "sun/nio/ch/Poller";
  static final String BLOCKER = "jdk/internal/misc/Blocker";
  static final String LOCK_SUPPORT = "java/util/concurrent/locks/LockSupport";
  static final String THREAD_DUMPER = "jdk/internal/vm/ThreadDumper";
  static final String VIRTUAL_THREAD = "java/lang/VirtualThread";
  static final String VIRTUAL_THREAD_BODY = VIRTUAL_THREAD + "$VThreadContinuation$1";

  private final Map<String, ClassPatch> patches = new HashMap<>();

  public JdkPatches(boolean ownNetpoller, boolean adopt) {
    ReleasePatches release = ReleasePatches.of(Release.CURRENT);
    SchedulerPatches.addTo(this, ownNetpoller);
    release.schedule(this, ownNetpoller);
    ToolPatches.addTo(this);
    if (adopt) {
      AdoptionPatches.addTo(this, ownNetpoller);
      release.adopt(this);
      ManagementPatches.addTo(this);
    }
  }

  public @Nullable ClassPatch find(@Nullable String internalName) {
    return patches.get(internalName);
  }

  public Collection<ClassPatch> all() {
    return patches.values();
  }

  /** The class is loaded and its patch verified at start-up. */
  ClassPatch require(String className) {
    ClassPatch patch = optional(className);
    patch.required = true;
    return patch;
  }

  /** The class is patched if and when it loads. */
  ClassPatch optional(String className) {
    ClassPatch patch = patches.get(className);
    if (patch == null) {
      patch = new ClassPatch(className);
      patches.put(className, patch);
    }
    return patch;
  }
}
