package dev.runnext.agent.patch;

import static dev.runnext.agent.patch.JdkPatches.LOCK_SUPPORT;

import dev.runnext.internal.hooks.ApplicationHooks;
import dev.runnext.internal.hooks.IdentityHooks;
import dev.runnext.internal.hooks.ThreadHooks;
import dev.runnext.internal.hooks.WaitHooks;
import dev.runnext.internal.jdk.Release;

/** The patches that run ordinary threads as goroutines, and hide that they do. */
final class AdoptionPatches {
  private static final String THREAD = "java/lang/Thread";
  private static final String UNSAFE = "jdk/internal/misc/Unsafe";

  /** The channel code that chooses between the poller and a blocking call. */
  private static final String[] CHANNEL_CLASSES = {
    "DatagramChannelImpl",
    "EPollSelectorImpl",
    "KQueueSelectorImpl",
    "NativeThread",
    "NioSocketImpl",
    "SelChImpl",
    "ServerSocketChannelImpl",
    "SinkChannelImpl",
    "SocketChannelImpl",
    "SourceChannelImpl",
  };

  private AdoptionPatches() {}

  static void addTo(JdkPatches jdk, boolean ownNetpoller) {
    Hook.Source waits = new Hook.Source(WaitHooks.class);
    delegateThreadMethods(jdk, waits);
    showVisibleThread(jdk);
    redirectParking(jdk, waits);
    keepIoSemantics(jdk, waits);
    if (!ownNetpoller) {
      jdk.require(JdkPatches.POLLER)
          .editEveryMethod(SiteEdit.redirect(LOCK_SUPPORT + ".park", waits.get("parkInPoller")))
          .editEveryMethod(
              SiteEdit.redirect(LOCK_SUPPORT + ".parkNanos", waits.get("parkNanosInPoller")))
          .editEveryMethod(
              SiteEdit.redirect(LOCK_SUPPORT + ".unpark", waits.get("unparkFromPoller")));
    }
  }

  private static void delegateThreadMethods(JdkPatches jdk, Hook.Source waits) {
    Hook.Source hooks = new Hook.Source(ThreadHooks.class);
    Hook isHidden = hooks.get("isHidden");
    jdk.require(THREAD)
        .edit("start", SiteEdit.intercept(THREAD + ".start0", hooks.get("tryStart")))
        .edit("alive()Z", Edit.filterResult(hooks.get("alive")))
        .edit("threadState", Edit.filterResult(hooks.get("threadState")))
        .edit("interrupt()V", Edit.after(hooks.get("afterInterrupt")))
        .edit("interrupt()V", Edit.divert(hooks.get("isAdopted"), hooks.get("interrupt")))
        .edit("isInterrupted()Z", Edit.filterResult(hooks.get("isInterrupted")))
        .edit("setName", Edit.after(hooks.get("afterSetName")))
        .edit("getContextClassLoader", Edit.divert(isHidden, hooks.get("getContextClassLoader")))
        .edit("setContextClassLoader", Edit.divert(isHidden, hooks.get("setContextClassLoader")))
        .edit(
            "asyncGetStackTrace",
            Edit.divert(hooks.get("isVisible"), hooks.get("asyncGetStackTrace")))
        .edit("getAllStackTraces", Edit.filterResult(hooks.get("getAllStackTraces")))
        .edit("join(J)V", Edit.divert(waits.get("joinsByParking"), waits.get("join")))
        .edit(
            Release.CURRENT.sleepMethod(),
            SiteEdit.intercept("java/lang/VirtualThread.sleepNanos", waits.get("trySleep")));
    jdk.require("java/lang/ThreadGroup")
        .editEveryMethod(SiteEdit.redirect(THREAD + ".getAllThreads", hooks.get("getAllThreads")));
    jdk.optional(JdkPatches.THREAD_DUMPER)
        .editEveryMethod(
            SiteEdit.redirect(
                "jdk/internal/vm/ThreadContainer.threads", hooks.get("dumpedThreads")))
        .editEveryMethod(SiteEdit.redirect(THREAD + ".threadId", hooks.get("dumpedId")))
        .editEveryMethod(SiteEdit.redirect(THREAD + ".isVirtual", hooks.get("isDumpedAsVirtual")));
    jdk.require("java/lang/ApplicationShutdownHooks")
        .edit("runHooks()V", Edit.before(hooks.get("beforeShutdownHooks")));
  }

