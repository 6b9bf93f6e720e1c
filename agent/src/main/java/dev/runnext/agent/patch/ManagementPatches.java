package dev.runnext.agent.patch;

import dev.runnext.internal.hooks.ManagementHooks;

/** The patches that show adopted threads in {@code ThreadMXBean}, once something loads it. */
final class ManagementPatches {
  private static final String BEAN = "sun/management/ThreadImpl";
  private static final String INFOS = "[Ljava/lang/management/ThreadInfo;";

  private static final String[] REPLACED_METHODS = {
    "getThreadCount",
    "getDaemonThreadCount",
    "getPeakThreadCount",
    "resetPeakThreadCount",
    "getAllThreadIds",
  };

  private static final String[] REPLACED_NATIVES = {
    "findDeadlockedThreads0",
    "findMonitorDeadlockedThreads0",
    "getThreadTotalCpuTime0",
    "getThreadTotalCpuTime1",
    "getThreadUserCpuTime0",
    "getThreadUserCpuTime1",
    "getThreadAllocatedMemory0",
    "getThreadAllocatedMemory1",
  };

  private ManagementPatches() {}

  static void addTo(JdkPatches jdk) {
    Hook.Source hooks = new Hook.Source(ManagementHooks.class);
    jdk.require("java/lang/Thread").edit("exit()V", Edit.before(hooks.get("beforeOsThreadExits")));
    ClassPatch bean = jdk.optional(BEAN);
    for (String method : REPLACED_METHODS) {
      bean.edit(method, Edit.replace(hooks.get(method)));
    }
    for (String method : REPLACED_NATIVES) {
      bean.editEveryMethod(SiteEdit.redirect(BEAN + "." + method, hooks.get(method)));
    }
    bean.edit(
            "getTotalStartedThreadCount",
            Edit.filterResult(hooks.get("getTotalStartedThreadCount")))
        .edit("getThreadInfo([JI)" + INFOS, Edit.filterResult(hooks.get("infos")))
        .edit("getThreadInfo([JZZ)" + INFOS, Edit.filterResult(hooks.get("infosWithLocks")))
        .edit("getThreadInfo([JZZI)" + INFOS, Edit.filterResult(hooks.get("infosToDepth")))
        .edit("dumpAllThreads(ZZI)" + INFOS, Edit.filterResult(hooks.get("allInfos")));
  }
}
