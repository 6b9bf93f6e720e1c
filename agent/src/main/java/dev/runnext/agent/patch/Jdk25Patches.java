package dev.runnext.agent.patch;

import static dev.runnext.agent.patch.JdkPatches.BLOCKER;
import static dev.runnext.agent.patch.JdkPatches.LOCK_SUPPORT;
import static dev.runnext.agent.patch.JdkPatches.POLLER;
import static dev.runnext.agent.patch.JdkPatches.THREAD_DUMPER;
import static dev.runnext.agent.patch.JdkPatches.VIRTUAL_THREAD;
import static dev.runnext.agent.patch.JdkPatches.VIRTUAL_THREAD_BODY;

import dev.runnext.internal.hooks.Jdk25Hooks;
import dev.runnext.internal.hooks.PollerHooks;
import dev.runnext.internal.hooks.ThreadHooks;
import dev.runnext.internal.hooks.VirtualThreadHooks;
import dev.runnext.internal.hooks.WaitHooks;

/** JDK 25. */
final class Jdk25Patches implements ReleasePatches {
  @Override
  public void schedule(JdkPatches jdk, boolean ownNetpoller) {
    Hook.Source hooks = new Hook.Source(Jdk25Hooks.class);
    Hook.Source common = new Hook.Source(VirtualThreadHooks.class);
    jdk.require(VIRTUAL_THREAD)
        .edit(
            "schedule(Ljava/lang/Runnable;JLjava/util/concurrent/TimeUnit;)"
                + "Ljava/util/concurrent/Future;",
            Edit.divert(common.get("isGoroutine"), hooks.get("schedule")))
        .edit(
            "defaultScheduler()Ljava/util/concurrent/Executor;",
            Edit.replace(hooks.get("defaultScheduler")));
    jdk.require(BLOCKER)
        .edit("begin()Z", Edit.replace(hooks.get("begin")))
        .edit("end(Z)V", Edit.replace(hooks.get("end")));
    jdk.optional(THREAD_DUMPER)
        .edit(
            "dumpThread",
            SiteEdit.redirect("jdk/internal/vm/ThreadSnapshot.of", hooks.get("snapshot")));
    jdk.optional("java/util/concurrent/ForkJoinWorkerThread")
        .edit("hasKnownQueuedWork()Z", Edit.filterResult(common.get("hasKnownQueuedWork")));
    if (ownNetpoller) {
      Hook.Source poller = new Hook.Source(PollerHooks.class);
      jdk.require(POLLER).edit("pollSelector(IJ)V", Edit.replace(poller.get("pollSelector")));
      jdk.optional("jdk/internal/vm/JcmdVThreadCommands")
          .edit("printPollers()[B", Edit.replace(poller.get("printPollers")));
    }
  }

  @Override
  public void adopt(JdkPatches jdk) {
    Hook.Source hooks = new Hook.Source(WaitHooks.class);
    jdk.require(VIRTUAL_THREAD)
        .edit("mount()V", Edit.before(new Hook.Source(Jdk25Hooks.class).get("beforeMount")));
    jdk.require(VIRTUAL_THREAD_BODY)
        .edit(
            "run()V",
            SiteEdit.intercept(
                VIRTUAL_THREAD + ".run", new Hook.Source(ThreadHooks.class).get("tryRun")));
    jdk.require(LOCK_SUPPORT)
        .edit(
            "unpark",
            SiteEdit.intercept(
                "jdk/internal/access/JavaLangAccess.unparkVirtualThread", hooks.get("tryUnpark")));
    jdk.require(POLLER)
        .edit(
            "pollSelector(IJ)V", Edit.bracket(hooks.get("enterSelectorWait"), hooks.get("exitIo")));
    Edit pose = Edit.bracket(hooks.get("poseAsPlatformThread"), hooks.get("endPose"));
    jdk.optional("sun/nio/ch/NativeThreadSet")
        .edit("add()I", Edit.after(hooks.get("joinedChannel")))
        .edit("add()I", pose)
        .edit("remove(I)V", Edit.after(hooks.get("afterLeavingChannel")))
        .edit("remove(I)V", pose);
  }
}
