package dev.runnext.agent.patch;

import static dev.runnext.agent.patch.JdkPatches.BLOCKER;
import static dev.runnext.agent.patch.JdkPatches.LOCK_SUPPORT;
import static dev.runnext.agent.patch.JdkPatches.VIRTUAL_THREAD;
import static dev.runnext.agent.patch.JdkPatches.VIRTUAL_THREAD_BODY;

import dev.runnext.internal.hooks.Jdk21Hooks;
import dev.runnext.internal.hooks.PollerHooks;
import dev.runnext.internal.hooks.VirtualThreadHooks;
import dev.runnext.internal.hooks.WaitHooks;

/** JDK 21. */
final class Jdk21Patches implements ReleasePatches {
  private final Hook.Source hooks = new Hook.Source(Jdk21Hooks.class);

  @Override
  public void schedule(JdkPatches jdk, boolean ownNetpoller) {
    Hook isGoroutine = new Hook.Source(VirtualThreadHooks.class).get("isGoroutine");
    jdk.require(VIRTUAL_THREAD)
        .edit(
            "scheduleUnpark(J)Ljava/util/concurrent/Future;",
            Edit.divert(isGoroutine, hooks.get("scheduleUnpark")))
        .edit(
            "cancel(Ljava/util/concurrent/Future;)V", Edit.divert(isGoroutine, hooks.get("cancel")))
        // A waker poses as its carrier in case the scheduler parks. This one never does, and it
        // has to know that the waker is still running.
        .edit(
            "unpark()V", SiteEdit.intercept(VIRTUAL_THREAD + ".switchToCarrierThread", isGoroutine))
        .edit(
            "unpark()V", SiteEdit.intercept(VIRTUAL_THREAD + ".switchToVirtualThread", isGoroutine))
        .edit(
            "unpark()V",
            SiteEdit.redirect(VIRTUAL_THREAD + ".carrierThreadAccessLock", hooks.get("unparkLock")))
        .edit("unmount()V", TransitionEdits.endBeforeLocking());
    jdk.require(VIRTUAL_THREAD + "$VThreadContinuation")
        .edit("onPinned", TransitionEdits.leaveTransitionMeanwhile())
        .edit("onPinned", Edit.divert(hooks.get("isAgentsYield"), hooks.get("traceNothing")));
    jdk.require("java/security/AccessControlContext")
        .editEveryMethod(
            SiteEdit.redirect(
                "java/security/AccessController.getInheritedAccessControlContext",
                hooks.get("inheritedContext")));
    jdk.require(BLOCKER)
        .edit("begin()J", Edit.replace(hooks.get("begin")))
        .edit("end(J)V", Edit.replace(hooks.get("end")));
    jdk.require("java/lang/Object")
        .edit("wait(J)V", SiteEdit.redirect(BLOCKER + ".begin", hooks.get("beginWait")));
    jdk.optional("sun/nio/ch/EPollSelectorImpl")
        .edit("doSelect", SiteEdit.redirect(BLOCKER + ".begin", hooks.get("beginSelect")));
    if (ownNetpoller) {
      // Each overrides the method in which later releases close all sockets and pipes.
      Edit forget = Edit.before(new Hook.Source(PollerHooks.class).get("beforeClose"));
      for (String type :
          new String[] {"SocketDispatcher", "DatagramDispatcher", "UnixFileDispatcherImpl"}) {
        jdk.require("sun/nio/ch/" + type).edit("close(Ljava/io/FileDescriptor;)V", forget);
      }
    }
  }

  @Override
  public void adopt(JdkPatches jdk) {
    Hook.Source waits = new Hook.Source(WaitHooks.class);
    jdk.require(VIRTUAL_THREAD)
        .edit("notifyJvmtiStart()V", Edit.none())
        .edit("notifyJvmtiEnd()V", Edit.none());
    jdk.require(VIRTUAL_THREAD_BODY)
        .edit("run()V", TransitionEdits.runInstead(hooks.get("isAdopted"), hooks.get("live")));
    jdk.require(LOCK_SUPPORT)
        .edit(
            "unpark",
            SiteEdit.redirect("jdk/internal/misc/VirtualThreads.unpark", hooks.get("unpark")));
    jdk.require("jdk/internal/reflect/MethodHandleAccessorFactory")
        .edit("useNativeAccessor", Edit.filterResult(hooks.get("useNativeAccessor")));
    jdk.optional("jdk/internal/reflect/DirectMethodHandleAccessor")
        .edit(
            "methodAccessor",
            SiteEdit.redirect("java/lang/reflect/Method.getModifiers", hooks.get("modifiers")));
    // The JDK's poller waits here for a registration, which must not touch the thread's permit.
    jdk.optional(JdkPatches.POLLER + "$Request")
        .edit("awaitFinish", SiteEdit.redirect(LOCK_SUPPORT + ".park", waits.get("parkInPoller")))
        .edit("finish", SiteEdit.redirect(LOCK_SUPPORT + ".unpark", waits.get("unparkFromPoller")));
    Edit mayLeave = Edit.before(hooks.get("beforePark"));
    jdk.require(VIRTUAL_THREAD).edit("park()V", mayLeave).edit("parkNanos(J)V", mayLeave);
    // A platform thread spins here first, which is in vain while its partner sits in runnext.
    jdk.optional("java/util/concurrent/LinkedTransferQueue$DualNode")
        .edit("await", SiteEdit.redirect("java/lang/Thread.isVirtual", waits.get("usesPoller")));
  }
}
