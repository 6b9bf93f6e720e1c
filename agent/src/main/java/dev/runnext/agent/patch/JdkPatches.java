package dev.runnext.agent.patch;

import dev.runnext.internal.hooks.NativeCallHooks;
import dev.runnext.internal.hooks.PollerHooks;
import dev.runnext.internal.hooks.SyscallHooks;
import dev.runnext.internal.hooks.VirtualThreadHooks;
import java.util.HashMap;
import java.util.Map;

/** Every change that the agent makes to the behaviour of JDK 25's classes. */
public final class JdkPatches {
  public static final String POLLER = "sun/nio/ch/Poller";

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

  private final Map<String, ClassPatch> patches = new HashMap<>();

  private JdkPatches() {}

  /** Returns the patches by internal class name. */
  public static Map<String, ClassPatch> create(boolean ownNetpoller) {
    JdkPatches table = new JdkPatches();
    table.scheduleVirtualThreads();
    if (ownNetpoller) {
      table.replacePoller();
    }
    table.bracketBlockingCalls();
    table.watchNativeCalls();
    return table.patches;
  }

  private void scheduleVirtualThreads() {
    Class<?> hooks = VirtualThreadHooks.class;
    require("java/lang/VirtualThread")
        .edit(
            "<init>(Ljava/util/concurrent/Executor;Ljava/lang/String;ILjava/lang/Runnable;)V",
            Edit.filterStore(
                "scheduler",
                new Hook(hooks, "chooseScheduler"),
                "DEFAULT_SCHEDULER",
                "Ljava/util/concurrent/ForkJoinPool;"))
        .edit(
            "schedule(Ljava/lang/Runnable;JLjava/util/concurrent/TimeUnit;)"
                + "Ljava/util/concurrent/Future;",
            Edit.divert(new Hook(hooks, "isGoroutine"), new Hook(hooks, "schedule")))
        .edit(
            "defaultScheduler()Ljava/util/concurrent/Executor;",
            Edit.replace(new Hook(hooks, "defaultScheduler")));
    optional("java/util/concurrent/ForkJoinWorkerThread")
        .edit("hasKnownQueuedWork()Z", Edit.filterResult(new Hook(hooks, "hasKnownQueuedWork")));
  }

  private void replacePoller() {
    Class<?> hooks = PollerHooks.class;
    require(POLLER)
        .edit("<clinit>()V", Edit.replace(null))
        .edit(
            "poll(IIJLjava/util/function/BooleanSupplier;)V", Edit.replace(new Hook(hooks, "poll")))
        .edit("pollSelector(IJ)V", Edit.replace(new Hook(hooks, "pollSelector")))
        .edit("stopPoll(II)V", Edit.replace(new Hook(hooks, "stopPoll")));
    require("sun/nio/ch/UnixDispatcher")
        .edit("close(Ljava/io/FileDescriptor;)V", Edit.before(new Hook(hooks, "beforeClose")));
    require("sun/nio/ch/DatagramDispatcher")
        .edit(
            "dup(Ljava/io/FileDescriptor;Ljava/io/FileDescriptor;)V",
            Edit.before(new Hook(hooks, "beforeDup")));
    require("sun/nio/ch/EPoll").edit("ctl(IIII)I", Edit.none()).edit("wait(IJII)I", Edit.none());
    optional("jdk/internal/vm/JcmdVThreadCommands")
        .edit("printPollers()[B", Edit.replace(new Hook(hooks, "printPollers")));
  }

  private void bracketBlockingCalls() {
    Class<?> hooks = SyscallHooks.class;
    Hook exit = new Hook(hooks, "exit");
    Edit mayBlock = Edit.bracket(new Hook(hooks, "enter"), exit);
    for (String className : BLOCKING_NATIVES) {
      optional(className).editNativeCallers(mayBlock);
    }
    optional("java/lang/ProcessImpl").edit("start", mayBlock);
    optional("jdk/internal/loader/NativeLibraries$NativeLibraryImpl").edit("open", mayBlock);
    optional("sun/nio/ch/EPollPort$EventHandlerTask").edit("poll", mayBlock);
    require("jdk/internal/misc/Blocker")
        .edit("begin()Z", Edit.replace(new Hook(hooks, "begin")))
        .edit("end(Z)V", Edit.replace(new Hook(hooks, "end")));
    require("java/lang/VirtualThread")
        .edit("parkOnCarrierThread(ZJ)V", Edit.bracket(new Hook(hooks, "enterBlocking"), exit))
        // An M that fires the traced thread's timer spins until the trace is done, holding its P.
        // Inside the bracket the tracer never waits for a P.
        .edit("tryGetStackTrace()[Ljava/lang/StackTraceElement;", mayBlock);
  }

  private void watchNativeCalls() {
    Class<?> hooks = NativeCallHooks.class;
    require("jdk/internal/foreign/abi/AbstractLinker")
        .edit("downcallHandle0", Edit.filterResult(new Hook(hooks, "wrapDowncall")));
    require("jdk/internal/reflect/Reflection")
        .edit("filterMethods", Edit.filterResult(new Hook(hooks, "hideWrappers")));
  }

  private ClassPatch require(String className) {
    return patch(className, /* required= */ true);
  }

  private ClassPatch optional(String className) {
    return patch(className, /* required= */ false);
  }

  private ClassPatch patch(String className, boolean required) {
    ClassPatch patch = patches.get(className);
    if (patch == null) {
      patch = new ClassPatch(className, required);
      patches.put(className, patch);
    }
    return patch;
  }
}
