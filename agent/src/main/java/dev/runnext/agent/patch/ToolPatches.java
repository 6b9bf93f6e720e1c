package dev.runnext.agent.patch;

import dev.runnext.internal.hooks.ToolHooks;

/** The patches that let tools reach the agent. Each waits until a tool loads its class. */
final class ToolPatches {
  private ToolPatches() {}

  static void addTo(JdkPatches jdk) {
    Hook.Source hooks = new Hook.Source(ToolHooks.class);
    jdk.optional("jdk/internal/vm/VMSupport")
        .edit(
            "serializeAgentPropertiesToByteArray()[B",
            Edit.filterResult(hooks.get("markProperties")));
    jdk.optional(JdkPatches.THREAD_DUMPER)
        .edit(
            "dumpThreads(Ljava/lang/String;Z)[B",
            Edit.divert(hooks.get("isRequest"), hooks.get("answer")));
    jdk.optional("java/lang/management/ManagementFactory")
        .edit("getPlatformMBeanServer", Edit.filterResult(hooks.get("addBean")));
    jdk.optional("jdk/jfr/internal/PlatformRecorder")
        .edit("notifyRecorderInitialized", Edit.after(hooks.get("addFlightEvents")));
  }
}
