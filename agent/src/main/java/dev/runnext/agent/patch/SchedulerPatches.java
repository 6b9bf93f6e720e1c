package dev.runnext.agent.patch;

import static dev.runnext.agent.patch.JdkPatches.VIRTUAL_THREAD;

import dev.runnext.agent.rewrite.Descriptors;
import dev.runnext.internal.hooks.NativeCallHooks;
import dev.runnext.internal.hooks.PollerHooks;
import dev.runnext.internal.hooks.SyscallHooks;
import dev.runnext.internal.hooks.TraceHooks;
import dev.runnext.internal.hooks.VirtualThreadHooks;
import dev.runnext.internal.hooks.YieldHooks;
import dev.runnext.internal.sched.Headroom;

/** The patches that put virtual threads on the scheduler. */
final class SchedulerPatches {
  /** The classes, on any operating system, whose native methods can block in the kernel. */
  private static final String[] BLOCKING_NATIVES = {
    "java/io/FileDescriptor",
    "java/io/FileInputStream",
    "java/io/FileOutputStream",
    "java/io/RandomAccessFile",
    "java/io/UnixFileSystem",
    "java/io/WinNTFileSystem",
    "java/net/Inet4AddressImpl",
    "java/net/Inet6AddressImpl",
    "java/nio/MappedMemoryUtils",
    "sun/nio/ch/FileDispatcherImpl",
    "sun/nio/ch/UnixDispatcher",
    "sun/nio/ch/UnixFileDispatcherImpl",
    "sun/nio/fs/BsdNativeDispatcher",
    "sun/nio/fs/LinuxNativeDispatcher",
    "sun/nio/fs/UnixFileSystem",
    "sun/nio/fs/UnixNativeDispatcher",
    "sun/nio/fs/WindowsNativeDispatcher",
  };

  private static final String TRACE_UNMOUNTED = "tryGetStackTrace()[Ljava/lang/StackTraceElement;";

  private SchedulerPatches() {}

  static void addTo(JdkPatches jdk, boolean ownNetpoller) {
    scheduleVirtualThreads(jdk);
    if (ownNetpoller) {
      replacePoller(jdk);
    }
    jdk.require(Descriptors.internalName(Headroom.class))
        .edit(
            "demand()V",
            Edit.replaceInWideFrame(
                new Hook.Source(Headroom.class).get("call"), Headroom.locals()));
    takeTurns(jdk);
    mendTraces(jdk);
    bracketBlockingCalls(jdk);
    watchNativeCalls(jdk);
  }

  private static void scheduleVirtualThreads(JdkPatches jdk) {
    Hook.Source hooks = new Hook.Source(VirtualThreadHooks.class);
    jdk.require(VIRTUAL_THREAD)
        // Making the JDK's pool would fix the common pool's settings before main can choose them.
        .edit("createDefaultScheduler", Edit.replace(null))
        .edit(
            "<init>(Ljava/util/concurrent/Executor;Ljava/lang/String;ILjava/lang/Runnable;)V",
            SiteEdit.filterStore(VIRTUAL_THREAD + ".scheduler", hooks.get("chooseScheduler")))
        .edit(
            "yieldContinuation()Z",
            SiteEdit.redirect("jdk/internal/vm/Continuation.yield", hooks.get("tryUnmount")));
  }

  private static void takeTurns(JdkPatches jdk) {
    Hook.Source hooks = new Hook.Source(YieldHooks.class);
    jdk.require(VIRTUAL_THREAD)
        .edit("tryYield()V", Edit.divert(hooks.get("yieldsToNobody"), hooks.get("stay")));
    Edit mayYield = Edit.before(hooks.get("beforeInput"));
    jdk.optional("sun/nio/ch/NioSocketImpl").edit("read([BII)I", mayYield);
    jdk.optional("sun/nio/ch/SelectorImpl").edit("lockAndDoSelect", mayYield);
  }

  private static void mendTraces(JdkPatches jdk) {
    Hook.Source hooks = new Hook.Source(TraceHooks.class);
    jdk.require(VIRTUAL_THREAD)
        .edit(
            TRACE_UNMOUNTED,
            SiteEdit.redirect("jdk/internal/vm/Continuation.getStackTrace", hooks.get("traceHeld")))
        .edit(TRACE_UNMOUNTED, Edit.before(hooks.get("beforeTrace")))
        .edit(TRACE_UNMOUNTED, Edit.filterResult(hooks.get("afterTrace")))
        .edit("asyncGetStackTrace", Edit.filterResult(hooks.get("hidePreemption")));
  }

  private static void replacePoller(JdkPatches jdk) {
    Hook.Source hooks = new Hook.Source(PollerHooks.class);
    jdk.require(JdkPatches.POLLER)
        .edit("<clinit>()V", Edit.replace(null))
        .edit("poll(IIJLjava/util/function/BooleanSupplier;)V", Edit.replace(hooks.get("poll")))
        .edit("stopPoll(II)V", Edit.replace(hooks.get("stopPoll")));
    jdk.optional("sun/nio/ch/NioSocketImpl")
        .edit("park(Ljava/io/FileDescriptor;IJ)V", Edit.before(hooks.get("beforeSocketWait")));
    jdk.require("sun/nio/ch/UnixDispatcher")
        .edit("close(Ljava/io/FileDescriptor;)V", Edit.before(hooks.get("beforeClose")));
    jdk.require("sun/nio/ch/DatagramDispatcher")
        .edit(
            "dup(Ljava/io/FileDescriptor;Ljava/io/FileDescriptor;)V",
            Edit.before(hooks.get("beforeDup")));
    jdk.require("sun/nio/ch/EPoll")
        .edit("ctl(IIII)I", Edit.none())
        .edit("wait(IJII)I", Edit.none());
  }

  private static void bracketBlockingCalls(JdkPatches jdk) {
    Hook.Source hooks = new Hook.Source(SyscallHooks.class);
    Edit mayBlock = Edit.bracket(hooks.get("enter"), hooks.get("exit"));
    for (String className : BLOCKING_NATIVES) {
      jdk.optional(className).editNativeCallers(mayBlock);
    }
    jdk.optional("java/lang/ProcessImpl").edit("start", mayBlock);
    jdk.optional("jdk/internal/loader/NativeLibraries$NativeLibraryImpl").edit("open", mayBlock);
    jdk.optional("sun/nio/ch/EPollPort$EventHandlerTask").edit("poll", mayBlock);
    jdk.require(VIRTUAL_THREAD)
        .edit(
            "parkOnCarrierThread(ZJ)V", Edit.bracket(hooks.get("enterBlocking"), hooks.get("exit")))
        // An M that fires the traced thread's timer spins until the trace is done, holding its P.
        // Inside the bracket the tracer never waits for a P.
        .edit(TRACE_UNMOUNTED, mayBlock);
  }

  private static void watchNativeCalls(JdkPatches jdk) {
    Hook.Source hooks = new Hook.Source(NativeCallHooks.class);
    jdk.require("jdk/internal/foreign/abi/AbstractLinker")
        .edit("downcallHandle0", Edit.filterResult(hooks.get("wrapDowncall")));
    jdk.require("jdk/internal/reflect/Reflection")
        .edit("filterMethods", Edit.filterResult(hooks.get("hideWrappers")));
  }
}