  /** Most classes get this from the identity rewriter; Thread needs it in some methods only. */
  private static void showVisibleThread(JdkPatches jdk) {
    Hook currentThread = new Hook.Source(ApplicationHooks.class).get("currentThread");
    String[] methods = {
      "<init>", "activeCount", "enumerate", "getStackTrace", "setHeadStackableScope"
    };
    for (String method : methods) {
      jdk.require(THREAD).edit(method, SiteEdit.redirect(THREAD + ".currentThread", currentThread));
    }
    Hook.Source hooks = new Hook.Source(IdentityHooks.class);
    Edit rewriteBytes = Edit.filterArgument(hooks.get("hiddenClass"));
    jdk.require("java/lang/invoke/MethodHandles$Lookup")
        .edit("getDirectMethodCommon", Edit.filterResult(hooks.get("resolved")))
        .edit("defineHiddenClass", rewriteBytes)
        .edit("defineHiddenClassWithClassData", rewriteBytes);
    jdk.optional("java/lang/invoke/SerializedLambda")
        .edit(
            "<init>",
            SiteEdit.filterStore(
                "java/lang/invoke/SerializedLambda.implClass", hooks.get("implementationClass")));
    jdk.optional("sun/launcher/LauncherHelper")
        .edit("checkAndLoadMain", Edit.filterResult(hooks.get("mainClass")));
  }

  private static void redirectParking(JdkPatches jdk, Hook.Source hooks) {
    ClassPatch[] parkers = {
      jdk.require(LOCK_SUPPORT),
      jdk.optional("java/util/concurrent/ForkJoinPool"),
      jdk.optional("java/util/concurrent/DelayScheduler"),
      jdk.optional("sun/misc/Unsafe"),
    };
    for (ClassPatch parker : parkers) {
      parker
          .editEveryMethod(SiteEdit.redirect(UNSAFE + ".park", hooks.get("park")))
          .editEveryMethod(SiteEdit.redirect(UNSAFE + ".unpark", hooks.get("unpark")));
    }
  }

  private static void keepIoSemantics(JdkPatches jdk, Hook.Source hooks) {
    jdk.require(JdkPatches.POLLER)
        .edit(
            "poll(IIJLjava/util/function/BooleanSupplier;)V",
            Edit.bracket(hooks.get("enterSocketWait"), hooks.get("exitIo")));
    Edit ignoreInterrupt =
        SiteEdit.redirect(THREAD + ".isInterrupted", hooks.get("endsSocketWait"));
    jdk.optional("sun/nio/ch/NioSocketImpl").edit("park", ignoreInterrupt);
    jdk.optional("sun/nio/ch/DatagramChannelImpl").edit("park", ignoreInterrupt);
    Edit napInstead = Edit.recover(hooks.get("afterFailedSocketWait"));
    jdk.optional("sun/nio/ch/NioSocketImpl").edit("park(Ljava/io/FileDescriptor;IJ)V", napInstead);
    jdk.optional("sun/nio/ch/DatagramChannelImpl").edit("park(IJ)V", napInstead);
    jdk.optional("sun/nio/ch/SelChImpl").edit("park(IJ)V", napInstead);
    Edit chooseWait = SiteEdit.redirect(THREAD + ".isVirtual", hooks.get("usesPoller"));
    for (String name : CHANNEL_CLASSES) {
      jdk.optional("sun/nio/ch/" + name).editEveryMethod(chooseWait);
    }
    jdk.optional("sun/nio/ch/NativeThread").edit("current()J", Edit.before(hooks.get("beginIo")));
  }
}
