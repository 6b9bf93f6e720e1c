package dev.runnext.internal.diagnose;

import dev.runnext.internal.adopt.AdoptedThreads;
import dev.runnext.internal.adopt.Adopter;
import dev.runnext.internal.adopt.Adoption;
import dev.runnext.internal.jdk.PlatformThreads;
import dev.runnext.internal.observe.RewriteCounts;
import dev.runnext.internal.observe.RewriteCounts.Omission;
import dev.runnext.internal.sched.Goroutine;
import dev.runnext.internal.sched.PinnedWaits;
import dev.runnext.internal.sched.ServiceThreads;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The classes without preemption checks and the threads that are not Gs, with the reasons. */
final class LeftAlone {
  private LeftAlone() {}

  static @Nullable String whyUnchecked(String className) {
    String name = className.replace('.', '/');
    for (Omission omission : RewriteCounts.omissions()) {
      if (omission.internalName().equals(name)) {
        return omission.reason();
      }
    }
    return null;
  }

  static List<String> classes() {
    Map<String, List<String>> byReason = new TreeMap<>();
    for (Omission omission : RewriteCounts.omissions()) {
      add(byReason, omission.reason(), omission.internalName().replace('/', '.'));
    }
    return describe(byReason);
  }

  /** The JVM's own threads are left out, since nobody could choose otherwise. */
  static List<String> threads() {
    Map<String, List<String>> byReason = new TreeMap<>();
    for (Thread thread : AdoptedThreads.platformThreads()) {
      Adoption adoption = Adoption.of(thread);
      Goroutine g = adoption == null ? null : Goroutine.of(adoption.hidden);
      if (g != null && g.dedicatedMachine() != null) {
        String cause =
            PinnedWaits.wereTooMany(g)
                ? "often waited on or inside a monitor"
                : "called native code";
        add(byReason, cause + ", and so keeps its OS thread", Words.label(thread));
      } else if (g == null && !isTheJvms(thread)) {
        add(byReason, Adopter.whyLeftAlone(thread), Words.label(thread));
      }
    }
    return describe(byReason);
  }

  private static boolean isTheJvms(Thread thread) {
    return PlatformThreads.isJdkService(thread)
        || thread.getThreadGroup() == ServiceThreads.SYSTEM_GROUP
        || thread.getName().equals("DestroyJavaVM");
  }

  private static void add(Map<String, List<String>> byReason, String reason, String name) {
    byReason.computeIfAbsent(reason, unused -> new ArrayList<>()).add(name);
  }

  private static List<String> describe(Map<String, List<String>> byReason) {
    List<String> lines = new ArrayList<>();
    byReason.forEach((reason, all) -> {
      List<String> names = all.stream().distinct().toList();
      lines.add(
          (names.size() == 1 ? "This one " : "Each of these ")
              + (reason + ":\n    " + Words.some(names, names.size()) + "\n"));
    });
    return lines;
  }
}
